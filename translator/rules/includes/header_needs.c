// What a file must include on behalf of its own headers:
// - nvcc put the runtime before a .cu file's first line, so any header could lean on it;
// - a header with no device code of its own cannot tell that its `min` is CUDA's;
// - one that is included inside a namespace or a function cannot include anything itself.
#include "files/read.h"
#include "reader/facts.h"
#include "reader/launch.h"
#include "rules/rule.h"
#include "rules/shared/included.h"
#include "rules/spelling.h"

static bool is_declared(const File *header, const Token *name) {
  FOR_EACH (const Declaration, declaration, header->declarations)
    if (declaration->name->entry == name->entry && declaration->kind == DECLARES_MACRO)
      return true;
  return false;
}

// Its words tell soonest; only a launch has none.
static bool holds_device_code(const File *header) {
  FOR_EACH_KNOWN (token, header->source)
    if (shows_device_code(token))
      return true;
  Launch launch;
  if (header->mentions_cuda)
    FOR_EACH_TOKEN (token, header->source)
      if (launch_at(token, &launch))
        return true;
  return has_suffix_in(header->source->path, "cuh cu");
}

static bool leans_on_runtime(const File *header) {
  FOR_EACH_KNOWN (token, header->source) {
    const Row *row = token->entry->name;
    if (row && ROW_GET(row, NEEDS) && !ROW_GET(row, COMMON))
      return true;
  }
  return false;
}

static bool needs_runtime(const File *header) {
  return holds_device_code(header) || leans_on_runtime(header);
}

static bool may_call_unawares(const File *header) {
  return header->source->known->len && !holds_device_code(header);
}

static bool has_known_words(const File *header) { return header->source->known->len; }

static void serve_header(const Unit *unit, Changes *changes, const Directive *include,
                         const File *header) {
  FOR_EACH_KNOWN (token, header->source) {
    const Row *row = token->entry->name;
    if (!row || row_is_conditional(row) || token_in(token - 1, ". -> ::") || !is_code(token))
      continue;
    bool wanted = ROW_GET(row, COMMON) ? row_is_callable(row) && token_is(token + 1, "(")
                                       : include->enclosing != NULL;
    const char *needs = wanted ? spell_row(unit, row).needs : NULL;
    if (needs && !g_str_has_prefix(needs, "hip/") && !is_declared(header, token))
      need(changes, include->hash, needs);
  }
}

// What a port includes in place of the toolkit's headers, so that a second port adds nothing.
static bool is_of_rocm(const char *name) {
  g_autofree char *folder = g_strndup(name, strcspn(name, "/"));
  return g_str_has_prefix(name, "hip") || strstr(name, "cuport/") ||
         in_list(folder, "miopen rccl rocrand roctracer thrust");
}

// A header that was not found may be the project's, and test for the runtime's include guard.
static bool may_lean_unseen(const Unit *unit, const Directive *directive) {
  const char *name = directive->header.name;
  return name && unit->file->is_cuda_source && directive->kind == DIRECTIVE_INCLUDE &&
         !unit->file->own_includes[directive - unit->source->directives] && strchr(name, '.') &&
         !is_system_header(name) && !unit_branch_use(unit, directive->hash)->nvidia_only &&
         !file_toolkit_include(unit->file, unit->table, directive) && !is_of_rocm(name);
}

void rule_header_needs(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const GPtrArray *headers = unit->reached[directive - unit->source->directives];
    if (may_lean_unseen(unit, directive))
      need(changes, directive->hash, HIP_RUNTIME_HEADER);
    if (!headers || !unit->has_device_code)
      continue;
    if (unit->file->is_cuda_source && files_any(headers, needs_runtime))
      need(changes, directive->hash, HIP_RUNTIME_HEADER);
    FOR_EACH_FILE_WHERE (header, headers,
                         directive->enclosing ? has_known_words : may_call_unawares) {
      if (!g_hash_table_contains(served, header))
        serve_header(unit, changes, directive, header);
      if (directive->branch == unit->source->top)
        g_hash_table_add(served, (File *)header);
    }
  }
}
