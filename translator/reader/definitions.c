// Two passes: one over the top level for functions, which steps over their bodies, and one over
// all words for what looks like `Type name`.
#include "reader/definitions.h"

#define DECLARATOR_PREFIXES "* & const volatile __restrict__ __restrict restrict"

enum { BLOCK_DEFINITIONS = 64 };

struct Definitions {
  GPtrArray *blocks; // that hold them all
  guint count, count_by_token;
  GPtrArray *owners;    // functions, then macros: the order of their tokens
  GHashTable *by_name;  // the last one of each name and owner
  GHashTable *by_token; // NULL until it is asked for
  NameFilter *names;
};

static guint hash_definition(const void *key) {
  const Definition *definition = key;
  return definition->name->hash ^ g_direct_hash(definition->owner);
}

static gboolean are_namesakes(const void *a, const void *b) {
  const Definition *left = a, *right = b;
  return left->owner == right->owner && token_is(left->name, right->name->text);
}

static void find_locals(Definitions *definitions, const Definition *owner);

const Definition *definitions_get(const Definitions *definitions, const Definition *owner,
                                  const Token *name) {
  find_locals((Definitions *)definitions, owner);
  Definition key; // only these two are read, and clearing the rest would take as long as the search
  key.owner = owner;
  key.name = name;
  return g_hash_table_lookup(definitions->by_name, &key);
}

static Definition *add(Definitions *definitions, Definition found) {
  GPtrArray *blocks = definitions->blocks;
  guint place = definitions->count++ % BLOCK_DEFINITIONS;
  if (place == 0)
    g_ptr_array_add(blocks, g_new(Definition, BLOCK_DEFINITIONS));
  Definition *kept = (Definition *)blocks->pdata[blocks->len - 1] + place;
  *kept = found;
  kept->earlier = g_hash_table_lookup(definitions->by_name, kept);
  g_hash_table_add(definitions->by_name, kept);
  if (!kept->owner)
    filter_add(definitions->names, kept->name->hash);
  return kept;
}

const Definition *definitions_at(const Definitions *definitions, const Token *name) {
  Definitions *all = (Definitions *)definitions;
  find_locals(all, definitions_owner(all, name));
  if (!all->by_token)
    all->by_token = g_hash_table_new(NULL, NULL);
  for (; all->count_by_token < all->count; all->count_by_token++) {
    Definition *block = all->blocks->pdata[all->count_by_token / BLOCK_DEFINITIONS];
    Definition *each = &block[all->count_by_token % BLOCK_DEFINITIONS];
    g_hash_table_insert(all->by_token, (Token *)each->name, each);
  }
  return g_hash_table_lookup(all->by_token, name);
}

static int compare_to_owner(const void *token, const void *element) {
  const Definition *owner = *(const Definition *const *)element;
  return (const Token *)token <= owner->name ? -1 : (const Token *)token > owner->body.end;
}

const Definition *definitions_owner(const Definitions *definitions, const Token *token) {
  const GPtrArray *owners = definitions->owners;
  if (owners->len == 0)
    return NULL;
  void **found =
      (void **)bsearch(token, (void *)owners->pdata, owners->len, sizeof(void *), compare_to_owner);
  return found ? *found : NULL;
}

const GPtrArray *definitions_owners(const Definitions *definitions) { return definitions->owners; }

static bool is_closing(const Token *token) {
  return token->kind == TOKEN_END || (token->kind == TOKEN_OTHER && strchr(")]};", *token->text));
}

const Token *expression_end(const Token *token) {
  while (!is_closing(token) && !token_is(token, ",")) {
    const Token *close = template_close(token);
    token = close && token_in(close + 1, ":: ( {") ? close + 1 : token_after(token);
  }
  return token;
}

const Token *after_subscripts(const Token *name) {
  const Token *token = name + 1;
  while (token_is(token, "["))
    token = token_after(token);
  return token;
}

const Token *operand_end(const Token *token) {
  token += token_in(token, "& *");
  token = token->kind == TOKEN_END ? token : token_after(token);
  while (token_in(token, ". -> :: [ ("))
    token = token->partner ? token_after(token) : token + 1 + (token[1].kind != TOKEN_END);
  return token;
}

