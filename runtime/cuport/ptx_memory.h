// SPDX-License-Identifier: MIT
// PTX's loads, stores, atomics and fences. An asm statement may be volatile or clobber memory, so
// the compiler moves no access across one of these, apart from loads of read-only data.
#ifndef CUPORT_PTX_MEMORY_H
#define CUPORT_PTX_MEMORY_H

#include "address.h"
#include "memory.h"
#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

using Address = Reg<unsigned long long>;

CUPORT_DEVICE Address offset(Address base, long long bytes) { return base.value + bytes; }

template <Modifier... how> CUPORT_DEVICE void fence() {
  has<how...>(cta)   ? __threadfence_block()
  : has<how...>(sys) ? __threadfence_system()
                     : __threadfence();
}

// AMD's data-centre GPUs have no such instruction, and it is only a hint.
CUPORT_DEVICE void prefetch(Address) {}

// The operand of a load or a store: one value, or those in braces.
template <class Value, unsigned length> struct Vector {
  Value values[length];

  template <class... Given>
  CUPORT_DEVICE Vector(Given... given) : values{Reg<Value>(given).value...} {}
  template <class Wanted> CUPORT_DEVICE operator Wanted() const { return part(0, 1); }
  CUPORT_DEVICE Reg<Value> part(unsigned index, unsigned) const { return values[index]; }
};

namespace detail {

template <class Value, Modifier... how>
using Moved = Vector<Value, has<how...>(v4)   ? 4
                            : has<how...>(v2) ? 2
                                              : 1>;

template <class Value, unsigned size = sizeof(Value)>
using Unit = If<size == 1, unsigned char,
                If<size == 2, unsigned short,
                   If<size == 4, unsigned, If<size == 8, unsigned long long, ulonglong2>>>>;

CUPORT_DEVICE void hold_compiler() { __asm__ __volatile__("" : : : "memory"); }

template <class Value, Modifier... how> CUPORT_DEVICE Value *pointer(Address address) {
  const unsigned within = unsigned(address.value);
  return static_cast<Value *>(has<how...>(shared)  ? cuport::cvta_shared_to_generic(within)
                              : has<how...>(local) ? cuport::cvta_local_to_generic(within)
                                                   : from_bits<void *>(address.value));
}

template <Modifier... how> CUPORT_HOST_DEVICE constexpr bool acquires() {
  return has<how...>(acquire) || has<how...>(acq_rel);
}
template <Modifier... how> CUPORT_HOST_DEVICE constexpr bool releases() {
  return has<how...>(release) || has<how...>(acq_rel);
}

template <Modifier... how, class Access> CUPORT_DEVICE auto in_order(Access access) {
  releases<how...>() ? ptx::fence<how...>() : hold_compiler();
  const auto result = access();
  acquires<how...>() ? ptx::fence<how...>() : hold_compiler();
  return result;
}

#ifdef CUPORT_AMD
template <class Word> CUPORT_DEVICE Word load_coherent(const Word *from) {
  return cuport::ldcv(from);
}
template <class Word> CUPORT_DEVICE void store_coherent(Word *to, Word word) {
  cuport::stwt(to, word);
}
#else
template <class Word> CUPORT_DEVICE Word load_coherent(const volatile Word *from) { return *from; }
template <class Word> CUPORT_DEVICE void store_coherent(volatile Word *to, Word word) {
  *to = word;
}
CUPORT_DEVICE ulonglong2 load_coherent(ulonglong2 *from) {
  ulonglong2 word;
  asm volatile("ld.volatile.v2.u64 {%0, %1}, [%2];" : "=l"(word.x), "=l"(word.y) : "l"(from));
  return word;
}
CUPORT_DEVICE void store_coherent(ulonglong2 *to, ulonglong2 word) {
  asm volatile("st.volatile.v2.u64 [%0], {%1, %2};" : : "l"(to), "l"(word.x), "l"(word.y));
}
#endif

// NVIDIA's hinted intrinsics take only global addresses.
CUPORT_DEVICE bool takes_hints(const void *address) {
#ifdef CUPORT_AMD
  return (void)address, true;
#else
  return __isGlobal(address);
#endif
}

template <Modifier... how, class Word> CUPORT_DEVICE Word load(Word *from) {
  if (has<how...>(coherent) || acquires<how...>())
    return detail::load_coherent(from);
  if (has<how...>(cg) && takes_hints(from))
    return cuport::ldcg(from);
  return has<how...>(cs) && takes_hints(from) ? cuport::ldcs(from) : *from;
}

template <Modifier... how, class Word> CUPORT_DEVICE void store(Word *to, Word word) {
  if (has<how...>(coherent) || releases<how...>())
    detail::store_coherent(to, word);
  else if (has<how...>(cg) && takes_hints(to))
    cuport::stcg(to, word);
  else if (has<how...>(cs) && takes_hints(to))
    cuport::stcs(to, word);
  else
    *to = word;
}

} // namespace detail

template <class Value, Modifier... how>
CUPORT_DEVICE detail::Moved<Value, how...> ld(Address address) {
  using Result = detail::Moved<Value, how...>;
  const auto from = detail::pointer<detail::Unit<Result>, how...>(address);
  if (!has<how...>(nc))
    return detail::same_bits<Result>(
        detail::in_order<how...>([=] { return detail::load<how...>(from); }));
  Result result; // Copied as bytes, since the data may be of any type.
  __builtin_memcpy(static_cast<void *>(&result), __builtin_assume_aligned(from, sizeof result),
                   sizeof result);
  return result;
}

template <class Value, Modifier... how>
CUPORT_DEVICE void st(Address address, detail::Moved<Value, how...> values) {
  using Word = detail::Unit<decltype(values)>;
  const auto to = detail::pointer<Word, how...>(address);
  detail::in_order<how...>(
      [=] { return detail::store<how...>(to, detail::same_bits<Word>(values)), 0; });
}

template <class Value, Modifier... how> CUPORT_DEVICE Reg<Value> cvta(Reg<Value> within) {
  return detail::pointer<void, how...>(within.value);
}

template <class Value, Modifier... how> CUPORT_DEVICE Reg<Value> cvta_to(Reg<Value> generic) {
  const void *address = generic;
  return has<how...>(shared)  ? cuport::cvta_generic_to_shared(address)
         : has<how...>(local) ? cuport::cvta_generic_to_local(address)
                              : generic.value;
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
