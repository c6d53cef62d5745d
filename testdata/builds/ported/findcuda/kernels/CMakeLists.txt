cuda_include_directories(..)
CUDA_ADD_LIBRARY(kernels STATIC work.cu OPTIONS -DFROM_OPTIONS -use_fast_math)
target_compile_definitions(kernels PRIVATE FROM_TARGET="a b")
