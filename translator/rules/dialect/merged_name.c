// HIP has one name where CUDA has two: CUresult and cudaError_t are both hipError_t, and several
// error codes are one. Overloads and `case` labels that told them apart would be duplicates, so
// one of each pair gives way. Many handles are all `void *`; those do different jobs, so none can.
#include "reader/facts.h"
#include "rules/rule.h"
#include "rules/shared/has_role.h"
#include "rules/shared/namesakes.h"
#include "rules/shared/one_vendor.h"

static const Row *toolkit_type(const Token *word) {
  const Row *row = word->entry ? word->entry->name : NULL;
  return row && row->kind == KIND_TYPE && row_renames(row) ? row : NULL;
}

static bool is_void_handle(const Token *type) { return has_role(type, ROLE(VOID_POINTER)); }

// What the compiler takes the word for once it is ported.
static const char *ported_type(const Token *word) {
  return !toolkit_type(word)    ? word->text
         : is_void_handle(word) ? "void *"
                                : toolkit_type(word)->hip;
}

static bool names_toolkit_type(const Signature *signature) {
  FOR_EACH_IN (token, inside(signature->parameters))
    if (toolkit_type(token))
      return has_body(signature) || signature->in_class;
  return false;
}

// Whether the types are alike once ported. Notes a word of `a` in which they differed before.
static bool become_alike(Tokens a, Tokens b, const Token **merged) {
  if (a.end - a.first != b.end - b.first)
    return false;
  for (; a.first < a.end; a.first++, b.first++) {
    const Row *left = toolkit_type(a.first), *right = toolkit_type(b.first);
    if (left != right && left && right && g_str_equal(ported_type(a.first), ported_type(b.first)))
      *merged = a.first;
    else if (!token_is(a.first, b.first->text))
      return false;
  }
  return true;
}

static const Token *merged_type(const Signature *a, const Signature *b) {
  if (a == b || a->in_class != b->in_class || !are_overloads(a, b))
    return NULL;
  g_autoptr(GArray) left = signature_parameters(a), right = signature_parameters(b);
  const Token *merged = NULL;
  for (guint i = 0; i < left->len; i++)
    if (left->len != right->len || !become_alike(g_array_index(left, Parameter, i).type,
                                                 g_array_index(right, Parameter, i).type, &merged))
      return NULL;
  return merged;
}

static bool is_seen_together(const Unit *unit, const Signature *a, const Signature *b) {
  return unit_token_for(unit, a->name) == unit_token_for(unit, b->name);
}

// Within a file the runtime's overload stays; between files, the header's.
static bool gives_way(const Unit *unit, const Signature *one, const Signature *other) {
  if (unit_owns(unit, one->name) != unit_owns(unit, other->name))
    return unit_owns(unit, one->name);
  bool runtime = g_str_equal(toolkit_type(merged_type(one, other))->library, "runtime");
  bool other_runtime = g_str_equal(toolkit_type(merged_type(other, one))->library, "runtime");
  return runtime == other_runtime ? one > other : other_runtime;
}

static void give_way(const Unit *unit, Changes *changes, const Signature *one, const Token *type) {
  const Token *place = unit_token_for(unit, one->name);
  bool can_yield = unit_owns(unit, one->name) && !is_template(one) && !is_void_handle(type);
  const char *head = one->scope && !one->in_class ? "template <class>" : "template <class = void>";
  if (can_yield && unit->settings->neutral)
    edit(changes, range_at(one->first->offset), EDIT_REVIEW, "%s(%s) ",
         if_amd(unit, changes, one->first), head);
  else if (can_yield)
    edit(changes, range_at(one->first->offset), EDIT_REVIEW, "%s ", head);
  report(changes, range_of(place, place), can_yield ? SEVERITY_WARNING : SEVERITY_ERROR,
         "merged-name",
         can_yield ? "Check that the other does the same job, and delete this one."
                   : "Delete or rename one of the two.",
         "'%s' becomes %s, so %s '%s'", type->text, ported_type(type),
         can_yield ? "calls go to the other overload of" : "there are two definitions of",
         one->name->text);
}

