// SPDX-License-Identifier: MIT
// NCCL calls that an older RCCL lacks and that a blocking communicator can do without. They keep
// their names, so that a newer RCCL's own are used.
#ifndef CUPORT_RCCL_H
#define CUPORT_RCCL_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
#if __has_include(<rccl/rccl.h>)
#include <rccl/rccl.h>

#ifndef NCCL_COMM_NULL
#define NCCL_COMM_NULL NULL
#endif

#if NCCL_VERSION_CODE < 21400
// ncclCommDestroy, which must follow, waits for the communicator's work in these releases.
static inline ncclResult_t ncclCommFinalize(ncclComm_t communicator) {
  return communicator ? ncclSuccess : ncclInvalidArgument;
}
#endif

#if NCCL_VERSION_CODE < 21900
static inline ncclResult_t ncclMemAlloc(void **memory, size_t bytes) {
  return hipMalloc(memory, bytes) == hipSuccess ? ncclSuccess : ncclUnhandledCudaError;
}

static inline ncclResult_t ncclMemFree(void *memory) {
  return hipFree(memory) == hipSuccess ? ncclSuccess : ncclUnhandledCudaError;
}
#endif
#endif
#endif

#endif
