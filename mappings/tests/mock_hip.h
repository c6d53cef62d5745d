// A stand-in for HIP's library: each function writes down its name and its arguments.
#ifndef MOCK_HIP_H
#define MOCK_HIP_H

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

// What every function returns, and how many nodes every query finds.
extern hipError_t mock_status;
extern size_t mock_node_count;

// The current device, whose context is the object of that number, and whether streams capture.
extern int mock_device;
extern hipStreamCaptureStatus mock_capture;

// An object that the record spells as its number, from 1 to 9. Any other pointer reads "?",
// and counts as pageable memory.
void *mock_object(int number);

// The calls since the last time, as in "hipFree 3". The text lasts until the next time.
const char *mock_take_calls(void);

#ifdef __cplusplus
}
#endif

#endif
