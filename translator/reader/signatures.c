#include "reader/signatures.h"

#include "reader/scopes.h"

#define BUILT_IN_TYPES "void bool char short int long float double signed unsigned"

enum { LOOSE_REACH = 64 };

static const Token *name_before(const Token *open) {
  for (const Token *token = open - 1; token >= open - 3 && token->kind != TOKEN_END; token--)
    if (token_is(token, "operator"))
      return token_is(token + 1, "(") && token + 1 == open ? NULL : token;
  const Token *arguments = token_in(open - 1, "> >>") ? template_open(open - 1) : NULL;
  const Token *name = (arguments ? arguments : open) - 1;
  return token_is_name(name) && !token_in(name, BUILT_IN_TYPES " __attribute__ __align__ alignas "
                                                               "decltype noexcept")
             ? name
             : NULL;
}

static const Token *end_of_head(const Token *open) {
  const Token *token = function_body(open);
  if (token)
    return token;
  for (token = token_after(open);
       token_in(token, "const noexcept override final & && ( CUPORT_OWN");)
    token = token_after(token);
  return token_in(token, "; =") ? token : NULL;
}

// Past access labels, and macros that stand for whole declarations.
static const Token *head_start(const Token *name) {
  const Token *first = statement_start(name);
  for (const Token *token = first; token < name; token = token_after(token)) {
    if (token_is(token, "template"))
      return token;
    bool is_call = token == first && token_is(token + 1, "(") && !token->entry &&
                   *token->text != '_' && !token_in(token, "decltype alignas");
    if (is_call || token_is(token, ":"))
      first = token_after(token + is_call);
  }
  return MIN(first, name);
}

static const Token *class_name(const Token *brace) {
  const Token *keyword = brace ? brace_keyword(brace) : NULL;
  if (!keyword || !token_in(keyword, "struct class union"))
    return NULL;
  return brace_name(brace) ? brace_name(brace) : keyword;
}

static const Token *qualifier_of(const Token *name) {
  const Token *joint = name - 1 - token_is(name - 1, "~");
  if (!token_is(joint, "::"))
    return NULL;
  const Token *arguments = token_in(joint - 1, "> >>") ? template_open(joint - 1) : NULL;
  return (arguments ? arguments : joint) - 1;
}

bool signature_at(const Token *open, Signature *signature) {
  const Token *name = token_is(open, "(") && open->partner ? name_before(open) : NULL;
  const Token *end = name ? end_of_head(open) : NULL;
  if (!end)
    return false;
  const Token *first = head_start(name), *specifiers = first;
  while (token_is(specifiers, "template")) {
    const Token *close = template_close(specifiers + 1);
    specifiers = (close && close < name ? close : specifiers) + 1;
  }
  if (tokens_find((Tokens){specifiers, name}, "= typedef using"))
    return false;
  const Token *own_class =
      tokens_find((Tokens){specifiers, name}, "friend") ? NULL : class_name(open->parent);
  *signature = (Signature){
      first, specifiers, name, open, end, own_class ? own_class : qualifier_of(name), own_class};
  return true;
}

static void add_signatures(GArray *signatures, const File *file) {
  for (const Token *token = file->source->tokens + 1; token->kind != TOKEN_END;) {
    Signature found;
    if (!token->partner || (token_is(token, "{") && brace_keyword(token))) {
      token++;
    } else if (signature_at(token, &found)) {
      const BranchUse *use = &file->branch_uses[token->branch->index];
      if (!use->dead && !use->nvidia_only)
        g_array_append_val(signatures, found);
      token = token_after(found.end);
    } else {
      token = token_after(token);
    }
  }
}

const GArray *signatures_find(const File *file) {
  GArray *signatures = file_index(file, "signatures");
  if (!signatures) {
    signatures =
        file_keep_index(file, "signatures", NEW_ARRAY(Signature), (GDestroyNotify)g_array_unref);
    add_signatures(signatures, file);
  }
  return signatures;
}

