#include "rules/spelling.h"

Spelling spell_row(const Unit *unit, const Row *row) {
  const char *native = unit->settings->native_warps ? ROW_GET(row, NATIVE) : NULL;
  if (!native)
    return (Spelling){row->hip, ROW_GET(row, NEEDS), ROW_GET(row, WRAP)};
  const char *name = g_str_equal(native, "=") ? row->cuda : native;
  return (Spelling){name, g_str_has_prefix(name, "cuport") ? ROW_GET(row, NEEDS) : NULL, NULL};
}
