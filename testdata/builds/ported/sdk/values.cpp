// The helpers that need no GPU.
#include <cutil_inline.h>
#include <helper_functions.h>
#include <helper_math.h>

int main() {
  const char *words[] = {"app", "--Size=12", "-quiet", "-scale=0.5"};
  assert(getCmdLineArgumentInt(4, words, "size") == 12 && checkCmdLineFlag(4, words, "quiet"));
  assert(getCmdLineArgumentFloat(4, words, "scale") == 0.5f && !checkCmdLineFlag(4, words, "s"));
  int size = 3;
  assert(!cutGetCmdLineArgumenti(4, words, "width", &size) && size == 3);

  float3 z = cross(make_float3(1, 0, 0), make_float3(0, 1, 0));
  assert(z.x == 0 && z.y == 0 && z.z == 1 && length(make_float2(3, 4)) == 5);
  assert(lerp(make_float2(0.f), make_float2(2, 4), 0.25f).y == 1 && fracf(make_float2(-0.25f)).x == 0.75f);
  assert(clamp(make_int2(-1, 9), 0, 5).y == 5 && max(make_int2(1, 7), make_int2(2, 3)).y == 7);
  assert(reflect(make_float3(1, 0, -1), z).z == 1 && smoothstep(0.f, 2.f, 1.f) == 0.5f);

  float expected[] = {1, 2, 3, 4}, found[] = {1, 2, 3, 4.5f};
  assert(compareData(expected, found, 4, 0.5f, 0) && !compareData(expected, found, 4, 0.1f, 0));
  assert(compareData(expected, found, 4, 0.1f, 0.3f) && !cutComparef(expected, found, 4));
  assert(sdkCompareL2fe(expected, found, 4, 0.1f) && !sdkCompareL2fe(expected, found, 4, 0.05f));

  StopWatchInterface *timer = nullptr;
  sdkCreateTimer(&timer);
  sdkStartTimer(&timer);
  sdkStopTimer(&timer);
  assert(sdkGetTimerValue(&timer) == sdkGetAverageTimerValue(&timer));
  sdkDeleteTimer(&timer);
  unsigned number;
  assert(!timer && cutCreateTimer(&number) && cutStartTimer(number) && !cutStartTimer(number + 1));
  CUT_SAFE_CALL(cutStopTimer(number))
  CUT_SAFE_CALL(cutStopTimer(0))
}
