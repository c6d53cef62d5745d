#include "reader/overloads.h"

#include "reader/lookup.h"
#include "reader/match.h"

// With no base and no member function, nothing converts to it or from it.
static bool is_plain_structure(const Token *name) {
  const Definition *record = file_defines(file_of(name), name);
  return record && record->kind == DEFINES_RECORD && !record->earlier &&
         token_is(record->name + 1, "{") && !tokens_find(record->body, "(");
}

static bool can_fold(const Token *name) {
  const Row *row = name->entry ? name->entry->name : NULL;
  const Token *result, *first;
  return row && row->kind == KIND_DEVICE && !name->parent && !name->directive &&
         match(name, "@ $name ^ $any ( const? @ $name &? $name? ,|)", &result, &first) &&
         g_str_equal(result->text, first->text) && is_plain_structure(first);
}

static void fold_clear(void *fold) { g_ptr_array_unref(((Fold *)fold)->overloads); }

GArray *overloads_fold(GArray *questions, GString *prelude) {
  g_autoptr(GHashTable) by_name =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  FOR_EACH (Question, question, questions) {
    if (!can_fold(question->token))
      continue;
    if (!g_hash_table_contains(by_name, question->token->text))
      g_hash_table_insert(by_name, (char *)question->token->text, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(by_name, question->token->text), question);
  }
  GArray *folds = NEW_ARRAY(Fold);
  g_array_set_clear_func(folds, fold_clear);
  g_autoptr(GPtrArray) names = sorted_keys(by_name);
  FOR_EACH_POINTER (const char, name, names) {
    GPtrArray *overloads = g_hash_table_lookup(by_name, name);
    if (overloads->len <= MOST_NAMESAKES)
      continue;
    g_string_append(prelude, "template <class F, class... A>\n"
                             "requires(!__scalar<F> && !__is_convertible(F, double)) F ");
    g_array_append_val(folds, ((Fold){prelude->len, g_ptr_array_ref(overloads)}));
    g_string_append_printf(prelude, "%s(F, A...);\n", name);
    FOR_EACH_POINTER (Question, overload, overloads)
      overload->declaration = overload->token;
  }
  return folds;
}
