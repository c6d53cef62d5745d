#include "reader/lookup.h"

#include "reader/match.h"
#include "reader/scopes.h"

bool unit_owns(const Unit *unit, const Token *token) { return file_of(token) == unit->file; }

const Token *unit_token_for(const Unit *unit, const Token *token) {
  const File *home = file_of(token);
  for (guint i = 0; home != unit->file && i < unit->source->directive_count; i++)
    if (unit->reached[i] && g_ptr_array_find(unit->reached[i], home, NULL))
      return unit->source->directives[i].hash;
  return token;
}

const Definition *lookup_owner(const Token *token) {
  return definitions_owner(file_definitions(file_of(token)), token);
}

static bool is_seen_by_amd(const File *file, const Definition *definition) {
  const BranchUse *use = &file->branch_uses[definition->name->branch->index];
  return !use->dead && !use->nvidia_only;
}

Scope definition_scope(const Definition *definition) {
  if (!definition->scope.last && !definition->scope.path)
    ((Definition *)definition)->scope = scope_of(definition->name);
  return definition->scope;
}

typedef enum { UNQUALIFIED, IN_MACRO, GLOBAL, QUALIFIED, MEMBER } Form;

typedef struct {
  const Unit *unit;
  const Token *word;
  Form form;
  const Token *qualifier; // the namespace or class before `::`, or the object's class; or NULL
  int distance;           // of what was found
  Resolution found;
} Query;

static int distance_to(const Query *query, const Definition *definition) {
  Scope scope = definition_scope(definition);
  const Token *word = query->word, *name = definition->name;
  if (definition->kind == DEFINES_MACRO) {
    bool applies =
        (!definition->parameters || token_is(word + 1, "(") || word->directive) &&
        (word->directive || file_of(word) != file_of(name) || name->offset < word->offset);
    return applies && query->form != MEMBER ? 1 : UNSEEN;
  }
  if (query->form == GLOBAL)
    return scope.path && !*scope.path ? 2 : UNSEEN;
  if (query->qualifier)
    return scope_is_within(query->unit, scope, query->qualifier) ||
                   (match(name, ":: ^") && query->form == MEMBER &&
                    token_is(name - 2, query->qualifier->text))
               ? 2
               : UNSEEN;
  if (query->form == MEMBER)
    return scope.is_class || (scope.path && token_is(name - 1, "::")) ? 2 : UNSEEN;
  // A macro's text may land in any scope, and an argument's namespace may supply a callee.
  int distance = scope_distance(query->unit, word, name, scope);
  bool may_be_meant = scope.path && (query->form == IN_MACRO ||
                                     (definition->kind == DEFINES_FUNCTION && !scope.is_class));
  return distance == UNSEEN && may_be_meant ? UNSEEN - 1 : distance;
}

// Overloads agree, and so do a class and its constructors. A macro's later text replaces its
// earlier, as an inner local hides an outer.
static bool agree(const Definition *a, const Definition *b) {
  if (a->kind <= DEFINES_RECORD || b->kind <= DEFINES_RECORD)
    return a->kind != DEFINES_FUNCTION || b->kind != DEFINES_FUNCTION ||
           a->scope.is_class == b->scope.is_class;
  if (a->kind != b->kind || a->is_pointer != b->is_pointer || !a->type || !b->type)
    return a->type == b->type;
  return token_is(a->type, b->type->text) ||
         (vector_length(a->type) && vector_length(a->type) == vector_length(b->type) &&
          are_alternatives(a->name->branch, b->name->branch));
}

static void weigh(Query *query, const Definition *definition) {
  int distance = is_seen_by_amd(file_of(definition->name), definition) &&
                         !are_alternatives(definition->name->branch, query->word->branch)
                     ? distance_to(query, definition)
                     : UNSEEN;
  const Definition *held = query->found.definition;
  if (distance < query->distance) {
    query->distance = distance;
    query->found = (Resolution){definition, NULL, false};
  } else if (distance == query->distance && held) {
    bool is_rival = are_alternatives(held->name->branch, definition->name->branch);
    if (is_rival && !query->found.rival)
      query->found.rival = definition;
    query->found.is_ambiguous |= (distance > 0 || is_rival) && !agree(held, definition);
  }
}

// Whether the word is itself a namesake that comes before `from`.
static bool is_past_the_limit(Query *query, const Definition *from) {
  const File *home = file_of(query->word);
  const Definition *itself = !from->owner && file_of(from->name) == home
                                 ? definitions_at(file_definitions(home), query->word)
                                 : NULL;
  if (itself)
    query->found = (Resolution){itself, NULL, false};
  return itself;
}

