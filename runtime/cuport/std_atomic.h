// SPDX-License-Identifier: MIT
// cuda::atomic, cuda::atomic_ref and their cuda::std forms for AMD. Each operation is the
// compiler's atomic built-in, which in device code also takes the scope. What has no built-in for
// every type (floating-point and pointer sums, minimum, maximum) is a compare-and-swap loop.
#ifndef CUPORT_STD_ATOMIC_H
#define CUPORT_STD_ATOMIC_H

#include "std.h"

#ifdef CUPORT_HAS_CUDA_STD
#include <cuda/atomic>
#include <cuda/std/atomic>
#elif defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#include <atomic>

#ifdef __HIP_DEVICE_COMPILE__
#define CUPORT_SCOPED(operation, ...) __scoped_atomic_##operation(__VA_ARGS__, clang_scope(Scope))
#else
#define CUPORT_SCOPED(operation, ...) __atomic_##operation(__VA_ARGS__)
#endif

namespace cuda {
enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};
using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;
} // namespace cuda

namespace cuport {
#ifdef __HIP_DEVICE_COMPILE__
constexpr int clang_scope(::cuda::thread_scope scope) {
  return scope == ::cuda::thread_scope_system   ? __MEMORY_SCOPE_SYSTEM
         : scope == ::cuda::thread_scope_device ? __MEMORY_SCOPE_DEVICE
         : scope == ::cuda::thread_scope_block  ? __MEMORY_SCOPE_WRKGRP
                                                : __MEMORY_SCOPE_SINGLE;
}

// The built-in takes only literals, so each scope is spelled out.
#define CUPORT_FENCE(order, scope)                                                                 \
  (scope == thread_scope_system   ? __builtin_amdgcn_fence(order, "")                              \
   : scope == thread_scope_device ? __builtin_amdgcn_fence(order, "agent")                         \
                                  : __builtin_amdgcn_fence(order, "workgroup"))
#endif

// The operations on the object that Place's address() gives.
template <class Type, ::cuda::thread_scope Scope, class Place> struct atomic_operations : Place {
  using Place::Place;
  using value_type = Type;
  using difference_type = std::conditional_t<std::is_pointer<Type>::value, std::ptrdiff_t, Type>;
  using order = std::memory_order;
  static constexpr order strongest = std::memory_order_seq_cst;
  static constexpr bool is_always_lock_free = sizeof(Type) <= 8;
  constexpr bool is_lock_free() const noexcept { return is_always_lock_free; }

  CUPORT_HOST_DEVICE Type load(order how = strongest) const noexcept {
    Type value;
    CUPORT_SCOPED(load, this->address(), &value, int(how));
    return value;
  }
  CUPORT_HOST_DEVICE void store(Type value, order how = strongest) const noexcept {
    CUPORT_SCOPED(store, this->address(), &value, int(how));
  }
  CUPORT_HOST_DEVICE Type exchange(Type value, order how = strongest) const noexcept {
    Type old;
    CUPORT_SCOPED(exchange, this->address(), &value, &old, int(how));
    return old;
  }
  CUPORT_HOST_DEVICE bool compare_exchange_strong(Type &expected, Type value, order success,
                                                  order failure) const noexcept {
    return CUPORT_SCOPED(compare_exchange, this->address(), &expected, &value, false, int(success),
                         int(failure));
  }
  CUPORT_HOST_DEVICE bool compare_exchange_strong(Type &expected, Type value,
                                                  order how = strongest) const noexcept {
    return compare_exchange_strong(expected, value, how, without_release(how));
  }
  template <class... Orders>
  CUPORT_HOST_DEVICE bool compare_exchange_weak(Type &expected, Type value,
                                                Orders... how) const noexcept {
    return compare_exchange_strong(expected, value, how...);
  }

  CUPORT_HOST_DEVICE Type fetch_add(difference_type step, order how = strongest) const noexcept {
    return add(step, how, std::is_integral<Type>());
  }
  CUPORT_HOST_DEVICE Type fetch_sub(difference_type step, order how = strongest) const noexcept {
    return fetch_add(negated(step, std::is_integral<Type>()), how);
  }
  CUPORT_HOST_DEVICE Type fetch_and(Type bits, order how = strongest) const noexcept {
    return CUPORT_SCOPED(fetch_and, this->address(), bits, int(how));
  }
  CUPORT_HOST_DEVICE Type fetch_or(Type bits, order how = strongest) const noexcept {
    return CUPORT_SCOPED(fetch_or, this->address(), bits, int(how));
  }
  CUPORT_HOST_DEVICE Type fetch_xor(Type bits, order how = strongest) const noexcept {
    return CUPORT_SCOPED(fetch_xor, this->address(), bits, int(how));
  }
  CUPORT_HOST_DEVICE Type fetch_min(Type value, order how = strongest) const noexcept {
    return update([value](Type old) { return value < old ? value : old; }, how);
  }
  CUPORT_HOST_DEVICE Type fetch_max(Type value, order how = strongest) const noexcept {
    return update([value](Type old) { return old < value ? value : old; }, how);
  }

  // Waiting is polling, so there is no one to notify.
  CUPORT_HOST_DEVICE void wait(Type old, order how = strongest) const noexcept {
    while (load(how) == old) {
    }
  }
  constexpr void notify_one() const noexcept {}
  constexpr void notify_all() const noexcept {}

  CUPORT_HOST_DEVICE operator Type() const noexcept { return load(); }
  CUPORT_HOST_DEVICE Type operator=(Type value) const noexcept { return store(value), value; }
  CUPORT_HOST_DEVICE Type operator+=(difference_type step) const { return fetch_add(step) + step; }
  CUPORT_HOST_DEVICE Type operator-=(difference_type step) const { return fetch_sub(step) - step; }
  CUPORT_HOST_DEVICE Type operator&=(Type bits) const { return fetch_and(bits) & bits; }
  CUPORT_HOST_DEVICE Type operator|=(Type bits) const { return fetch_or(bits) | bits; }
  CUPORT_HOST_DEVICE Type operator^=(Type bits) const { return fetch_xor(bits) ^ bits; }
  CUPORT_HOST_DEVICE Type operator++() const { return *this += 1; }
  CUPORT_HOST_DEVICE Type operator--() const { return *this -= 1; }
  CUPORT_HOST_DEVICE Type operator++(int) const { return fetch_add(1); }
  CUPORT_HOST_DEVICE Type operator--(int) const { return fetch_sub(1); }

private:
  static constexpr order without_release(order how) {
    return how == std::memory_order_acq_rel   ? std::memory_order_acquire
           : how == std::memory_order_release ? std::memory_order_relaxed
                                              : how;
  }
  static constexpr Type negated(Type step, std::true_type) { return Type(0ULL - step); }
  static constexpr difference_type negated(difference_type step, std::false_type) { return -step; }
  CUPORT_HOST_DEVICE Type add(Type step, order how, std::true_type) const {
    return CUPORT_SCOPED(fetch_add, this->address(), step, int(how));
  }
  CUPORT_HOST_DEVICE Type add(difference_type step, order how, std::false_type) const {
    return update([step](Type old) { return old + step; }, how);
  }
  template <class Change> CUPORT_HOST_DEVICE Type update(Change change, order how) const {
    Type old = load(std::memory_order_relaxed);
    while (!compare_exchange_strong(old, change(old), how)) {
    }
    return old;
  }
};

// The default constructor is trivial, so that an atomic can be __shared__ or __device__.
template <class Type> class own_place {
  alignas(sizeof(Type)) mutable Type value;

public:
  own_place() = default;
  constexpr own_place(Type initial) noexcept : value(initial) {}
  own_place(const own_place &) = delete;
  own_place &operator=(const own_place &) = delete;

protected:
  constexpr Type *address() const noexcept { return &value; }
};

template <class Type> class borrowed_place {
  Type *const object;

public:
  static constexpr std::size_t required_alignment = sizeof(Type);
  constexpr explicit borrowed_place(Type &target) noexcept : object(&target) {}

protected:
  constexpr Type *address() const noexcept { return object; }
};
} // namespace cuport

