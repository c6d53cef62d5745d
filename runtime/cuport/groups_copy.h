// SPDX-License-Identifier: MIT
// A cooperative group's asynchronous copies. On AMD the group's threads copy at once, which is one
// of the orders that CUDA allows, so waiting is only the group's barrier.
#ifndef CUPORT_GROUPS_COPY_H
#define CUPORT_GROUPS_COPY_H

#include "detail/async/copy.h"
#include "groups.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_NVIDIA
#include <cooperative_groups/memcpy_async.h>
#else
namespace cuport {
namespace groups {

template <class Group, class Element, class Size>
CUPORT_DEVICE void memcpy_async(const Group &group, Element *destination, const Element *source,
                                Size bytes) {
  cuport::detail::copy_sized(destination, source, bytes, group.thread_rank(), group.size());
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
