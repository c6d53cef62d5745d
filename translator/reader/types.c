#include "reader/types.h"

#include "reader/lookup.h"
#include "reader/match.h"
#include "reader/scopes.h"
#include "reader/typed_prelude.h"

struct Types {
  GArray *views; // the last is the file's
  GString *buffer;
  guint prelude_size, passes;
  bool *is_parsed;    // by branch of the file
  bool has_variants;  // a conditional chooses among types, so each pass is made twice
  GHashTable *ranges; // of TypedRange, in the file
  GPtrArray *memory, *handles;
  GArray *partial_vectors;
};

static const Type unknown, varying = {.kind = TYPE_DEPENDENT, .varies = true};

static guint hash_range(const void *key) {
  const Range *range = key;
  return range->begin * 31 + range->end;
}

static gboolean are_equal_ranges(const void *a, const void *b) {
  return memcmp(a, b, sizeof(Range)) == 0;
}

// A header's functions matter only if they give a type or a value, or have instances.
static void leave_out_bodies(const View *view) {
  FOR_EACH_POINTER (const Definition, owner, definitions_owners(file_definitions(view->file)))
    if (owner->kind == DEFINES_FUNCTION &&
        owner->body.first[-1].branch == owner->body.end->branch &&
        !tokens_find(owner->head, "auto constexpr") && !is_in_template(owner->name))
      g_array_append_val(view->bodies, owner->body);
}

// `typedef float4 Item;` or `#define Item float4`, in one of several branches.
static bool chooses_among_types(const File *file) {
  FOR_EACH_KNOWN (token, file->source) {
    const Row *row = token->entry->name;
    const Branch *branch = token->branch;
    if (row && row->kind == KIND_TYPE && branch->parent && branch->first->next &&
        file->branch_uses[branch->index].taken[BUILD_AMD_DEVICE] == MAYBE &&
        (token->directive ? match(token, "define $name ^ $name $end")
                          : tokens_find((Tokens){statement_start(token), token}, "typedef using")))
      return true;
  }
  return false;
}

static Types *types_new(const Unit *unit) {
  Types *types = g_new(Types, 1);
  *types = (Types){.views = views_new(),
                   .is_parsed = g_new0(bool, unit->source->branch_count),
                   .ranges = g_hash_table_new_full(hash_range, are_equal_ranges, g_free, NULL),
                   .memory = g_ptr_array_new_with_free_func(type_free),
                   .handles = g_ptr_array_new(),
                   .partial_vectors = NEW_ARRAY(PartialVector)};
  size_t size = 0;
  FOR_EACH_POINTER (const File, file, unit->files) {
    if (file != unit->file && size + file->source->token_count > HEADER_TOKENS)
      continue;
    size += file->source->token_count;
    const View *view = views_add(types->views, file);
    types->has_variants |= chooses_among_types(file);
    if (file != unit->file)
      leave_out_bodies(view);
  }
  types->buffer = typed_prelude(unit->table, types->views, types->handles);
  types->prelude_size = types->buffer->len;
  views_place(types->views, types->buffer);
  return types;
}

void types_free(Types *types) {
  g_array_unref(types->views);
  g_string_free(types->buffer, TRUE);
  g_free(types->is_parsed);
  g_hash_table_unref(types->ranges);
  g_ptr_array_unref(types->memory);
  g_ptr_array_unref(types->handles);
  g_array_unref(types->partial_vectors);
  g_free(types);
}

// An undeclared FLT_MAX would make recovery drop its whole statement.
static void hide_unknown_constants(const Unit *unit, char *text) {
  for (const Token *token = unit->source->tokens + 1; token->kind != TOKEN_END; token++)
    if (token->kind == TOKEN_WORD && !token->entry && text[token->offset] == *token->text &&
        !strpbrk(token->text, G_CSET_a_2_z) && !token_is(token, "NULL") &&
        match(token, "=|{|,|+|-|*|/|(|return|?|: ^ $name ;|,|}|)|+|-|/|:") &&
        !resolve(unit, token).definition && !template_parameter(token)) {
      memset(text + token->offset, ' ', token->end - token->offset);
      text[token->offset] = UNKNOWN_VALUE;
    }
}

