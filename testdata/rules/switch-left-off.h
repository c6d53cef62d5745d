// Nothing shows the second conditional to be a vendor split, so it is ported for builds that leave
// the switch off. Those builds take the first one's #else too.
#ifdef APP_ROCM
inline void wait() { hipDeviceSynchronize(); }
#else
inline void wait() { cudaDeviceSynchronize(); }
#endif
#ifndef APP_ROCM
inline void reset() { cudaDeviceReset(); }
#endif
