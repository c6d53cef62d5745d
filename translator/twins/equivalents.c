// A pattern is a list of words, in which $1 to $9 stand for one argument each, or for all that
// their brackets hold, and $rest for any number. A hole ends at the first place where the pattern's
// next word stands outside brackets, so matching never goes back.
#include "twins/equivalents.h"

#include "base/embedded.h"
#include "twins/launch_form.h"

// A form may hold what another rule matches. Rules inside holes are applied this deep.
enum { PASSES = 2, MOST_DEPTH = 16, HOLES = 10, REST = 0, NO_HOLE = -1 };

typedef struct Rule {
  GArray *pattern, *form; // of Word
  struct Rule *next;      // with the same first word
} Rule;

struct Equivalents {
  const Reading *reading;
  GHashTable *rules; // by the pattern's first word
};

typedef struct {
  const Word *first, *end;
} Words;

static void rules_free(void *data) {
  for (Rule *rule = data, *next; rule; rule = next) {
    next = rule->next;
    g_array_unref(rule->pattern);
    g_array_unref(rule->form);
    g_free(rule);
  }
}

static Words all_of(const GArray *words) {
  const Word *first = (const Word *)(void *)words->data;
  return (Words){first, words->len ? first + words->len : first};
}

static int hole_of(const Word *word) {
  const char *text = word->text;
  if (text[0] == '$' && text[1] >= '1' && text[1] <= '9' && !text[2])
    return text[1] - '0';
  return g_str_equal(text, "$rest") ? REST : NO_HOLE;
}

// Takes the arrays. A later rule is tried first.
static void add_rule(Equivalents *equivalents, GArray *pattern, GArray *form) {
  char *key = (char *)all_of(pattern).first->text;
  Rule *rule = g_new(Rule, 1);
  *rule = (Rule){pattern, form, g_hash_table_lookup(equivalents->rules, key)};
  g_hash_table_steal(equivalents->rules, key);
  g_hash_table_insert(equivalents->rules, key, rule);
}

static GArray *words_of_name(const Reading *reading, const char *name) {
  GArray *words = NEW_ARRAY(Word);
  g_auto(GStrv) parts = g_strsplit(name, "::", -1);
  for (char **part = parts; *part; part++) {
    Word pair[] = {{.text = "::"}, {.text = reading_keep(reading, *part)}};
    g_array_append_vals(words, pair + (part == parts), 2 - (part == parts));
  }
  return words;
}

static void add_runtime_names(Equivalents *equivalents) {
  FOR_EACH (const Row, row, table_rows(equivalents->reading->table)) {
    if (!row->hip || row->kind >= KIND_NAMESPACE)
      continue;
    g_autofree char *plain = plain_hip_name(row);
    if (!g_str_equal(plain, row->hip))
      add_rule(equivalents, words_of_name(equivalents->reading, row->hip),
               words_of_name(equivalents->reading, plain));
  }
}

// Each hole lies between two words, and the form uses no other holes.
static bool is_well_formed(const GArray *pattern, const GArray *form) {
  bool has[HOLES] = {0}, after_hole = true;
  FOR_EACH (const Word, word, pattern) {
    int hole = hole_of(word);
    if (hole != NO_HOLE && (after_hole || has[hole]))
      return false;
    if ((after_hole = hole != NO_HOLE))
      has[hole] = true;
  }
  FOR_EACH (const Word, word, form)
    if (hole_of(word) != NO_HOLE && !has[hole_of(word)])
      return false;
  return !after_hole;
}

static bool add_written(Equivalents *equivalents, const File *file, const char *text,
                        GError **error) {
  g_autoptr(GArray) pattern =
      file->error ? NEW_ARRAY(Word) : words_of(equivalents->reading, file->source);
  g_autoptr(GArray) form = NEW_ARRAY(Word);
  guint sign = 0;
  while (sign < pattern->len && !word_is(&g_array_index(pattern, Word, sign), "="))
    sign++;
  if (sign < pattern->len)
    g_array_append_vals(form, all_of(pattern).first + sign + 1, pattern->len - sign - 1);
  if (sign == pattern->len || !is_well_formed(g_array_set_size(pattern, sign), form))
    return fail(error,
                "--same takes PATTERN=FORM, where each of $1 to $9 and $rest stands between two "
                "words of the pattern; not '%s'",
                text);
  add_rule(equivalents, g_steal_pointer(&pattern), g_steal_pointer(&form));
  return true;
}

