#include "rules/ptx/matrix_speed.h"

#include "tables/gpus.h"

// As in runtime/cuport/detail/matrix/units.h.
#define GPUS_WITH_UNITS "gfx90a,gfx942,gfx950,gfx11"

static const char *gpu_without_units(const Settings *settings) {
  for (char **gpu = settings->architectures; gpu && *gpu; gpu++)
    if (g_str_has_prefix(*gpu, "gfx") && !gpu_is_listed(*gpu, GPUS_WITH_UNITS))
      return *gpu;
  return NULL;
}

bool report_matrix_speed(const Unit *unit, Changes *changes, const Token *product,
                         bool has_slow_type) {
  const char *gpu = gpu_without_units(unit->settings);
  if (!has_slow_type && !gpu)
    return false;
  Range range = range_of(product, product);
  report(changes, range, SEVERITY_WARNING, "slow-matrix",
         "The result is right. For speed, use half or bfloat16 on gfx90a, gfx942, gfx950 or gfx11, "
         "or call hipBLAS.",
         "%s%s run without the matrix units, and will be slow",
         gpu ? "matrix products on " : "matrix products of this type", gpu ? gpu : "");
  report_only_once(changes, range);
  return true;
}
