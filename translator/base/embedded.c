#include "base/embedded.h"

#include <glib.h>

#define RUNTIME_FOLDER "runtime/"

const EmbeddedFile *embedded_find(const char *path) {
  for (const EmbeddedFile *file = embedded_files; file->path; file++)
    if (g_str_equal(file->path, path))
      return file;
  return NULL;
}

const EmbeddedFile *embedded_runtime_part(const char *include) {
  const char *name = g_strrstr(include, "cuport/");
  if (!name || (name > include && name[-1] != '/'))
    return NULL;
  g_autofree char *path = g_strconcat(RUNTIME_FOLDER, name, NULL);
  return embedded_find(path);
}

const char *embedded_part_name(const EmbeddedFile *part) {
  return part->path + strlen(RUNTIME_FOLDER);
}

void embedded_add_with_siblings(GHashTable *names, const EmbeddedFile *part) {
  static const char opening[] = "\n#include \"";
  if (!part || !g_hash_table_add(names, g_strdup(embedded_part_name(part))))
    return;
  for (const char *at = part->text; (at = strstr(at, opening));) {
    at += strlen(opening);
    g_autofree char *spelt = g_strdup_printf("/%s/../%.*s", part->path, (int)strcspn(at, "\""), at);
    g_autofree char *name = g_canonicalize_filename(spelt, NULL);
    embedded_add_with_siblings(names, embedded_runtime_part(name));
  }
}

char *embedded_rule_text(const char *rule) {
  g_autofree char *heading = g_strdup_printf("\n### %s\n", rule);
  const char *text = strstr(embedded_find("docs/findings.md")->text, heading);
  if (!text)
    return NULL;
  text += strlen(heading);
  const char *end = strstr(text, "\n##");
  return g_strstrip(end ? g_strndup(text, end - text) : g_strdup(text));
}
