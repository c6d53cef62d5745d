#include "reader/uses.h"

#include "files/read.h"
#include "reader/facts.h"
#include "reader/match.h"

typedef struct {
  const Unit *unit;
  GHashTable *aliases; // `namespace cg = ...`: from the alias to the namespace's row
  GPtrArray *used;     // `using namespace ...`: rows
  GHashTable *whens;   // from a row's `when` to whether the file has that name
  GString *path;
} Finder;

static bool is_qualified(const Token *token) {
  return token_is(token - 1, "::") && !(token->directive && token - 1 == token->directive->body) &&
         (token_is_name(token - 2) || (token_in(token - 2, "> >>") && template_open(token - 2)));
}

// An enumerator may be qualified by its toolkit type.
static bool is_qualified_by_project(const Token *token) {
  if (!is_qualified(token))
    return false;
  const Row *qualifier = token[-2].entry ? token[-2].entry->name : NULL;
  return !qualifier || qualifier->kind != KIND_TYPE || ROW_GET(qualifier, COMMON) ||
         is_qualified(token - 2);
}

static bool names_namespace(const Token *first, const Token *last) {
  first -= token_is(first - 1, "::");
  bool is_macro_text = first->directive && first == first->directive->body &&
                       first == first->directive->operand + 1 && last[1].kind == TOKEN_END;
  return token_is(last + 1, "::") || is_macro_text || match(first, "namespace ^") ||
         match(first, "namespace $name = ^");
}

// The longest name with a row that the tokens from `token` on spell, in namespace `within`.
static const Row *longest_match(Finder *finder, const Row *within, const Token *token, Use *use) {
  const Row *found = NULL;
  g_string_assign(finder->path, within ? within->cuda : "");
  for (int depth = 0; token->kind == TOKEN_WORD && depth < 8; token += 2, depth++) {
    g_string_append(g_string_append(finder->path, finder->path->len ? "::" : ""), token->text);
    const Entry *entry = table_entry(finder->unit->table, finder->path->str);
    if (entry && entry->name &&
        (entry->name->kind != KIND_NAMESPACE || names_namespace(use->first, token))) {
      found = entry->name;
      use->last = token;
    }
    if (!token_is(token + 1, "::"))
      break;
  }
  return found;
}

static const Row *match_name(Finder *finder, const Token *token, Use *use) {
  const Row *row = NULL;
  if (token_is(token + 1, "::") &&
      (use->unwritten = g_hash_table_lookup(finder->aliases, token->text))) {
    use->through_alias = true;
    return longest_match(finder, use->unwritten, token + 2, use);
  }
  if (!token->entry)
    return NULL;
  if (token->entry->qualified && !token_is(token, "std"))
    FOR_EACH_POINTER (const Row, namespace, finder->used)
      if ((row = longest_match(finder, namespace, token, use))) {
        use->unwritten = namespace;
        return row;
      }
  return longest_match(finder, NULL, token, use);
}

static void note_namespace(Finder *finder, const Token *keyword) {
  bool is_using = token_is(keyword - 1, "using");
  if (keyword[1].kind == TOKEN_END || (!is_using && !token_is(keyword + 2, "=")))
    return;
  const Token *name = keyword + (is_using ? 1 : 3);
  Use use = {.first = name + token_is(name, "::")};
  const Row *row = use.first->kind == TOKEN_WORD ? match_name(finder, use.first, &use) : NULL;
  if (!row && is_using)
    row = g_hash_table_lookup(finder->aliases, name->text), use.last = name;
  if (!row || row->kind != KIND_NAMESPACE || !token_is(use.last + 1, ";"))
    return;
  if (is_using)
    g_ptr_array_add(finder->used, (Row *)row);
  else
    g_hash_table_insert(finder->aliases, (char *)keyword[1].text, (Row *)row);
}

// `#define PRIMITIVES cub`
static void note_macro(Finder *finder, const Directive *macro) {
  if (macro->body != macro->operand + 1 || !macro->body->entry)
    return;
  Use use = {.first = macro->body};
  const Row *row = longest_match(finder, NULL, macro->body, &use);
  if (row && row->kind == KIND_NAMESPACE && use.last[1].kind == TOKEN_END)
    g_hash_table_insert(finder->aliases, (char *)macro->operand->text, (Row *)row);
}

// A .h file may serve C, unless it has C++ outside every conditional.
static bool is_cplusplus(const Unit *unit) {
  bool found = unit->file->is_cuda_source ||
               has_suffix_in(unit->source->path, "cuh cc cpp cxx hh hpp hxx tpp");
  FOR_EACH_TOKEN (token, unit->source)
    found = found || (!token->directive && token->branch == unit->source->top &&
                      token_in(token, ":: __global__ nullptr"));
  return found;
}

