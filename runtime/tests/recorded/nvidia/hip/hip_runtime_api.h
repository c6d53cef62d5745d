// Stands in for the header of HIP's NVIDIA platform, as far as the suites need it.
#include <cuda_runtime_api.h>
