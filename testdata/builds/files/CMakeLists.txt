cmake_minimum_required(VERSION 3.21)
set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)
project(CUDA_tools LANGUAGES CXX CUDA) # CUDA stays in a comment
#[[ set(CMAKE_CUDA_FLAGS -G) ]]
find_package(CUDAToolkit 12.0 REQUIRED)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 70 80 CACHE STRING "GPUs")
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -Wno-deprecated-gpu-targets -Xcompiler=\"-Wall -g\"")
string(APPEND CMAKE_CUDA_FLAGS_DEBUG " -G -gencode arch=compute_80,code=sm_80")
message(STATUS "CUDA: ${PROJECT_NAME}")

file(GLOB kernels *.cu)
add_library(kernels STATIC ${kernels})
set_target_properties(kernels PROPERTIES CUDA_ARCHITECTURES "70;80" CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(kernels PUBLIC cuda_std_17)
target_compile_options(kernels PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math --extended-lambda>
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-Xcompiler -fPIC>"
  $<$<COMPILE_LANGUAGE:CXX>:-G0>)

add_executable(app main.cpp)
set_source_files_properties(main.cpp PROPERTIES LANGUAGE CUDA)
target_include_directories(app PRIVATE ${CUDAToolkit_INCLUDE_DIRS} /usr/local/cuda/include)
if(CUDAToolkit_FOUND)
  target_link_libraries(app PRIVATE kernels CUDA::cudart CUDA::cublas CUDA::cufft)
endif()
list(APPEND CMAKE_CUDA_ARCHITECTURES 90)
target_compile_options(app PRIVATE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-O0,-ffast-math>)
add_library(cuda INTERFACE)
target_link_libraries(kernels PRIVATE cuda cudart curand m)
list(APPEND MORE_CUDA_FLAGS -gencode "arch=compute_80,code=sm_80" -O3 -Xcompiler "-fPIC" -g)