// It is the same for any two overloads that become alike.
static guint ported_hash(const Signature *signature) {
  g_autoptr(GArray) parameters = signature_parameters(signature);
  guint hash = overload_hash(signature);
  FOR_EACH (const Parameter, parameter, parameters)
    FOR_EACH_IN (token, parameter->type)
      hash = hash * 31 + g_str_hash(ported_type(token));
  return hash;
}

// Only a file that mentions CUDA can name its types.
static GArray *takers_of_toolkit_types(const Unit *unit) {
  GArray *takers = NEW_ARRAY(Signature);
  FOR_EACH_POINTER (const File, file, unit->files) {
    if (!file->mentions_cuda)
      continue;
    const GArray *signatures = signatures_find(file);
    FOR_EACH (const Signature, signature, signatures)
      if (names_toolkit_type(signature))
        g_array_append_val(takers, *signature);
  }
  return takers;
}

// Of two types that become one, at least one is not the runtime's.
static bool takes_other_types(const File *file) {
  if (file->mentions_cuda)
    FOR_EACH (const Signature, signature, signatures_find(file))
      FOR_EACH_IN (token, inside(signature->parameters))
        if (toolkit_type(token) && !g_str_equal(toolkit_type(token)->library, "runtime"))
          return true;
  return false;
}

static void merge_overloads(const Unit *unit, Changes *changes) {
  if (!files_any(unit->files, takes_other_types))
    return;
  g_autoptr(GArray) signatures = takers_of_toolkit_types(unit);
  g_autoptr(GHashTable) groups = groups_new();
  FOR_EACH (const Signature, each, signatures)
    groups_add(groups, ported_hash(each), each);
  FOR_EACH (const Signature, one, signatures) {
    const GPtrArray *alike = groups_get(groups, ported_hash(one));
    FOR_EACH_POINTER (const Signature, other, alike) {
      const Token *type = merged_type(one, other);
      if (type && !is_seen_together(unit, one, other) && gives_way(unit, one, other)) {
        give_way(unit, changes, one, type);
        break;
      }
    }
  }
}

// `template <> struct Traits<cublasHandle_t>`
static void report_specialisations(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH (const Use, use, unit->uses) {
    const Token *type = use->first;
    if (!token_is(type - 1, "<") || !token_is(type + 1, ">") || !token_in(type + 2, "{ :") ||
        !token_is_name(type - 2) || !token_in(type - 3, "struct class") || !toolkit_type(type))
      continue;
    char *key =
        g_strdup_printf("%p %s %s", (const void *)type->parent, type[-2].text, ported_type(type));
    const Token *first = g_hash_table_lookup(seen, key);
    g_hash_table_insert(seen, key, (void *)(first ? first : type));
    if (first && !token_is(first, type->text) && branch_within(type->branch, first->branch))
      report(changes, range_of(type, type), SEVERITY_ERROR, "merged-name",
             "Specialise for types of your own that wrap them.",
             "'%s' and '%s' both become %s, so '%s' is specialised twice", first->text, type->text,
             ported_type(type), type[-2].text);
  }
}

// Labels in other branches of a conditional may never meet.
static void merge_labels(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->first;
    if (!token_is(name - 1, "case") || !token_is(use->last + 1, ":") || !use->row->hip)
      continue;
    char *key = g_strdup_printf("%p %s", (const void *)name->parent, use->row->hip);
    const Token *first = g_hash_table_lookup(labels, key);
    g_hash_table_insert(labels, key, (void *)(first ? first : name));
    if (!first || token_is(first, name->text) || !branch_within(name->branch, first->branch))
      continue;
    report(changes, range_of(name, name), SEVERITY_WARNING, "merged-name",
           "Check that the first case handles both, and delete this one.",
           "'%s' and '%s' both become %s, so this label is dropped", first->text, name->text,
           use->row->hip);
    Range label = range_of(name - 1, use->last + 1);
    if (unit->settings->neutral)
      hide_from_amd(unit, changes, name - 1, use->last + 1);
    else
      edit(changes, label, EDIT_REVIEW, "/* case %s: */", name->text);
    changes_close(changes, label);
  }
}

void rule_merged_name(const Unit *unit, Changes *changes) {
  changes->reason = "Two of CUDA's names are one in HIP, so this would be a duplicate.";
  if (!unit->holds_cuda)
    return;
  merge_overloads(unit, changes);
  report_specialisations(unit, changes);
  merge_labels(unit, changes);
}
