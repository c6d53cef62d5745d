// Expected: Route::start's list stays {7}, so the program returns 1; Sample::unit is 1,0,0,0.
#include <cuda_runtime.h>
#include <vector>
struct Route {
  using Value = std::vector<int>;
  static int start();
};
struct Sample {
  using Value = int4;
};
int Route::start() {
  Value stops{7};
  return (int)stops.size();
}
int main() { return Route::start(); }
