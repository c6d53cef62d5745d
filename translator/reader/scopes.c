#include "reader/scopes.h"

#include "reader/control.h"
#include "reader/facts.h"
#include "reader/match.h"

enum { MOST_BASES = 8 };

// Distances. A scope further out adds the length of the path between, which is 3 or more.
enum { OUT_OF_LINE = 1, INNERMOST = 3, INHERITED = 4, THROUGH_USING = 1 << 16 };

const Token *brace_name(const Token *brace) {
  const Token *keyword = brace_keyword(brace), *name = NULL;
  if (!keyword || token_is(keyword, "extern"))
    return NULL;
  for (const Token *token = keyword + 1; token < brace && !token_in(token, ": < final");
       token = token_after(token))
    if (token->kind == TOKEN_WORD && !token_is(token + 1, "("))
      name = token;
  return name;
}

// Its names are those of the scope around it: `extern "C"`, a plain enum, an inline namespace.
static bool is_transparent(const Token *brace, const Token *keyword) {
  return token_is(keyword, "extern") || match(keyword, "enum !class|struct") ||
         match(keyword, "inline ^ namespace") || match(brace, "namespace ^") ||
         match(brace, "struct|union ^ {...} ;");
}

static const char *path_inside(const Token *open);

static const char *path_of_brace(const Token *brace, const Token *keyword) {
  const Token *name = brace_name(brace);
  g_autoptr(GString) path = g_string_new(path_inside(brace->parent));
  if (is_transparent(brace, keyword))
    return g_intern_string(path->str);
  // An unnamed class goes by the name that follows it, as in `typedef struct {...} Edge;`.
  name = name ? name : token_after(brace);
  const Token *first = name;
  while (match(first, "$name :: ^"))
    first -= 2;
  for (; first <= name; first += 2)
    g_string_append(g_string_append(path, "::"), first->text);
  return g_intern_string(path->str);
}

static const char *path_inside(const Token *open) {
  while (open && !token_is(open, "{"))
    open = open->parent;
  if (!open)
    return g_intern_static_string("");
  const File *file = file_of(open);
  GHashTable *paths = file_index(file, "paths");
  if (!paths)
    paths = file_keep_index(file, "paths", g_hash_table_new(NULL, NULL),
                            (GDestroyNotify)g_hash_table_unref);
  const char *path = g_hash_table_lookup(paths, open);
  if (!path) {
    const Token *keyword = brace_keyword(open);
    path = keyword ? path_of_brace(open, keyword) : path_inside(open->parent);
    g_hash_table_insert(paths, (Token *)open, (char *)path);
  }
  return path;
}

// The end of a declaration's body, or its semicolon if it has none.
static const Token *declaration_end(const Token *token) {
  while (token->kind != TOKEN_END && !token_in(token, "; } )")) {
    const Token *next = token_after(token);
    if (token_is(token, "{") && !token_in(next, ", {"))
      return next - 1;
    token = next;
  }
  return token;
}

static const Token *parameter_in(const Token *open, const Token *close, const Token *word) {
  for (const Token *token = open + 1; token < close; token = token_after(token))
    if (token_is(token, word->text) && match(token, "$name|...|*|& ^ $name ,|>|>>|="))
      return token;
    else if (template_close(token))
      token = template_close(token);
  return NULL;
}

const Token *template_parameter(const Token *word) {
  for (const Token *level = word; level; level = level->parent)
    for (const Token *token = statement_start(level); token < level; token = token_after(token)) {
      const Token *close = token_is(token, "template") ? template_close(token + 1) : NULL;
      const Token *found = close ? parameter_in(token + 1, close, word) : NULL;
      if (found)
        return found;
    }
  return NULL;
}

bool is_in_template(const Token *token) {
  for (const Token *level = token; level; level = level->parent)
    for (const Token *each = statement_start(level); each < level; each = token_after(each))
      if (match(each, "template < !>"))
        return true;
  return false;
}

static const Token *run_end(const Token *token) {
  while (token->kind != TOKEN_END)
    token++;
  return token;
}

// The bracket whose scope gets the name, past those of `(*name)(int)` and `auto [a, name]`.
static const Token *holder_of(const Token *name) {
  const Token *open = name->parent;
  bool is_passed =
      open && (match(open, "( *|&") || (token_is(open, "[") && !token_is(name + 1, "=")));
  return is_passed ? open->parent : open;
}

