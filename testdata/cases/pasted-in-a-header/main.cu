// Expected: compiles, also where a pasted name's twin has another tail.
#include "call.h"
void wait(void **p) { CALL(DeviceSynchronize()); CALL(HostAlloc(p, 64, 0)); CALL(FreeHost(*p)); }