bool is_assigned(const Token *name) {
  return token_in(after_subscripts(name), "= += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
         token_in(name - 1, "++ --");
}

// Fills in the type and the head from what stands before the name.
static bool read_type(Definition *definition) {
  const Token *name = definition->name, *type = name - 1;
  for (; token_in(type, DECLARATOR_PREFIXES); type--)
    definition->is_pointer |= token_is(type, "*");
  const Token *open = token_in(type, "> >>") ? template_open(type) : NULL;
  type = open ? open - 1 : type;
  definition->head = (Tokens){name, name};
  if (!token_is_name(type) || !is_code(type))
    return false;
  const Token *first = token_is(type - 1, "::") && postfix_start(type) ? postfix_start(type) : type;
  if (tokens_find((Tokens){first, type}, ". ->"))
    return false;
  while ((token_is_name(first - 1) || token_is(first - 1, "::")) && is_code(first - 1))
    first--;
  definition->head.first = first;
  definition->type = type;
  return true;
}

const Token *function_body(const Token *parameters) {
  const Token *token = token_after(parameters);
  while (token_in(token, "const noexcept override final & && ( CUPORT_OWN"))
    token = token_after(token);
  bool has_initialisers = token_is(token, ":");
  if (has_initialisers || token_is(token, "->"))
    while (!is_closing(token) &&
           !(token_is(token, "{") && (!has_initialisers || token_in(token - 1, ") } ..."))))
      token = token_after(token);
  return token_is(token, "{") && token->partner ? token : NULL;
}

static void find_functions(Definitions *definitions, const Source *source) {
  for (const Token *token = source->tokens + 1; token->kind != TOKEN_END; token++) {
    if (!token_is(token, "(") || !token->partner)
      continue;
    const Token *open = token_is(token - 1, ">") ? template_open(token - 1) : NULL;
    const Token *name = (open ? open : token) - 1, *body = function_body(token);
    if (!body || name->kind == TOKEN_END || token_in(name, "__align__ alignas __attribute__")) {
      token = token->partner;
      continue;
    }
    Definition function = {DEFINES_FUNCTION, name, .parameters = token, .body = inside(body)};
    read_type(&function);
    function.head.first = statement_start(name);
    g_ptr_array_add(definitions->owners, add(definitions, function));
    token = body->partner;
  }
}

static void add_macro(Definitions *definitions, const Directive *directive) {
  const Token *name = directive->operand, *end = directive->body;
  while (end->kind != TOKEN_END)
    end++;
  Definition macro = {DEFINES_MACRO, name, .body = {directive->body, end},
                      .parameters = directive->body > name + 1 ? name + 1 : NULL};
  g_ptr_array_add(definitions->owners, add(definitions, macro));
}

// `a * b` declares b only where a declaration can start.
static bool may_declare(const Definition *variable) {
  const Token *before = variable->head.first - 1, *parent = variable->name->parent;
  if (parent && !token_is(parent, "{"))
    return token_in(before, "( ,") &&
           (token_is(parent - 1, "for") || variable->type + 1 == variable->name ||
            (variable->owner && variable->owner->parameters == parent));
  return before->kind == TOKEN_END || !is_code(before) || token_in(before, "; { } : )");
}

// Adds the variable, and those that follow it after commas.
static void add_declarators(Definitions *definitions, Definition variable) {
  const Token *parent = variable.name->parent;
  bool is_parameter = parent && token_is(parent, "(") && !token_is(parent - 1, "for");
  do {
    const Token *value = after_subscripts(variable.name);
    value += token_is(value, "=");
    variable.body = (Tokens){value, expression_end(value)};
    add(definitions, variable);
    if (is_parameter || !token_is(variable.body.end, ","))
      return;
    variable.is_pointer = false;
    for (variable.name = variable.body.end + 1; token_in(variable.name, DECLARATOR_PREFIXES);)
      variable.is_pointer |= token_is(variable.name++, "*");
  } while (variable.name->kind == TOKEN_WORD);
}

// Under its tag, and under the name that a typedef gives it.
static void add_record(Definitions *definitions, const Token *keyword, const Token *brace) {
  Definition record = {DEFINES_RECORD, .head = {keyword, brace}, .body = inside(brace)};
  for (const Token *token = keyword + 1; token < brace && !record.name; token = token_after(token))
    if (token->kind == TOKEN_WORD && token_in(token + 1, "{ : final"))
      record.name = token;
  if (record.name)
    add(definitions, record);
  record.name = token_after(brace);
  if (token_is(keyword - 1, "typedef") && record.name->kind == TOKEN_WORD)
    add(definitions, record);
}

static void add_type(Definitions *definitions, const Token *keyword) {
  const Token *brace = keyword + 1;
  while (!is_closing(brace) && !token_in(brace, "{ , = > struct class"))
    brace = token_after(brace);
  if (!token_is(brace, "{") ||
      (token_is(brace - 1, ")") && token_is_name(keyword + 1) && !token_is(keyword + 2, "(")))
    return;
  if (!token_is(keyword, "enum"))
    add_record(definitions, keyword, brace);
  else if (brace[1].kind == TOKEN_WORD)
    add_declarators(definitions, (Definition){DEFINES_VARIABLE,
                                              brace + 1,
                                              {keyword, brace},
                                              .owner = definitions_owner(definitions, brace)});
}

static void add_word(Definitions *definitions, const Token *word) {
  Definition found = {.kind = DEFINES_VARIABLE, .name = word};
  if (token_in(word, "struct class enum")) {
    add_type(definitions, word);
  } else if (token_is(word - 1, "using") && token_is(word + 1, "=")) {
    const Token *end = word;
    while (!is_closing(end))
      end = token_after(end);
    const Token *arguments = token_in(end - 1, "> >>") ? template_open(end - 1) : NULL;
    add(definitions, (Definition){DEFINES_ALIAS,
                                  word,
                                  {word + 2, end},
                                  (arguments ? arguments : end) - 1,
                                  .owner = definitions_owner(definitions, word)});
  } else if (token_in(word + 1, "= ; , [ { )") && read_type(&found) &&
             !token_in(found.type, "struct class union enum namespace typename")) {
    found.owner = definitions_owner(definitions, word);
    found.kind = tokens_find(found.head, "typedef") ? DEFINES_ALIAS : DEFINES_VARIABLE;
    bool in_prototype = !found.owner && word->parent && token_is(word->parent, "(");
    if (!in_prototype && may_declare(&found))
      add_declarators(definitions, found);
  }
}

// Most functions of a header are never looked into, so their locals wait. A record has no owner.
static void find_locals(Definitions *definitions, const Definition *owner) {
  if (!owner || owner->has_locals)
    return;
  ((Definition *)owner)->has_locals = true;
  for (const Token *token = owner->name + 1; token < owner->body.end; token++)
    if (token->kind == TOKEN_WORD && !token_in(token, "struct class") && is_code(token))
      add_word(definitions, token);
}

static void find_the_rest(Definitions *definitions, const Source *source) {
  const GPtrArray *owners = definitions->owners;
  const Token *token = source->tokens, *end = token + source->token_count;
  for (guint i = 0; i <= owners->len; i++) {
    const Definition *owner = i < owners->len ? owners->pdata[i] : NULL;
    for (; token < (owner ? owner->name + 1 : end); token++)
      if (token->kind == TOKEN_WORD && is_code(token))
        add_word(definitions, token);
    for (; owner && token < owner->body.end; token++)
      if (token->kind == TOKEN_WORD && token_in(token, "struct class") && is_code(token))
        add_type(definitions, token);
  }
}

Definitions *definitions_find(const Source *source, NameFilter *names) {
  Definitions *definitions = g_new(Definitions, 1);
  *definitions = (Definitions){.blocks = g_ptr_array_new_with_free_func(g_free),
                               .owners = g_ptr_array_new(),
                               .by_name = g_hash_table_new(hash_definition, are_namesakes),
                               .names = names};
  find_functions(definitions, source);
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->body)
      add_macro(definitions, directive);
  find_the_rest(definitions, source);
  return definitions;
}

void definitions_free(Definitions *definitions) {
  g_hash_table_unref(definitions->by_name);
  g_clear_pointer(&definitions->by_token, g_hash_table_unref);
  g_ptr_array_unref(definitions->owners);
  g_ptr_array_unref(definitions->blocks);
  g_free(definitions);
}