Scope scope_of(const Token *name) {
  if (name->directive && name == name->directive->operand)
    return (Scope){.path = path_inside(NULL)};
  if (template_parameter(name) == name)
    return (Scope){.last = declaration_end(name)};
  const Token *open = holder_of(name), *keyword = NULL;
  while (open && (keyword = brace_keyword(open)) && is_transparent(open, keyword))
    open = open->parent;
  Control control;
  if (!open)
    return name->directive ? (Scope){.last = run_end(name)} : (Scope){.path = path_inside(NULL)};
  if (keyword)
    return (Scope){.path = path_inside(open), .is_class = !token_is(keyword, "namespace")};
  if (token_is(open, "{"))
    return (Scope){.last = open->partner ? open->partner : run_end(open)};
  return (Scope){.last = control_at(open - 1, &control) ? statement_end(open - 1) - 1
                                                        : declaration_end(open)};
}

static const char *last_part(const char *path) { return *path ? strrchr(path, ':') + 1 : path; }

static bool derives_from(const Unit *unit, const Token *name, const char *base, int depth);

// In `struct Edge : public Item<Edge> {`, the tokens between the colon and the brace.
static bool names_base(const Unit *unit, Tokens head, const char *base, int depth) {
  const Token *colon = tokens_find(head, ":");
  for (const Token *token = colon; token && token < head.end; token++)
    if (template_close(token))
      token = template_close(token);
    else if (match(token, "!public|protected|private|virtual") && token->kind == TOKEN_WORD &&
             derives_from(unit, token, base, depth + 1))
      return true;
  return false;
}

// Whether the class of that name is `base`, or inherits from it.
static bool derives_from(const Unit *unit, const Token *name, const char *base, int depth) {
  if (token_is(name, base))
    return true;
  FOR_EACH_POINTER (const File, file, unit->files) {
    const Definition *each = depth < MOST_BASES ? file_defines(file, name) : NULL;
    for (int left = MOST_BASES; each && left-- > 0; each = each->earlier)
      if (each->kind == DEFINES_RECORD && tokens_find(each->head, ":"))
        return names_base(unit, each->head, base, depth);
  }
  return false;
}

bool scope_is_within(const Unit *unit, Scope scope, const Token *qualifier) {
  return scope.path && (scope.is_class ? derives_from(unit, qualifier, last_part(scope.path), 0)
                                       : token_is(qualifier, last_part(scope.path)));
}

// For a use in a class that inherits from the scope, or in a definition such as
// `void Scope::f() {...}`.
static int distance_as_member(const Unit *unit, const Token *use, Scope scope) {
  for (const Token *open = use->parent; open; open = open->parent) {
    const Token *keyword = brace_keyword(open), *outer = open->parent;
    if (keyword && scope.is_class &&
        names_base(unit, (Tokens){keyword, open}, last_part(scope.path), 0))
      return INHERITED;
    if (keyword || (outer && !brace_keyword(outer)))
      continue;
    const Token *name;
    for (const Token *token = statement_start(open); token < open; token = token_after(token))
      if (match(token, "@ $name <...>? :: ~? $name|operator", &name) &&
          !token_is(token - 1, "typename") && scope_is_within(unit, scope, name))
        return token_is(name, last_part(scope.path)) ? OUT_OF_LINE : OUT_OF_LINE + 1;
  }
  return UNSEEN;
}

// The last words of the file's `using namespace a::b;` and `using a::name;`.
static GHashTable *used_names(const File *file) {
  GHashTable *names = file_index(file, "used");
  if (names)
    return names;
  names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_TOKEN (token, file->source)
    if (token_is(token, "using") && !match(token, "using $name ="))
      g_hash_table_add(names, (char *)declaration_end(token)[-1].text);
  return file_keep_index(file, "used", names, (GDestroyNotify)g_hash_table_unref);
}

static bool uses_names(const File *file) { return g_hash_table_size(used_names(file)) > 0; }

static bool is_used(const Unit *unit, const Token *name, Scope scope) {
  FOR_EACH_FILE_WHERE (file, unit->files, uses_names)
    if (g_hash_table_contains(used_names(file), last_part(scope.path)) ||
        g_hash_table_contains(used_names(file), name->text))
      return true;
  return false;
}

int scope_distance(const Unit *unit, const Token *use, const Token *name, Scope scope) {
  bool is_same_run = use->directive == name->directive && file_of(use) == file_of(name);
  if (scope.last)
    return is_same_run && use >= name && use <= scope.last ? 0 : UNSEEN;
  if (is_same_run && use < name && !scope.is_class)
    return UNSEEN;
  const char *here = path_inside(use->parent);
  const char *between = g_str_has_prefix(here, scope.path) ? here + strlen(scope.path) : NULL;
  if (between && (!*between || *between == ':'))
    return INNERMOST + (int)strlen(between);
  int inherited = distance_as_member(unit, use, scope);
  if (inherited != UNSEEN)
    return inherited;
  return !scope.is_class && is_used(unit, name, scope) ? THROUGH_USING : UNSEEN;
}
