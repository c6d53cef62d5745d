TOOLKIT := $(shell dirname $(shell which nvcc))
NVCCFLAGS = --ftz=$(FLUSH) --no-such-flag -ptx
LDLIBS = -lnppig -lnvidia-ml

link.o: a.o
	$(NVCC) -dlink -o $@ $^

FC = nvfortran
HOST = -O2 -ffast-math
CUFLAGS = -Xcompiler '$(HOST) -fPIC' -Xcompiler "-g -DX"
NESTED = -Xcompiler \\\"-g\\\"
RELEASE != nvcc --version
ifeq ($(CC),nvcc)
all: ; ls *.cu | xargs nvcc
endif
