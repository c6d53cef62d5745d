// What AC_CHECK_LIB(cudart, cudaMalloc) links.
char cudaMalloc();
int main(void) { return cudaMalloc(); }
