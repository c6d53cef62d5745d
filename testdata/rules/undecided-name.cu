// One macro body, expanded where the name is a local and where it is the toolkit's.
#define LAST_LANE (warpSize - 1)
__device__ int local(int warpSize) { return LAST_LANE; }
__device__ int built_in() { return LAST_LANE; }
