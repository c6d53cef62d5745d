// `Reduce(room).Sum(a); Reduce(room).Sum(b);` needs a barrier between the two. CUB says so, but
// often survives without one, and rocPRIM does not. Reports the second use, or one in a loop with
// no barrier.
#include "rules/hazards/nest.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

enum { LONGEST_LOOP = 2000 }; // in tokens

typedef struct {
  const Unit *unit;
  Search barriers;
  Nest nest;
  GHashTable *objects; // `Reduce sum(room);`: from the object's spelling to its storage
  GHashTable *used;    // the storage that was used since the last barrier
} Checker;

static bool is_storage_type(const Token *token) { return has_role(token, ROLE(TEMP_STORAGE)); }

static bool is_barrier(const Token *token) {
  return has_role(token, ROLE(BARRIER) | ROLE(GROUP_BARRIER));
}

// What identifies a block's storage that is named here: its declaration, or the union that holds
// it.
static const Token *storage_at(const Unit *unit, const Token *word) {
  const Definition *room = lookup(unit, word);
  const Token *type = room && room->kind == DEFINES_VARIABLE && room->type
                          ? lookup_type(unit, room->type)
                          : NULL,
              *owner;
  if (!type || !is_storage_type(type) || !match(type, "@ $name <...>? :: ^", &owner) ||
      has_role(lookup_type(unit, owner), ROLE(WARP_COLLECTIVE)))
    return NULL;
  const Token *keyword = room->name->parent ? brace_keyword(room->name->parent) : NULL;
  return keyword && token_is(keyword, "union") ? keyword : room->name;
}

// For the method of `Reduce(room).Sum(` or `sum.Sum(`. A direct load or store leaves the storage
// alone.
static const Token *storage_used(Checker *checker, const Token *method) {
  const Token *word;
  if (token_in(method, "Load Store"))
    return NULL;
  if (match(method, "@ $name )|} . ^", &word))
    return storage_at(checker->unit, word);
  return g_hash_table_lookup(checker->objects, method[-2].text);
}

static bool is_in_bare_loop(Checker *checker, const Definition *function, const Token *token) {
  const GArray *around = nest_around(&checker->nest, function, token);
  for (guint i = around->len; i-- > 0;) {
    const Control *loop = &g_array_index(around, Enclosure, i).control;
    if (is_loop(loop))
      return loop->body.end - loop->body.first < LONGEST_LOOP &&
             !search_in(&checker->barriers, loop->body);
  }
  return false;
}

static void check_function(Checker *checker, Changes *changes, const Definition *function) {
  const Branch *branch = NULL;
  FOR_EACH_IN (token, function->body) {
    const Token *word, *storage;
    if (token->kind != TOKEN_WORD || !is_ported_code(checker->unit, token))
      continue;
    // What follows `else` or a label does not run after what precedes it.
    if (token_in(token, "else case default") || search_at(&checker->barriers, token) ||
        (branch && are_alternatives(branch, token->branch)))
      g_hash_table_remove_all(checker->used);
    branch = token->branch;
    if (!token_in(token + 1, "( {") || !token[1].partner)
      continue;
    if (match(token, "$name|> ^") && match(token[1].partner, "@ $name ^ $any ;", &word) &&
        (storage = storage_at(checker->unit, word)))
      g_hash_table_insert(checker->objects, (char *)token->text, (Token *)storage);
    storage = token_is(token - 1, ".") ? storage_used(checker, token) : NULL;
    if (!storage || tokens_find((Tokens){statement_start(token), token}, "return"))
      continue;
    if (!g_hash_table_add(checker->used, (Token *)storage) ||
        is_in_bare_loop(checker, function, token)) {
      report(changes, range_of(token, token), SEVERITY_WARNING, "storage-reuse",
             "Call __syncthreads() between the uses, or give each its own storage. It was seen on "
             "gfx90a with ROCm 7.2.",
             "'%s' uses its TempStorage again with no barrier between, which is a race on AMD",
             token->text);
      return;
    }
  }
}

void rule_storage_reuse(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code ||
      !search_may_find(&(Search){.unit = unit, .wanted = is_storage_type}))
    return;
  g_autoptr(GHashTable) objects = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  Checker checker = {unit, {.unit = unit, .wanted = is_barrier}, .objects = objects, .used = used};
  FOR_EACH_POINTER (const Definition, function, definitions_owners(file_definitions(unit->file))) {
    g_hash_table_remove_all(objects);
    g_hash_table_remove_all(used);
    check_function(&checker, changes, function);
  }
  search_clear(&checker.barriers);
  nest_clear(&checker.nest);
}
