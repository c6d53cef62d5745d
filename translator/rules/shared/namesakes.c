#include "rules/shared/namesakes.h"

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

void prototypes_clear(Prototypes *prototypes) {
  g_clear_pointer(&prototypes->groups, g_hash_table_unref);
  g_clear_pointer(&prototypes->signatures, g_array_unref);
}

bool may_have_prototype(Prototypes *prototypes, const Signature *function) {
  if (!prototypes->groups) {
    prototypes->signatures = signatures_reached(prototypes->unit);
    prototypes->groups = groups_new();
    FOR_EACH (const Signature, each, prototypes->signatures)
      if (!has_body(each))
        groups_add(prototypes->groups, overload_hash(each), each);
  }
  const GPtrArray *namesakes = groups_get(prototypes->groups, overload_hash(function));
  FOR_EACH_POINTER (const Signature, other, namesakes)
    if (are_overloads(other, function))
      return true;
  return false;
}
