# What CMake's HIP language lacks beside its CUDA language. A ported project calls cuport_use_hip
# before it enables the language, and CMake then reads this file again as an override of its rules.

if(DEFINED CMAKE_HIP_SOURCE_FILE_EXTENSIONS)
  list(APPEND CMAKE_HIP_SOURCE_FILE_EXTENSIONS cu)
endif()

set(CUPORT_HIP_RULES "${CMAKE_CURRENT_LIST_FILE}")

# The GPUs are -DCUPORT_ARCH, -DCMAKE_HIP_ARCHITECTURES or $CUPORT_ARCH, and otherwise GPUS.
function(cuport_use_hip)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "GPUS" "FLAGS")
  if(CMAKE_HIP_ARCHITECTURES)
    set(given_GPUS "${CMAKE_HIP_ARCHITECTURES}")
  elseif(DEFINED ENV{CUPORT_ARCH})
    string(REPLACE "," ";" given_GPUS "$ENV{CUPORT_ARCH}")
  endif()
  set(CUPORT_ARCH "${given_GPUS}" CACHE STRING "The AMD GPUs to build for")
  set(CMAKE_HIP_ARCHITECTURES "${CUPORT_ARCH}" PARENT_SCOPE)
  set(CMAKE_USER_MAKE_RULES_OVERRIDE_HIP "${CUPORT_HIP_RULES}" PARENT_SCOPE)

  set(separable "$<BOOL:$<TARGET_PROPERTY:CUDA_SEPARABLE_COMPILATION>>")
  add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:${given_FLAGS}>"
                      "$<$<AND:$<COMPILE_LANGUAGE:HIP>,${separable}>:-fgpu-rdc>")
  # For every program, since it may link a library that is separable.
  add_link_options("$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc>")
endfunction()
