// Evaluates the integer expressions that give sizes and widths: arithmetic and shifts over
// literals, `sizeof`, `max`, and names that are set once. An index of each file's assignments tells
// which those are, and what the others were last given.
#include "reader/lookup.h"

// Bounds the work on constants that are defined by each other.
enum { MOST_OPERANDS = 200 };

// Bounds the search for an assignment among `x += 1` and `x[i] = 1`.
enum { MOST_WRITES = 256 };

typedef struct {
  const Unit *unit;
  int operands;
} Evaluator;

static bool evaluate(Evaluator *evaluator, Tokens *rest, int weakest, gint64 *value);

static bool evaluate_all(Evaluator *evaluator, Tokens tokens, gint64 *value) {
  return evaluate(evaluator, &tokens, 1, value) && tokens.first == tokens.end;
}

static bool literal_value(const Token *token, gint64 *value) {
  char *suffix;
  *value = (gint64)g_ascii_strtoull(token->text, &suffix, 0);
  return strspn(suffix, "uUlL") == strlen(suffix);
}

// From a spelling to the words of the file that are assigned or may have their address taken.
static GHashTable *index_writes(const File *file) {
  GHashTable *writes = lists_new(g_str_hash, g_str_equal);
  FOR_EACH_TOKEN (token, file->source) {
    if (token->kind != TOKEN_WORD || !(is_assigned(token) || token_is(token - 1, "&")))
      continue;
    GPtrArray *list = g_hash_table_lookup(writes, token->text);
    if (!list)
      g_hash_table_insert(writes, (char *)token->text, list = g_ptr_array_new());
    g_ptr_array_add(list, (Token *)token);
  }
  return file_keep_index(file, "writes", writes, (GDestroyNotify)g_hash_table_unref);
}

// The last such word before `end` that is spelt like the variable, if it follows the declaration.
static const Token *write_before(const Definition *variable, const Token *end) {
  const File *file = file_of(variable->name);
  GHashTable *writes = file_index(file, "writes");
  const GPtrArray *list =
      g_hash_table_lookup(writes ? writes : index_writes(file), variable->name->text);
  guint low = 0;
  for (guint high = list ? list->len : 0; low < high;) {
    guint middle = (low + high) / 2;
    if ((const Token *)list->pdata[middle] < end)
      low = middle + 1;
    else
      high = middle;
  }
  const Token *write = low ? list->pdata[low - 1] : variable->name;
  return write > variable->name ? write : NULL;
}

Tokens last_value(const Definition *variable, const Token *use) {
  const Token *write = use;
  for (int passed = 0; passed < MOST_WRITES && (write = write_before(variable, write)); passed++)
    if (token_is(write + 1, "=") && !token_in(write - 1, ". -> *") &&
        expression_end(write + 2) <= use)
      return (Tokens){write + 2, expression_end(write + 2)};
  return variable->body;
}

static bool is_constant(const Definition *definition) {
  if (definition->kind != DEFINES_VARIABLE)
    return definition->kind == DEFINES_MACRO && !definition->parameters;
  const Definition *owner = definition->owner;
  if (owner && definition->name < owner->body.first)
    return false;
  return tokens_find(definition->head, "const constexpr enum") ||
         (owner && !write_before(definition, owner->body.end));
}

static bool evaluate_maximum(Evaluator *evaluator, const Token *open, gint64 *value) {
  const Token *comma = expression_end(open + 1);
  gint64 other;
  if (!token_is(comma, ",") || !evaluate_all(evaluator, (Tokens){open + 1, comma}, value) ||
      !evaluate_all(evaluator, (Tokens){comma + 1, inside(open).end}, &other))
    return false;
  *value = MAX(*value, other);
  return true;
}

static bool operand(Evaluator *evaluator, Tokens *rest, gint64 *value) {
  const Token *token = rest->first;
  if (token >= rest->end || evaluator->operands++ > MOST_OPERANDS)
    return false;
  rest->first = token_after(token);
  if (token->kind == TOKEN_NUMBER)
    return literal_value(token, value);
  if (token_is(token, "sizeof") && token_is(token + 1, "(")) {
    rest->first = token_after(token + 1);
    return (*value = type_size(evaluator->unit, inside(token + 1).end - 1)) > 0;
  }
  if (token_in(token, "( {")) {
    bool is_cast = rest->first < rest->end && type_size(evaluator->unit, inside(token).end - 1);
    return is_cast ? operand(evaluator, rest, value)
                   : evaluate_all(evaluator, inside(token), value);
  }
  for (; rest->first + 1 < rest->end && token_is(rest->first, "::"); rest->first += 2)
    token = rest->first + 1;
  if (token_in(token, "max MAX") && token_is(token + 1, "(")) {
    rest->first = token_after(token + 1);
    return evaluate_maximum(evaluator, token + 1, value);
  }
  Resolution found = resolve(evaluator->unit, token);
  return found.definition && !found.rival && !found.is_ambiguous && is_constant(found.definition) &&
         evaluate_all(evaluator, found.definition->body, value);
}

static int strength(const Token *sign) {
  return token_in(sign, "* /") ? 3 : token_in(sign, "+ -") ? 2 : token_in(sign, "<< >>");
}

static bool apply(const Token *sign, gint64 *left, gint64 right) {
  switch (*sign->text) {
  case '+':
    return !__builtin_add_overflow(*left, right, left);
  case '-':
    return !__builtin_sub_overflow(*left, right, left);
  case '*':
    return !__builtin_mul_overflow(*left, right, left);
  case '/':
    *left /= MAX(right, 1);
    return right > 0;
  default:
    if (right < 0 || right > 62)
      return false;
    if (*sign->text == '<')
      return !__builtin_mul_overflow(*left, (gint64)1 << right, left);
    *left >>= right;
    return true;
  }
}

static bool evaluate(Evaluator *evaluator, Tokens *rest, int weakest, gint64 *value) {
  if (!operand(evaluator, rest, value))
    return false;
  while (rest->first < rest->end && strength(rest->first) >= weakest) {
    const Token *sign = rest->first++;
    gint64 right;
    if (!evaluate(evaluator, rest, strength(sign) + 1, &right) || !apply(sign, value, right))
      return false;
  }
  return true;
}

bool lookup_value(const Unit *unit, Tokens expression, gint64 *value) {
  return evaluate_all(&(Evaluator){unit, 0}, expression, value);
}
