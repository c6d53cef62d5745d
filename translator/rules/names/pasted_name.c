// A macro may build a toolkit name with `##`, as in `cuda##call` or `__half2int_##mode`. A prefix
// is renamed if that ports every name that the macro's own file builds with it. Any other built
// name gets a #define before its use, since the preprocessor reads what it has pasted again.
#include "reader/facts.h"
#include "reader/pastes.h"
#include "rules/rule.h"
#include "rules/spelling.h"

typedef enum { KEPT = 1, RENAMED } Verdict;

typedef struct {
  const Unit *unit;
  Changes *changes;
  GHashTable *verdicts; // by the token of a prefix
  GHashTable *judged;   // the Files whose prefixes have theirs
  GHashTable *defined;  // from a built name to the Branch in which it last got its #define
} Paster;

static const Row *prefix_row(const Unit *unit, const Paste *paste) {
  const Row *row = paste->start->entry && paste->pieces[0] == paste->start
                       ? table_row(unit->table, paste->start->text, KIND_PREFIX)
                       : NULL;
  return row && row->hip ? row : NULL;
}

// What is built; with `is_ported`, once the file's arguments have their new names.
static char *built_name(const Unit *unit, const Paste *paste, const char *prefix, bool is_ported) {
  GString *name = g_string_new(prefix ? prefix : "");
  for (guint i = prefix != NULL; i < paste->piece_count; i++) {
    const Use *use =
        is_ported && unit_owns(unit, paste->pieces[i]) ? unit_use_at(unit, paste->pieces[i]) : NULL;
    const char *spelt = use ? spell_row(unit, use->row).name : NULL;
    g_string_append(name, spelt ? spelt : paste->pieces[i]->text);
  }
  return g_string_free(name, FALSE);
}

// The row of the toolkit's name that is built. `int atomic##name(` declares one of the project's.
static const Row *built_row(const Unit *unit, const GArray *pastes, const char *name) {
  const Entry *entry = table_entry(unit->table, name);
  const Row *row = entry ? entry->name : NULL;
  while (row && row->next && row_is_conditional(row))
    row = row->next;
  if (!row || ROW_GET(row, COMMON) || row->kind > KIND_VARIABLE)
    return NULL;
  FOR_EACH_FILE_WHERE (file, unit->files, file_has_declarations)
    FOR_EACH (const Declaration, own, file->declarations)
      if (own->name->entry == entry && own->certainty == YES && !own->stand_in &&
          (own->kind != DECLARES_MACRO || own->amd_only))
        return NULL;
  FOR_EACH (const Paste, paste, pastes) {
    if (!row_is_callable(row) || !token_is_name(paste->start - 1) || !is_code(paste->start - 1))
      continue;
    g_autofree char *declared = built_name(unit, paste, NULL, false);
    if (g_str_equal(declared, name))
      return NULL;
  }
  return row;
}

static void judge_prefixes(Paster *paster, const File *file) {
  const Unit *unit = paster->unit;
  g_autoptr(GArray) pastes = pastes_find(unit, file);
  FOR_EACH (const Paste, paste, pastes) {
    const Row *prefix = file_of(paste->start) == file ? prefix_row(unit, paste) : NULL;
    if (!prefix || g_hash_table_lookup(paster->verdicts, paste->start) == GINT_TO_POINTER(KEPT))
      continue;
    g_autofree char *name = built_name(unit, paste, NULL, false);
    g_autofree char *ported = built_name(unit, paste, spell_row(unit, prefix).name, false);
    const Row *row = built_row(unit, pastes, name);
    bool suits = row && g_strcmp0(spell_row(unit, row).name, ported) == 0;
    g_hash_table_insert(paster->verdicts, (Token *)paste->start,
                        GINT_TO_POINTER(suits ? RENAMED : KEPT));
  }
}

// The new text of the paste's prefix, or NULL if it stays.
static const char *new_prefix(Paster *paster, const Paste *paste) {
  const Row *row = prefix_row(paster->unit, paste);
  if (row && g_hash_table_add(paster->judged, (File *)file_of(paste->start)))
    judge_prefixes(paster, file_of(paste->start));
  return row && g_hash_table_lookup(paster->verdicts, paste->start) == GINT_TO_POINTER(RENAMED)
             ? spell_row(paster->unit, row).name
             : NULL;
}

// The start of the nearest line above that opens with a token outside all parentheses.
static guint line_for_directive(const Source *source, const Token *token) {
  for (;; token--) {
    guint start = source_line_start(source, token->offset);
    bool is_enclosed = false;
    for (const Token *open = token->parent; open; open = open->parent)
      is_enclosed |= token_is(open, "(");
    if ((!is_enclosed && strspn(source->text + start, " \t") == token->offset - start &&
         !token_in(token, "( )")) ||
        token[-1].kind == TOKEN_END)
      return start;
  }
}

static void define(Paster *paster, const Token *use, const char *name, const char *meaning) {
  const Source *source = paster->unit->source;
  const Branch *earlier = g_hash_table_lookup(paster->defined, name);
  if (earlier && branch_within(use->branch, earlier))
    return;
  guint place = line_for_directive(source, use);
  g_hash_table_insert(paster->defined, g_strdup(name), (Branch *)source_branch_at(source, place));
  paster->changes->reason = "A macro builds this name with ##, where no rename can reach it.";
  edit(paster->changes, range_at(place), EDIT_ADAPTED, "#define %s %s%s", name, meaning,
       source->newline);
}

static bool is_defined_already(const Source *source, const char *name) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->body && token_is(directive->operand, name))
      return true;
  return false;
}

static void port_paste(Paster *paster, const GArray *pastes, const Paste *paste) {
  const Unit *unit = paster->unit;
  const char *prefix = new_prefix(paster, paste);
  g_autofree char *name = built_name(unit, paste, NULL, false),
                  *built = built_name(unit, paste, prefix, true);
  const Row *row = built_row(unit, pastes, name);
  if ((!row && g_str_equal(name, built)) ||
      (unit->role != FILE_IN_CUDA &&
       (hip_declares(name) ||
        g_hash_table_contains(project_own_port(unit->project)->covered, name))))
    return;
  if (row && !row->hip) {
    if (g_hash_table_insert(paster->defined, g_strdup(name), (Branch *)paste->use->branch))
      report(paster->changes, range_of(paste->use, paste->use), SEVERITY_ERROR, "pasted-name",
             row->note, "'%s' builds '%s', which has no HIP equivalent", paste->use->text, name);
    return;
  }
  Spelling spelling = row ? spell_row(unit, row) : (Spelling){.name = name};
  if ((row || prefix) && !g_str_equal(built, spelling.name) &&
      !is_defined_already(unit->source, built))
    define(paster, paste->use, built, spelling.name);
  if (row) {
    need(paster->changes, paste->use, spelling.needs);
    note_spelt(unit, paster->changes, paste->use, row);
  }
}

void rule_pasted_name(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL),
                        judged = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
  Paster paster = {unit, changes, verdicts, judged, defined};
  g_autoptr(GArray) pastes = pastes_find(unit, unit->file);
  FOR_EACH (const Paste, paste, pastes) {
    port_paste(&paster, pastes, paste);
    const char *prefix = unit_owns(unit, paste->start) ? new_prefix(&paster, paste) : NULL;
    changes->reason = "Every name that this prefix starts has a HIP twin with the same tail.";
    if (prefix && g_hash_table_add(renamed, (Token *)paste->start))
      edit(changes, range_of(paste->start, paste->start), EDIT_ADAPTED, "%s", prefix);
  }
}
