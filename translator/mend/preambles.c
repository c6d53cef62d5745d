#include "mend/preambles.h"

#include "files/write.h"

#define RUNTIME_HEADER "#include <hip/hip_runtime.h>\n"

// A macro that the source defines first could change what the header declares.
#define STARTS_WITH_RUNTIME                                                                        \
  "\\A(?:\\xEF\\xBB\\xBF)?(?>\\s+|//.*|/\\*(?s:.*?)\\*/|# *include *<[^>]*>)*?"                    \
  "# *include *[<\"]hip/hip_runtime.h"

typedef struct {
  Run *run;
  char *header;
  GPtrArray *users; // of Run
} Preamble;

static void preamble_free(void *data) {
  Preamble *preamble = data;
  g_free(preamble->header);
  g_ptr_array_unref(preamble->users);
  g_free(preamble);
}

// clang's own headers come before every source, so even an empty preamble holds them.
static const char *text_for(const Draft *draft, const GRegex *starts_with_runtime) {
  size_t size;
  const char *text = g_bytes_get_data(draft->text, &size);
  return size && g_regex_match_full(starts_with_runtime, text, (gssize)size, 0, 0, NULL, NULL)
             ? RUNTIME_HEADER
             : "\n";
}

static Preamble *preamble_for(const Judge *judge, GHashTable *preambles, GPtrArray *runs,
                              const GPtrArray *dialect, const char *text) {
  g_autoptr(GPtrArray) command = words_new(), content = words_new();
  words_add(content, text, NULL);
  g_autofree char *stem = cache_entry(judge->cache, content);
  g_autofree char *header = g_strconcat(stem, ".h", NULL);
  words_extend(command, dialect);
  words_add(command, header, NULL);
  g_autofree char *entry = cache_entry(judge->cache, command);
  Preamble *preamble = g_hash_table_lookup(preambles, entry);
  if (preamble)
    return preamble;
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  write_if_changed(header, bytes, 0600, NULL);
  preamble = g_new(Preamble, 1);
  *preamble = (Preamble){run_new(judge, g_steal_pointer(&command), NULL), g_steal_pointer(&header),
                         g_ptr_array_new()};
  g_ptr_array_add(runs, preamble->run);
  g_hash_table_insert(preambles, g_steal_pointer(&entry), preamble);
  return preamble;
}

static void prepare(Run *run) {
  g_autofree char *output = g_strconcat(run->made, ".pch", NULL);
  words_add(run->process.command, "-fsyntax-only", "-Xclang", "-emit-pch", "-Xclang",
            "-fpch-instantiate-templates", "-Xclang", "-o", "-Xclang", output, NULL);
  run_prepare(run);
}

// As by -include. The compiler then read the source, and not the draft.
static bool holds_draft(const Judge *judge, const GPtrArray *inputs) {
  FOR_EACH_POINTER (const char, input, inputs)
    if (drafts_find(judge->drafts, input))
      return true;
  return false;
}

// If it failed, its users go without, and meet the cause themselves.
static bool hand_out(const Judge *judge, const Preamble *preamble, GError **error) {
  Run *run = preamble->run;
  if (run->process.log && run->process.status == 0 && run_collect_inputs(run, preamble->header) &&
      !cache_store(judge->cache, run->entry, run->made, (const char *[]){".pch", NULL}, run->inputs,
                   error))
    return false;
  g_autofree char *path = g_strconcat(run->entry, ".pch", NULL);
  if (run->inputs && !holds_draft(judge, run->inputs) && g_file_test(path, G_FILE_TEST_EXISTS))
    FOR_EACH_POINTER (Run, user, preamble->users) {
      user->preamble = run;
      words_add(user->process.command, "-Xclang", "-include-pch", "-Xclang", path, NULL);
    }
  return true;
}

GPtrArray *preambles_provide(const Judge *judge, const GArray *requests, GError **error) {
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(run_free), due = g_ptr_array_new();
  g_autoptr(GHashTable) preambles =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, preamble_free);
  g_autoptr(GRegex) regex = g_regex_new(STARTS_WITH_RUNTIME, G_REGEX_RAW, 0, NULL);
  FOR_EACH (const PreambleRequest, request, requests) {
    Preamble *preamble = preamble_for(judge, preambles, runs, request->dialect,
                                      text_for(request->compilation->draft, regex));
    g_ptr_array_add(preamble->users, request->run);
  }
  g_autoptr(GList) all = g_hash_table_get_values(preambles);
  for (const GList *each = all; each; each = each->next) {
    const Preamble *preamble = each->data;
    if (!preamble->run->inputs) {
      prepare(preamble->run);
      g_ptr_array_add(due, preamble->run);
    }
  }
  if (!pool_run(due, judge->workers, judge->quiet ? NULL : "reading HIP's headers", error))
    return NULL;
  for (const GList *each = all; each; each = each->next)
    if (!hand_out(judge, each->data, error))
      return NULL;
  return g_steal_pointer(&runs);
}
