#include "mend/compilations.h"

#include "base/file_kinds.h"
#include "mend/build_flags.h"
#include "nvcc/macro_flags.h"
#include "reader/port_evidence.h"

static void compilation_free(void *data) {
  Compilation *compilation = data;
  g_ptr_array_unref(compilation->dialect);
  g_ptr_array_unref(compilation->own_flags);
  g_ptr_array_unref(compilation->optional);
  g_ptr_array_unref(compilation->read);
  g_ptr_array_unref(compilation->errors);
  g_free(compilation->missed);
  g_free(compilation->failure);
  g_free(compilation);
}

static Compilation *add_compilation(GPtrArray *compilations, Draft *draft, const char *language) {
  Compilation *compilation = g_new(Compilation, 1);
  *compilation = (Compilation){draft,
                               language,
                               words_new(),
                               words_new(),
                               g_ptr_array_new(),
                               .is_stale = true,
                               .read = g_ptr_array_new(),
                               .errors = errors_new()};
  draft->is_compiled = true;
  g_ptr_array_add(compilations, compilation);
  return compilation;
}

static bool meets_port(const Drafts *drafts, const Draft *draft) {
  bool meets = draft->edits->len || draft->port->findings->len;
  FOR_EACH_POINTER (const char, path, draft->port->headers) {
    const Draft *header = drafts_find(drafts, path);
    meets |= header && header->edits->len;
  }
  return meets;
}

// NULL for a file that is compiled only as part of another, or that the port does not touch.
// Without -p nothing tells whether nvcc took a C++ file for CUDA, and HIP takes both kinds.
static const char *language_of(const Drafts *drafts, const Draft *draft, char *const *named) {
  const char *path = draft->item->absolute;
  bool is_named = draft->item->content ||
                  (named && g_strv_contains((const char *const *)named, draft->item->path));
  if (!draft->is_written || (draft->is_included && !draft->item->include_folders))
    return NULL;
  if (g_str_has_suffix(path, ".c"))
    return meets_port(drafts, draft) ? "c" : NULL;
  if (draft->item->is_host_code)
    return meets_port(drafts, draft) ? "c++" : NULL;
  bool is_cpp = has_suffix_in(path, "c cc cpp cxx c++");
  return is_named || has_suffix_in(path, "cu hip") || (is_cpp && meets_port(drafts, draft)) ? "hip"
                                                                                            : NULL;
}

// The system's headers and HIP's test only reserved names, so sources that differ in other macros
// can share a precompiled header.
static void add_macros(Compilation *compilation, const char *option, char *const *macros,
                       const Table *table, bool are_optional) {
  for (; macros && *macros; macros++) {
    g_autofree char *given = g_strconcat(option, *macros, NULL);
    char *flag = macro_flag_port(given, table);
    if (!flag)
      continue;
    bool is_reserved = g_regex_match_simple("^-.(_|HIP|NDEBUG)", flag, G_REGEX_RAW, 0);
    g_ptr_array_add(is_reserved ? compilation->dialect : compilation->own_flags, flag);
    if (are_optional)
      g_ptr_array_add(compilation->optional, flag);
  }
}

// A header that the port found in the tree with no -I is offered under any ending of its path.
static void add_folders_of(GPtrArray *folders, const char *header, const char *root) {
  g_autofree char *folder = g_strdup(header);
  for (char *slash; (slash = strrchr(folder, '/')) && slash > folder;) {
    *slash = '\0';
    if (path_below(folder, root) && !words_hold(folders, folder))
      words_add(folders, folder, NULL);
  }
}

static bool has_text(const Draft *draft, const char *text) {
  return draft && draft->text && bytes_find(draft->text, text);
}

// `#include "gtest/gtest.h"` takes the tree's copy, so <gtest/gtest.h> must not take the system's.
static bool holds_bundled_library(const Drafts *drafts, const Draft *source, const char *folder) {
  FOR_EACH_POINTER (const char, header, source->port->headers) {
    const char *name = path_below(header, folder);
    g_autofree char *installed = name ? g_build_filename("/usr/include", name, NULL) : NULL;
    if (!name || !strchr(name, '/') || !g_file_test(installed, G_FILE_TEST_EXISTS))
      continue;
    g_autofree char *quoted = g_strconcat("\"", name, "\"", NULL);
    bool is_quoted = has_text(source, quoted);
    FOR_EACH_POINTER (const char, includer, source->port->headers)
      is_quoted = is_quoted || has_text(drafts_find(drafts, includer), quoted);
    if (is_quoted)
      return true;
  }
  return false;
}

