#include "mend/linking.h"

#include "reader/match.h"
#include "reader/signatures.h"

#define UNDEFINED "error: undefined (?:hidden |protected )?symbol: (.*?(\\w+)(?:<.*>)?(?:\\(.*)?)$"

// The last mention is a use, where the first would be a declaration.
static Place place_of_name(const Drafts *drafts, const Compilation *compilation, const char *name) {
  Place place = {compilation->draft, 0};
  FOR_EACH_POINTER (Draft, draft, compilation->read) {
    const File *file = draft->is_written ? draft_file(drafts, draft) : NULL;
    if (file && (draft == compilation->draft || place.offset == 0))
      FOR_EACH_TOKEN (token, file->source)
        if (token_is(token, name))
          place = (Place){draft, token->offset};
  }
  return place;
}

bool link_errors_read(const Drafts *drafts, Compilation *compilation, const char *log) {
  bool has_any = strstr(log, "error: undefined ") != NULL;
  if (!has_any || compilation->is_separable)
    return has_any;
  g_autoptr(GRegex) regex = g_regex_new(UNDEFINED, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) found = NULL;
  // All such symbols have one cause, so the first stands for them.
  if (g_regex_match(regex, log, 0, &found)) {
    g_autofree char *symbol = g_match_info_fetch(found, 1), *name = g_match_info_fetch(found, 2);
    g_autofree char *text = g_strdup_printf(
        "device code uses '%s', which this source does not define; that needs -fgpu-rdc", symbol);
    errors_add(compilation->errors, place_of_name(drafts, compilation, name), PASS_DEVICE, text);
  }
  return compilation->errors->len > 0;
}

// Whether the file has a function of that name for the device alone, and no other.
static bool is_device_only(const Draft *draft, const File *file, const Token *name) {
  bool found = false;
  FOR_EACH (const Signature, signature, signatures_find(file)) {
    if (!token_is(signature->name, name->text) || signature->scope)
      continue;
    Tokens head = {signature->specifiers, signature->name};
    if (!tokens_find(head, "__device__") || tokens_find(head, "__host__"))
      return false;
    FOR_EACH (const Edit, edit, draft->edits)
      if (edit->range.begin >= head.first[-1].end && edit->range.end <= head.end->offset &&
          strstr(edit->text, "__host__"))
        return false;
    found = true;
  }
  return found;
}

// `Shape on_host = step;` or `Shape table[] = {step, ramp};`, outside any function. A word that is
// not plainly part of a type may be a macro for __device__, so there is one word of type at most.
static bool sets_host_variable(const Token *equals) {
  const Token *first = statement_start(equals);
  while (token_in(first, "static const"))
    first++;
  return match(first, "$name *? const? $name [...]? =") == equals + 1 ||
         match(first, "$name *? (...) (...) =") == equals + 1;
}

void link_errors_foresee(const Drafts *drafts, Compilation *compilation) {
  Draft *draft = compilation->draft;
  size_t size;
  const char *text = g_bytes_get_data(draft->port->original, &size);
  const File *file = size && memmem(text, size, "__device__", strlen("__device__"))
                         ? draft_file(drafts, draft)
                         : NULL;
  if (!file)
    return;
  FOR_EACH_TOKEN (equals, file->source) {
    if (!token_is(equals, "=") || equals->parent || equals->directive ||
        file->branch_uses[equals->branch->index].taken[BUILD_AMD_HOST] != YES ||
        !sets_host_variable(equals))
      continue;
    Tokens value = {equals + 1, expression_end(equals + 1)};
    FOR_EACH_IN (name, value)
      if (match(name, "=|{|,|& ^ $name ;|,|}") &&
          !token_is(name->parent ? name->parent : name, "(") && is_device_only(draft, file, name)) {
        g_autofree char *message = g_strdup_printf(HOST_TAKES_ADDRESS " '%s'", name->text);
        errors_add(compilation->errors, (Place){draft, name->offset}, PASS_HOST, message);
      }
  }
}
