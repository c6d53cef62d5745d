#include "port/survey.h"

#include "base/generated.h"
#include "reader/own_words.h"

static bool may_meet(const Settings *settings, const char *text, size_t size) {
  return renames_concern(settings->renames, text, size) ||
         neutral_concerns(settings->neutral, text, size);
}

static guint line_of(const Source *source, const Token *token) {
  guint line = 1;
  for (const char *at = source->text, *end = at + token->offset; (at = memchr(at, '\n', end - at));
       at++)
    line++;
  return line;
}

// One under a condition may be a CPU build's stand-in, which an earlier port renamed.
static bool is_declared_here(const File *file, const Token *name) {
  const Directive *directive = name->directive;
  if (name->branch != file->source->top)
    return false;
  if (directive)
    return directive->body && name == directive->operand;
  const Token *close = token_is(name + 1, "(") ? name[1].partner : NULL;
  return close && token_is(close + 1, "{") && (token_is_name(name - 1) || token_is(name - 1, "*"));
}

// A file that cannot be read is reported by the port itself.
bool survey_concerns(const Project *project, const File *file) {
  const Source *source = file->source;
  return !file->error && !is_generated(source->text, source->size) &&
         may_meet(project_settings(project), source->text, source->size);
}

Result *survey_file(Project *project, File *file) {
  const Settings *settings = project_settings(project);
  const Source *source = file->source;
  Result *result = result_new();
  if (!survey_concerns(project, file))
    return result;
  project_lex(project, &file, 1);
  if (file->error)
    return result;
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->header.name && neutral_is_header(settings->neutral, directive->header.name))
      g_ptr_array_add(result->words, g_strdup(WAS_PORTED ":1"));
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_TOKEN (token, source) {
    if (token->kind != TOKEN_WORD || !may_meet(settings, token->text, strlen(token->text)) ||
        !is_own_word(project_table(project), token))
      continue;
    if (g_hash_table_add(seen, (char *)token->text))
      g_ptr_array_add(result->words, g_strdup_printf("%s:%u", token->text, line_of(source, token)));
    if (settings->neutral && is_declared_here(file, token))
      g_ptr_array_add(result->words, g_strdup_printf("%c%s:%u", DECLARED_MARK, token->text,
                                                     line_of(source, token)));
  }
  return result;
}

static void collect(const Item *item, Result *result, void *words) {
  FOR_EACH_POINTER (const char, entry, result->words) {
    const char *line = strrchr(entry, ':');
    g_autofree char *word = g_strndup(entry, line - entry);
    if (!g_hash_table_contains(words, word))
      g_hash_table_insert(words, g_steal_pointer(&word), g_strconcat(item->path, line, NULL));
  }
}

GHashTable *survey_words(const Job *job) {
  GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  job_run(&(Job){.table = job->table,
                 .settings = job->settings,
                 .plan = job->plan,
                 .workers = job->workers,
                 .surveys = true,
                 .in_order = collect,
                 .context = words});
  return words;
}

// Two folders may merge, as long as what they hold does not.
static bool check_paths(const Plan *plan, GError **error) {
  g_autoptr(GHashTable) outputs = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (Item, item, plan->items) {
    const Item *other = g_hash_table_lookup(outputs, item->output);
    if (other && (item->kind != ITEM_FOLDER || other->kind != ITEM_FOLDER))
      return fail(error, "%s and %s would both become %s; nothing is written", other->path,
                  item->path, item->output);
    g_hash_table_insert(outputs, item->output, item);
  }
  return true;
}

static bool check_hip_names(const Table *table, GHashTable *words, GHashTable *origins,
                            GError **error) {
  FOR_EACH (const Row, row, table_rows(table)) {
    const char *own = row->hip ? g_hash_table_lookup(origins, row->hip) : NULL;
    if (own && row->kind < KIND_FIELD && !g_str_equal(own, row->hip))
      return fail(error, "%s: '%s' would become '%s', which is HIP's; nothing is written",
                  (const char *)g_hash_table_lookup(words, own), own, row->hip);
  }
  return true;
}

bool survey_check_renames(const Job *job, GHashTable *words, GError **error) {
  g_autoptr(GHashTable) origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) sorted = sorted_keys(words);
  FOR_EACH_POINTER (char, word, sorted) {
    if (*word == DECLARED_MARK)
      continue;
    g_autofree char *renamed = rename_word(job->settings->renames, word);
    const char *other = g_hash_table_lookup(origins, renamed);
    if (other)
      return fail(error, "'%s' (%s) and '%s' (%s) would both become '%s'; nothing is written",
                  other, (const char *)g_hash_table_lookup(words, other), word,
                  (const char *)g_hash_table_lookup(words, word), renamed);
    g_hash_table_insert(origins, g_steal_pointer(&renamed), word);
  }
  return check_hip_names(job->table, words, origins, error) && check_paths(job->plan, error);
}
