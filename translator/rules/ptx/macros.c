// A small preprocessor that only has to end in strings. It runs once for each combination of
// choices: which definition a macro has, and which call gives a parameter its value.
#include "rules/ptx/macros.h"

#include "reader/lookup.h"
#include "reader/match.h"

enum { MOST_COMBINATIONS = 256, MOST_STEPS = 2000, MOST_DEPTH = 32 };

typedef struct {
  const Unit *unit;
  GHashTable *alternatives; // from a macro's name to its definitions, or from a macro to its calls
  GHashTable *chosen;       // from such a list to the one that this run takes
  guint choices, combinations;
  int steps, depth;
  GString *out;
} Expander;

// A macro being expanded: the `(` of its call, and what the call itself stands in.
typedef struct Call {
  const Token *open;
  const struct Call *outer;
} Call;

typedef enum {
  AS_STRINGS,  // expanded, and each token must then be a literal
  AS_EXPANDED, // for `#`, where the argument has passed through another macro
  AS_WRITTEN,  // for `#`
} Reading;

void append_literal(GString *text, const char *literal) {
  const char *open = strchr(literal, '"'), *close = strrchr(literal, '"');
  if (open == close)
    return;
  if (open > literal && open[-1] == 'R') {
    const char *content = strchr(open, '(');
    if (content && close - content >= content - open + 1)
      g_string_append_len(text, content + 1, (close - content) - (content - open) - 1);
    return;
  }
  g_autofree char *escaped = g_strndup(open + 1, close - open - 1);
  g_autofree char *plain = g_strcompress(escaped);
  g_string_append(text, plain);
}

static bool follows_blank(const Token *token, Tokens tokens) {
  return token > tokens.first && token[-1].end < token->offset;
}

void append_spelling(GString *text, Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    g_string_append_printf(text, "%s%s", follows_blank(token, tokens) ? " " : "", token->text);
}

// The run's number, read as digits of mixed radix, says which to take.
static const void *choose(Expander *expander, GPtrArray *alternatives) {
  if (alternatives->len && !g_hash_table_contains(expander->chosen, alternatives)) {
    g_hash_table_insert(expander->chosen, alternatives,
                        alternatives->pdata[expander->choices % alternatives->len]);
    expander->choices /= alternatives->len;
    expander->combinations =
        MIN(expander->combinations * MIN(alternatives->len, G_MAXUINT16), G_MAXUINT16);
  }
  return g_hash_table_lookup(expander->chosen, alternatives);
}

static bool is_built_for_amd(const Token *token) {
  const BranchUse *use = &file_of(token)->branch_uses[token->branch->index];
  return !use->dead && !use->nvidia_only;
}

// The #define that the word has in this run, or NULL.
static const Directive *definition_of(Expander *expander, const Token *word) {
  const char *name = g_intern_string(word->text);
  GPtrArray *found = g_hash_table_lookup(expander->alternatives, name);
  if (!found) {
    g_hash_table_insert(expander->alternatives, (char *)name, found = g_ptr_array_new());
    FOR_EACH_POINTER (const File, file, expander->unit->files)
      FOR_EACH_DIRECTIVE (directive, file->source)
        if (directive->kind == DIRECTIVE_DEFINE && directive->body &&
            token_is(directive->operand, name) && is_built_for_amd(directive->hash))
          g_ptr_array_add(found, (Directive *)directive);
  }
  return choose(expander, found);
}

// The `(` of the macro's call in this run, or NULL.
static const Token *call_of(Expander *expander, const Directive *macro) {
  GPtrArray *found = g_hash_table_lookup(expander->alternatives, macro);
  if (!found) {
    g_hash_table_insert(expander->alternatives, (Directive *)macro, found = g_ptr_array_new());
    FOR_EACH_TOKEN (token, expander->unit->source)
      if (token_is(token, macro->operand->text) && is_code(token) && match(token, "$any (...)") &&
          is_built_for_amd(token))
        g_ptr_array_add(found, (Token *)token + 1);
  }
  return choose(expander, found);
}

