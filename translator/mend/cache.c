#include "mend/cache.h"

#include "base/words.h"
#include "compiler/user_cache.h"
#include "files/read.h"
#include "files/write.h"

#include <sys/stat.h>
#include <unistd.h>

#define INPUTS ".inputs"

enum { KEPT_SECONDS = 30 * 24 * 60 * 60 };

struct Cache {
  const Drafts *drafts;
  const char *identity;
  char *folder;
  GHashTable *stamps; // by path, of the files that are no drafts
  bool has_grown;
};

Cache *cache_open(const Drafts *drafts, const char *identity, const char *scratch) {
  Cache *cache = g_new(Cache, 1);
  g_autofree char *folder = user_cache_path(CACHE_NAME);
  bool is_usable = user_cache_make(folder, NULL);
  *cache = (Cache){drafts, identity, g_strdup(is_usable ? folder : scratch),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), false};
  return cache;
}

// An entry's list of inputs goes a day before its products, so that none is found without them.
static void drop_old_entries(const char *folder) {
  g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
  for (const char *name; names && (name = g_dir_read_name(names));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    time_t kept = KEPT_SECONDS + (g_str_has_suffix(name, INPUTS) ? 0 : 24 * 60 * 60);
    if (stat(path, &status) == 0 && status.st_mtime + kept < time(NULL))
      unlink(path);
  }
}

void cache_free(Cache *cache) {
  if (cache->has_grown)
    drop_old_entries(cache->folder);
  g_free(cache->folder);
  g_hash_table_unref(cache->stamps);
  g_free(cache);
}

char *cache_entry(const Cache *cache, const GPtrArray *words) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
  g_checksum_update(sum, (const guchar *)cache->identity, -1);
  FOR_EACH_POINTER (const char, word, words)
    g_checksum_update(sum, (const guchar *)word, (gssize)strlen(word) + 1);
  return g_build_filename(cache->folder, g_checksum_get_string(sum), NULL);
}

static const char *stamp_of(Cache *cache, const char *path) {
  const Draft *draft = drafts_find(cache->drafts, path);
  char *stamp = draft ? draft->digest : g_hash_table_lookup(cache->stamps, path);
  if (!stamp) {
    struct stat status = {0};
    stat(path, &status);
    stamp = g_strdup_printf("%lx.%lx.%lx", status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                            status.st_size);
    g_hash_table_insert(cache->stamps, g_strdup(path), stamp);
  }
  return stamp;
}

// Each line is a stamp, a blank and a path.
GPtrArray *cache_inputs(Cache *cache, const char *entry) {
  g_autofree char *path = g_strconcat(entry, INPUTS, NULL), *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return NULL;
  g_autoptr(GPtrArray) inputs = words_new();
  for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
    const char *stamp = strsep(&line, " ");
    if (!line || !g_str_equal(stamp, stamp_of(cache, line)))
      return NULL;
    words_add(inputs, line, NULL);
  }
  return inputs->len ? g_steal_pointer(&inputs) : NULL;
}

bool cache_store(Cache *cache, const char *entry, const char *made, const char *const *suffixes,
                 const GPtrArray *inputs, GError **error) {
  g_autofree char *list = g_strconcat(entry, INPUTS, NULL);
  unlink(list);
  for (; *suffixes; suffixes++) {
    g_autofree char *from = g_strconcat(made, *suffixes, NULL);
    g_autofree char *to = g_strconcat(entry, *suffixes, NULL);
    g_autoptr(GBytes) product = read_mapped(from, error);
    if (!product || !write_file(to, product, 0600, error))
      return false;
  }
  GString *text = g_string_new("");
  FOR_EACH_POINTER (const char, input, inputs)
    g_string_append_printf(text, "%s %s\n", stamp_of(cache, input), input);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  cache->has_grown = true;
  return write_file(list, bytes, 0600, error);
}
