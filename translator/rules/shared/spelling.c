#include "rules/spelling.h"

#include "base/embedded.h"
#include "rules/rule.h"

bool is_runtime_name(const char *name) {
  return g_ascii_strncasecmp(name, "cuport", strlen("cuport")) == 0;
}

Spelling spell_for_hip(const Settings *settings, const Row *row) {
  const char *native = settings->native_warps ? ROW_GET(row, NATIVE) : NULL;
  if (!native)
    return (Spelling){row->hip, row->hip, ROW_GET(row, NEEDS), ROW_GET(row, WRAP)};
  const char *name = g_str_equal(native, "=") ? row->cuda : native;
  return (Spelling){name, name, is_runtime_name(name) ? ROW_GET(row, NEEDS) : NULL, NULL};
}

const char *row_reason(const Settings *settings, const Row *row) {
  Spelling spelling = spell_for_hip(settings, row);
  const char *ours = spelling.wrap ? spelling.wrap : spelling.hip;
  bool is_adapted = ours && is_runtime_name(ours);
  if (!is_adapted && !ROW_GET(row, WARN) && !ROW_GET(row, ARGS))
    return NULL;
  if (row->note)
    return row->note;
  g_autofree char *text =
      ROW_GET(row, NATIVE) && is_adapted
          ? g_strdup_printf(
                "A wavefront may have 64 lanes, and %s keeps the meaning that %s has in a warp.",
                ours, row->cuda)
      : is_adapted ? g_strdup_printf("HIP lacks %s or gives it another meaning; %s keeps CUDA's.",
                                     row->cuda, ours)
                   : g_strdup_printf("HIP has this form of %s under another name.", row->cuda);
  return g_intern_string(text);
}

const Row *row_carrier(const Table *table, const Settings *settings, const Row *row) {
  const char *hip = spell_for_hip(settings, row).hip;
  for (const char *tail = row->cuda; hip && (tail = strstr(tail, "::")); tail += 2) {
    g_autofree char *name = g_strndup(row->cuda, tail - row->cuda);
    const Row *outer = table_row(table, name, KIND_NAMESPACE);
    if (outer && row_renames(outer) && g_str_has_prefix(hip, outer->hip) &&
        g_str_equal(hip + strlen(outer->hip), tail))
      return outer;
  }
  return row;
}

// The runtime's qualifiers and versions serve both vendors as they are, and so do its headers.
bool needs_neutral_macro(const Settings *settings, const Row *row) {
  const char *hip = spell_for_hip(settings, row).hip;
  if (!hip || g_str_equal(hip, row->cuda))
    return false;
  if (row->kind == KIND_HEADER)
    return !is_runtime_header(row) && !embedded_runtime_part(hip);
  return !g_str_has_prefix(hip, "CUPORT_") ||
         (row->kind != KIND_KEYWORD && !ROW_GET(row, PRESENTS));
}

bool is_runtime_header(const Row *row) {
  return row->hip && g_str_has_prefix(row->hip, "hip/hip_runtime") &&
         (g_str_has_prefix(row->cuda, "cuda_runtime") || g_str_equal(row->library, "device"));
}

Spelling spell_row(const Unit *unit, const Row *row) {
  const Settings *settings = unit->settings;
  Spelling spelling = spell_for_hip(settings, row);
  if (!settings->neutral || !needs_neutral_macro(settings, row))
    return spelling;
  if (row->kind == KIND_PREFIX) {
    spelling.name = neutral_start(settings->neutral, row->cuda, row->library);
    return spelling;
  }
  const Row *carrier = row_carrier(unit->table, settings, row);
  g_autofree char *name =
      g_strconcat(neutral_name(settings->neutral, carrier->cuda, carrier->library),
                  row->cuda + strlen(carrier->cuda), NULL);
  spelling.name = ROW_GET(row, COMPILER) ? neutral_guard(settings->neutral) : g_intern_string(name);
  return spelling;
}

void note_spelt(const Unit *unit, Changes *changes, const Token *token, const Row *row) {
  const Settings *settings = unit->settings;
  if ((!settings->neutral && !settings->shim) || changes_is_closed(changes, token->offset))
    return;
  g_hash_table_add(changes->rows, (Row *)row);
  bool leans_on_runtime = row->kind == KIND_HEADER && embedded_runtime_part(row->hip);
  if (settings->neutral && (needs_neutral_macro(settings, row) || leans_on_runtime))
    need(changes, token, HIP_RUNTIME_HEADER);
}

const char *spell_neutral_header(const Unit *unit, Changes *changes) {
  const Neutral *neutral = unit->settings->neutral;
  const char *relative = neutral->root ? path_below(unit->source->path, neutral->root) : NULL;
  g_autofree char *output = rename_path(unit->settings->renames, relative ? relative : "", false);
  g_autofree char *file = g_strconcat("/", output, NULL), *folder = g_path_get_dirname(file);
  g_autofree char *header = g_strconcat("/", neutral->header, NULL);
  g_autofree char *way =
      neutral->on_include_path ? g_path_get_basename(header) : path_relative(folder, header);
  return changes_spell_header(changes, way, false);
}

const char *spell_include(const Unit *unit, Changes *changes, const Row *row, bool angled) {
  const Neutral *neutral = unit->settings->neutral;
  if (neutral && is_runtime_header(row))
    return spell_neutral_header(unit, changes);
  if (neutral && needs_neutral_macro(unit->settings, row))
    return neutral_include(neutral, row->cuda, row->library);
  return changes_spell_header(changes, row->hip, angled);
}
