#include "mend/configured_headers.h"

#include "base/file_kinds.h"
#include "base/words.h"
#include "compiler/user_cache.h"
#include "files/include_scan.h"
#include "files/write.h"

// From the name of each header that the tree has a template for, to the template's path.
static GHashTable *find_templates(const Plan *plan) {
  GHashTable *templates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH (const Item, item, plan->items) {
    if (item->kind > ITEM_OTHER || !has_suffix_in(item->absolute, "in cmake cmakein"))
      continue;
    g_autofree char *name = g_path_get_basename(item->absolute);
    *strrchr(name, '.') = '\0';
    if (has_suffix_in(name, "h hh hpp hxx cuh"))
      g_hash_table_insert(templates, g_steal_pointer(&name), item->absolute);
  }
  return templates;
}

// The option without which no build would compile the GPU's sources.
#define GPU_OPTION "(\\w*(?:USE|WITH|HAVE|HAS|ENABLE)_(?:CUDA|GPU))\\b"

// As CMake's configure_file reads a template when only that option is set, but with 0 for each
// value. A line that defines a string is no option.
static char *with_options_off(const char *template) {
  static const char *const steps[][2] = {
      {"#[ \\t]*cmakedefine(?:01)?[ \\t]+" GPU_OPTION ".*", "#define \\1 1"},
      {"#[ \\t]*cmakedefine[ \\t]+(\\w+[ \\t]+\")", "#define \\1"},
      {"#[ \\t]*cmakedefine01[ \\t]+(\\w+).*", "#define \\1 0"},
      {"#[ \\t]*cmakedefine[ \\t].*", ""},
      {"@\\w+@|\\$\\{\\w+\\}", "0"}};
  char *text = g_strdup(template);
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
    g_autoptr(GRegex) regex = g_regex_new(steps[i][0], G_REGEX_RAW, 0, NULL);
    g_autofree char *before = text;
    text = g_regex_replace(regex, before, -1, 0, steps[i][1], 0, NULL);
  }
  return text;
}

// From each spelling of such a header in an #include, to its stand-in's text.
static GHashTable *make_stand_ins(const Drafts *drafts, GHashTable *templates) {
  GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  FOR_EACH_POINTER (const Draft, draft, drafts->all) {
    size_t size = 0;
    const char *text = draft->text ? g_bytes_get_data(draft->text, &size) : NULL;
    for (IncludeScan scan = {.rest = text, .end = size ? text + size : text};
         size && include_scan_next(&scan);) {
      g_autofree char *name = g_path_get_basename(scan.name), *template = NULL;
      const char *path = g_hash_table_lookup(templates, name);
      if (path && *scan.name != '/' && !strstr(scan.name, "..") &&
          !g_hash_table_contains(texts, scan.name) &&
          g_file_get_contents(path, &template, NULL, NULL))
        g_hash_table_insert(texts, g_strdup(scan.name), with_options_off(template));
    }
  }
  return texts;
}

// It is named after what it holds, so that the next run's verdicts are found in the cache.
static char *folder_for(const Drafts *drafts, GHashTable *texts, const GPtrArray *names) {
  g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
  FOR_EACH_POINTER (const char, name, names) {
    g_checksum_update(digest, (const guchar *)name, (gssize)strlen(name) + 1);
    g_checksum_update(digest, g_hash_table_lookup(texts, name), -1);
  }
  g_autofree char *kept = user_cache_path("configured");
  return g_build_filename(user_cache_make(kept, NULL) ? kept : drafts->scratch,
                          g_checksum_get_string(digest), NULL);
}

bool configured_headers_offer(const Drafts *drafts, const Plan *plan, GPtrArray *compilations,
                              GError **error) {
  g_autoptr(GHashTable) templates = find_templates(plan);
  g_autoptr(GHashTable) texts = make_stand_ins(drafts, templates);
  g_autoptr(GPtrArray) names = sorted_keys(texts);
  if (names->len == 0)
    return true;
  g_autofree char *folder = folder_for(drafts, texts, names);
  FOR_EACH_POINTER (const char, name, names) {
    const char *text = g_hash_table_lookup(texts, name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    if (!user_cache_make(parent, error) || !write_if_changed(path, bytes, 0644, error))
      return false;
  }
  FOR_EACH_POINTER (Compilation, compilation, compilations)
    words_add(compilation->own_flags, "-idirafter", folder, NULL);
  return true;
}
