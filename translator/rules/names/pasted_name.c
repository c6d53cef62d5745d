// A macro may build a toolkit name with `##`, as in `cuda##call` or `cublas##T##gemm`. The prefix
// is renamed only if the names that the macro's uses build are the toolkit's, and keep their tails.
#include "rules/rule.h"
#include "rules/shared/occurrences.h"
#include "rules/spelling.h"

typedef struct {
  GPtrArray *same_tail; // the rows of the toolkit's names that the new prefix ports
  guint other, own;     // how many it doesn't, and how many are no toolkit names
} Tally;

static int parameter_index(const Directive *macro, const Token *token) {
  int index = 0;
  for (const Token *each = macro->operand + 2; each < macro->body; each++) {
    if (token_is(each, token->text))
      return index;
    index += token_is(each, ",");
  }
  return -1;
}

// What follows the prefix for one use of the macro, or NULL if an argument is more than a word.
static char *tail_for(const Token *prefix, const Token *call) {
  g_autoptr(GArray) arguments = call_arguments(call);
  g_autoptr(GString) tail = g_string_new("");
  for (const Token *piece = prefix; token_is(piece + 1, "##") && piece[2].kind != TOKEN_END;) {
    piece += 2;
    int index = parameter_index(prefix->directive, piece);
    if (index >= 0 && (!arguments || index >= (int)arguments->len))
      return NULL;
    const Token *word = index < 0 ? piece : g_array_index(arguments, Tokens, index).first;
    if (index >= 0 && is_macro_parameter(word))
      return NULL;
    g_string_append(tail, word->text);
  }
  return g_strdup(tail->str);
}

static void tally_use(const Unit *unit, const Row *row, const char *tail, Tally *tally) {
  g_autofree char *cuda = g_strconcat(row->cuda, tail, NULL);
  g_autofree char *ported = g_strconcat(row->hip ? spell_row(unit, row).name : "", tail, NULL);
  const Entry *entry = table_entry(unit->table, cuda);
  const Row *built = entry ? entry->name : NULL;
  while (built && built->next && row_is_conditional(built))
    built = built->next;
  if (!built)
    tally->own++;
  else if (row->hip && g_strcmp0(spell_row(unit, built).name, ported) == 0)
    g_ptr_array_add(tally->same_tail, (Row *)built);
  else
    tally->other++;
}

static Tally tally_uses(const Unit *unit, Occurrences *words, const Token *prefix, const Row *row) {
  Tally tally = {.same_tail = g_ptr_array_new()};
  const Token *macro = prefix->directive->operand;
  FOR_EACH_OCCURRENCE (token, words, macro->text) {
    g_autofree char *tail = is_code(token) ? tail_for(prefix, token) : NULL;
    if (tail)
      tally_use(unit, row, tail, &tally);
  }
  return tally;
}

static void port_prefix(const Unit *unit, Changes *changes, Occurrences *words, const Token *prefix,
                        const Row *row) {
  Tally tally = tally_uses(unit, words, prefix, row);
  g_autoptr(GPtrArray) ported = tally.same_tail;
  Range range = range_of(prefix, prefix);
  const char *advice = row->note ? row->note : "Pass the whole name to the macro, then port again.";
  if (tally.other || (ported->len && tally.own))
    report(changes, range, SEVERITY_ERROR, "pasted-name", advice,
           "no one prefix gives the HIP names of what '%s##' builds here", prefix->text);
  else if (ported->len)
    edit(changes, range, EDIT_ADAPTED, "%s", spell_row(unit, row).name);
  else if (!tally.own)
    report(changes, range, SEVERITY_WARNING, "pasted-name", advice,
           "'%s##' may build CUDA names, which are not ported", prefix->text);
  FOR_EACH_POINTER (const Row, built, ported) {
    need(changes, prefix, ROW_GET(built, NEEDS));
    note_spelt(unit, changes, prefix, built);
  }
}

void rule_pasted_name(const Unit *unit, Changes *changes) {
  g_auto(Occurrences) words = {.source = unit->source};
  FOR_EACH_DIRECTIVE (directive, unit->source)
    for (const Token *token = directive->body; token && token->kind != TOKEN_END; token++) {
      if (!token->entry || !token_is(token + 1, "##") || token_is(token - 1, "##") ||
          is_macro_parameter(token))
        continue;
      const Row *row = table_row(unit->table, token->text, KIND_PREFIX);
      if (row)
        port_prefix(unit, changes, &words, token, row);
    }
}
