#include "reader/pastes.h"

#include "reader/facts.h"

// Bounds the work on macros that double their text at each level.
enum { MOST_STEPS = 1 << 20 };

typedef struct Call {
  const Definition *macro;
  GArray *arguments; // of Tokens; NULL for a macro that takes none
  const struct Call *outer;
  int depth;
} Call;

typedef struct {
  const Unit *unit;
  Search *search;
  GArray *pastes;
  const Token *use;
  guint steps;
} Expander;

static bool is_pasted_on(const Token *token) { return token_is(token + 1, "##"); }

// The argument for a parameter, or the token itself.
static Tokens argument_for(const Call *call, const Token *token) {
  guint index = 0;
  if (!call || !call->arguments)
    return (Tokens){token, token + 1};
  for (const Token *each = call->macro->parameters + 1; each < call->macro->body.first;
       index += token_is(each++, ","))
    if (token->kind == TOKEN_WORD && token_is(each, token->text))
      return index < call->arguments->len ? g_array_index(call->arguments, Tokens, index)
                                          : (Tokens){0};
  return (Tokens){token, token + 1};
}

// `#define MODE rn`
static const Token *lookup_macro_word(const Unit *unit, const Token *word) {
  const Definition *macro = lookup(unit, word);
  return macro && macro->kind == DEFINES_MACRO && aliased(macro) ? aliased(macro) : word;
}

// The token that meets the `##`: an argument's last on the left, its first on the right. An
// argument that is handed on to another macro is expanded first. NULL if it is empty.
static const Token *piece_for(const Unit *unit, const Call *call, const Token *token,
                              bool is_left) {
  for (int handed = 0; call; call = call->outer, handed++) {
    Tokens argument = argument_for(call, token);
    if (argument.first == argument.end)
      return NULL;
    if (argument.first == token)
      return handed > 1 ? lookup_macro_word(unit, token) : token;
    token = is_left ? argument.end - 1 : argument.first;
    if (!call->outer && handed)
      return lookup_macro_word(unit, token);
  }
  return token;
}

static void add_paste(Expander *expander, const Call *call, const Token *start) {
  Paste paste = {.use = expander->use, .start = start};
  for (const Token *token = start; paste.piece_count < MOST_PIECES; token += 2) {
    const Token *piece = piece_for(expander->unit, call, token, token == start);
    if (piece)
      paste.pieces[paste.piece_count++] = piece;
    if (!is_pasted_on(token) || token[2].kind == TOKEN_END)
      break;
  }
  if (paste.piece_count > 1)
    g_array_append_val(expander->pastes, paste);
}

static void expand(Expander *expander, const Token *name, const Call *outer) {
  const Definition *macro = search_at(expander->search, name) ? lookup(expander->unit, name) : NULL;
  if (!macro || macro->kind != DEFINES_MACRO || (outer && outer->depth == LOOKUP_DEPTH))
    return;
  g_autoptr(GArray) arguments = macro->parameters ? call_arguments(name) : NULL;
  Call call = {macro, arguments, outer, outer ? outer->depth + 1 : 0};
  if (macro->parameters && !arguments)
    return;
  FOR_EACH_IN (token, macro->body)
    if (expander->steps++ > MOST_STEPS || token_is(token - 1, "##"))
      continue;
    else if (is_pasted_on(token))
      add_paste(expander, &call, token);
    else
      expand(expander, token, &call);
}

static bool has_pastes(const File *file) {
  return memmem(file->source->text, file->source->size, "##", 2) != NULL;
}

GArray *pastes_find(const Unit *unit, const File *file) {
  g_auto(Search) search = {.unit = unit, .wanted = is_pasted_on};
  Expander expander = {unit, &search, NEW_ARRAY(Paste), NULL, 0};
  bool may_paste = files_any(unit->files, has_pastes);
  for (const Token *token = file->source->tokens + 1; may_paste && token->kind != TOKEN_END;
       token++)
    if (token->kind == TOKEN_WORD && search_is_macro(&search, token) &&
        !file->branch_uses[token->branch->index].nvidia_only)
      expand(&expander, expander.use = token, NULL);
  return expander.pastes;
}
