#include <work.h>
static_assert(FROM_OPTIONS && sizeof FROM_TARGET == 4, "both kinds of flag arrive");
static_assert(__cplusplus >= 201703L, "what ROCm's libraries need");
__global__ void work() {}
void start() { work<<<1, 1>>>(); }
