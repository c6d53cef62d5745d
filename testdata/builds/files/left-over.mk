TOOLKIT := $(shell dirname $(shell which nvcc))
NVCCFLAGS = --ftz=$(FLUSH) --no-such-flag -ptx
LDLIBS = -lnppig -lnvidia-ml

link.o: a.o
	$(NVCC) -dlink -o $@ $^

FC = nvfortran
