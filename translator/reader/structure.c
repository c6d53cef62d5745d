// Each alternative of a conditional starts from the brackets that were open at its #if, so
// branches that each open the same brace still nest as they do for a compiler.
#include "reader/structure.h"

#include "reader/syntax.h"

static DirectiveKind directive_kind(const Token *keyword) {
  static const char *const keywords[] = {
      [DIRECTIVE_INCLUDE] = "include include_next import",
      [DIRECTIVE_DEFINE] = "define",
      [DIRECTIVE_UNDEF] = "undef",
      [DIRECTIVE_PRAGMA] = "pragma",
      [DIRECTIVE_ERROR] = "error warning",
      [DIRECTIVE_IF] = "if ifdef ifndef",
      [DIRECTIVE_ELIF] = "elif elifdef elifndef",
      [DIRECTIVE_ELSE] = "else",
      [DIRECTIVE_ENDIF] = "endif",
  };
  for (DirectiveKind kind = DIRECTIVE_INCLUDE; kind < G_N_ELEMENTS(keywords); kind++)
    if (token_in(keyword, keywords[kind]))
      return kind;
  return DIRECTIVE_OTHER;
}

void structure_classify(Directive *directive) {
  const Token *keyword = directive->hash + 1;
  directive->kind = directive_kind(keyword);
  directive->operand = keyword->kind == TOKEN_END ? keyword : keyword + 1;
  if (directive->kind != DIRECTIVE_DEFINE)
    return;
  const Token *name = directive->operand;
  if (name->kind != TOKEN_WORD) {
    directive->kind = DIRECTIVE_OTHER;
    return;
  }
  const Token *body = name + 1;
  if (token_is(body, "(") && body->offset == name->end)
    while (body->kind != TOKEN_END && !token_is(body - 1, ")"))
      body++;
  directive->body = body;
}

typedef struct {
  Token *open;
  int depth;
} Brackets;

static void link_token(Token *token, Brackets *brackets, const Branch *branch) {
  token->branch = branch;
  token->parent = brackets->open;
  if (token->kind != TOKEN_OTHER || token->text[1])
    return;
  char c = *token->text;
  if (c == '(' || c == '[' || c == '{') {
    *brackets = (Brackets){token, brackets->depth + 1};
  } else if (c == ')' || c == ']' || c == '}') {
    // A closing brace also ends the parentheses that broken code left open inside it.
    Brackets match = *brackets;
    while (c == '}' && match.open && *match.open->text != '{')
      match = (Brackets){(Token *)match.open->parent, match.depth - 1};
    if (!match.open || *match.open->text != (c == ')' ? '(' : c == ']' ? '[' : '{'))
      return;
    token->partner = match.open;
    token->parent = match.open->parent;
    match.open->partner = token;
    *brackets = (Brackets){(Token *)token->parent, match.depth - 1};
  }
}

typedef struct {
  Source *source;
  Branch *branch;
  Brackets brackets;
  int depth;
  Brackets at_if[LIMIT_NESTING + 1];
} Linker;

static Branch *open_branch(Source *source, Directive *opener, const Branch *parent) {
  Branch *branch = &source->branches[source->branch_count];
  *branch = (Branch){source->branch_count++, parent, branch, NULL, opener, 0, source->size, source};
  if (opener) {
    branch->begin = opener->end;
    opener->opens = branch;
  }
  return branch;
}

static void link_conditional(Linker *linker, Directive *directive) {
  Branch *current = linker->branch;
  if (directive->kind == DIRECTIVE_IF) {
    linker->at_if[linker->depth++] = linker->brackets;
    linker->branch = open_branch(linker->source, directive, current);
    return;
  }
  if (!current->parent)
    return;
  current->end = directive->hash->offset;
  directive->branch = current->parent;
  if (directive->kind == DIRECTIVE_ENDIF) {
    linker->depth--;
    linker->branch = (Branch *)current->parent;
    return;
  }
  linker->brackets = linker->at_if[linker->depth - 1];
  linker->branch = open_branch(linker->source, directive, current->parent);
  linker->branch->first = current->first;
  current->next = linker->branch;
}

static bool link_run(Token *token, const Token *end, Brackets *brackets, const Branch *branch) {
  for (; token != end && token->kind != TOKEN_END && brackets->depth <= LIMIT_NESTING; token++)
    link_token(token, brackets, branch);
  return brackets->depth <= LIMIT_NESTING;
}

// The first directive is `#ifndef X`, the second `#define X`, and no code stands outside.
static const Branch *include_guard(const Source *source) {
  const Directive *test = source->directives, *end = test + source->directive_count;
  if (source->directive_count < 3)
    return NULL;
  if (test->kind == DIRECTIVE_PRAGMA)
    test++;
  if (!test->opens || test->opens->next || test[1].kind != DIRECTIVE_DEFINE ||
      test->next_code != source->tokens + 1 || test->opens->end != end[-1].hash->offset ||
      end[-1].next_code->kind != TOKEN_END)
    return NULL;
  const Token *name = test->operand;
  if (token_is(name, "!") && token_is(name + 1, "defined"))
    name += token_is(name + 2, "(") ? 3 : 2;
  else if (!token_is(test->hash + 1, "ifndef"))
    return NULL;
  return token_is(name, test[1].operand->text) ? test->opens : NULL;
}

bool structure_link(Source *source, GError **error) {
  g_autofree Linker *linker = g_new(Linker, 1);
  linker->source = source;
  linker->branch = open_branch(source, NULL, NULL);
  linker->brackets = (Brackets){0};
  linker->depth = 0;
  Token *code = source->tokens + 1;
  bool shallow = true;
  for (guint i = 0; shallow && i < source->directive_count; i++) {
    Directive *directive = &source->directives[i];
    shallow = link_run(code, directive->next_code, &linker->brackets, linker->branch);
    code = (Token *)directive->next_code;
    directive->branch = linker->branch;
    if (directive->kind >= DIRECTIVE_IF)
      link_conditional(linker, directive);
    directive->enclosing = linker->brackets.open;
    shallow &= link_run((Token *)directive->hash, NULL, &(Brackets){0}, directive->branch) &&
               linker->depth <= LIMIT_NESTING;
  }
  if (!shallow || !link_run(code, NULL, &linker->brackets, linker->branch))
    return fail(error, "%s: brackets or conditionals nest more than %d deep, which is the limit",
                source->path, LIMIT_NESTING);
  const Branch *guard = include_guard(source);
  source->top = guard ? guard : source->branches;
  return true;
}