static bool file_has_word(Finder *finder, const char *word) {
  void *known;
  if (g_hash_table_lookup_extended(finder->whens, word, NULL, &known))
    return known != NULL;
  bool found = false;
  if (g_str_equal(word, "__cplusplus"))
    found = is_cplusplus(finder->unit);
  else
    FOR_EACH_TOKEN (token, finder->unit->source)
      found = found || token_is(token, word);
  g_hash_table_insert(finder->whens, (char *)word, GINT_TO_POINTER(found));
  return found;
}

static void choose_row(Finder *finder, const Row *rows, Use *use) {
  g_autoptr(GArray) arguments =
      rows->next || ROW_GET(rows, ARGS) ? call_arguments(use->last) : NULL;
  const Row *plain = NULL, *by_count = NULL;
  for (const Row *row = rows; row; row = row->next) {
    if (!row_is_conditional(row))
      plain = plain ? plain : row;
    else if (ROW_GET(row, WHEN) && !file_has_word(finder, ROW_GET(row, WHEN)))
      continue;
    else if (ROW_GET(row, ARGS) && !(arguments && row_takes(row, (int)arguments->len)))
      by_count = row;
    else if (!use->row)
      use->row = row;
  }
  use->misfit = !use->row && !plain && by_count;
  use->row = use->row ? use->row : plain ? plain : by_count;
}

static bool is_label(const Token *token) {
  return token_is(token - 1, "goto") || (token_is(token + 1, ":") && token_in(token - 1, "; { }"));
}

static bool may_be_name(const Token *token) {
  const Directive *directive = token->directive;
  if (token_in(token - 1, "## #") || token_is(token + 1, "##") || is_macro_parameter(token) ||
      is_label(token) || match(token, "namespace ^ $name ="))
    return false;
  return !directive || (token >= directive->operand && (directive->body || directive->opens ||
                                                        directive->kind == DIRECTIVE_UNDEF));
}

static bool find_use(Finder *finder, const Token *token, Use *use) {
  *use = (Use){.first = token, .last = token};
  const Row *rows = NULL;
  if (token_in(token - 1, ". ->"))
    rows = token->entry && !token_is(token + 1, "(") ? token->entry->field : NULL;
  else if (!token_is(token - 1, "template") && !is_qualified_by_project(token))
    rows = match_name(finder, token, use);
  if (rows && may_be_name(token))
    choose_row(finder, rows, use);
  // Ordinary code has variables called min, and CUDA's is always called.
  return use->row &&
         !(ROW_GET(use->row, COMMON) && row_is_callable(use->row) && !token_is(use->last + 1, "("));
}

static const GPtrArray *namespace_keywords(const File *file) {
  GPtrArray *keywords = file_index(file, "namespaces");
  if (keywords)
    return keywords;
  keywords = g_ptr_array_new();
  FOR_EACH_TOKEN (token, file->source)
    if (token_is(token, "namespace") && !match(token, "namespace $name? {"))
      g_ptr_array_add(keywords, (Token *)token);
  return file_keep_index(file, "namespaces", keywords, (GDestroyNotify)g_ptr_array_unref);
}

static bool may_name_namespaces(const File *file) {
  FOR_EACH_KNOWN (token, file->source)
    if (token->directive && token->entry->name && token->entry->name->kind == KIND_NAMESPACE)
      return true;
  return file->mentions_cuda && namespace_keywords(file)->len;
}

GArray *uses_find(const Unit *unit) {
  g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) whens = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) used = g_ptr_array_new();
  g_autoptr(GString) path = g_string_new("");
  Finder finder = {unit, aliases, used, whens, path};
  FOR_EACH_FILE_WHERE (file, unit->files, may_name_namespaces) {
    FOR_EACH_DIRECTIVE (directive, file->source)
      note_macro(&finder, directive);
    const GPtrArray *keywords = namespace_keywords(file);
    FOR_EACH_POINTER (const Token, keyword, keywords)
      note_namespace(&finder, keyword);
  }
  GArray *uses = NEW_ARRAY(Use);
  FOR_EACH_TOKEN (token, unit->source) {
    Use use;
    if (token->kind == TOKEN_WORD && (token->entry || token_is(token + 1, "::")) &&
        !unit_branch_use(unit, token)->nvidia_only && find_use(&finder, token, &use)) {
      g_array_append_val(uses, use);
      token = use.last;
    }
  }
  return uses;
}
