// Expected: after `cuport unify cuda hip -o one`, one/fill.cu builds for both vendors.
//
#include "tile.h"
void reserve(float **p) { cudaMalloc(p, kTile * sizeof(float)); }
