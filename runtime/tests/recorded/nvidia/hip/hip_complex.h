// Stands in for HIP's NVIDIA platform: the complex names that the suites use.
#include <cuComplex.h>

#define hipComplex cuComplex
#define make_hipComplex make_cuComplex
#define hipCrealf cuCrealf
#define hipCimagf cuCimagf
