#include "reader/shapes.h"

static const Shape unknown = {0};

// In a lambda, `return` is not the function's own.
static Shape returned(const Unit *unit, const Token *keyword) {
  const Definition *function = lookup_owner(unit, keyword);
  if (!function || function->kind != DEFINES_FUNCTION || token_is(function->name - 1, "&"))
    return unknown;
  for (const Token *block = keyword->parent; block && block >= function->body.first;
       block = block->parent)
    if (!token_in(block - 1, "else do { } ; :") &&
        !(token_is(block - 1, ")") && token_in(token_before(block) - 1, "if for while switch")))
      return unknown;
  // A member that is defined outside its class has its type before the class's name.
  const Token *qualified =
      token_is(function->name - 1, "::") ? postfix_start(function->name) : NULL;
  if (qualified && token_is_name(qualified - 1))
    return (Shape){.type = qualified - 1};
  return (Shape){function->type, NULL, function->is_pointer};
}

// Members are looked up by name alone, so the name must have one type.
static bool has_one_type(const Definition *member) {
  FOR_EACH_NAMESAKE (other, member->earlier)
    if (!other->type || !member->type || !token_is(other->type, member->type->text))
      return false;
  return true;
}

// What is left of a variable after the subscripts and the `*` written at `name`.
static Shape element(const Definition *variable, const Token *name) {
  Shape shape = shape_of(variable);
  for (const Token *index = name + 1; token_is(index, "["); index = token_after(index))
    if (is_array(shape))
      shape.extent = token_after(shape.extent);
    else if (shape.is_pointer)
      shape.is_pointer = false;
    else
      return unknown;
  shape.is_pointer &= !token_is(name - 1, "*");
  return shape;
}

// For the `)` of `decltype(variable)`.
static Shape declared_like(const Unit *unit, const Token *close) {
  bool is_decltype =
      token_is(close, ")") && close->partner == close - 2 && token_is(close - 3, "decltype");
  const Definition *variable = is_decltype ? lookup(unit, close - 1) : NULL;
  return variable && variable->kind == DEFINES_VARIABLE && !token_in(variable->name - 1, "& &&")
             ? shape_of(variable)
             : unknown;
}

Shape shape_initialised(const Unit *unit, const Token *brace) {
  if (token_is(brace - 1, "return"))
    return returned(unit, brace - 1);
  if (declared_like(unit, brace - 1).type && !token_is(brace - 5, "->"))
    return declared_like(unit, brace - 1);
  if (token_is(brace - 1, ")"))
    return token_before(brace) == brace - 3 && !token_is_name(brace - 4) &&
                   !token_in(brace - 4, "if while switch ] >")
               ? (Shape){.type = brace - 2}
               : unknown;
  const Token *arguments = token_is(brace - 1, ">") ? template_open(brace - 1) : NULL;
  const Definition *alias = arguments ? lookup(unit, arguments - 1) : NULL;
  if (alias && alias->kind == DEFINES_ALIAS && !token_is(arguments - 2, "->") &&
      !brace_keyword(brace))
    return (Shape){.type = arguments - 1};
  bool assigns = token_is(brace - 1, "=");
  const Token *name = brace - 1 - assigns;
  while (token_is(name, "]") && name->partner)
    name = name->partner - 1;
  if (!token_is_name(name) || !is_code(name))
    return unknown;
  if (name + 1 + assigns == brace && declared_like(unit, name - 1).type)
    return declared_like(unit, name - 1);
  // `Wide<T>::type name` is among no Definitions.
  if (token_is_name(name - 1) && token_is(name - 2, "::") && token_in(name - 3, "> >>"))
    return (Shape){name - 1, name + 1, false};
  const Definition *variable = lookup(unit, name);
  if (variable && variable->kind == DEFINES_VARIABLE) {
    // Braces bind a reference, and make no object.
    if (token_in(variable->name - 1, "& &&") && (variable->name == name || !assigns))
      return unknown;
    if (variable->name == name)
      return shape_of(variable);
    return variable->owner || has_one_type(variable) ? element(variable, name) : unknown;
  }
  bool opens_body = token_in(name - 1, "-> const") || brace_keyword(brace);
  return assigns || opens_body ? unknown : (Shape){name, name + 1, false};
}