// Empty, with no first token, if the call lacks it.
static Tokens argument_for(const Token *parameter, const Token *open) {
  const Token *first = open + 1;
  for (const Token *declared = parameter->directive->operand + 2; first <= open->partner;
       declared += 2) {
    const Token *end = first;
    while (end < open->partner && !token_is(end, ","))
      end = token_after(end);
    if (token_is(declared, parameter->text))
      return (Tokens){first, end};
    if (!match(declared, "$any ,"))
      break;
    first = end + 1;
  }
  return (Tokens){0};
}

static bool expand(Expander *expander, Tokens tokens, const Call *call, Reading reading);

static bool expand_parameter(Expander *expander, const Token *parameter, const Call *call,
                             Reading reading) {
  const Token *open = call ? call->open : call_of(expander, parameter->directive);
  Tokens argument = open ? argument_for(parameter, open) : (Tokens){0};
  return argument.first && expand(expander, argument, call ? call->outer : NULL, reading);
}

static Tokens body_of(const Directive *macro) {
  const Token *end = macro->body;
  while (end->kind != TOKEN_END)
    end++;
  return (Tokens){macro->body, end};
}

// Expands what starts at the token. Returns the token after that, or NULL.
static const Token *expand_one(Expander *expander, const Token *token, const Call *call,
                               Reading reading) {
  if (token_is(token, "##") || token_is(token + 1, "##"))
    return NULL;
  if (token_is(token, "#") && is_macro_parameter(token + 1))
    return reading == AS_STRINGS && expand_parameter(expander, token + 1, call, AS_WRITTEN)
               ? token + 2
               : NULL;
  if (token->kind == TOKEN_WORD && is_macro_parameter(token))
    return expand_parameter(expander, token, call, MIN(reading, AS_EXPANDED)) ? token + 1 : NULL;
  const Directive *macro =
      token->kind == TOKEN_WORD && reading != AS_WRITTEN ? definition_of(expander, token) : NULL;
  if (macro) {
    const Token *after = macro->body > macro->operand + 1 ? match(token + 1, "(...)") : token + 1;
    return after && expand(expander, body_of(macro), &(Call){token + 1, call}, reading) ? after
                                                                                        : NULL;
  }
  if (reading != AS_STRINGS)
    g_string_append(expander->out, token->text);
  else if (token->kind == TOKEN_STRING)
    append_literal(expander->out, token->text);
  else
    return NULL;
  return token + 1;
}

static bool expand(Expander *expander, Tokens tokens, const Call *call, Reading reading) {
  const Token *token = tokens.first;
  expander->depth++;
  while (token && token < tokens.end && expander->depth < MOST_DEPTH &&
         ++expander->steps < MOST_STEPS) {
    if (reading != AS_STRINGS && follows_blank(token, tokens))
      g_string_append_c(expander->out, ' ');
    token = expand_one(expander, token, call, reading);
  }
  expander->depth--;
  return token == tokens.end;
}

static char **expand_pieces(Expander *expander, const GArray *pieces) {
  g_auto(GStrv) strings = g_new0(char *, pieces->len + 1);
  for (guint n = 0; n < pieces->len; n++) {
    expander->out = g_string_new(NULL);
    bool expanded = expand(expander, g_array_index(pieces, Tokens, n), NULL, AS_STRINGS);
    strings[n] = g_string_free(expander->out, FALSE);
    if (!expanded)
      return NULL;
  }
  return g_steal_pointer(&strings);
}

GPtrArray *macro_strings(const Unit *unit, const GArray *pieces) {
  g_autoptr(GHashTable) alternatives = lists_new(NULL, NULL);
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (guint run = 0, runs = 1; run < runs; run++) {
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    Expander expander = {unit, alternatives, chosen, .choices = run, .combinations = 1};
    g_auto(GStrv) strings = expand_pieces(&expander, pieces);
    runs = MAX(runs, expander.combinations);
    if (!strings || runs > MOST_COMBINATIONS)
      return NULL;
    if (!g_ptr_array_find_with_equal_func(results, strings, (GEqualFunc)g_strv_equal, NULL))
      g_ptr_array_add(results, g_steal_pointer(&strings));
  }
  return g_steal_pointer(&results);
}
