// Expected: compiles.
inline __device__ void operator-=(float3 &from, float3 step) { from.x -= step.x; from.y -= step.y; from.z -= step.z; }
__global__ void back(float3 *p) { p[0] -= p[1]; }