static bool add_all_written(Equivalents *equivalents, Project *project, char *const *own,
                            GError **error) {
  g_auto(GStrv) lines = g_strsplit(embedded_find("mappings/equivalents.list")->text, "\n", -1);
  g_autoptr(GPtrArray) texts = g_ptr_array_new(), files = g_ptr_array_new();
  for (char **line = lines; *line; line++)
    if (**line && **line != '#')
      g_ptr_array_add(texts, *line);
  for (; own && *own; own++)
    g_ptr_array_add(texts, *own);
  FOR_EACH_POINTER (const char, text, texts) {
    g_autofree char *name = g_strdup_printf("/<rule %u>", files->len);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
    g_ptr_array_add(files, project_open(project, name, bytes));
  }
  project_lex(project, (File **)files->pdata, files->len);
  for (guint i = 0; i < files->len; i++)
    if (!add_written(equivalents, files->pdata[i], texts->pdata[i], error))
      return false;
  return true;
}

Equivalents *equivalents_new(Project *project, const Reading *reading, char *const *own,
                             GError **error) {
  Equivalents *equivalents = g_new(Equivalents, 1);
  *equivalents =
      (Equivalents){reading, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, rules_free)};
  add_runtime_names(equivalents);
  if (!add_all_written(equivalents, project, own, error))
    g_clear_pointer(&equivalents, equivalents_free);
  return equivalents;
}

void equivalents_free(Equivalents *equivalents) {
  g_hash_table_unref(equivalents->rules);
  g_free(equivalents);
}

static const Word *hole_end(Words text, const Word *stop, bool takes_commas) {
  int depth = 0;
  for (; text.first < text.end; depth += word_nesting(text.first++))
    if (depth == 0 && (word_is(text.first, stop->text) || word_nesting(text.first) < 0 ||
                       word_is(text.first, ";") || (!takes_commas && word_is(text.first, ","))))
      break;
  return text.first;
}

static bool is_alone_in_brackets(const Word *hole) {
  return word_nesting(hole - 1) > 0 && word_nesting(hole + 1) < 0;
}

// The end of the match, or NULL. As in a macro's call, an empty $rest needs no comma.
static const Word *match(const Rule *rule, Words text, Words holes[HOLES]) {
  FOR_EACH (const Word, word, rule->pattern) {
    int hole = hole_of(word);
    bool opens_rest = word + 1 < all_of(rule->pattern).end && hole_of(word + 1) == REST;
    bool takes_commas = hole == REST || (hole != NO_HOLE && is_alone_in_brackets(word));
    if (text.first == text.end)
      return NULL;
    if (hole != NO_HOLE) {
      holes[hole] = (Words){text.first, hole_end(text, word + 1, takes_commas)};
      text.first = holes[hole].end;
    } else if (word_is(text.first, word->text)) {
      text.first++;
    } else if (!opens_rest || !word_is(word, ",") || !word_is(text.first, word[2].text)) {
      return NULL;
    }
  }
  return text.first;
}

static void rewrite(const Equivalents *equivalents, Words text, GArray *out, int depth);

// The form's own words stand where the word before them does, or at the ends of the match.
static void write_form(const Equivalents *equivalents, const Rule *rule, Words matched,
                       const Words holes[HOLES], GArray *out, int depth) {
  Range place = matched.first->range;
  FOR_EACH (const Word, word, rule->form) {
    int hole = hole_of(word);
    if (word + 1 == all_of(rule->form).end)
      place = matched.end[-1].range;
    if (hole == NO_HOLE) {
      g_array_append_val(out, ((Word){word->text, place, false}));
    } else if (holes[hole].first < holes[hole].end) {
      rewrite(equivalents, holes[hole], out, depth + 1);
      place.begin = place.end = holes[hole].end[-1].range.end;
    }
  }
}

static void rewrite(const Equivalents *equivalents, Words text, GArray *out, int depth) {
  while (text.first < text.end) {
    Words holes[HOLES] = {0};
    const Word *end = NULL;
    const Rule *rule = g_hash_table_lookup(equivalents->rules, text.first->text);
    while (rule && depth < MOST_DEPTH && !(end = match(rule, text, holes)))
      rule = rule->next;
    if (end)
      write_form(equivalents, rule, (Words){text.first, end}, holes, out, depth);
    else
      g_array_append_vals(out, text.first, 1);
    text.first = end ? end : text.first + 1;
  }
}

GArray *equivalents_read(const Equivalents *equivalents, const Source *source) {
  g_autoptr(GArray) words = words_of(equivalents->reading, source);
  for (int pass = 0; pass < PASSES; pass++) {
    g_autoptr(GArray) before = words;
    words = NEW_ARRAY(Word);
    rewrite(equivalents, all_of(before), words, 0);
  }
  return with_plain_launches(words);
}
