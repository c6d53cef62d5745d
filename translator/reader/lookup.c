#include "reader/lookup.h"

const File *unit_file_of(const Unit *unit, const Token *token) {
  for (guint i = unit->files->len; i-- > 0;) {
    const File *file = unit->files->pdata[i];
    if ((guintptr)token - (guintptr)file->source->tokens <
        file->source->token_count * sizeof *token)
      return file;
  }
  return unit->file;
}

bool unit_owns(const Unit *unit, const Token *token) {
  return unit_file_of(unit, token) == unit->file;
}

const Token *unit_token_for(const Unit *unit, const Token *token) {
  const File *home = unit_file_of(unit, token);
  for (guint i = 0; home != unit->file && i < unit->source->directive_count; i++)
    if (unit->reached[i] && g_ptr_array_find(unit->reached[i], home, NULL))
      return unit->source->directives[i].hash;
  return token;
}

const Definition *lookup_owner(const Unit *unit, const Token *token) {
  return definitions_owner(file_definitions(unit_file_of(unit, token)), token);
}

void *file_index(const File *file, const char *name) {
  return g_datalist_get_data(&((File *)file)->indexes, name);
}

void *file_keep_index(const File *file, const char *name, void *index, GDestroyNotify destroy) {
  g_datalist_set_data_full(&((File *)file)->indexes, name, index, destroy);
  return index;
}

static bool is_seen_by_amd(const File *file, const Definition *definition) {
  const BranchUse *use = &file->branch_uses[definition->name->branch->index];
  return !use->dead && !use->nvidia_only;
}

// Those from `last` back that AMD builds see, and that stand before all that were passed.
static const GPtrArray *descending_chain(const File *file, const Definition *last) {
  GHashTable *chains = file_index(file, "chains");
  if (!chains)
    chains =
        file_keep_index(file, "chains", lists_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
  GPtrArray *chain = g_hash_table_lookup(chains, last);
  if (chain)
    return chain;
  g_hash_table_insert(chains, (void *)last, chain = g_ptr_array_new());
  for (guint lowest = G_MAXUINT; last; last = last->earlier)
    if (is_seen_by_amd(file, last) && last->name->offset < lowest) {
      lowest = last->name->offset;
      g_ptr_array_add(chain, (void *)last);
    }
  return chain;
}

static const Definition *bisect_chain(const GPtrArray *chain, guint limit) {
  guint low = 0;
  for (guint high = chain->len; low < high;) {
    guint middle = (low + high) / 2;
    if (((const Definition *)chain->pdata[middle])->name->offset > limit)
      low = middle + 1;
    else
      high = middle;
  }
  return low < chain->len ? chain->pdata[low] : NULL;
}

// The last one that AMD builds see, and that does not come after `limit`.
static const Definition *live(const File *file, const Definition *definition, const Token *limit) {
  guint end = limit ? limit->offset : G_MAXUINT;
  if (!definition || (is_seen_by_amd(file, definition) && definition->name->offset <= end))
    return definition;
  return definition->earlier ? bisect_chain(descending_chain(file, definition), end) : NULL;
}

const Definition *lookup(const Unit *unit, const Token *word) {
  if (word->kind != TOKEN_WORD || is_macro_parameter(word))
    return NULL;
  const File *home = unit_file_of(unit, word);
  const Definitions *own = file_definitions(home);
  const Definition *owner = token_in(word - 1, ". -> ::") ? NULL : definitions_owner(own, word);
  const Definition *found = owner ? live(home, definitions_get(own, owner, word), word) : NULL;
  if (!found)
    found = live(home, definitions_get(own, NULL, word), word);
  for (guint i = unit->files->len; !found && i-- > 0;) {
    const File *file = unit->files->pdata[i];
    found = live(file, definitions_get(file_definitions(file), NULL, word), NULL);
  }
  return found;
}

const Token *aliased(const Definition *definition) {
  if (!definition || definition->is_pointer || token_is(definition->name + 1, "["))
    return NULL;
  if (definition->kind == DEFINES_ALIAS)
    return definition->type;
  bool is_words = definition->kind == DEFINES_MACRO && !definition->parameters &&
                  definition->body.first < definition->body.end;
  FOR_EACH_IN (token, definition->body)
    if (!is_words || token->kind != TOKEN_WORD)
      return NULL;
  return is_words ? definition->body.end - 1 : NULL;
}

const Definition *lookup_rival(const Unit *unit, const Definition *definition) {
  const Definition *other = live(unit_file_of(unit, definition->name), definition->earlier, NULL);
  const Branch *branch = definition->name->branch;
  return other && other->name->branch != branch && other->name->branch->first == branch->first
             ? other
             : NULL;
}

static guint last_digit(const Token *type) {
  return g_ascii_digit_value(type->text[strcspn(type->text, "1234")]);
}

// `Wide<T>::type`, which the specialisations make vectors of several lengths.
static bool is_trait(const Token *type, const Definition *alias) {
  if (!token_is(type - 1, "::"))
    return false;
  FOR_EACH_NAMESAKE (other, alias)
    if (aliased(other) && vector_length(aliased(other)) != vector_length(aliased(alias)))
      return true;
  return false;
}

const Token *lookup_type(const Unit *unit, const Token *type) {
  for (int depth = 0; depth < LOOKUP_DEPTH; depth++) {
    const Definition *definition = lookup(unit, type);
    const Token *next = aliased(definition);
    if (!next)
      break;
    // float2 in one branch and double2 in the other are alike for most questions.
    const Definition *rival = lookup_rival(unit, definition);
    const Token *other = rival ? aliased(rival) : next;
    if (!other || vector_length(other) != vector_length(next) || is_trait(type, definition))
      break;
    type = next;
  }
  return type;
}

const Row *lookup_type_row(const Unit *unit, const Token *type) {
  type = lookup_type(unit, type);
  const Row *row = type->entry ? type->entry->name : NULL;
  if (!row || row->kind != KIND_TYPE)
    return NULL;
  if (unit_file_of(unit, type) == unit->file)
    return unit_use_at(unit, type) ? row : NULL;
  return token_is(type - 1, "::") || lookup(unit, type) ? NULL : row;
}

static guint scalar_size(const char *name) {
  static const char *const by_size[] = {
      [1] = "char uchar bool int8_t uint8_t",
      [2] = "short ushort half __half __nv_bfloat16 int16_t uint16_t",
      [4] = "int uint unsigned float int32_t uint32_t",
      [8] = "long ulong longlong ulonglong double size_t int64_t uint64_t",
  };
  for (guint size = 1; size < G_N_ELEMENTS(by_size); size *= 2)
    if (in_list(name, by_size[size]))
      return size;
  return 0;
}

static guint member_size(const Token *vector) {
  g_autofree char *member = g_strndup(vector->text, strcspn(vector->text, "1234"));
  return in_list(member, "half __half") ? 0 : scalar_size(member);
}

guint vector_length(const Token *type) {
  const Row *row = type->entry ? type->entry->name : NULL;
  return row && row->kind == KIND_TYPE && strpbrk(type->text, "1234") && member_size(type)
             ? last_digit(type)
             : 0;
}

guint type_size(const Unit *unit, const Token *type) {
  type = lookup_type(unit, type);
  if (vector_length(type))
    return vector_length(type) * member_size(type);
  return scalar_size(type[token_is(type, "int") && token_in(type - 1, "long short") ? -1 : 0].text);
}
