bin_PROGRAMS = app
app_SOURCES = main.c
if GPU
app_SOURCES += work.cu
endif

.cu.o:
	$(NVCC) $(NVCCFLAGS) --use_fast_math -c $< -o $@
