#include "review/route.h"

#include "files/read.h"

#define PORT_COMMAND "cuport port --mend PATH -o FOLDER"
#define SHIM_COMMAND "cuport shim PATH -o HEADER"

static bool has_rewrites(const Result *result) {
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  FOR_EACH (const NameUse, use, result->names)
    g_hash_table_add(names, GUINT_TO_POINTER(use->offset));
  FOR_EACH (const Edit, each, result->edits) {
    bool is_insertion = each->range.begin == each->range.end;
    bool is_name =
        !is_insertion && g_hash_table_contains(names, GUINT_TO_POINTER(each->range.begin));
    if (each->class != EDIT_MECHANICAL && !is_name && !strstr(each->text, "#include"))
      return true;
  }
  return false;
}

// A build file's findings count for nothing, since `cuport build` leaves such files as they are.
void route_note(RouteFacts *facts, const Item *item, const Result *result) {
  if (item->kind != ITEM_SOURCE)
    return;
  facts->has_own_port |= result->own_port != NULL;
  facts->has_cuda |= result->names->len || result->edits->len || result->findings->len;
  facts->has_rewrites = facts->has_rewrites || has_rewrites(result);
  FOR_EACH (const Finding, finding, result->findings)
    facts->has_errors |= finding->severity == SEVERITY_ERROR && !*finding->condition;
}

// The outermost such file from the plan's root up to the working folder, or NULL.
static char *find_above(const Plan *plan, const char *name) {
  g_autofree char *here = path_real("."), *folder = g_strdup(plan->root);
  for (char *found = NULL;;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
      g_free(found);
      found = g_steal_pointer(&path);
    }
    const char *below = path_below(folder, here);
    if (!below || !*below)
      return found;
    g_autofree char *inner = folder;
    folder = g_path_get_dirname(inner);
  }
}

static bool is_pytorch_extension(const Plan *plan) {
  g_autofree char *path = find_above(plan, "setup.py");
  g_autoptr(GBytes) text = path ? read_file(path, NULL) : NULL;
  return text && g_strstr_len(g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                              "CUDAExtension");
}

// NULL if the tree has no build system that we know.
static const char *build_command(const Plan *plan) {
  static const struct {
    const char *file, *command;
  } systems[] = {
      {"CMakeLists.txt", "cuport build -- cmake -B build && cuport build -- cmake --build build"},
      {"meson.build", "cuport build -- meson setup build && cuport build -- ninja -C build"},
      {"configure", "cuport build -- ./configure && cuport build -- make"},
      {"configure.ac", "autoreconf -i && cuport build -- ./configure && cuport build -- make"},
      {"GNUmakefile", "cuport build -- make"},
      {"Makefile", "cuport build -- make"},
      {"makefile", "cuport build -- make"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
    g_autofree char *path = find_above(plan, systems[i].file);
    if (path)
      return systems[i].command;
  }
  return NULL;
}

static json_t *route(const char *name, const char *reason, const char *command) {
  return json_pack("{ss ss ss}", "name", name, "reason", reason, "command", command);
}

static json_t *lasting_route(const RouteFacts *facts) {
  if (facts->has_rewrites)
    return route("tree", "a ported tree, since some edits are more than a macro can make",
                 PORT_COMMAND);
  return route("shim", "a shim, since the edits are of names and includes, so the sources can stay",
               SHIM_COMMAND);
}

json_t *route_choose(const RouteFacts *facts, const Plan *plan) {
  if (facts->has_own_port)
    return route("own-port", "the tree's own HIP port, and a patch for what that lacks",
                 "cuport port PATH --diff");
  if (!facts->has_cuda)
    return json_null();
  if (is_pytorch_extension(plan))
    return route("tree", "a ported tree, since a ROCm PyTorch builds extensions without nvcc",
                 "cuport port PATH -o FOLDER");
  if (facts->has_errors)
    return route("tree", "a ported tree, since the errors need edits by hand", PORT_COMMAND);
  const char *command = build_command(plan);
  if (!command)
    return lasting_route(facts);
  json_t *chosen = route("build", "cuport build, which needs no change to the tree", command);
  json_object_set_new(chosen, "without_cuport", lasting_route(facts));
  return chosen;
}
