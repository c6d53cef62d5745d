// The last steps of a reduction, `s[t] += s[t + 16]; s[t] += s[t + 8];`, count on each lane seeing
// its neighbour's store. With no barrier and no `volatile`, the compiler may load both first.
// Reports two such steps in a row, or one in a loop that halves or doubles the distance.
#include "rules/hazards/nest.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

enum { WIDEST_STEP = 32 }; // in lanes

// These keep a long function linear: in tokens, and in arrays between two barriers.
enum { LONGEST_LOOP = 1000, MOST_ARRAYS = 32 };

typedef struct {
  gint64 distance; // of the last read of a neighbour's element
  bool is_written; // by a statement that has ended since
  bool is_being_written;
} Steps;

typedef struct {
  const Unit *unit;
  Changes *changes;
  Threads threads;
  Search barriers;
  Nest nest;
  const Definition *function;
  GHashTable *steps;       // since the last barrier, by the array's spelling
  const Token *call;       // of the macro whose text is being read, or NULL
  const Definition *macro; // that macro
  bool is_reported;        // for this function
} Checker;

static bool is_barrier(const Token *token) {
  return has_role(token, ROLE(BARRIER) | ROLE(WARP_BARRIER) | ROLE(GROUP_BARRIER) | ROLE(FENCE)) ||
         token_in(token, "asm __asm__");
}

// A macro's parameter stands for its argument, and its other words for the function's.
static Tokens in_function(const Checker *checker, const Token *word) {
  if (!checker->call || word->kind != TOKEN_WORD)
    return (Tokens){word, word + 1};
  if (is_macro_parameter(word)) {
    g_autoptr(GArray) arguments = call_arguments(checker->call);
    guint position =
        (tokens_find(inside(checker->macro->parameters), word->text) - checker->macro->parameters) /
        2;
    if (arguments && position < arguments->len)
      return g_array_index(arguments, Tokens, position);
  }
  for (const Token *at = checker->call;
       at > checker->function->name && checker->call - at < LONGEST_LOOP; at--)
    if (token_is(at, word->text))
      return (Tokens){at, at + 1};
  return (Tokens){word, word + 1};
}

// Shared memory, or a pointer that a device function is given; in either case not volatile.
static bool may_be_plain_shared(const Unit *unit, const Definition *array) {
  if (!array || array->kind != DEFINES_VARIABLE || tokens_find(array->head, "volatile"))
    return false;
  if (is_local(array) && is_parameter(array))
    return !tokens_find(array->owner->head, "__global__") && may_run_on_device(unit, array->owner);
  FOR_EACH_IN (origin, array->body)
    if (is_shared(lookup(unit, origin)))
      return true;
  return is_shared(array);
}

static void report_step(Checker *checker, const Token *array, const Token *name) {
  const Token *place = checker->call ? checker->call : array;
  checker->is_reported = true;
  report(checker->changes, range_of(place, place), SEVERITY_WARNING, "missing-syncwarp",
         "Call __syncwarp() between the steps, or use shuffles. " ALL_GPUS,
         "this reads what another lane has just stored in '%s', with no barrier between, and may "
         "get the old value",
         name->text);
}

// `for (d = 16; d > 0; d /= 2)` around the read, with a store to the array and no barrier.
static bool is_in_bare_loop(Checker *checker, const Token *array, const Token *distance) {
  const GArray *around = nest_around(&checker->nest, checker->function, array);
  FOR_EACH (const Enclosure, each, around) {
    Tokens loop = {each->control.keyword, each->end};
    bool halves = false, stores = false;
    if (!is_loop(&each->control) || loop.end - loop.first > LONGEST_LOOP)
      continue;
    FOR_EACH_IN (token, loop) {
      halves |= token_is(token, distance->text) &&
                (token_in(token + 1, ">>= <<= /= *=") || match(token + 1, "= $name >>|<<|/|*"));
      stores |= token_is(token, array->text) && token_is(token + 1, "[") && is_assigned(token);
    }
    if (halves && stores && !search_in(&checker->barriers, loop))
      return true;
  }
  return false;
}

