#include "rules/spelling.h"

bool is_runtime_name(const char *name) {
  return g_ascii_strncasecmp(name, "cuport", strlen("cuport")) == 0;
}

Spelling spell_row(const Unit *unit, const Row *row) {
  const char *native = unit->settings->native_warps ? ROW_GET(row, NATIVE) : NULL;
  if (!native)
    return (Spelling){row->hip, ROW_GET(row, NEEDS), ROW_GET(row, WRAP)};
  const char *name = g_str_equal(native, "=") ? row->cuda : native;
  return (Spelling){name, is_runtime_name(name) ? ROW_GET(row, NEEDS) : NULL, NULL};
}
