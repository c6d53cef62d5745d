// SPDX-License-Identifier: MIT
// CUB's device-wide algorithms, in namespace cuport::cub32. They are hipCUB's, and differ from them
// where those differ from CUB's:
//
// - The scratch space may start at any address. rocPRIM takes it for aligned.
// - A minimum or maximum of a half type starts from that type's limit, where hipCUB's may take 0.
// - A functor's call operator need not be const.
#ifndef CUPORT_CUB_DEVICE_H
#define CUPORT_CUB_DEVICE_H

#include "detail/cub/calls.h"
#include "detail/cub/half_limits.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
#ifdef CUPORT_NVIDIA
#include <cub/cub.cuh>
#endif

namespace cuport {
namespace cub32 {

#ifdef CUPORT_NVIDIA
using namespace ::cub;
#else

// `given` is the template arguments that a caller may write, as in SortKeys<int>(...).
#define CUPORT_ALGORITHM(name) CUPORT_ALGORITHM_WITH(name, class... Given, Given...)
#define CUPORT_HISTOGRAMS(name) CUPORT_ALGORITHM_WITH(name, int... Channels, Channels...)
#define CUPORT_ALGORITHM_WITH(name, parameters, given)                                             \
  template <parameters, class... Arguments>                                                        \
  static hipError_t name(void *scratch, size_t &bytes, Arguments &&...arguments) {                 \
    return detail::call_hipcub(                                                                    \
        [](auto &&...all) -> decltype(Library::template name<given>(all...)) {                     \
          return Library::template name<given>(all...);                                            \
        },                                                                                         \
        scratch, bytes, arguments...);                                                             \
  }

// One class serves for all of hipCUB's: a member is looked up in `Library` only when it is called.
template <class Library> struct Algorithms : Library {
  CUPORT_ALGORITHM(ArgMax)
  CUPORT_ALGORITHM(ArgMin)
  CUPORT_ALGORITHM(Batched)
  CUPORT_ALGORITHM(Encode)
  CUPORT_ALGORITHM(ExclusiveScan)
  CUPORT_ALGORITHM(ExclusiveScanByKey)
  CUPORT_ALGORITHM(ExclusiveSum)
  CUPORT_ALGORITHM(ExclusiveSumByKey)
  CUPORT_ALGORITHM(Flagged)
  CUPORT_ALGORITHM(FlaggedIf)
  CUPORT_ALGORITHM(HistogramEven)
  CUPORT_ALGORITHM(HistogramRange)
  CUPORT_ALGORITHM(If)
  CUPORT_ALGORITHM(InclusiveScan)
  CUPORT_ALGORITHM(InclusiveScanByKey)
  CUPORT_ALGORITHM(InclusiveScanInit)
  CUPORT_ALGORITHM(InclusiveSum)
  CUPORT_ALGORITHM(InclusiveSumByKey)
  CUPORT_ALGORITHM(Max)
  CUPORT_ALGORITHM(Min)
  CUPORT_ALGORITHM(NonTrivialRuns)
  CUPORT_ALGORITHM(Reduce)
  CUPORT_ALGORITHM(ReduceByKey)
  CUPORT_ALGORITHM(SortKeys)
  CUPORT_ALGORITHM(SortKeysCopy)
  CUPORT_ALGORITHM(SortKeysDescending)
  CUPORT_ALGORITHM(SortPairs)
  CUPORT_ALGORITHM(SortPairsCopy)
  CUPORT_ALGORITHM(SortPairsDescending)
  CUPORT_ALGORITHM(StableSortKeys)
  CUPORT_ALGORITHM(StableSortKeysCopy)
  CUPORT_ALGORITHM(StableSortKeysDescending)
  CUPORT_ALGORITHM(StableSortPairs)
  CUPORT_ALGORITHM(StableSortPairsDescending)
  CUPORT_ALGORITHM(SubtractLeft)
  CUPORT_ALGORITHM(SubtractLeftCopy)
  CUPORT_ALGORITHM(SubtractRight)
  CUPORT_ALGORITHM(SubtractRightCopy)
  CUPORT_ALGORITHM(Sum)
  CUPORT_ALGORITHM(TransformReduce)
  CUPORT_ALGORITHM(Unique)
  CUPORT_ALGORITHM(UniqueByKey)
  CUPORT_HISTOGRAMS(MultiHistogramEven)
  CUPORT_HISTOGRAMS(MultiHistogramRange)
};

#undef CUPORT_ALGORITHM_WITH
#undef CUPORT_HISTOGRAMS
#undef CUPORT_ALGORITHM

using DeviceAdjacentDifference = Algorithms<hipcub::DeviceAdjacentDifference>;
using DeviceCopy = Algorithms<hipcub::DeviceCopy>;
using DeviceHistogram = Algorithms<hipcub::DeviceHistogram>;
using DeviceMemcpy = Algorithms<hipcub::DeviceMemcpy>;
using DeviceMergeSort = Algorithms<hipcub::DeviceMergeSort>;
using DevicePartition = Algorithms<hipcub::DevicePartition>;
using DeviceRadixSort = Algorithms<hipcub::DeviceRadixSort>;
using DeviceReduce = Algorithms<hipcub::DeviceReduce>;
using DeviceRunLengthEncode = Algorithms<hipcub::DeviceRunLengthEncode>;
using DeviceScan = Algorithms<hipcub::DeviceScan>;
using DeviceSegmentedRadixSort = Algorithms<hipcub::DeviceSegmentedRadixSort>;
using DeviceSegmentedReduce = Algorithms<detail::SegmentedReduce>;
using DeviceSegmentedSort = Algorithms<hipcub::DeviceSegmentedSort>;
using DeviceSelect = Algorithms<hipcub::DeviceSelect>;

#endif

} // namespace cub32
} // namespace cuport
}
#endif

#endif
