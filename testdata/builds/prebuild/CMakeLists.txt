cmake_minimum_required(VERSION 3.21)
set(CMAKE_HIP_ARCHITECTURES gfx90a)
project(app LANGUAGES HIP)
find_package(cuport 0.1 REQUIRED)

cuport_port(ported SOURCES main.cu HEADERS scale.cuh)
add_executable(app ${ported})
target_link_libraries(app PRIVATE cuport::runtime)
