#include "reader/toolkit_parse.h"

enum { MEANS_TOOLKIT = 1, MEANS_PROJECT = 2 };

bool toolkit_check(const char *folder, GError **error) {
  g_autofree char *headers = g_build_filename(folder, "include", NULL);
  return is_toolkit_folder(headers) ||
         fail(error, "%s: is no CUDA toolkit, as it lacks include/cuda_runtime_api.h", folder);
}

// The -I that leads to each own header, which in a tree the user need not give.
static void add_own_folders(GPtrArray *flags, const File *file) {
  FOR_EACH_DIRECTIVE (directive, file->source) {
    const char *path = file->own_includes[directive - file->source->directives];
    if (!path || !g_str_has_suffix(path, directive->header.name))
      continue;
    int length = (int)(strlen(path) - strlen(directive->header.name));
    if (length > 0)
      g_ptr_array_add(flags, g_strdup_printf("-I%.*s", length, path));
  }
}

static void add_each(GPtrArray *flags, const char *option, char *const *values) {
  for (; values && *values; values++)
    g_ptr_array_add(flags, g_strconcat(option, *values, NULL));
}

static GPtrArray *flags_for(const Unit *unit, bool as_cuda) {
  const Settings *settings = unit->settings;
  GPtrArray *flags = g_ptr_array_new_with_free_func(g_free);
  char *for_cuda[] = {"xcuda", "-cuda-host-only", "-offload-arch=sm_90", "nocudalib", NULL};
  add_each(flags, "-", as_cuda ? for_cuda : (char *[]){"xc++", NULL});
  add_each(flags, "-", (char *[]){"std=gnu++17", "w", "ferror-limit=0", NULL});
  add_each(flags, "-idirafter", (char *[]){STAND_IN_FOLDER, NULL});
  g_ptr_array_add(flags, g_strconcat("--cuda-path=", settings->cuda_path, NULL));
  g_ptr_array_add(flags, g_strconcat("-isystem", settings->cuda_path, "/include", NULL));
  g_ptr_array_add(flags, g_strconcat("-isystem", settings->cuda_path, "/include/cccl", NULL));
  add_each(flags, "-D", settings->defines);
  add_each(flags, "-I", settings->include_folders);
  FOR_EACH_POINTER (const File, file, unit->files)
    add_own_folders(flags, file);
  return flags;
}

GHashTable *toolkit_parse(const Unit *unit, bool as_cuda) {
  const Source *source = unit->source;
  g_autoptr(GPtrArray) flags = flags_for(unit, as_cuda);
  g_autoptr(GArray) origins = libclang_origins(source->path, source->text, source->size, flags);
  GHashTable *answers = g_hash_table_new(NULL, NULL);
  FOR_EACH (const Origin, origin, origins) {
    void *key = GUINT_TO_POINTER(origin->offset);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(answers, key));
    g_hash_table_insert(
        answers, key,
        GUINT_TO_POINTER(known | (origin->is_system ? MEANS_TOOLKIT : MEANS_PROJECT)));
  }
  return answers;
}

Binding toolkit_parse_binding(GHashTable *answers, const Use *use) {
  guint means = GPOINTER_TO_UINT(g_hash_table_lookup(answers, GUINT_TO_POINTER(use->last->offset)));
  return means == MEANS_TOOLKIT   ? BOUND_TO_TOOLKIT
         : means == MEANS_PROJECT ? BOUND_TO_PROJECT
                                  : BOUND_UNDECIDED;
}
