#include "reader/declarations.h"

#define SPECIFIERS                                                                                 \
  "const volatile static extern inline constexpr typedef register mutable virtual explicit "       \
  "friend thread_local restrict __restrict __restrict__ __inline __inline__ template"

#define BUILT_IN_TYPES "auto void bool char short int long float double signed unsigned"

static bool starts_code(const Token *token) {
  return token[-1].kind == TOKEN_END || (token->directive && token == token->directive->body);
}

static bool is_specifier(const Token *token) {
  return token_in(token, SPECIFIERS) ||
         (token->entry && token->entry->name && token->entry->name->kind == KIND_KEYWORD);
}

// The last token of the type that stands before a declarator, past its `*`, `&` and `const`.
static const Token *type_before(const Token *name, bool *indirect) {
  const Token *token = name;
  for (; !starts_code(token) && (is_specifier(token - 1) || token_in(token - 1, "* & && ..."));
       token--)
    *indirect |= token_in(token - 1, "* & &&");
  return starts_code(token) ? NULL : token - 1;
}

// `x = a * b` and `p.a * b` are products; `a * b` first in a statement or argument may not be.
static bool could_start_declaration(const Token *type_end) {
  if (token_in(type_end, "> >>")) {
    type_end = template_open(type_end);
    if (!type_end)
      return false;
    type_end--;
  }
  if (!token_is_name(type_end))
    return false;
  while (token_is(type_end - 1, "::"))
    type_end -= type_end[-2].kind == TOKEN_WORD ? 2 : 1;
  return starts_code(type_end) || token_is_name(type_end - 1) ||
         token_in(type_end - 1, "; { } ( , : < >");
}

static bool starts_like_declaration(const Token *first) {
  while (token_is(first, "::") || token_is(first + (first->kind != TOKEN_END), "::"))
    first++;
  if (!token_is_name(first))
    return false;
  const Token *close = template_close(first + 1);
  const Token *next = close ? close + 1 : first + 1;
  return next->kind == TOKEN_WORD || token_in(next, "* & &&");
}

static bool in_brace_of(const Token *token, const char *keywords) {
  const Token *keyword = token->parent ? brace_keyword(token->parent) : NULL;
  return keyword && token_in(keyword, keywords);
}

static bool in_binding_list(const Token *name) {
  const Token *open = name->parent;
  return open && token_is(open, "[") &&
         (token_is(open - 1, "auto") ||
          (token_in(open - 1, "& &&") && token_is(open - 2, "auto")) ||
          (token_is(name + 1, "=") && open[-1].kind != TOKEN_WORD));
}

static Truth in_list_of_names(const Token *name) {
  if (in_brace_of(name, "enum") || in_binding_list(name))
    return YES;
  bool in_for = name->parent && token_is(name->parent - 1, "for");
  bool in_statement = !name->parent || token_is(name->parent, "{") || in_for;
  return in_statement && token_is(name - 1, ",") && starts_like_declaration(statement_start(name))
             ? MAYBE
             : NO;
}

static bool is_called_in_block(const Token *name) {
  const Row *row = name->entry->name;
  return row && row_is_callable(row) && token_is(name + 1, "(") && name->parent &&
         !brace_keyword(name->parent);
}

// A product is not assigned to, has no type for a factor, and is no function's parameter list.
// Nor is a built-in variable called, as it would be in `range<3> gridDim(1, 1, n)`.
static bool cannot_be_operand(const Token *name) {
  const Row *row = name->entry->name;
  const Token *open = name->parent;
  bool is_called = row && row->kind == KIND_VARIABLE && token_in(name + 1, "( {");
  if (token_is(name + 1, "=") || is_called ||
      (row && row->kind == KIND_TYPE && token_in(name + 1, "; , )")))
    return true;
  if (open && token_is(open - 1, "for") && token_is(name + 1, ":"))
    return true;
  return open && token_is(open, "(") && open->partner && token_is_name(open - 1) &&
         token_in(open->partner + 1, "{ const noexcept override") && token_in(name + 1, ", )");
}

static Truth looks_declared(const Token *name) {
  if (starts_code(name) || token_in(name - 1, ". -> :: ## #"))
    return NO;
  if (token_is(name - 1, "namespace"))
    return !token_is(name - 2, "using") && token_in(name + 1, "{ = ::") ? YES : NO;
  if (token_in(name - 1, "struct class union enum") && !token_in(name + 1, ", > ="))
    return token_in(name + 1, "{ : final") ? YES : NO;
  if (token_is(name - 1, "using"))
    return token_is(name + 1, "=") ? YES : NO;
  if (!token_in(name + 1, "; = , ) [ ] ( { } : > >> __attribute__") || is_called_in_block(name))
    return NO;
  if (token_is(name - 1, "}"))
    return token_is(name + 1, "(") ? NO : MAYBE;
  bool indirect = false;
  const Token *type = type_before(name, &indirect);
  if (!type)
    return NO;
  if (token_in(type, ", { ["))
    return in_list_of_names(type == name - 1 ? name : type + 1);
  if (token_is(type, "("))
    return indirect && token_is(name + 1, ")") && token_in(name + 2, "( [") ? MAYBE : NO;
  if (token_is(type, ")"))
    return type->partner && token_in(type->partner - 1, "decltype typeof") ? YES : NO;
  if ((!indirect && token_is_name(type)) || token_in(type, BUILT_IN_TYPES))
    return YES;
  if (!could_start_declaration(type))
    return NO;
  return cannot_be_operand(name) ? YES : MAYBE;
}

