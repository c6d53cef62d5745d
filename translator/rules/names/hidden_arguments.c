// Some functions have a HIP name for each number of arguments. In `cudaEventCreate(__VA_ARGS__)` or
// `cudaEventCreate(args...)` the number is hidden, and the usual form is ported. Each call of that
// macro or template which asks for another form is reported.
#include "reader/facts.h"
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"
#include "rules/spelling.h"

static bool depends_on_count(const Token *token) {
  for (const Row *row = token->entry->name; row; row = row->next)
    if (ROW_GET(row, ARGS))
      return true;
  return false;
}

// The row for that many arguments, or else the one for any number; or NULL.
static const Row *row_for(const Token *name, guint count) {
  const Row *usual = NULL;
  for (const Row *row = name->entry->name; row; row = row->next)
    if (ROW_GET(row, ARGS) && row_takes(row, (int)count))
      return row;
    else if (!usual && !row_is_conditional(row))
      usual = row;
  return usual;
}

static bool ends_in_pack(const GArray *arguments) {
  return arguments->len &&
         token_in(g_array_index(arguments, Tokens, arguments->len - 1).end - 1, "... __VA_ARGS__");
}

// The runtime's adapter for the usual form takes the others too.
static bool serves(const Row *written, const Row *wanted) {
  return !written || !written->hip || !wanted || g_strcmp0(written->hip, wanted->hip) == 0 ||
         (is_runtime_name(written->hip) && !ROW_GET(written, ARGS));
}

static void check_calls(const Unit *unit, Changes *changes, Occurrences *words, const Token *name,
                        guint written) {
  const Definition *wrapper = lookup_owner(name);
  if (!wrapper || !wrapper->parameters)
    return;
  g_autoptr(GArray) parameters = split_at_commas(inside(wrapper->parameters));
  FOR_EACH_OCCURRENCE (call, words, wrapper->name->text) {
    g_autoptr(GArray) arguments = is_code(call) ? call_arguments(call) : NULL;
    if (!arguments || ends_in_pack(arguments) || lookup(unit, call) != wrapper ||
        call == wrapper->name || written + arguments->len < parameters->len)
      continue;
    guint count = written + arguments->len - parameters->len;
    if (!serves(row_for(name, written), row_for(name, count)))
      report(changes, range_of(call, call), SEVERITY_ERROR, "unsupported-form",
             "Give this form a wrapper of its own that names each argument, and port again.",
             "'%s' calls HIP's form of '%s' for another number of arguments than %u", call->text,
             name->text, count);
  }
}

// The number of arguments, the pack among them, of a call that ends in one; or 0.
static guint count_with_pack(const Token *name) {
  g_autoptr(GArray) arguments = depends_on_count(name) ? call_arguments(name) : NULL;
  return arguments && ends_in_pack(arguments) ? arguments->len : 0;
}

static bool passes_packs(const File *file) {
  FOR_EACH_KNOWN (name, file->source)
    if (count_with_pack(name))
      return true;
  return false;
}

void rule_hidden_arguments(const Unit *unit, Changes *changes) {
  g_auto(Occurrences) words = {.source = unit->source};
  FOR_EACH_FILE_WHERE (file, unit->files, passes_packs)
    FOR_EACH_KNOWN (name, file->source) {
      guint count = count_with_pack(name);
      if (count && !file->branch_uses[name->branch->index].nvidia_only && !lookup(unit, name))
        check_calls(unit, changes, &words, name, count);
    }
}