// `array[index + distance]`, which is not assigned.
static void note_read(Checker *checker, const Token *array, const Token *name, Steps *steps) {
  const Token *end = after_subscripts(array) - 1, *index, *offset;
  if (!match(end, "[ @ $name +|-|$xor @ $any ^ ]", &index, &offset) &&
      !match(end, "[ @ threadIdx . x +|-|$xor @ $any ^ ]", &index, &offset) &&
      !match(end, "[ @ $number + @ $name ^ ]", &offset, &index))
    return;
  Tokens lane = in_function(checker, index);
  const Definition *variable = lookup(checker->unit, lane.first);
  bool is_lane = variation_of(&checker->threads, lane) == VARIES_BY_LANE;
  if (!is_lane && !(is_local(variable) && is_parameter(variable)))
    return;
  gint64 distance;
  if (!lookup_value(checker->unit, in_function(checker, offset), &distance)) {
    if (!checker->call && is_in_bare_loop(checker, array, offset))
      report_step(checker, array, name);
    return;
  }
  // A function may be given an index that is no lane's, and step through two or three elements.
  if (distance > WIDEST_STEP || distance <= 0 || distance == steps->distance)
    return;
  if (steps->is_written && (2 * distance == steps->distance || distance == 2 * steps->distance) &&
      (is_lane || distance >= WIDEST_STEP / 4))
    report_step(checker, array, name);
  steps->distance = distance;
  steps->is_written = false;
}

static void note_element(Checker *checker, const Token *array) {
  const Token *name = in_function(checker, array).first;
  Steps *steps = g_hash_table_lookup(checker->steps, name->text);
  if (!steps && (g_hash_table_size(checker->steps) == MOST_ARRAYS ||
                 !may_be_plain_shared(checker->unit, lookup(checker->unit, name))))
    return;
  if (!steps)
    g_hash_table_insert(checker->steps, (char *)name->text, steps = g_new0(Steps, 1));
  if (is_assigned(array))
    steps->is_being_written = true;
  else
    note_read(checker, array, name, steps);
}

static void end_statement(G_GNUC_UNUSED void *name, void *value, G_GNUC_UNUSED void *data) {
  Steps *steps = value;
  steps->is_written |= steps->is_being_written;
  steps->is_being_written = false;
}

static void read_steps(Checker *checker, Tokens tokens) {
  for (const Token *token = tokens.first; token < tokens.end && !checker->is_reported; token++) {
    if (token_is(token, ";"))
      g_hash_table_foreach(checker->steps, end_statement, NULL);
    if (token->kind != TOKEN_WORD ||
        !reaches_amd_gpu(checker->unit, checker->call ? checker->call : token))
      continue;
    const Definition *callee =
        !checker->call && token_is(token + 1, "(") ? lookup(checker->unit, token) : NULL;
    if (token_is(token + 1, "[") && !token_in(token - 1, ". ->")) {
      note_element(checker, token);
    } else if (search_at(&checker->barriers, token)) {
      g_hash_table_remove_all(checker->steps);
    } else if (callee && callee->kind == DEFINES_MACRO && callee->parameters) {
      checker->call = token;
      checker->macro = callee;
      read_steps(checker, callee->body);
      checker->call = NULL;
    }
  }
}

// Most functions have no `[i + 16]`, and are spared the rest.
static bool may_have_step(Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    if (*token->text == ']' && token_in(token - 2, "+ - ^"))
      return true;
  return false;
}

void rule_missing_syncwarp(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  g_autoptr(GHashTable) steps = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  Checker checker = {
      unit, changes, {.unit = unit}, {.unit = unit, .wanted = is_barrier}, .steps = steps};
  FOR_EACH_POINTER (const Definition, function, definitions_owners(file_definitions(unit->file))) {
    if (function->kind != DEFINES_FUNCTION ||
        !(may_have_step(function->body) || tokens_find(function->body, "__shared__")))
      continue;
    checker.function = function;
    checker.is_reported = false;
    g_hash_table_remove_all(steps);
    read_steps(&checker, function->body);
  }
  threads_clear(&checker.threads);
  search_clear(&checker.barriers);
  nest_clear(&checker.nest);
}
