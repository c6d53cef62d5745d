# Flags that gcc and nvcc share, a list of libraries, nvcc's own steps, and a link by g++.
CUDAPATH ?= /usr/local/cuda
NVCC = $(CUDAPATH)/bin/nvcc
RELEASE := $(shell $(NVCC) --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
COMMON = -O0 -I$(CUDAPATH)/include/
CXXFLAGS = -std=c++11 -ffast-math
NVCCFLAGS = -Werror all-warnings -Xcompiler -Wall,-Werror,-fopenmp -D__CUDA_NO_HALF_OPERATORS__
LIBRARIES := cudart cublas

app: main.o host.o link.o libwork.a
	g++ -fopenmp $^ -o $@ -L$(CUDAPATH)/lib64 $(addprefix -l,$(LIBRARIES)) $(LDFLAGS)
libwork.a: work.o
	$(NVCC) -lib $^ -o $@
link.o: work.o
	$(NVCC) -dlink $^ -o $@
work.o: work.cu
	$(NVCC) $(NVCCFLAGS) $(COMMON) $(CXXFLAGS) -DRELEASE=$(RELEASE) -dc $<
host.o: host.c
	gcc -std=c99 $(COMMON) -c $<
main.o: main.cpp
	$(CXX) $(CXXFLAGS) -c $<
