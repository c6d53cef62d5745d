/* Prints the warp size as ported host code hears it from a 64-lane GPU. Valid C and C++. */
#include <cuport/warp_size.h>
#include <stdio.h>

/* The only device is number 0. */
hipError_t hipDeviceGetAttribute(int *answer, hipDeviceAttribute_t attribute, int device) {
  if (device != 0) return hipErrorInvalidDevice;
  *answer = attribute == hipDeviceAttributeWarpSize ? 64 : 1024;
  return hipSuccess;
}

int main(void) {
  int runtime = 0, driver = 0, other = 0, untouched = -1;
  hipDeviceProp_t properties;
  properties.warpSize = 64;
  if (cuportDeviceGetAttribute(&runtime, hipDeviceAttributeWarpSize, 0) != hipSuccess ||
      cuportCuDeviceGetAttribute(&driver, hipDeviceAttributeWarpSize, 0) != hipSuccess ||
      cuportDeviceGetAttribute(&other, hipDeviceAttributeMaxThreadsPerBlock, 0) != hipSuccess ||
      cuportDeviceGetAttribute(&untouched, hipDeviceAttributeWarpSize, 1) != hipErrorInvalidDevice)
    return 1;
  printf("field %d, runtime %d, driver %d, other %d, failed %d, native %d, no device %d\n",
         cuportWarpSize(properties.warpSize), runtime, driver, other, untouched,
         cuportNativeWarpSize(0), cuportNativeWarpSize(1));
  return 0;
}
