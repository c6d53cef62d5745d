CUPORT_SOURCES = main.cu
CUPORT_HEADERS = scale.cuh
include $(shell pkg-config --variable=makefile cuport)

app: $(CUPORT_PORTED)
	hipcc --offload-arch=gfx90a $(CUPORT_CFLAGS) -o $@ $^
