// SPDX-License-Identifier: MIT
// PTX's extended-precision arithmetic. Programs pass the carry flag from one asm statement to the
// next, and through macros and functions, so no local variable can hold it. On AMD each thread has
// a byte of shared memory for it, which the optimiser turns into a register wherever it sees the
// whole chain.
#ifndef CUPORT_PTX_CARRY_H
#define CUPORT_PTX_CARRY_H

#include "ptx_integer.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

namespace detail {

#ifdef CUPORT_AMD
// A type of its own, so that no other store can be taken to change it.
enum class Carry : unsigned char {};

CUPORT_DEVICE Carry &carry() {
  __shared__ Carry flags[1024];
  return flags[threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)];
}

// As on NVIDIA's hardware, subtracting adds the complement, so a set flag means no borrow.
template <bool subtracts, bool reads, bool writes, class Word>
CUPORT_DEVICE Word chain(Word first, Word second) {
  Word partial, total;
  const bool one = __builtin_add_overflow(first, subtracts ? ~second : second, &partial);
  const bool two = __builtin_add_overflow(partial, Word(reads ? bool(carry()) : subtracts), &total);
  if (writes)
    carry() = Carry(one | two);
  return total;
}
#else
#define CUPORT_PTX_LINK(condition, name, type, kind)                                               \
  if (condition)                                                                                   \
    asm volatile(name type " %0, %1, %2;" : "=" kind(total) : kind(first), kind(second));
#define CUPORT_PTX_CHAIN(Word, type, kind)                                                         \
  template <bool subtracts, bool reads, bool writes>                                               \
  CUPORT_DEVICE Word chain(Word first, Word second) {                                              \
    Word total;                                                                                    \
    CUPORT_PTX_LINK(!subtracts && !reads, "add.cc", type, kind)                                    \
    CUPORT_PTX_LINK(!subtracts && reads && writes, "addc.cc", type, kind)                          \
    CUPORT_PTX_LINK(!subtracts && !writes, "addc", type, kind)                                     \
    CUPORT_PTX_LINK(subtracts && !reads, "sub.cc", type, kind)                                     \
    CUPORT_PTX_LINK(subtracts &&reads &&writes, "subc.cc", type, kind)                             \
    CUPORT_PTX_LINK(subtracts && !writes, "subc", type, kind)                                      \
    return total;                                                                                  \
  }
CUPORT_PTX_CHAIN(unsigned, ".u32", "r")
CUPORT_PTX_CHAIN(unsigned long long, ".u64", "l")
#undef CUPORT_PTX_CHAIN
#undef CUPORT_PTX_LINK
#endif

} // namespace detail

#define CUPORT_PTX_ADD(name, subtracts, reads, writes)                                             \
  template <class Value> CUPORT_DEVICE Reg<Value> name(Reg<Value> first, Reg<Value> second) {      \
    using Word = detail::Unsigned<Value>;                                                          \
    return detail::chain<subtracts, reads, writes>(Word(first.value), Word(second.value));         \
  }
#define CUPORT_PTX_MAD(name, add)                                                                  \
  template <class Value, Modifier part = lo>                                                       \
  CUPORT_DEVICE Reg<Value> name(Reg<Value> first, Reg<Value> second, Reg<Value> addend) {          \
    return ptx::add(ptx::mul<Value, part>(first, second), addend);                                 \
  }
CUPORT_PTX_ADD(add_cc, false, false, true)
CUPORT_PTX_ADD(addc_cc, false, true, true)
CUPORT_PTX_ADD(addc, false, true, false)
CUPORT_PTX_ADD(sub_cc, true, false, true)
CUPORT_PTX_ADD(subc_cc, true, true, true)
CUPORT_PTX_ADD(subc, true, true, false)
CUPORT_PTX_MAD(mad_cc, add_cc)
CUPORT_PTX_MAD(madc_cc, addc_cc)
CUPORT_PTX_MAD(madc, addc)
#undef CUPORT_PTX_MAD
#undef CUPORT_PTX_ADD

} // namespace ptx
} // namespace cuport
}
#endif
#endif
