// A cooperative group's asynchronous copies. On AMD the group's threads copy at once, which is one
// of the orders that CUDA allows, so waiting is only the group's barrier.
#ifndef CUPORT_GROUPS_COPY_H
#define CUPORT_GROUPS_COPY_H

#include "groups.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_NVIDIA
#include <cooperative_groups/memcpy_async.h>
#else
namespace cuport {
namespace groups {
namespace details {

// Copies units `first` to `end`, of as many bytes as both sides are aligned to.
template <size_t Bytes, class Group>
CUPORT_DEVICE void copy_units(const Group &group, void *destination, const void *source,
                              size_t first, size_t end) {
  struct alignas(Bytes) __attribute__((may_alias)) Unit {
    unsigned char bytes[Bytes];
  };
  for (size_t unit = first + group.thread_rank(); unit < end; unit += group.size())
    static_cast<Unit *>(destination)[unit] = static_cast<const Unit *>(source)[unit];
}

} // namespace details

template <class Group, class Element>
CUPORT_DEVICE void memcpy_async(const Group &group, Element *destination, const Element *source,
                                size_t bytes) {
  constexpr size_t unit =
      alignof(typename std::conditional<std::is_void<Element>::value, char, Element>::type);
  details::copy_units<unit>(group, destination, source, 0, bytes / unit);
  details::copy_units<1>(group, destination, source, bytes - bytes % unit, bytes);
}

// This form counts elements, and copies as many as both sides hold.
template <class Group, class Element>
CUPORT_DEVICE void memcpy_async(const Group &group, Element *destination, size_t room,
                                const Element *source, size_t available) {
  groups::memcpy_async(group, destination, source,
                       (room < available ? room : available) * sizeof(Element));
}

template <class Group> CUPORT_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> CUPORT_DEVICE void wait_prior(const Group &group) {
  group.sync();
}

} // namespace groups
} // namespace cuport
#endif
}
#endif
#endif
