#include "rules/shared/namesakes.h"

#include "reader/facts.h"

GHashTable *groups_new(void) { return lists_new(NULL, NULL); }

void groups_add(GHashTable *groups, guint hash, const Signature *signature) {
  GPtrArray *group = g_hash_table_lookup(groups, GUINT_TO_POINTER(hash));
  if (!group)
    g_hash_table_insert(groups, GUINT_TO_POINTER(hash), group = g_ptr_array_new());
  g_ptr_array_add(group, (Signature *)signature);
}

const GPtrArray *groups_get(GHashTable *groups, guint hash) {
  static const GPtrArray none;
  const GPtrArray *group = g_hash_table_lookup(groups, GUINT_TO_POINTER(hash));
  return group ? group : &none;
}

guint overload_hash(const Signature *signature) {
  const Token *name = signature->name + token_is(signature->name, "operator");
  return name->hash * 31 + (signature->scope ? signature->scope->hash : 0);
}

static GHashTable *groups_of(const File *file) {
  GHashTable *groups = file_index(file, "namesakes");
  if (groups)
    return groups;
  groups = groups_new();
  FOR_EACH (const Signature, each, signatures_find(file)) {
    groups_add(groups, overload_hash(each), each);
    filter_add(&((File *)file)->overloaded, overload_hash(each));
  }
  return file_keep_index(file, "namesakes", groups, (GDestroyNotify)g_hash_table_unref);
}

static bool has_functions(const File *file) { return g_hash_table_size(groups_of(file)) > 0; }

const GPtrArray *namesakes_in(const File *file, const Signature *function) {
  return groups_get(groups_of(file), overload_hash(function));
}

GPtrArray *namesakes_of(const Unit *unit, const Signature *function) {
  GPtrArray *namesakes = g_ptr_array_new();
  guint64 bit = fact_bit((void (*)(void))has_functions);
  guint hash = overload_hash(function);
  FOR_EACH_POINTER (const File, file, unit->files)
    if (fact_holds(file, bit, has_functions) && filter_may_hold(&file->overloaded, hash))
      g_ptr_array_extend(namesakes, (GPtrArray *)namesakes_in(file, function), NULL, NULL);
  return namesakes;
}

bool may_have_prototype(const Unit *unit, const Signature *function) {
  g_autoptr(GPtrArray) namesakes = namesakes_of(unit, function);
  FOR_EACH_POINTER (const Signature, other, namesakes)
    if (!has_body(other) && are_overloads(other, function))
      return true;
  return false;
}
