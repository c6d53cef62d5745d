// SPDX-License-Identifier: MIT
// Which memory a pointer is in, and its address within that memory. AMD numbers shared memory as
// address space 3 and a thread's own as 5; global and constant addresses are the generic ones.
#ifndef CUPORT_ADDRESS_H
#define CUPORT_ADDRESS_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#define CUPORT_IS_IN(name, ...)                                                                    \
  CUPORT_DEFINE(CUPORT_DEVICE unsigned, name, (const void *address), __VA_ARGS__)
#define CUPORT_SPACE(space, number)                                                                \
  CUPORT_DEFINE(CUPORT_DEVICE size_t, cvta_generic_to_##space, (const void *address),              \
                size_t((const __attribute__((address_space(number))) void *)address))              \
  CUPORT_DEFINE(CUPORT_DEVICE void *, cvta_##space##_to_generic, (size_t address),                 \
                (void *)(__attribute__((address_space(number))) void *)address)

CUPORT_IS_IN(isShared,
             __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address))
CUPORT_IS_IN(isLocal,
             __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)address))
CUPORT_IS_IN(isGlobal, !isShared(address) && !isLocal(address))

CUPORT_SPACE(global, 1)
CUPORT_SPACE(constant, 1)
CUPORT_SPACE(shared, 3)
CUPORT_SPACE(local, 5)

#undef CUPORT_SPACE
#undef CUPORT_IS_IN

} // namespace cuport
}
#endif

#endif
