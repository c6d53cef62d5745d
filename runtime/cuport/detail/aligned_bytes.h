// SPDX-License-Identifier: MIT
// Moves data of any type with one load or store.
#ifndef CUPORT_ALIGNED_BYTES_H
#define CUPORT_ALIGNED_BYTES_H

#include "platform.h"

#if defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace detail {

template <unsigned Size> struct __attribute__((aligned(Size), may_alias)) AlignedBytes {
  unsigned char bytes[Size];
};

} // namespace detail
} // namespace cuport
}
#endif
#endif
