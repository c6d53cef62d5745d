# nvcc -arch=sm_80 stays in a comment.
CUDA_PATH ?= /usr/local/cuda-12.4
NVCC := $(CUDA_PATH)/bin/nvcc -ccbin g++
ARCH = sm_70
SMS = 70 80
WARNINGS = -Wall,-Wextra
COMMON = -O3 -std=c++17 --use_fast_math -lineinfo \
         --expt-relaxed-constexpr -Xcompiler -fopenmp,-ffast-math -Xcompiler="-g -fPIC"
COMMON += -arch=$(ARCH) --define-macro A=1,B -DNAME='"a, b"' --default-stream per-thread
GENCODE = $(foreach sm,$(SMS),-gencode arch=compute_$(sm),code=sm_$(sm))
CXXFLAGS = -g -G0 -I$(CUDA_HOME)/include -arch x86_64
LDLIBS = -L/usr/local/cuda/lib64 -lcudart -lcublas -lcudadevrt -lcurses -lm

ifeq ($(DEBUG),1)
  COMMON += -G -Xptxas -v -maxrregcount 64 # for the debugger
endif

define compile
	$(NVCC) $(COMMON) -dc $1
endef

app: main.o host.o table.o
	@echo linking with nvcc -lcublas
	cd . && nvcc -Xlinker -rpath,lib $(GENCODE) -o $@ $^ $(LDLIBS)

table.o: table.c
	$(NVCC) $(COMMON) -c $<

%.o: %.cu ; $(NVCC) $(COMMON) -gencode=arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 -c $<

HELPERS = $(TABLES:.c=.o) libhost.a
test: test.cu $(HELPERS)
	$(NVCC) -o $@ $^
bench: bench.cu
	$(NVCC) $< $(HELPERS) -o $@
libhost.a:
	$(MAKE) -C host CC=$(NVCC) LD=nvcc
timer.o: timer.h timer.c
	$(NVCC) $(COMMON) timer.c -c
override define link
	$(Q)"$(CUDA_PATH)/bin/nvcc" -Xcompiler '"-Wl,-z,now"' $1
endef
SEPARATOR = \\
DRIVER = -lcuda
