// Of the member below, only its definition says where it runs.
struct Bits {
  int value;
  int lowest();
  __device__ int highest();
};

#ifdef __CUDACC__
__host__ __device__
#endif
#ifdef NO_VECTORS
struct Missing {};
#endif
int twice(int value);
