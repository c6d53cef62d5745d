// Templates are told apart by name, and all parameters of one count as vectors if any does.
#include "rules/shared/vector_templates.h"

#include "reader/launch.h"

typedef struct {
  const Unit *unit;
  GHashTable *given;
  GQueue waiting; // the names of those whose bodies are still to be read
} Tracer;

static const Token *declaration_in(Tokens head, const Token *word) {
  FOR_EACH_IN (token, head)
    if (token_is(token, word->text) && token_in(token - 1, "class typename") &&
        token_in(token + 1, ", > ="))
      return token;
  return NULL;
}

// The class, for a member that is defined outside it.
static const Token *template_name(const Token *function) {
  const Token *open = token_is(function - 1, "::") && token_is(function - 2, ">")
                          ? template_open(function - 2)
                          : NULL;
  return open ? open - 1 : function;
}

// Also for a word of the type that it returns, which stands before its name.
static const Definition *function_of(const Unit *unit, const Token *word) {
  const Definition *function = lookup_owner(unit, word);
  while (!function && word->kind != TOKEN_END && !token_in(word, "; { } = )"))
    function = lookup_owner(unit, ++word);
  return function;
}

TypeParameter type_parameter(const Unit *unit, const Token *word) {
  if (word->kind != TOKEN_WORD || word->entry || token_is(word - 1, "::"))
    return (TypeParameter){0};
  if (is_macro_parameter(word))
    return (TypeParameter){word->directive->operand, NULL};
  const Definition *function = function_of(unit, word);
  const Token *declared = function ? declaration_in(function->head, word) : NULL;
  if (declared)
    return (TypeParameter){template_name(function->name), declared};
  for (const Token *brace = word->parent; brace; brace = brace->parent) {
    const Token *keyword = brace_keyword(brace);
    declared = keyword ? declaration_in((Tokens){statement_start(keyword), keyword}, word) : NULL;
    if (declared)
      return (TypeParameter){token_is(keyword + 2, "(") ? token_after(keyword + 2) : keyword + 1,
                             declared};
  }
  return (TypeParameter){0};
}

// The aliases that the file's macros give to a vector or a pasted name: `typedef T##4 type;`.
static GHashTable *stamped_aliases(const File *file) {
  GHashTable *names = file_index(file, "stamped");
  if (names)
    return names;
  names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_DIRECTIVE (directive, file->source)
    for (const Token *token = directive->body; token && token->kind != TOKEN_END; token++) {
      const Token *end = token_in(token, "typedef using") ? expression_end(token) : token;
      if (end - token < 3)
        continue;
      const Token *type = token_is(token, "using") ? end - 1 : end - 2;
      if (token_is(type - 1, "##") || vector_length(type) > 1)
        g_hash_table_add(names, (char *)(token_is(token, "using") ? token + 1 : end - 1)->text);
    }
  return file_keep_index(file, "stamped", names, (GDestroyNotify)g_hash_table_unref);
}

bool is_sometimes_vector(const Unit *unit, const Token *type) {
  const Token *declared = type_parameter(unit, type).declared;
  if (declared)
    return token_is(declared + 1, "=") && vector_length(lookup_type(unit, declared + 2)) > 1;
  FOR_EACH_NAMESAKE (each, lookup(unit, type))
    if (aliased(each) && vector_length(lookup_type(unit, aliased(each))) > 1)
      return true;
  if (token_is(type - 1, "::"))
    FOR_EACH_POINTER (const File, file, unit->files)
      if (g_hash_table_contains(stamped_aliases(file), type->text))
        return true;
  return false;
}

static bool may_be_vector(const Tracer *tracer, const Token *word) {
  const Token *type = lookup_type(tracer->unit, word);
  if (type->entry)
    return vector_length(type) > 1;
  const Token *holder = type_parameter(tracer->unit, type).holder;
  return (holder && g_hash_table_contains(tracer->given, holder->text)) ||
         is_sometimes_vector(tracer->unit, type);
}

static bool names_vector_type(const Tracer *tracer, Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    if (token->kind == TOKEN_WORD && may_be_vector(tracer, token) && !token_is(token - 2, "sizeof"))
      return true;
  return false;
}

static bool passes_vector(const Tracer *tracer, Tokens arguments) {
  FOR_EACH_IN (token, arguments) {
    const Definition *name = lookup(tracer->unit, token);
    if (token->entry && g_str_has_prefix(token->text, "make_") && strpbrk(token->text, "234"))
      return true;
    if (name && name->type && !token_in(after_subscripts(token), ". ->") &&
        may_be_vector(tracer, name->type))
      return true;
  }
  return names_vector_type(tracer, arguments);
}

static bool is_generic(const Definition *definition) {
  if (definition->kind == DEFINES_MACRO)
    return definition->parameters != NULL;
  return (definition->kind == DEFINES_FUNCTION || definition->kind == DEFINES_RECORD) &&
         tokens_find((Tokens){statement_start(definition->head.first), definition->name},
                     "template");
}

// Written arguments say more than deduced ones, so the call's are read only without them.
static bool is_given_vector(const Tracer *tracer, const Token *name) {
  const Definition *callee = lookup(tracer->unit, name);
  if (!callee || callee->name == name || !is_generic(callee))
    return false;
  Launch launch;
  const Token *close = template_close(name + 1);
  const Token *open = launch_at(name + 1, &launch) ? launch.after : name + 1;
  if (close && open == name + 1)
    return names_vector_type(tracer, (Tokens){name + 2, close});
  if (!token_is(open, "("))
    return false;
  return callee->kind == DEFINES_MACRO ? names_vector_type(tracer, inside(open))
                                       : passes_vector(tracer, inside(open));
}

// Without an origin, each call is its own.
static void trace(Tracer *tracer, Tokens tokens, const Token *origin) {
  FOR_EACH_IN (name, tokens)
    if (name->kind == TOKEN_WORD && token_in(name + 1, "( < <<") && is_code(name) &&
        !g_hash_table_contains(tracer->given, name->text) && is_given_vector(tracer, name)) {
      g_hash_table_insert(tracer->given, (char *)name->text, (Token *)(origin ? origin : name));
      g_queue_push_tail(&tracer->waiting, (Token *)name);
    }
}

GHashTable *templates_given_vectors(const Unit *unit) {
  Tracer tracer = {unit, g_hash_table_new(g_str_hash, g_str_equal), G_QUEUE_INIT};
  FOR_EACH_POINTER (const File, file, unit->files) {
    const Source *source = file->source;
    trace(&tracer, (Tokens){source->tokens, source->tokens + source->token_count}, NULL);
    for (const Token *name; (name = g_queue_pop_head(&tracer.waiting));)
      FOR_EACH_NAMESAKE (each, lookup(unit, name))
        trace(&tracer, each->body, g_hash_table_lookup(tracer.given, name->text));
  }
  return tracer.given;
}
