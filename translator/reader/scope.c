#include "reader/scope.h"

static bool is_class_brace(const Token *brace) {
  const Token *keyword = brace ? brace_keyword(brace) : NULL;
  return keyword && token_in(keyword, "struct class union");
}

static bool is_template_parameter(const Token *name) {
  for (const Token *token = statement_start(name); token < name; token = token_after(token))
    if (token_is(token, "template")) {
      const Token *close = template_close(token + 1);
      if (close && close > name)
        return true;
    }
  return false;
}

bool is_member(const Declaration *declaration) {
  return declaration->kind != DECLARES_MACRO && is_class_brace(declaration->name->parent) &&
         !is_template_parameter(declaration->name);
}

// Where a parameter's scope ends: with the body, or at the semicolon if there is none.
static const Token *declaration_end(const Token *token) {
  while (token->kind != TOKEN_END && !token_in(token, "; }")) {
    const Token *next = token_after(token);
    if (token_is(token, "{") && !token_in(next, ", { else"))
      return next - 1;
    token = next;
  }
  return token;
}

static const char *brace_name(const Token *brace) {
  const Token *keyword = brace_keyword(brace);
  if (!keyword)
    return "";
  const Token *name = keyword;
  for (const Token *token = keyword + 1; token < brace && !token_in(token, ": < final");
       token = token_after(token))
    if (token->kind == TOKEN_WORD)
      name = token;
  return name == keyword ? "" : name->text;
}

// The first token of what stands before a body: `void Mesh::refine(int) const`.
static const Token *head_of(const Token *brace) {
  return token_is(brace, "{") || token_is(brace, "(") ? statement_start(brace) : brace;
}

// In the class or namespace of that name, or in a definition such as `void Name::f() {...}`.
static bool is_inside(const Token *use, const char *name) {
  for (const Token *open = use->parent; open && *name; open = open->parent) {
    if (g_str_equal(brace_name(open), name))
      return true;
    for (const Token *token = head_of(open); token < open; token = token_after(token))
      if (token_is(token, name) && (token_is(token + 1, "::") || token_is(token + 1, "<")) &&
          is_at_file_scope(open))
        return true;
  }
  return false;
}

static bool could_inherit(const Token *use, const char *base) {
  for (const Token *open = use->parent; open && *base; open = open->parent)
    if (is_class_brace(open))
      for (const Token *token = brace_keyword(open); token < open; token++)
        if (token_is(token, base))
          return true;
  return false;
}

static bool is_used_namespace(const Source *source, const char *name) {
  FOR_EACH_TOKEN (token, source)
    if (token_is(token, "namespace") && token_is(token - 1, "using")) {
      const Token *end = declaration_end(token);
      if (token_is(end - 1, name))
        return true;
    }
  return false;
}

static bool lies_between(const Token *use, const Token *first, const Token *last) {
  return use >= first && (!last || use <= last);
}

bool scope_reaches(const Declaration *declaration, const Token *use, const Source *source) {
  const Token *name = declaration->name, *open = name->parent;
  bool same_run = declaration->source == source && name->directive == use->directive;
  if (name->directive && !same_run)
    return false;
  if (is_template_parameter(name))
    return same_run && lies_between(use, name, declaration_end(name));
  if (open && token_is(open, "(") && token_is(open + 1, "*"))
    open = open->parent;
  if (!open || is_at_file_scope(name))
    return !same_run || use >= name;
  if (token_is(open, "[") && !token_is(name + 1, "="))
    open = open->parent ? open->parent : open;
  if (!token_is(open, "{"))
    return same_run && lies_between(use, name, declaration_end(open));
  const Token *keyword = brace_keyword(open);
  if (keyword && token_is(keyword, "enum") && !token_is(keyword + 1, "class") && open->parent)
    keyword = brace_keyword(open = open->parent);
  if (!keyword)
    return same_run && lies_between(use, name, open->partner);
  const char *owner = brace_name(open);
  if ((same_run && lies_between(use, open, open->partner)) || is_inside(use, owner))
    return true;
  if (token_is(keyword, "namespace"))
    return is_used_namespace(source, owner);
  return could_inherit(use, owner);
}
