// Which vendor this translation unit is compiled for. With a plain compiler and no toolkit,
// neither: every part of the runtime then compiles to nothing.
#ifndef CUPORT_PLATFORM_H
#define CUPORT_PLATFORM_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#define CUPORT_AMD 1
#elif defined(__CUDACC__) || defined(__HIP_PLATFORM_NVIDIA__)
#define CUPORT_NVIDIA 1
#endif

#if defined(__HIP__) || defined(__CUDACC__)
#define CUPORT_DEVICE_COMPILER 1
#define CUPORT_DEVICE __device__ inline __attribute__((always_inline))
#define CUPORT_HOST_DEVICE __host__ __device__ inline __attribute__((always_inline))
#else
#define CUPORT_HOST_DEVICE inline
#endif

#endif
