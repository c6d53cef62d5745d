// Expected: `cuport port . -o ../out` ports lanes.def, which this file includes, or names it.
#include "lanes.def"
__global__ void k(int *p) { p[0] = lanes(); }
