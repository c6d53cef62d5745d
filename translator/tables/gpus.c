#include "tables/gpus.h"

enum { SHARED_BYTES = 64 * 1024, SHARED_BYTES_GFX950 = 160 * 1024 };

bool gpu_is_listed(const char *gpu, const char *list) {
  for (const char *item = list; item && *item; item += *item == ',') {
    size_t length = strcspn(item, ",");
    if (length && strncmp(gpu, item, length) == 0)
      return true;
    item += length;
  }
  return false;
}

bool gpus_may_include(char *const *chosen, const char *list) {
  if (!list || !chosen || !*chosen)
    return true;
  for (; *chosen; chosen++)
    if (gpu_is_listed(*chosen, list) || !gpu_is_listed(*chosen, "gfx"))
      return true;
  return false;
}

int gpus_shared_bytes(char *const *chosen) {
  if (!chosen || !*chosen)
    return SHARED_BYTES;
  for (; *chosen; chosen++)
    if (!gpu_is_listed(*chosen, "gfx950"))
      return SHARED_BYTES;
  return SHARED_BYTES_GFX950;
}
