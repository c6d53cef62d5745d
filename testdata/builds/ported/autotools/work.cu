__global__ void work() {}
extern "C" void start() { work<<<1, 1>>>(); }