#undef CUPORT_SCOPED

namespace cuda {
template <class Type, thread_scope Scope = thread_scope_system>
struct atomic : cuport::atomic_operations<Type, Scope, cuport::own_place<Type>> {
  atomic() = default;
  constexpr atomic(Type initial) noexcept : atomic::atomic_operations(initial) {}
  using atomic::atomic_operations::operator=;
};

template <class Type, thread_scope Scope = thread_scope_system>
struct atomic_ref : cuport::atomic_operations<Type, Scope, cuport::borrowed_place<Type>> {
  constexpr explicit atomic_ref(Type &target) noexcept : atomic_ref::atomic_operations(target) {}
  using atomic_ref::atomic_operations::operator=;
};

CUPORT_HOST_DEVICE void atomic_thread_fence(memory_order how,
                                            thread_scope scope = thread_scope_system) {
#ifdef __HIP_DEVICE_COMPILE__
  if (how == memory_order_seq_cst)
    CUPORT_FENCE(__ATOMIC_SEQ_CST, scope);
  else if (how != memory_order_relaxed)
    CUPORT_FENCE(__ATOMIC_ACQ_REL, scope);
#else
  (void)scope;
  __atomic_thread_fence(int(how));
#endif
}

namespace std {
using ::cuda::atomic;
using ::cuda::atomic_ref;
using ::cuda::atomic_thread_fence;
using ::cuda::memory_order;
using ::cuda::memory_order_acq_rel;
using ::cuda::memory_order_acquire;
using ::cuda::memory_order_consume;
using ::cuda::memory_order_relaxed;
using ::cuda::memory_order_release;
using ::cuda::memory_order_seq_cst;
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_size_t = atomic<size_t>;
} // namespace std
} // namespace cuda
}
#endif

#endif
