// A block has 64 KiB of shared memory on gfx90a and gfx942; NVIDIA's GPUs have up to 227 KiB.
// Reports the arrays and launches that are known to need more, and the opt-in that allows them.
#include "reader/launch.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

enum { MOST_BYTES = 64 * 1024 };

static const char advice[] =
    "Use smaller tiles, or size them by the device's sharedMemPerBlock at run time.";

static void report_size(Changes *changes, Tokens tokens, gint64 bytes) {
  report(changes, range_of(tokens.first, tokens.end - 1), SEVERITY_WARNING, "shared-memory-size",
         advice, "%" G_GINT64_FORMAT " bytes of shared memory are more than AMD's 65536", bytes);
}

// Whether the size is known.
static bool check_size(const Unit *unit, Changes *changes, Tokens size) {
  gint64 bytes;
  if (!lookup_value(unit, size, &bytes))
    return false;
  if (bytes > MOST_BYTES)
    report_size(changes, size, bytes);
  return true;
}

static bool is_from_device(const Unit *unit, Tokens size) {
  FOR_EACH_IN (token, size) {
    const Definition *name = lookup(unit, token);
    FOR_EACH_IN (origin, name && name->owner ? last_value(unit, name, token) : size)
      if (name_suggests(origin, "optin sharedmemper"))
        return true;
  }
  return false;
}

static void check_opt_in(const Unit *unit, Changes *changes, const Token *attribute) {
  if (!token_is(attribute + 1, ",") || !attribute->parent)
    return;
  Tokens size = {attribute + 2, inside(attribute->parent).end};
  if (!check_size(unit, changes, size) && !is_from_device(unit, size))
    report(changes, range_of(attribute, attribute), SEVERITY_WARNING, "shared-memory-size", advice,
           "this asks for more shared memory than the default, and AMD has only 65536 bytes");
}

static gint64 array_bytes(const Unit *unit, const Definition *array) {
  gint64 bytes = array->is_pointer ? 8 : type_size(unit, array->type), count;
  for (const Token *extent = array->name + 1; token_is(extent, "["); extent = token_after(extent))
    if (!lookup_value(unit, inside(extent), &count) || __builtin_mul_overflow(bytes, count, &bytes))
      return 0;
  return CLAMP(bytes, 0, G_MAXINT);
}

static void check_arrays(const Unit *unit, Changes *changes, const Token *keyword, gint64 *total) {
  for (const Token *token = keyword; token->kind != TOKEN_END && !token_in(token, "; }");
       token = token_after(token)) {
    const Definition *array = lookup(unit, token);
    if (!array || array->name != token || !array->type || *total > MOST_BYTES)
      continue;
    *total += array_bytes(unit, array);
    if (*total > MOST_BYTES)
      report_size(changes, (Tokens){token, token + 1}, *total);
  }
}

static void check_argument(const Unit *unit, Changes *changes, GArray *arguments, guint index) {
  if (arguments && index < arguments->len)
    check_size(unit, changes, g_array_index(arguments, Tokens, index));
  g_clear_pointer(&arguments, g_array_unref);
}

void rule_shared_memory_size(const Unit *unit, Changes *changes) {
  const Token *block = NULL;
  gint64 total = 0;
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->first;
    if (token_is(name, "__shared__")) {
      total = name->parent == block && name->branch == unit->source->top ? total : 0;
      block = name->parent;
      check_arrays(unit, changes, name, &total);
    } else if (token_in(name, "cudaFuncAttributeMaxDynamicSharedMemorySize "
                              "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES")) {
      check_opt_in(unit, changes, name);
    } else if (token_in(name, "cudaLaunchKernel cudaLaunchCooperativeKernel cuLaunchKernel")) {
      check_argument(unit, changes, call_arguments(name), token_is(name, "cuLaunchKernel") ? 7 : 4);
    }
  }
  Launch launch;
  if (unit->has_device_code)
    FOR_EACH_TOKEN (token, unit->source)
      if (launch_at(token, &launch))
        check_argument(unit, changes, split_at_commas(launch.configuration), 2);
}
