#ifndef OWN_CUDA_H
#define OWN_CUDA_H
struct Backend { int id; };
inline int cuInit(Backend backend) { return backend.id; }
#endif
