// A block has 64 KiB of shared memory on most AMD GPUs; NVIDIA's have up to 227 KiB. Reports the
// arrays and launches that are known to need more, and the opt-in that allows them.
#include "reader/launch.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"
#include "tables/gpus.h"

typedef struct {
  const Unit *unit;
  Changes *changes;
  int most_bytes;
  Occurrences words;
} Checker;

static const char advice[] =
    "Use smaller tiles, or size them by the device's sharedMemPerBlock at "
    "run time. gfx950 has 160 KiB, and the other GPUs 64, in every ROCm release.";

static void report_size(Checker *checker, Tokens tokens, gint64 bytes) {
  report(checker->changes, range_of(tokens.first, tokens.end - 1), SEVERITY_WARNING,
         "shared-memory-size", advice,
         "%" G_GINT64_FORMAT " bytes of shared memory are more than AMD's %d", bytes,
         checker->most_bytes);
}

// Whether the size is known.
static bool check_size(Checker *checker, Tokens size) {
  gint64 bytes;
  if (!lookup_value(checker->unit, size, &bytes))
    return false;
  if (bytes > checker->most_bytes)
    report_size(checker, size, bytes);
  return true;
}

// A limit of the device's, or a local that `cudaDeviceGetAttribute(&most, limit, device)` fills.
static bool is_limit(const Token *word, const void *data) {
  Checker *checker = (Checker *)data;
  const Definition *name = lookup(checker->unit, word);
  const Token *first = is_local(name) && unit_owns(checker->unit, word)
                           ? occurrence_after(&checker->words, name->name)
                           : NULL;
  return has_role(word, ROLE(SHARED_LIMIT)) ||
         (first && first->parent && match(first, "( & ^") &&
          find_role(inside(first->parent), ROLE(SHARED_LIMIT)));
}

static void check_opt_in(Checker *checker, const Token *attribute) {
  if (!attribute->parent || !token_is(attribute + 1, ","))
    return;
  Tokens size = {attribute + 2, inside(attribute->parent).end};
  if (!check_size(checker, size) && !comes_from(checker->unit, size, is_limit, checker))
    report(checker->changes, range_of(attribute, attribute), SEVERITY_WARNING, "shared-memory-size",
           advice, "this asks for more shared memory than the default, and AMD has only %d bytes",
           checker->most_bytes);
}

static gint64 array_bytes(const Unit *unit, const Definition *array) {
  gint64 bytes = array->is_pointer ? 8 : type_size(unit, array->type), count;
  for (const Token *extent = array->name + 1; token_is(extent, "["); extent = token_after(extent))
    if (!lookup_value(unit, inside(extent), &count) || __builtin_mul_overflow(bytes, count, &bytes))
      return 0;
  return CLAMP(bytes, 0, G_MAXINT);
}

static void check_arrays(Checker *checker, const Token *keyword, gint64 *total) {
  for (const Token *token = keyword; token->kind != TOKEN_END && !token_in(token, "; }");
       token = token_after(token)) {
    const Definition *array = lookup(checker->unit, token);
    if (!array || array->name != token || !array->type || *total > checker->most_bytes)
      continue;
    *total += array_bytes(checker->unit, array);
    if (*total > checker->most_bytes)
      report_size(checker, (Tokens){token, token + 1}, *total);
  }
}

// Frees the arguments. `position` counts from 1.
static void check_argument(Checker *checker, GArray *arguments, guint64 position) {
  if (arguments && position <= arguments->len)
    check_size(checker, g_array_index(arguments, Tokens, position - 1));
  g_clear_pointer(&arguments, g_array_unref);
}

void rule_shared_memory_size(const Unit *unit, Changes *changes) {
  Checker checker = {unit, changes, gpus_shared_bytes(unit->settings->architectures),
                     .words = {.source = unit->source}};
  const Token *block = NULL;
  gint64 total = 0;
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->first;
    const char *position = ROW_GET(use->row, SHARED_BYTES);
    if (token_is(name, "__shared__")) {
      total = name->parent == block && name->branch == unit->source->top ? total : 0;
      block = name->parent;
      check_arrays(&checker, name, &total);
    } else if (has_role(name, ROLE(SHARED_OPT_IN))) {
      check_opt_in(&checker, name);
    } else if (position) {
      check_argument(&checker, call_arguments(use->last), g_ascii_strtoull(position, NULL, 10));
    }
  }
  Launch launch;
  if (unit->has_device_code)
    FOR_EACH_TOKEN (token, unit->source)
      if (launch_at(token, &launch))
        check_argument(&checker, split_at_commas(launch.configuration), 3);
  occurrences_clear(&checker.words);
}
