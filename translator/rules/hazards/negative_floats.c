// On NVIDIA a negative float becomes 0 in every unsigned type: `unsigned char pixel = sharpened;`.
// AMD does so for 32 bits only, and wraps round for the others. The value is passed through a
// function that raises a negative float to 0, and leaves any other type alone.
#include "rules/hazards/precaution.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

// Of 8, 16 or 64 bits in every build, given the last word of the type.
static bool wraps_on_amd(const Unit *unit, const Token *type) {
  for (int depth = 0; type && depth < LOOKUP_DEPTH; depth++) {
    if (token_in(type, "char short int long"))
      return match(type + 1, "unsigned long? char|short|long int? ^");
    Resolution name = resolve(unit, type);
    if (!name.definition)
      return token_in(type, "uint8_t uint16_t uint64_t size_t ushort ulong");
    type = name.rival || name.is_ambiguous ? NULL : aliased(name.definition);
  }
  return false;
}

// The variable, if `name` and its subscripts reach a single element of it; or NULL.
static const Definition *element_of(const Unit *unit, const Token *name) {
  const Definition *variable = lookup(unit, name);
  if (!variable || variable->kind != DEFINES_VARIABLE || !variable->type ||
      resolve(unit, name).rival)
    return NULL;
  int depth = variable->is_pointer;
  if (variable->name != name && match(name, "!$name * ^") && !match(name, ")|]|$number * ^"))
    depth--;
  for (const Token *extent = variable->name + 1; token_is(extent, "[");
       extent = token_after(extent))
    depth++;
  for (const Token *index = name + 1; variable->name != name && token_is(index, "[");
       index = token_after(index))
    depth--;
  return depth == 0 ? variable : NULL;
}

static bool is_float_type(const Unit *unit, const Token *type) {
  type = lookup_type(unit, type);
  return token_in(type, "float double") || (vector_length(type) && strchr("fd", *type->text));
}

static bool is_float_word(const Unit *unit, const Token *word) {
  if (word->kind == TOKEN_NUMBER)
    return strchr(word->text, '.') || (strpbrk(word->text, "eE") && !strpbrk(word->text, "xX"));
  // A vector's member has the vector's type; any other object is judged by its last member.
  if (match(word, ". ^ x|y|z|w") ||
      (token_in(after_subscripts(word), ". ->") && !match(after_subscripts(word), ". x|y|z|w")))
    return false;
  const Definition *name = token_is(word + 1, "(") ? lookup(unit, word) : element_of(unit, word);
  if (name)
    return name->type && is_float_type(unit, name->type);
  return token_in(word, "float double floor floorf ceil ceilf round roundf rint rintf trunc truncf "
                        "nearbyint nearbyintf fminf fmin fmaf sinf cosf logf") ||
         (match(word, "tex1Dfetch|tex1D|tex2D|tex3D < float >"));
}

// Whether it looks like arithmetic on floats. A wrong yes costs a call that does nothing.
static bool seems_float(const Unit *unit, Tokens value, int depth) {
  bool found = false;
  for (const Token *token = value.first; token < value.end; token = token_after(token)) {
    bool is_group =
        token_is(token, "(") &&
        !(token > value.first && (token_is_name(token - 1) || token_is(token - 1, ">")));
    if (token_in(token, "% & | ^ << >> = == != <= >= && || {") ||
        (is_group && token == value.first && match(token, "(...) $name|(") &&
         !is_float_type(unit, token->partner - 1)))
      return false;
    found |= is_group ? depth < LOOKUP_DEPTH && seems_float(unit, inside(token), depth + 1)
                      : token->kind != TOKEN_OTHER && is_float_word(unit, token);
  }
  return found;
}

// A constant, or what the code has brought into range: `fmaxf(x, 0.f)`, `x < 0 ? 0 : x`.
static bool seems_in_range(Tokens value) {
  bool has_name = false;
  FOR_EACH_IN (token, value)
    has_name |= token->kind == TOKEN_WORD;
  return !tokens_find(value, "-") &&
         (!has_name ||
          tokens_find(value, "max fmax fmaxf abs fabs fabsf sqrt sqrtf __saturatef ?"));
}

// The value that is converted to an unsigned type at this word; or none.
static Tokens converted_at(const Unit *unit, const Token *word) {
  const Token *value;
  if (match(after_subscripts(word), "= @", &value) ||
      match(after_subscripts(word), ". x|y|z|w = @", &value)) {
    const Definition *target = element_of(unit, word);
    bool is_member = !token_is(after_subscripts(word), "=");
    bool wraps = target &&
                 (is_member ? vector_length(target->type) && strchr("csl", target->type->text[1]) &&
                                  *target->type->text == 'u'
                            : wraps_on_amd(unit, target->type));
    return wraps ? (Tokens){value, expression_end(value)} : (Tokens){0};
  }
  Tokens operand = token_in(word + 1, ") > (") ? cast_operand(word) : (Tokens){0};
  return operand.first && wraps_on_amd(unit, word) ? operand : (Tokens){0};
}

static void guard_value(const Unit *unit, Changes *changes, Tokens value) {
  if (value.first >= value.end || value.first->branch != value.end[-1].branch ||
      match(value.first, "cuport ::") || !seems_float(unit, value, 0) || seems_in_range(value) ||
      seems_in_range(traced_value(unit, value)) ||
      !take_precaution(
          unit, changes, value.first,
          "A negative float becomes 0 in this unsigned type on NVIDIA, and wraps round on AMD."))
    return;
  need(changes, value.first, "cuport/out_of_range.h");
  if (token_is(value.first, "(") && value.first->partner == value.end - 1 &&
      expression_end(value.first + 1) == value.end - 1)
    edit(changes, range_at(value.first->offset), EDIT_ADAPTED, "cuport::non_negative");
  else
    surround(changes, range_of(value.first, value.end - 1), ")", "cuport::non_negative(");
}

static void check_function(const Unit *unit, Changes *changes, const Definition *function) {
  // In a lambda, `return` is not the function's own.
  bool returns_narrow = function->type && !function->is_pointer &&
                        !token_is(function->name - 1, "&") && wraps_on_amd(unit, function->type);
  FOR_EACH_IN (token, function->body) {
    returns_narrow = returns_narrow && !match(token, "] (|{");
    if (returns_narrow && token_is(token, "return") && is_ported_code(unit, token))
      guard_value(unit, changes, (Tokens){token + 1, expression_end(token + 1)});
    if (token->kind != TOKEN_WORD || !token_in(token + 1, "= [ . ) > (") ||
        !is_ported_code(unit, token))
      continue;
    bool makes_vector =
        token->entry && g_str_has_prefix(token->text, "make_u") && strchr("csl", token->text[6]);
    g_autoptr(GArray) members =
        makes_vector && unit_use_at(unit, token) ? call_arguments(token) : NULL;
    if (!members)
      guard_value(unit, changes, converted_at(unit, token));
    else
      FOR_EACH (const Tokens, member, members)
        guard_value(unit, changes, *member);
  }
}

void rule_negative_floats(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  FOR_EACH_POINTER (const Definition, function, definitions_owners(file_definitions(unit->file)))
    if (function->kind == DEFINES_FUNCTION && may_run_on_device(unit, function))
      check_function(unit, changes, function);
}