bool are_overloads(const Signature *a, const Signature *b) {
  if (!token_is(a->name, b->name->text) || !a->scope != !b->scope ||
      token_is(a->name - 1, "~") != token_is(b->name - 1, "~") ||
      (token_is(a->name, "operator") && !token_is(a->name + 1, b->name[1].text)))
    return false;
  bool same_scope = a->scope ? token_is(a->scope, b->scope->text)
                             : scope_of(a->name).path == scope_of(b->name).path;
  return same_scope && !are_alternatives(a->name->branch, b->name->branch);
}

static Parameter read_parameter(Tokens piece) {
  const Token *end = piece.first;
  Parameter parameter = {0};
  for (; end < piece.end && !token_in(end, "= ["); end = token_after(end)) {
    if (end->kind != TOKEN_WORD ||
        token_in(end, "const volatile struct enum typename __restrict__ __restrict"))
      continue;
    if (parameter.base && !token_is(end - 1, "::") && !token_in(end, BUILT_IN_TYPES)) {
      parameter.name = end;
      break;
    }
    parameter.base = end;
    const Token *close = template_close(end + 1);
    end = close && close < piece.end ? close : end;
  }
  parameter.type = (Tokens){piece.first, MIN(end, piece.end)};
  parameter.base = parameter.base ? parameter.base : piece.first;
  return parameter;
}

GArray *signature_parameters(const Signature *signature) {
  GArray *parameters = NEW_ARRAY(Parameter);
  g_autoptr(GArray) pieces = split_at_commas(inside(signature->parameters));
  FOR_EACH (const Tokens, piece, pieces)
    if (!token_is(piece->first, "void") || piece->first + 1 < piece->end) {
      Parameter parameter = read_parameter(*piece);
      g_array_append_val(parameters, parameter);
    }
  return parameters;
}

static guint space_of_keyword(const Token *word) {
  return SPACE_HOST * token_is(word, "__host__") | SPACE_DEVICE * token_is(word, "__device__") |
         SPACE_GLOBAL * token_is(word, "__global__") |
         SPACE_CONSTEXPR * token_is(word, "constexpr") |
         SPACE_ON_DEMAND * token_in(word, "inline __inline __inline__ __forceinline__ static "
                                          "template constexpr CUPORT_IF_CALLED");
}

static bool looks_like_macro(const Token *word) {
  return strlen(word->text) > 1 && !strpbrk(word->text, "abcdefghijklmnopqrstuvwxyz") &&
         word[1].kind == TOKEN_WORD && word[2].kind != TOKEN_END && !token_is(word + 2, "(");
}

static guint spaces_within(const Unit *unit, Tokens head, int depth) {
  guint spaces = 0;
  FOR_EACH_IN (word, head) {
    guint own = space_of_keyword(word);
    if (own || word->kind != TOKEN_WORD || depth == LOOKUP_DEPTH) {
      spaces |= own;
      continue;
    }
    const Definition *macro = lookup(unit, word);
    if (!macro && looks_like_macro(word))
      spaces |= SPACE_UNKNOWN;
    for (guint i = 0; macro && macro->kind == DEFINES_MACRO && i < 3; macro = macro->earlier, i++)
      spaces |= spaces_within(unit, macro->body, depth + 1);
  }
  return spaces;
}

guint spaces_in(const Unit *unit, Tokens head) { return spaces_within(unit, head, 0); }

// Qualifiers in a conditional further up belong to it if the conditionals between are off.
static bool follows_loose_qualifier(const Token *first) {
  const Token *before = first - 1;
  while (before->kind != TOKEN_END && !branch_within(first->branch, before->branch) &&
         !(space_of_keyword(before) && before->branch != before[1].branch) &&
         first - before < LOOSE_REACH)
    before--;
  return space_of_keyword(before) && before->branch != before[1].branch;
}

guint signature_spaces(const Unit *unit, const Signature *signature) {
  bool is_inline = signature->in_class && has_body(signature);
  return spaces_in(unit, (Tokens){signature->first, signature->name}) |
         SPACE_ON_DEMAND * is_inline | SPACE_UNKNOWN * follows_loose_qualifier(signature->first);
}
