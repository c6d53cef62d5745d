#include "rules/hazards/threads.h"

enum { DEEPEST = 40 };

void threads_clear(Threads *threads) { g_clear_pointer(&threads->known, g_hash_table_unref); }

bool name_suggests(const Token *word, const char *parts) {
  for (const char *part = parts; word->kind == TOKEN_WORD && *part; part += *part == ' ') {
    size_t length = strcspn(part, " ");
    for (const char *at = word->text; *at; at++)
      if ((*at | ' ') == (*part | ' ') && g_ascii_strncasecmp(at, part, length) == 0)
        return true;
    part += length;
  }
  return false;
}

bool is_block_group(const Unit *unit, const Token *word) {
  const Definition *group = lookup(unit, word);
  return has_role(word, ROLE(BLOCK_GROUP)) ||
         (group && group->kind == DEFINES_VARIABLE &&
          find_role((Tokens){group->head.first, group->body.end}, ROLE(BLOCK_GROUP)) &&
          !find_role(group->body, ROLE(TILE_GROUP)));
}

const Token *object_of(const Token *member) {
  const Token *object = NULL;
  match(member, "@ $name (...)? .|-> ^", &object);
  return object;
}

bool shows_warp_width(const Token *token) {
  const Row *row = token->entry ? token->entry->name : NULL;
  return row && ROW_GET(row, NATIVE) && (row->kind == KIND_DEVICE || row->kind == KIND_VARIABLE);
}

bool is_runtime_call(const Token *token) {
  const Row *row = token->entry ? token->entry->name : NULL;
  return row && row->kind == KIND_FUNCTION && g_str_equal(row->library, "runtime") &&
         g_str_has_prefix(token->text, "cuda") && !has_role(token, ROLE(KEEPS_ERROR));
}

static bool is_device_qualifier(const Token *token) {
  return token_in(token, "__global__ __device__");
}

bool may_run_on_device(const Unit *unit, const Definition *owner) {
  g_auto(Search) qualifiers = {.unit = unit, .wanted = is_device_qualifier};
  return owner && (owner->kind == DEFINES_MACRO || search_in(&qualifiers, owner->head) ||
                   tokens_find(owner->body, "__device__ threadIdx"));
}

static Variation remembered(Threads *threads, Tokens value) {
  void *known;
  if (!threads->known)
    threads->known = g_hash_table_new(NULL, NULL);
  if (g_hash_table_lookup_extended(threads->known, value.first, NULL, &known))
    return GPOINTER_TO_INT(known);
  g_hash_table_insert(threads->known, (void *)value.first, NULL);
  Variation variation = variation_of(threads, value);
  g_hash_table_insert(threads->known, (void *)value.first, GINT_TO_POINTER(variation));
  return variation;
}

static Variation of_name(Threads *threads, const Token *word) {
  if (has_role(word, ROLE(THREAD_INDEX)))
    return match(word + 1, ". y|z") ? VARIES_BY_WARP : VARIES_BY_LANE;
  if (has_role(word, ROLE(LANE_INDEX)))
    return VARIES_BY_LANE;
  if (has_role(word, ROLE(WARP_INDEX)))
    return VARIES_BY_WARP;
  const Definition *name = token_in(word - 1, ". ->") ? NULL : lookup(threads->unit, word);
  if (!name || is_shared(name))
    return VARIES_NOT;
  if (name->kind == DEFINES_MACRO)
    return remembered(threads, name->body);
  if (name->kind == DEFINES_VARIABLE && name->owner)
    return remembered(threads, last_value(name, word));
  const Token *result = name->kind == DEFINES_FUNCTION ? tokens_find(name->body, "return") : NULL;
  return result ? remembered(threads, (Tokens){result + 1, expression_end(result + 1)})
                : VARIES_NOT;
}

static const Token *term_end(const Token *token, const Token *end) {
  while (token < end && (token->kind != TOKEN_OTHER || token_in(token, "( [ { . -> ::")))
    token = token_after(token);
  return MIN(token, end);
}

static Variation of_operand(Threads *threads, Tokens operand) {
  Variation found = VARIES_NOT, most = VARIES_BY_LANE;
  for (const Token *token = operand.first; token < operand.end; token = token_after(token)) {
    if (token_is(token, "sizeof") || has_role(token, ROLE(BARRIER)))
      return VARIES_NOT;
    if (has_role(token, ROLE(WARP_UNIFORM)))
      most = VARIES_BY_WARP;
    Variation own = token->kind == TOKEN_WORD ? of_name(threads, token)
                    : token->partner          ? variation_of(threads, inside(token))
                                              : VARIES_NOT;
    found = MAX(found, own);
  }
  return MIN(found, most);
}

// The most that is left of a thread's index after `sign right`, as in `/ 32` or `< 64`.
static Variation left_after(const Unit *unit, const Token *sign, Tokens right) {
  gint64 value;
  if (!token_in(sign, "/ >> < >= &"))
    return VARIES_BY_LANE;
  if (token_is(sign, "/") && has_role(right.first, ROLE(BLOCK_SIZE)))
    return VARIES_NOT;
  if (!lookup_value(unit, right, &value))
    return shows_warp_width(traced_value(unit, right).first) && !token_is(sign, "&")
               ? VARIES_BY_WARP
               : VARIES_BY_LANE;
  bool whole_warps = token_is(sign, ">>") ? value >= 5 : value > 0 && value % 32 == 0;
  return whole_warps ? VARIES_BY_WARP : VARIES_BY_LANE;
}

Variation variation_of(Threads *threads, Tokens expression) {
  Variation found = VARIES_NOT;
  threads->depth++;
  for (const Token *token = expression.first; token < expression.end && threads->depth < DEEPEST;) {
    const Token *sign = term_end(token, expression.end);
    Variation own = of_operand(threads, (Tokens){token, sign});
    if (own != VARIES_NOT && sign < expression.end) {
      Tokens right = {sign + 1, term_end(sign + 1, expression.end)};
      Variation left = left_after(threads->unit, sign, right);
      own = MIN(own, left);
    }
    found = MAX(found, own);
    token = sign + 1;
  }
  threads->depth--;
  return found;
}
