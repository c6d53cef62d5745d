cmake_minimum_required(VERSION 3.10)
project(old CXX)
find_package(CUDA 9.0 REQUIRED)
cuda_add_executable(app main.cu)
