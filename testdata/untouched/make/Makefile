# It names the toolkit and the compilers outright, and links with g++.
CUDA := /usr/local/cuda
LIBRARIES := cudart cublas
NVCCFLAGS := -std=c++11 -arch=sm_52 -Werror all-warnings -Xcompiler -Wall,-fopenmp

app: main.o host.o
	/usr/bin/g++ -fopenmp $^ -o $@ -L$(CUDA)/lib64 $(addprefix -l,$(LIBRARIES))
main.o: main.cu
	$(CUDA)/bin/nvcc $(NVCCFLAGS) -D__CUDA_NO_HALF_OPERATORS__ -c $< -o $@
host.o: host.c
	/usr/bin/gcc -std=c99 -Wall -Werror -I$(CUDA)/include -c $< -o $@
