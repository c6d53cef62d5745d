// nvcc and NVIDIA's template libraries include more than ROCm does, and code comes to lean on that.
// A name whose own header no file of the unit includes gets it.
#include "reader/facts.h"
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/shared/included.h"

#define RICH_LIBRARIES "thrust cub libcudacxx"

static GHashTable *included_names(const Unit *unit) {
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_FILE_WHERE (file, unit->files, file_includes_outside)
    FOR_EACH_DIRECTIVE (directive, file->source)
      if (directive->header.name)
        g_hash_table_add(names, (char *)directive->header.name);
  return names;
}

// <cfloat> serves as well as <float.h>.
static bool is_included(GHashTable *names, const char *header) {
  g_autofree char *twin = g_strdup_printf("c%.*s", (int)strcspn(header, "."), header);
  return g_hash_table_contains(names, header) || g_hash_table_contains(names, twin);
}

static bool is_rich(const Row *header) {
  return in_list(header->library, RICH_LIBRARIES) ||
         g_str_has_prefix(header->cuda, "cooperative_groups");
}

static bool is_meant(const Unit *unit, const Token *name, const Row *row) {
  if (g_str_has_prefix(row->hip, "thrust/"))
    return token_is(name - 1, "::") && token_is(name - 2, "thrust");
  return !token_in(name - 1, ". -> ::") && !lookup(unit, name) &&
         (g_ascii_isupper(*name->text) || token_is(name + 1, "("));
}

// nvcc gives its own headers to a .cu file, and through it to the headers that this includes.
static bool is_supplied(HeaderQuestion *rich_library, const Row *row) {
  return g_str_equal(row->library, "runtime") ? rich_library->unit->file->is_cuda_source
                                              : includes_wanted(rich_library);
}

static bool may_be_implied(const Token *token) { return token->entry->other && is_code(token); }

static bool may_lean_on_headers(const File *file) {
  FOR_EACH_KNOWN (token, file->source)
    if (may_be_implied(token))
      return true;
  return false;
}

void rule_implied_headers(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code || !files_any(unit->files, may_lean_on_headers))
    return;
  HeaderQuestion rich_library = {.unit = unit, .wanted = is_rich};
  g_autoptr(GHashTable) included = included_names(unit);
  FOR_EACH_FILE_WHERE (file, unit->files, may_lean_on_headers)
    FOR_EACH_KNOWN (token, file->source) {
      const Row *row =
          may_be_implied(token) ? table_row(unit->table, token->text, KIND_IMPLIED) : NULL;
      if (row && !file->branch_uses[token->branch->index].nvidia_only &&
          is_supplied(&rich_library, row) && !is_included(included, row->hip) &&
          is_meant(unit, token, row))
        need(changes, unit_token_for(unit, token), row->hip);
    }
}