bool is_at_file_scope(const Token *token) {
  const Token *brace = token->parent;
  for (; brace; brace = brace->parent) {
    const Token *keyword = brace_keyword(brace);
    bool transparent =
        keyword && (token_is(keyword, "extern") || token_is(brace - 1, "namespace") ||
                    (token_is(keyword, "enum") && !token_is(keyword + 1, "class")));
    if (!transparent)
      return false;
  }
  return true;
}

// `typedef struct CUstream_st *cudaStream_t;` and `extern "C" cudaError_t cudaFree(void *);`
// repeat the toolkit's declarations, to do without its header.
static bool repeats_toolkit(const Token *name) {
  const Row *row = name->entry->name;
  if (!row || !is_at_file_scope(name))
    return false;
  const Token *first = statement_start(name);
  bool is_alias = row->kind == KIND_TYPE && token_in(first, "typedef using");
  if (!is_alias &&
      !(row_is_callable(row) && (token_is(first, "extern") || in_brace_of(name, "extern"))))
    return false;
  for (const Token *token = first; token->kind != TOKEN_END && !token_in(token, "; ( {"); token++)
    if (token != name && token->entry && token->entry->name &&
        token->entry->name->kind == KIND_TYPE && row_renames(token->entry->name))
      return true;
  return false;
}

static bool sibling_includes_toolkit(const Source *source, const Branch *branch,
                                     const Table *table) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->header.name && directive->branch != branch &&
        directive->branch->first == branch->first &&
        table_row(table, directive->header.name, KIND_HEADER))
      return true;
  return false;
}

static bool mentions(const Token *token, const char *word) {
  while (token->kind != TOKEN_END && !token_is(token, word))
    token++;
  return token->kind != TOKEN_END;
}

// Uses reach the toolkit's name whenever such a macro is off, so it is renamed along with them.
static bool is_optional_macro(const Source *source, const Token *name) {
  const Row *row = name->entry->name;
  const Branch *branch = name->branch;
  return row && row_renames(row) && branch->parent && branch != source->top &&
         !mentions(branch->opener->operand, name->text) &&
         !mentions(name->directive->body, row->hip);
}

// An empty macro of the toolkit's is one of its switches.
static bool sets_toolkit_switch(const Source *source, const Token *name) {
  return name->entry->name && name->entry->name->kind == KIND_MACRO &&
         name->directive->body->kind == TOKEN_END &&
         !(source->top->opener && name->directive == source->top->opener + 1);
}

static DeclarationKind kind_of(const Token *name) {
  if (token_in(name - 1, "namespace struct class union enum using typename"))
    return DECLARES_SCOPE;
  return token_is(name + 1, "(") ? DECLARES_FUNCTION : DECLARES_OTHER;
}

static bool declares(const Token *name, Declaration *found) {
  const Directive *directive = name->directive;
  if (directive && directive->body && name == directive->operand) {
    found->kind = DECLARES_MACRO;
    found->certainty = YES;
    return !sets_toolkit_switch(found->source, name);
  }
  if (!is_code(name) || is_specifier(name) || is_macro_parameter(name))
    return false;
  found->certainty = looks_declared(name);
  found->kind = kind_of(name);
  return found->certainty != NO;
}

GArray *declarations_find(const Source *source, const BranchUse *uses, const Table *table) {
  GArray *declarations = NEW_ARRAY(Declaration);
  FOR_EACH_KNOWN (name, source) {
    const BranchUse *use = &uses[name->branch->index];
    Declaration found = {.name = name, .source = source, .amd_only = use->amd_only};
    if (use->optional || use->for_editors || !declares(name, &found))
      continue;
    bool is_macro = found.kind == DECLARES_MACRO;
    found.stand_in = !use->amd_only && (is_macro || is_at_file_scope(name)) &&
                     (use->without_cuda || (!is_macro && repeats_toolkit(name)) ||
                      sibling_includes_toolkit(source, name->branch, table) ||
                      (is_macro && is_optional_macro(source, name)));
    if (found.stand_in || !use->nvidia_only)
      g_array_append_val(declarations, found);
  }
  return declarations;
}
