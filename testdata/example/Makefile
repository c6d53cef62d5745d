NVCC ?= nvcc
NVCCFLAGS ?= -O2 -arch=sm_80

centre: main.o centre.o
	$(NVCC) $(NVCCFLAGS) -o $@ $^

%.o: %.cu centre.h check.h
	$(NVCC) $(NVCCFLAGS) -c -o $@ $<

clean:
	rm -f centre *.o

.PHONY: clean
