// SPDX-License-Identifier: MIT
// Stands in for the stopwatch of CUDA's samples. A copy on the include path wins.
#ifndef CUPORT_SDK_HELPER_TIMER_H
#define CUPORT_SDK_HELPER_TIMER_H

#if __has_include(<helper_timer.h>) && !defined(CUPORT_SDK_IS_ABSENT)
#include <helper_timer.h>
#else

#include "../detail/sdk/stopwatch.h"

class StopWatchInterface : public cuport::sdk::Stopwatch {};

inline bool sdkCreateTimer(StopWatchInterface **timer) {
  *timer = new StopWatchInterface;
  return true;
}

inline bool sdkDeleteTimer(StopWatchInterface **timer) {
  delete *timer;
  *timer = nullptr;
  return true;
}

inline bool sdkStartTimer(StopWatchInterface **timer) {
  if (*timer)
    (*timer)->start();
  return true;
}

inline bool sdkStopTimer(StopWatchInterface **timer) {
  if (*timer)
    (*timer)->stop();
  return true;
}

inline bool sdkResetTimer(StopWatchInterface **timer) {
  if (*timer)
    (*timer)->reset();
  return true;
}

inline float sdkGetTimerValue(StopWatchInterface **timer) {
  return *timer ? (*timer)->getTime() : 0;
}

inline float sdkGetAverageTimerValue(StopWatchInterface **timer) {
  return *timer ? (*timer)->getAverageTime() : 0;
}

#endif
#endif