// What both builds agree on. Vectors of one length agree, but then have no one name.
static const Type *merge(const Unit *unit, const Type *a, const Type *b) {
  if (a == b || a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
    return a->kind == TYPE_UNKNOWN ? b : a;
  guint length = type_vector_length(unit, a);
  if (a->kind != b->kind || a->count != b->count || length != type_vector_length(unit, b) ||
      (!length && a->name != b->name) || !a->members != !b->members ||
      (a->members && a->members->len != b->members->len))
    return a->kind <= TYPE_SCALAR && b->kind <= TYPE_SCALAR && MIN(a->kind, b->kind) == TYPE_INTEGER
               ? (a->kind > b->kind ? a : b)
               : &varying;
  Type *both = g_memdup2(a, sizeof *a);
  g_ptr_array_add(unit->types->memory, both);
  both->varies = a->varies || a->name != b->name;
  both->element = a->element ? merge(unit, a->element, b->element) : NULL;
  both->members = a->members ? g_ptr_array_new() : NULL;
  for (guint i = 0; a->members && i < a->members->len; i++)
    g_ptr_array_add(both->members, (Type *)merge(unit, a->members->pdata[i], b->members->pdata[i]));
  return both;
}

static void keep_range(const Unit *unit, TypedRange found, guint base) {
  if (found.range.begin < base)
    return;
  found.range = (Range){found.range.begin - base, found.range.end - base};
  TypedRange *kept = g_hash_table_lookup(unit->types->ranges, &found);
  if (kept)
    *kept = (TypedRange){found.range, merge(unit, kept->own, found.own),
                         merge(unit, kept->wanted, found.wanted)};
  else
    g_hash_table_add(unit->types->ranges, g_memdup2(&found, sizeof found));
}

static int compare_to_token(const void *offset, const void *element) {
  const Token *token = element;
  return *(const guint *)offset < token->offset ? -1 : *(const guint *)offset >= token->end;
}

// The token of code at that offset of the buffer, or NULL.
static const Token *token_at(const Types *types, guint offset) {
  FOR_EACH (const View, view, types->views) {
    const Source *source = view->file->source;
    const Token *end =
        source->directive_count ? source->directives->hash : source->tokens + source->token_count;
    if (offset >= view->base && offset < view->base + source->size)
      return bsearch(&(guint){offset - view->base}, source->tokens, end - source->tokens,
                     sizeof(Token), compare_to_token);
  }
  return NULL;
}

static void parse_once(const Unit *unit, const Branch *branch, bool takes_last) {
  Types *types = unit->types;
  View *own = &g_array_index(types->views, View, types->views->len - 1);
  views_forget_choices(types->views);
  view_choose(own, branch);
  FOR_EACH (View, view, types->views) {
    view_choose_the_rest(view, takes_last);
    view_copy(view, types->buffer);
  }
  hide_unknown_constants(unit, types->buffer->str + own->base);
  for (guint i = 0; !takes_last && i < unit->source->branch_count; i++)
    types->is_parsed[i] |= view_holds(own, &unit->source->branches[i]);
  g_autoptr(GArray) ranges = NEW_ARRAY(TypedRange), lists = NEW_ARRAY(PartialList);
  libclang_types(&(TypeRequest){types->buffer->str, types->buffer->len, types->prelude_size,
                                own->base, ranges, lists, types->memory});
  FOR_EACH (const TypedRange, range, ranges)
    keep_range(unit, *range, own->base);
  FOR_EACH (const PartialList, list, lists) {
    const Token *close = token_at(types, list->close), *origin = token_at(types, list->origin);
    if (close && token_is(close, "}") && close->partner)
      g_array_append_val(
          types->partial_vectors,
          ((PartialVector){close->partner, origin && unit_owns(unit, origin) ? origin : NULL}));
  }
}

static const Types *parsed_at(const Unit *unit, const Token *token) {
  if (!unit->types)
    ((Unit *)unit)->types = types_new(unit);
  if (!unit->types->is_parsed[token->branch->index] && unit->types->passes++ < MOST_PASSES) {
    parse_once(unit, token->branch, false);
    if (unit->types->has_variants)
      parse_once(unit, token->branch, true);
  }
  return unit->types;
}

static const TypedRange *typed_range(const Unit *unit, Tokens tokens) {
  static const TypedRange none = {.own = &unknown, .wanted = &unknown};
  if (tokens.first >= tokens.end || tokens.first->directive)
    return &none;
  Range range = {tokens.first->offset, tokens.end[-1].end};
  const TypedRange *found = g_hash_table_lookup(parsed_at(unit, tokens.first)->ranges, &range);
  return found ? found : &none;
}

const Type *type_of(const Unit *unit, Tokens tokens) { return typed_range(unit, tokens)->own; }

const Type *type_wanted(const Unit *unit, Tokens tokens) {
  return typed_range(unit, tokens)->wanted;
}

const GArray *types_partial_vectors(const Unit *unit, const Token *near) {
  return parsed_at(unit, near)->partial_vectors;
}

const Row *type_row(const Unit *unit, const Type *type) {
  if (type->kind != TYPE_TOOLKIT)
    return NULL;
  if (type->name)
    return table_row(unit->table, type->name, KIND_TYPE);
  guint index = type->count - TYPE_HANDLE_BITS;
  return index < unit->types->handles->len ? unit->types->handles->pdata[index] : NULL;
}

guint type_vector_length(const Unit *unit, const Type *type) {
  return type->name ? vector_length(&(Token){.text = type->name,
                                             .entry = table_entry(unit->table, type->name)})
                    : 0;
}
