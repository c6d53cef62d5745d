// SPDX-License-Identifier: MIT
// Room in shared memory for objects whose constructor does something. nvcc never runs it there, and
// clang refuses the variable; a union's member is not constructed by either.
#ifndef CUPORT_UNCONSTRUCTED_H
#define CUPORT_UNCONSTRUCTED_H

#include "detail/platform.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

template <class Object> union Unconstructed {
  Object object;
  __attribute__((device)) Unconstructed() {}
  __attribute__((device)) ~Unconstructed() {}
};

namespace detail {
template <class Room> struct Contents {
  typedef __typeof__(static_cast<Room *>(nullptr)->object) type;
};
template <class Room, decltype(sizeof 0) count> struct Contents<Room[count]> {
  typedef typename Contents<Room>::type type[count];
};
} // namespace detail

// The object in the room, or the array of objects in an array of rooms.
template <class Room>
__attribute__((device)) typename detail::Contents<Room>::type &contents(Room &room) {
  return reinterpret_cast<typename detail::Contents<Room>::type &>(room);
}

} // namespace cuport
}
#endif

// Declares a __device__ or __constant__ variable of a type that has a constructor only in ROCm. The
// name refers to the start of the room, so it serves as a symbol for the host's calls too.
#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#define CUPORT_UNCONSTRUCTED(Type, name, extents)                                                  \
  cuport::Unconstructed<Type extents> name##_storage;                                              \
  static constexpr auto &name = name##_storage.object
#else
#define CUPORT_UNCONSTRUCTED(Type, name, extents) Type name extents
#endif

#endif
