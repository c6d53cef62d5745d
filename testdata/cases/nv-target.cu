// Expected: <nv/target>, a header of the toolkit, is ported or reported.
#include <nv/target>
__host__ __device__ int side() { NV_IF_ELSE_TARGET(NV_IS_DEVICE, (return 1;), (return 0;)) }
__global__ void ask(int *p) { *p = side(); }
