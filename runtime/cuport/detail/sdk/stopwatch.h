// SPDX-License-Identifier: MIT
// The stopwatch of NVIDIA's SDKs, under their names. It adds up its runs, in milliseconds.
#ifndef CUPORT_DETAIL_SDK_STOPWATCH_H
#define CUPORT_DETAIL_SDK_STOPWATCH_H

#include <chrono>

namespace cuport {
namespace sdk {

class Stopwatch {
public:
  void start() {
    started = Clock::now();
    is_running = true;
  }
  void stop() {
    total = getTime();
    runs += is_running;
    is_running = false;
  }
  void reset() {
    total = 0;
    runs = 0;
    started = Clock::now();
  }
  float getTime() const {
    std::chrono::duration<float, std::milli> current = Clock::now() - started;
    return total + (is_running ? current.count() : 0);
  }
  float getAverageTime() const { return runs ? total / static_cast<float>(runs) : 0; }

private:
  typedef std::chrono::steady_clock Clock;
  Clock::time_point started;
  float total = 0;
  int runs = 0;
  bool is_running = false;
};

} // namespace sdk
} // namespace cuport

#endif
