// What a file that gcc compiles may use of CUDA's headers.
#include <vector_types.h>
#include <curand.h>
typedef struct __align__(32) Ray { float4 from; float length; } Ray;
typedef char is_aligned[__alignof__(Ray) == 32 ? 1 : -1];
int draw(curandGenerator_t generator, float *to, int count) { return curandGenerateUniform(generator, to, count); }