// Returns whether the word is itself one of the names that the chain declares.
static bool weigh_chain(Query *query, const Definition *last) {
  int left = MOST_NAMESAKES;
  for (const Definition *each = last; each; each = each->earlier) {
    if (each->name == query->word)
      return query->found = (Resolution){each, NULL, false}, true;
    bool is_later = each->owner && each->name > query->word;
    if (!is_later && left-- > 0)
      weigh(query, each);
    else if (!is_later)
      return is_past_the_limit(query, each);
  }
  return false;
}

// The class of `object.word`, where the object is a plain variable; or NULL.
static const Token *class_of_object(const Unit *unit, const Token *word) {
  const Token *object;
  const Definition *variable =
      match(word, "!.|-> @ $name [...]? .|-> ^", &object) ? lookup(unit, object) : NULL;
  if (!variable || variable->kind != DEFINES_VARIABLE || !variable->type ||
      token_is(variable->type, "auto"))
    return NULL;
  const Token *type = lookup_type(unit, variable->type);
  const Definition *record = lookup(unit, type);
  return type->entry ||
                 (record && (record->kind == DEFINES_RECORD || record->kind == DEFINES_FUNCTION))
             ? type
             : NULL;
}

static void read_form(Query *query) {
  const Token *word = query->word, *qualifier;
  query->form = word->directive ? IN_MACRO : UNQUALIFIED;
  if (token_in(word - 1, ". ->")) {
    query->form = MEMBER;
    query->qualifier = class_of_object(query->unit, word);
  } else if (token_is(word - 1, "::")) {
    query->form = match(word, "@ $name <...>? :: ^", &qualifier) ? QUALIFIED : GLOBAL;
    query->qualifier = query->form == QUALIFIED ? lookup_type(query->unit, qualifier) : NULL;
  }
}

Resolution resolve(const Unit *unit, const Token *word) {
  static int depth; // of the lookups of qualifiers, which may lead back to this one
  if (word->kind != TOKEN_WORD || is_macro_parameter(word) || depth > 2)
    return (Resolution){0};
  Query query = {.unit = unit, .word = word, .distance = UNSEEN};
  depth++;
  read_form(&query);
  depth--;
  const File *home = file_of(word);
  const Definitions *own = file_definitions(home);
  const Definition *owner = definitions_owner(own, word);
  if ((owner && weigh_chain(&query, definitions_get(own, owner, word))) || query.distance == 0 ||
      weigh_chain(&query, definitions_get(own, NULL, word)))
    return query.found;
  for (guint i = unit->files->len; i-- > 0;) {
    const File *file = unit->files->pdata[i];
    const Definition *last = file == home ? NULL : file_defines(file, word);
    if (last)
      weigh_chain(&query, last);
  }
  bool is_hidden = query.found.definition && query.form <= IN_MACRO && template_parameter(word);
  return is_hidden ? (Resolution){0} : query.found;
}

const Definition *lookup(const Unit *unit, const Token *word) {
  Resolution found = resolve(unit, word);
  return found.is_ambiguous ? NULL : found.definition;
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

static guint last_digit(const Token *type) {
  return g_ascii_digit_value(type->text[strcspn(type->text, "1234")]);
}

const Token *lookup_type(const Unit *unit, const Token *type) {
  for (int depth = 0; depth < LOOKUP_DEPTH; depth++) {
    Resolution found = resolve(unit, type);
    const Token *next = found.is_ambiguous ? NULL : aliased(found.definition);
    const Token *other = found.rival ? aliased(found.rival) : next;
    // float2 in one branch and double2 in the other are alike for most questions.
    if (!next || !other || vector_length(other) != vector_length(next))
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
  if (file_of(type) == unit->file)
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

guint vector_member_size(const Token *vector) {
  g_autofree char *member = g_strndup(vector->text, strcspn(vector->text, "1234"));
  return in_list(member, "half __half") ? 0 : scalar_size(member);
}

guint vector_length(const Token *type) {
  const Row *row = type->entry ? type->entry->name : NULL;
  return row && row->kind == KIND_TYPE && strpbrk(type->text, "1234") && vector_member_size(type)
             ? last_digit(type)
             : 0;
}

guint vector_length_named(const Token *word) {
  if (!word->entry || !g_str_has_prefix(word->text, "make_"))
    return vector_length(word);
  Token type = {.text = word->text + strlen("make_")};
  return strpbrk(type.text, "1234") && vector_member_size(&type) ? last_digit(&type) : 0;
}

guint type_size(const Unit *unit, const Token *type) {
  type = lookup_type(unit, type);
  if (vector_length(type))
    return vector_length(type) * vector_member_size(type);
  return scalar_size(type[token_is(type, "int") && token_in(type - 1, "long short") ? -1 : 0].text);
}
