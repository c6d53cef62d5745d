# SPDX-License-Identifier: MIT
# Gives CUDA's names their meaning in a build for AMD. A ported project calls cuport_use_hip before
# it enables the language or finds the toolkit, and cuport_find_cuda in place of FindCUDA.
include_guard(GLOBAL)
cmake_policy(VERSION 3.19...3.25)

if(DEFINED ENV{ROCM_PATH})
  set(ROCM_PATH "$ENV{ROCM_PATH}" CACHE PATH "Where ROCm is")
else()
  set(ROCM_PATH /opt/rocm CACHE PATH "Where ROCm is")
endif()
set(CUPORT_FOLDER "${CMAKE_CURRENT_LIST_DIR}" CACHE INTERNAL "")
set(CUPORT_STEPS bash "${CUPORT_FOLDER}/nvcc_steps.sh" CACHE INTERNAL "")

include("${CUPORT_FOLDER}/hip_targets.cmake")
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cuport_adapt_targets)

# A macro, as FindCUDA sets its caller's variables.
macro(cuport_find_cuda)
  set(cuport_find_options ${ARGN})
  include("${CUPORT_FOLDER}/find_cuda.cmake")
endmacro()

# The compiler for commands of the project's own, and for FindCUDA's.
function(cuport_find_compiler result)
  find_program(CUPORT_HIPCC hipcc HINTS "${ROCM_PATH}/bin")
  mark_as_advanced(CUPORT_HIPCC)
  if(CMAKE_HIP_COMPILER)
    set(compiler "${CMAKE_HIP_COMPILER}")
  elseif(NOT "$ENV{HIPCXX}" STREQUAL "")
    separate_arguments(compiler UNIX_COMMAND "$ENV{HIPCXX}")
  else()
    set(compiler "${CUPORT_HIPCC}")
  endif()
  set(${result} "${compiler}" PARENT_SCOPE)
endfunction()

