// Projects fill CUDA's gaps with overloads such as atomicMax(float *) and with stand-ins for newer
// intrinsics. HIP may have the same, so the project's is marked: it is then no redefinition, and
// calls take it. Names that HIP uses in other ways are freed or reported.
#include "reader/facts.h"
#include "rules/rule.h"
#include "rules/shared/own_mark.h"

static const Row *row_of(const Token *name) { return name->entry ? name->entry->name : NULL; }

// HIP has no function of the project's classes, and its functions of vectors are CUDA's.
static bool takes_plain_values(const Unit *unit, const Signature *signature) {
  if (vector_length(signature->name - 1))
    return false;
  g_autoptr(GArray) parameters = signature_parameters(signature);
  FOR_EACH (const Parameter, parameter, parameters) {
    const Token *type = lookup_type(unit, parameter->base);
    const Definition *own = lookup(unit, type);
    if (vector_length(type) || token_is(type + 1, "<") ||
        (own && (own->kind == DEFINES_RECORD || own->kind == DEFINES_FUNCTION)))
      return false;
  }
  return true;
}

// clang has templates of min and max for the device.
static bool is_generic_extreme(const Signature *signature) {
  return token_in(signature->name, "min max") && token_is(signature->first + 1, "<") &&
         !token_is(signature->first + 2, ">");
}

// One with C linkage, or declared `extern`, repeats the toolkit's own declaration.
static bool may_collide(const Unit *unit, const Signature *signature) {
  const Row *row = row_of(signature->name);
  const Token *name = signature->name;
  if (!row || row->kind != KIND_DEVICE || signature->scope ||
      (is_template(signature) && !is_generic_extreme(signature)) ||
      unit_branch_use(unit, name)->amd_only ||
      tokens_find((Tokens){signature->first, name}, "extern") ||
      (name->parent && name->parent[-1].kind == TOKEN_STRING))
    return false;
  return (is_at_file_scope(name) || !ROW_GET(row, COMMON)) &&
         (signature_spaces(unit, signature) & SPACE_DEVICE) && takes_plain_values(unit, signature);
}

static void mark_overloads(const Unit *unit, Changes *changes) {
  const GArray *signatures = signatures_find(unit->file);
  FOR_EACH (const Signature, signature, signatures)
    if (may_collide(unit, signature))
      mark_as_own(changes, signature, MARK_PART);
}

static void free_name(const Unit *unit, Changes *changes, const Declaration *declaration) {
  const Token *name = declaration->name;
  const Row *row = row_of(name);
  if (!row || !ROW_GET(row, TAKEN) || declaration->certainty != YES)
    return;
  if (row->kind == KIND_MACRO)
    need(changes, unit_token_for(unit, name), ROW_GET(row, NEEDS));
  else if (row->kind == KIND_TYPE && declaration->kind != DECLARES_MACRO && !name->parent &&
           is_code(name) && !name->directive &&
           !tokens_find((Tokens){statement_start(name), name}, "template") &&
           declaration->source == unit->source)
    report(changes, range_of(name, name), SEVERITY_ERROR, "taken-name",
           "Rename yours, or put it in a namespace.", "HIP has a global type called '%s' too",
           name->text);
}

void rule_taken_name(const Unit *unit, Changes *changes) {
  changes->reason =
      "HIP may have a function like this one; the mark makes calls take the project's.";
  if (!unit->has_device_code)
    return;
  if (unit->file->declarations->len)
    mark_overloads(unit, changes);
  FOR_EACH_FILE_WHERE (file, unit->files, file_has_declarations)
    FOR_EACH (const Declaration, declaration, file->declarations)
      free_name(unit, changes, declaration);
}