// Folders that were only guessed must not hide the system's headers.
static void add_from_tree(Compilation *compilation, const Drafts *drafts, const BuildFlags *build,
                          const Job *job) {
  FOR_EACH_POINTER (const char, header, compilation->draft->port->headers)
    add_folders_of(build->folders, header, job->plan->root);
  FOR_EACH_POINTER (const char, folder, build->folders)
    if (holds_bundled_library(drafts, compilation->draft, folder))
      words_add(compilation->own_flags, "-I", folder, NULL);
    else if (!is_toolkit_folder(folder))
      words_add(compilation->own_flags, "-iquote", folder, "-idirafter", folder, NULL);
  g_auto(GStrv) defines = words_to_strv(build->defines);
  g_auto(GStrv) optional = words_to_strv(build->optional_defines);
  add_macros(compilation, "-D", defines, job->table, false);
  add_macros(compilation, "-D", optional, job->table, true);
}

static void add_flags(Compilation *compilation, const Drafts *drafts, const Job *job) {
  const Item *item = compilation->draft->item;
  const Settings *settings = job->settings;
  bool has_own_port = job->plan->tree && builds_for_hip(job->plan->tree, item->absolute);
  g_auto(BuildFlags) build = build_flags_for(item->absolute, job->plan->root, has_own_port);
  bool is_listed = item->include_folders != NULL;
  compilation->is_separable = build.is_separable;
  if (!g_str_equal(compilation->language, "c"))
    g_ptr_array_add(compilation->dialect,
                    g_strdup_printf("-std=gnu++%d", MAX(build.standard, item->standard)));
  char **folders = is_listed ? item->include_folders : settings->include_folders;
  for (; folders && *folders; folders++)
    if (!is_toolkit_folder(*folders))
      words_add(compilation->own_flags, "-I", *folders, NULL);
  if (!is_listed)
    add_from_tree(compilation, drafts, &build, job);
  add_macros(compilation, "-D", is_listed ? item->defines : settings->defines, job->table, false);
  add_macros(compilation, "-U", item->undefines ? item->undefines : settings->undefines, job->table,
             false);
}

GPtrArray *compilations_choose(const Drafts *drafts, const Job *job, const MendRequest *request) {
  GPtrArray *compilations = g_ptr_array_new_with_free_func(compilation_free);
  if (request->sources) {
    FOR_EACH_POINTER (const char, path, request->sources)
      if (drafts_find(drafts, path))
        add_compilation(compilations, drafts_find(drafts, path), "hip");
    return compilations;
  }
  // With -p, a source that it does not list is no part of the build.
  bool has_list = false;
  FOR_EACH (const Item, item, job->plan->items)
    has_list |= item->include_folders != NULL;
  FOR_EACH_POINTER (Draft, draft, drafts->all) {
    const char *language = language_of(drafts, draft, request->named);
    if (language && (!has_list || draft->item->include_folders))
      add_flags(add_compilation(compilations, draft, language), drafts, job);
  }
  return compilations;
}

// The compiler's words for it, or NULL.
static const char *missing_header(const Compilation *compilation) {
  FOR_EACH_POINTER (const Error, error, compilation->errors)
    if (error_is_missing_header(error))
      return error_head(error)->text;
  return NULL;
}

void compilation_add_flags(const Compilation *compilation, const GPtrArray *flags,
                           GPtrArray *command) {
  FOR_EACH_POINTER (const char, flag, flags)
    if (compilation->optional_state != OPTIONAL_OFF ||
        !g_ptr_array_find(compilation->optional, flag, NULL))
      words_add(command, flag, NULL);
}

bool compilations_switch_optional_macros(const GPtrArray *compilations) {
  g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) cured = g_hash_table_new(g_str_hash, g_str_equal);
  bool has_stale = false;
  FOR_EACH_POINTER (Compilation, each, compilations) {
    if (each->optional_state == OPTIONAL_OFF && missing_header(each)) {
      each->optional_state = OPTIONAL_ON_AGAIN;
      has_stale = each->is_stale = true;
    }
    if (each->missed)
      g_hash_table_add(each->optional_state == OPTIONAL_OFF ? cured : tried, each->missed);
  }
  FOR_EACH_POINTER (Compilation, each, compilations) {
    const char *missing = each->optional->len && !each->missed ? missing_header(each) : NULL;
    if (!missing ||
        (g_hash_table_contains(tried, missing) && !g_hash_table_contains(cured, missing)))
      continue;
    each->optional_state = OPTIONAL_OFF;
    g_hash_table_add(tried, each->missed = g_strdup(missing));
    has_stale = each->is_stale = true;
  }
  return has_stale;
}

bool compilation_is_judged(const Compilation *compilation) {
  return !missing_header(compilation) && !compilation->failure;
}
