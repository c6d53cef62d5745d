// What the generated calls of test_libraries.py start with: the real headers, before their
// functions are redefined, and a mock that returns any library's status.
#ifndef FORWARDING_H
#define FORWARDING_H

#include "mock.h"

#include <cuport/blas_types.h>
#include <hip/hiprtc.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>

#define hipblasCreate(handle) (*(handle) = mock::make<void *>(7), HIPBLAS_STATUS_SUCCESS)

namespace mock {

struct Success {
  template <class Status> operator Status() const { return Status(); }
};

template <class... Args> Success any(const char *name, Args... args) {
  record<void>(name, args...);
  return {};
}

} // namespace mock

#endif