# The folder that holds a HIP compiler's OpenMP runtime is two above its own headers.
function(cuport_find_openmp)
  cuport_find_compiler(compiler)
  execute_process(COMMAND ${compiler} -print-resource-dir OUTPUT_VARIABLE folder
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(CUPORT_OPENMP omp HINTS "${folder}/../.." REQUIRED)
endfunction()

# Whether a flag of the host compiler's is unknown to clang, or would have it write bytecode.
function(cuport_is_gcc_only flag result)
  string(MAKE_C_IDENTIFIER "CUPORT_LACKS${flag}" known)
  if(NOT DEFINED ${known})
    cuport_find_compiler(compiler)
    execute_process(COMMAND ${compiler} ${flag} "-###" -x c++ -c /dev/null OUTPUT_QUIET
                    ERROR_VARIABLE said)
    string(REGEX MATCH "unknown argument|^-f(lto|(no-)?fat-lto)" lacks "${flag} ${said}")
    set(${known} "${lacks}" CACHE INTERNAL "")
  endif()
  set(${result} "${${known}}" PARENT_SCOPE)
endfunction()

# Takes CUDA's names, and finds ROCm's library that does the same work.
function(cuport_find_library variable names)
  string(REGEX REPLACE "_static.*" "" names "${names}")
  string(REGEX REPLACE "^(cudart|cuda|cuda_driver|cudadevrt|culibos)$" amdhip64 names "${names}")
  string(REGEX REPLACE "^cu(blas|fft|rand|sparse|solver)" "hip\\1" names "${names}")
  foreach(pair "Lt;lt" "nvrtc;hiprtc" "nvToolsExt;roctx64" "nccl;rccl" "cudnn;MIOpen")
    string(REPLACE ${pair} names "${names}")
  endforeach()
  # NVIDIA's own may be installed too.
  list(FILTER names EXCLUDE REGEX "^(cu|nv|npp)")
  find_library(${variable} NAMES ${names} HINTS "${ROCM_PATH}/lib")
  mark_as_advanced(${variable})
endfunction()

# Both FindCUDA and FindCUDAToolkit give these, as ${CUDA_cublas_LIBRARY} and the like.
function(cuport_find_libraries)
  foreach(name cudart cudart_static cuda_driver cudadevrt cublas cublasLt cufft curand cusparse
               cusolver nvrtc nvToolsExt)
    cuport_find_library(CUDA_${name}_LIBRARY ${name})
  endforeach()
endfunction()

# What projects read to learn of the toolkit. The release and the GPU are those of version.h.
macro(cuport_describe_toolkit)
  find_path(CUPORT_INCLUDE_DIR hip/hip_runtime_api.h HINTS "${ROCM_PATH}/include")
  mark_as_advanced(CUPORT_INCLUDE_DIR)
  cuport_find_libraries()
  foreach(name CUDAToolkit_ROOT_DIR CUDAToolkit_TARGET_DIR CUDAToolkit_LIBRARY_ROOT)
    set(${name} "${ROCM_PATH}" PARENT_SCOPE)
  endforeach()
  set(CUDAToolkit_FOUND "${CUPORT_INCLUDE_DIR}" PARENT_SCOPE)
  set(CUDAToolkit_VERSION 13.0.0 PARENT_SCOPE)
  set(CUDAToolkit_VERSION_MAJOR 13 PARENT_SCOPE)
  set(CUDAToolkit_VERSION_MINOR 0 PARENT_SCOPE)
  set(CUDAToolkit_VERSION_PATCH 0 PARENT_SCOPE)
  set(CMAKE_CUDA_ARCHITECTURES 90 PARENT_SCOPE)
  set(CMAKE_CUDA_COMPILER_ID NVIDIA PARENT_SCOPE)
  set(CMAKE_CUDA_COMPILER_VERSION 13.0.0 PARENT_SCOPE)
  set(CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES "${CUPORT_INCLUDE_DIR}" PARENT_SCOPE)
  if(NOT ROCM_PATH IN_LIST CMAKE_PREFIX_PATH)
    set(CMAKE_PREFIX_PATH ${CMAKE_PREFIX_PATH} "${ROCM_PATH}" PARENT_SCOPE)
  endif()
endmacro()

# The GPUs are -DCUPORT_ARCH, -DCMAKE_HIP_ARCHITECTURES or $CUPORT_ARCH, and otherwise GPUS.
function(cuport_use_hip)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "GPUS;SHIM" "FLAGS")
  if(CMAKE_HIP_ARCHITECTURES MATCHES "gfx")
    set(given_GPUS "${CMAKE_HIP_ARCHITECTURES}")
  elseif(DEFINED ENV{CUPORT_ARCH})
    string(REPLACE "," ";" given_GPUS "$ENV{CUPORT_ARCH}")
  endif()
  set(CUPORT_ARCH "${given_GPUS}" CACHE STRING "The AMD GPUs to build for")
  set(CMAKE_HIP_ARCHITECTURES "${CUPORT_ARCH}" PARENT_SCOPE)
  cuport_describe_toolkit()

  # After the HIP language, CMake would take its clang for the host's compiler too.
  find_program(CUPORT_HOST_CXX c++)
  mark_as_advanced(CUPORT_HOST_CXX)
  if(CUPORT_HOST_CXX AND NOT CMAKE_C_COMPILER AND NOT CMAKE_CXX_COMPILER
     AND "$ENV{CC}$ENV{CXX}${CMAKE_GENERATOR_CXX}" STREQUAL "")
    set(CMAKE_GENERATOR_CC cc PARENT_SCOPE)
    set(CMAKE_GENERATOR_CXX c++ PARENT_SCOPE)
  endif()

  # NVTX 3 needs no library, and ROCTX does.
  set(tracer "-Wl,--push-state,--as-needed \"${CUDA_nvToolsExt_LIBRARY}\" -Wl,--pop-state")
  foreach(libraries CMAKE_C_STANDARD_LIBRARIES CMAKE_CXX_STANDARD_LIBRARIES
                    CMAKE_HIP_STANDARD_LIBRARIES)
    if(CUDA_nvToolsExt_LIBRARY AND NOT "${${libraries}}" MATCHES roctx64)
      set(${libraries} "${${libraries}} ${tracer}" PARENT_SCOPE)
    endif()
  endforeach()

  # HIP's status type is [[nodiscard]] and CUDA's is not. C++17 has no throw(T). The
  # project's warning flags are GCC's.
  set(flags ${given_FLAGS} -Wno-error=unused-value -Wno-error=unused-result
      -Wno-dynamic-exception-spec -Wno-unused-command-line-argument -Wno-unknown-warning-option
      -Wno-ignored-optimization-argument)
  # Inside a function the path is relative to the caller's file, and a call outside one has it too.
  if(EXISTS "${given_SHIM}")
    set_property(GLOBAL PROPERTY CUPORT_SHIM "${given_SHIM}")
  endif()
  get_property(shim GLOBAL PROPERTY CUPORT_SHIM)
  if(shim)
    get_filename_component(folder "${shim}" DIRECTORY)
    list(APPEND flags "-I${folder}" "-include${shim}")
  endif()
  set_property(GLOBAL PROPERTY CUPORT_FLAGS "${flags}")

  cuport_find_compiler(compiler)
  list(TRANSFORM CUPORT_ARCH PREPEND --offload-arch= OUTPUT_VARIABLE gpus)
  set(CUPORT_HIP_COMMAND ${compiler} ${gpus} -fPIC -Xarch_device -O3 ${flags} CACHE INTERNAL "")
endfunction()
