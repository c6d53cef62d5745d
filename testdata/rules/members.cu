#include <array>
#include <vector>

struct Model {
  static constexpr int width = 6;
  int depth;
  std::array<float, 4> weights;
};
constexpr Model fixed = {2, {}};

__global__ void weigh(const Model &model, const Model *other, float *out, int i) {
  constexpr int width = model.width + other->width;
  const Model &same = fixed;
  constexpr int depth = same.depth;
  std::array<float, 2> pair{out[0], out[1]};
  out[width + depth] = model.weights.at(i) + pair.at(i % 2);
}

float on_host(const Model &model, const std::vector<float> &list) {
  return model.weights.at(0) + list.at(0);
}
