#include "writers/neutral_header.h"

#include "files/generated.h"
#include "port/survey.h"
#include "writers/neutral_text.h"

static bool read_header(const Neutral *neutral, const char *folder, char **text, GError **error) {
  g_autofree char *path = g_build_filename(folder, neutral->header, NULL);
  if (!generated_read(path, NEUTRAL_LINE, text, error))
    return false;
  if (*text && !neutral_text_check(neutral, *text, error))
    return g_prefix_error(error, "%s: ", path), false;
  return true;
}

// The nearest folder from the plan's root up that has a neutral header, or else the root.
static char *find_home(const Neutral *neutral, const Plan *plan) {
  for (char *folder = g_strdup(plan->root);;) {
    g_autofree char *below = folder, *text = NULL;
    g_autofree char *path = g_build_filename(below, neutral->header, NULL);
    g_autofree char *repository = g_build_filename(below, ".git", NULL);
    if (generated_read(path, NEUTRAL_LINE, &text, NULL) && text)
      return g_steal_pointer(&below);
    if (g_str_equal(below, "/") || g_file_test(repository, G_FILE_TEST_EXISTS))
      return g_strdup(plan->root);
    folder = g_path_get_dirname(below);
  }
}

// Includes are told by their last name, so no other file may have the header's.
static bool check_namesakes(const Neutral *neutral, const Plan *plan, GError **error) {
  FOR_EACH (const Item, item, plan->items) {
    g_autofree char *text = NULL;
    if (neutral_is_header(neutral, item->output) &&
        !generated_read(item->absolute, NEUTRAL_LINE, &text, NULL))
      return fail(error, "%s: has the neutral header's name, and is not cuport's; use --header",
                  item->path);
  }
  return true;
}

// A word that the header defines is an earlier port's, unless the project declares it too. A name
// that stepped aside then does so again. With ported files but no header to ask, only declarations
// count.
static bool take_words(const Settings *settings, GHashTable *words, GHashTable *defined,
                       GError **error) {
  bool lacks_header = g_hash_table_size(defined) == 0 && g_hash_table_contains(words, WAS_PORTED);
  GHashTable *taken = settings->neutral->taken;
  g_autoptr(GPtrArray) ours = sorted_keys(defined), theirs = sorted_keys(words);
  FOR_EACH_POINTER (const char, name, ours)
    for (size_t length = strlen(name); length > 1 && name[length - 1] == '_'; length--) {
      g_autofree char *wanted = g_strndup(name, length - 1);
      if (!g_hash_table_contains(defined, wanted))
        g_hash_table_insert(taken, g_steal_pointer(&wanted), NULL);
    }
  FOR_EACH_POINTER (const char, word, theirs) {
    const char *place = g_hash_table_lookup(words, word);
    g_autofree char *name = rename_word(settings->renames, word + (*word == DECLARED_MARK));
    if (*word == DECLARED_MARK && g_hash_table_contains(defined, name))
      return fail(error, "%s: declares '%s', which the neutral header defines; rename it", place,
                  name);
    if ((*word == DECLARED_MARK || !lacks_header) && !g_hash_table_contains(defined, name))
      g_hash_table_insert(taken, g_steal_pointer(&name), g_strdup(place));
  }
  return true;
}

static bool is_on_include_path(const Settings *settings, const char *root) {
  g_autofree char *path = g_build_filename(root, settings->neutral->header, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  bool found = false;
  for (char **each = settings->include_folders; each && *each; each++) {
    g_autofree char *real = path_real(*each);
    found |= g_str_equal(real, folder);
  }
  return found;
}

bool neutral_prepare(Settings *settings, Plan *plan, GHashTable *words, Destination destination,
                     GError **error) {
  Neutral *neutral = settings->neutral;
  g_autofree char *home = find_home(neutral, plan), *input = NULL, *output = NULL;
  if (destination.in_place)
    plan_widen(plan, home);
  if (!check_namesakes(neutral, plan, error) || !read_header(neutral, home, &input, error) ||
      (destination.folder && !read_header(neutral, destination.folder, &output, error)))
    return false;
  neutral->root = destination.is_tree ? g_strdup(plan->root) : NULL;
  neutral->on_include_path = is_on_include_path(settings, plan->root);
  g_autoptr(GHashTable) defined = string_set_new();
  neutral_text_names(input ? input : "", defined);
  neutral_text_names(output ? output : "", defined);
  return take_words(settings, words, defined, error);
}

bool is_neutral_header(const Job *job, const Item *item) {
  return job->settings->neutral && g_str_equal(item->output, job->settings->neutral->header);
}

static void report_clashes(const Neutral *neutral, const char *before, const char *after,
                           Console *console) {
  g_autoptr(GHashTable) old = string_set_new(), defined = string_set_new();
  neutral_text_names(before ? before : "", old);
  neutral_text_names(after, defined);
  g_autoptr(GPtrArray) words = sorted_keys(neutral->taken);
  FOR_EACH_POINTER (const char, word, words) {
    g_autofree char *ours = g_strconcat(word, "_", NULL);
    const char *place = g_hash_table_lookup(neutral->taken, word);
    if (place && g_hash_table_contains(defined, ours) && !g_hash_table_contains(old, ours))
      console_warning(console,
                      "%s: the project has a '%s' of its own, so the port's is '%s'; another "
                      "--prefix avoids that",
                      place, word, ours);
  }
}

static char *extend(const Job *job, const char *folder, Extension extension, Console *console,
                    GError **error) {
  const Neutral *neutral = job->settings->neutral;
  g_autofree char *home = find_home(neutral, job->plan), *input = NULL, *output = NULL;
  if (!read_header(neutral, home, &input, error) || !read_header(neutral, folder, &output, error))
    return NULL;
  g_autofree char *fresh = neutral_text_new(neutral);
  const char *before = output ? output : input;
  extension.other = input;
  char *text = neutral_text_extend(before ? before : fresh, extension);
  report_clashes(neutral, before, text, console);
  return text;
}

char *neutral_header_text(const Job *job, const char *folder, const Needs *needs,
                          Console *console) {
  g_autofree char *way = path_to_top(job->carries_runtime ? job->settings->neutral->header : "");
  g_autoptr(GError) error = NULL;
  Extension extension = {job->table, job->settings, needs->rows, needs->parts, NULL, way};
  char *text = extend(job, folder, extension, console, &error);
  if (!text)
    console_error(console, "%s", error->message);
  return text;
}

bool write_neutral_header(const Job *job, OutFolder *folder, const Needs *needs, Console *console) {
  const Neutral *neutral = job->settings->neutral;
  if (!neutral)
    return true;
  g_autofree char *text = neutral_header_text(job, out_folder_path(folder), needs, console);
  g_autoptr(GError) error = NULL;
  if (text && !out_folder_replace(folder, neutral->header, text, &error))
    console_error(console, "%s", error->message);
  return text && !error;
}
