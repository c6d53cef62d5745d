# No build type, an old standard, separable libraries under a C++ module that GCC optimises at link
# time, a variable of the project's own, a command that starts nvcc, and an installed package.
cmake_minimum_required(VERSION 3.21)
project(parts CXX)
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()
find_package(CUDAToolkit REQUIRED)
if(CUDAToolkit_VERSION VERSION_LESS 12 OR NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  message(FATAL_ERROR "this needs nvcc 12")
endif()
set(CMAKE_CUDA_STANDARD 14)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(cuda_compile_options --expt-relaxed-constexpr -lineinfo)

add_library(shape STATIC shape.cu shape.cuh)
add_library(sources INTERFACE)
target_sources(sources INTERFACE ${CMAKE_SOURCE_DIR}/work.cu)
add_library(work STATIC)
target_link_libraries(work PRIVATE sources)
target_compile_options(work PRIVATE -fno-gnu-unique -ffast-math)
target_compile_options(work PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:${cuda_compile_options}>)
target_link_libraries(work PUBLIC shape CUDA::cudart)

add_library(plugin MODULE entry.cpp)
target_compile_options(plugin PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-flto;-fno-fat-lto-objects>")
target_link_libraries(plugin work CUDA::cublas)

add_custom_target(module ALL COMMAND ${CMAKE_CUDA_COMPILER} -arch=sm_80 -fatbin
                  ${CMAKE_SOURCE_DIR}/shape.cu -o shape.fatbin)
configure_file(parts-config.cmake.in parts-config.cmake @ONLY)
