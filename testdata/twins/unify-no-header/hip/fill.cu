// Expected: after `cuport unify cuda hip -o one`, one/fill.cu builds for both vendors.
//
#include "tile.h"
void reserve(float **p) { hipMalloc(p, kTile * sizeof(float)); }
