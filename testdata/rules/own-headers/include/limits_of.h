// Plain C++ by its looks, but under nvcc this max is CUDA's.
inline float wider(float a, float b) { return max(a, b); }
