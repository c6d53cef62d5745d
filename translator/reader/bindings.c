#include "reader/bindings.h"

#include "files/read.h"
#include "reader/facts.h"
#include "reader/lookup.h"
#include "reader/macro_bindings.h"
#include "reader/parse.h"
#include "reader/scopes.h"
#include "reader/toolkit_parse.h"

typedef struct {
  Unit *unit;
  GHashTable *declarations; // from an Entry to a GPtrArray of Declaration
  GHashTable *by_name;      // from its Token to a Declaration that is asked about
  GArray *questions;
  GHashTable *question_of; // from a Token to its index in `questions`, plus one
} Binder;

static const Question *answer(const Binder *binder, const Token *token) {
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(binder->question_of, token));
  return place ? &g_array_index(binder->questions, Question, place - 1) : NULL;
}

static void ask(Binder *binder, const Token *token, const Source *source) {
  if (g_hash_table_contains(binder->question_of, token))
    return;
  g_array_append_val(binder->questions, ((Question){.token = token, .source = source}));
  g_hash_table_insert(binder->question_of, (Token *)token,
                      GUINT_TO_POINTER(binder->questions->len));
}

static bool includes_library(const Unit *unit, const char *library) {
  FOR_EACH_FILE_WHERE (file, unit->files, file_includes_outside)
    FOR_EACH_DIRECTIVE (directive, file->source) {
      const Row *header = file_toolkit_include(file, unit->table, directive);
      if (header && g_str_equal(header->library, library))
        return true;
    }
  return false;
}

// Whether the declaration is of a sort that the use could mean at all.
static bool is_rival(const Unit *unit, const Declaration *declaration, const Use *use) {
  if (declaration->stand_in || declaration->kind == DECLARES_MACRO)
    return false;
  if (use->row->kind == KIND_FIELD)
    return scope_of(declaration->name).is_class;
  // Code reopens a library's namespace to specialise its templates.
  if (token_is(declaration->name - 1, "namespace") &&
      (token_is(declaration->name, "std") || includes_library(unit, use->row->library)))
    return false;
  bool needs_scope = token_is(use->first + 1, "::") || use->row->kind == KIND_NAMESPACE;
  return !needs_scope || declaration->kind == DECLARES_SCOPE;
}

static void ask_about(Binder *binder, const GPtrArray *declarations, const Use *use) {
  // An earlier use that had the first and the last for rivals has asked about all.
  const Declaration *first = declarations->pdata[0],
                    *last = declarations->pdata[declarations->len - 1];
  bool is_repeat = declarations->len > MOST_NAMESAKES && answer(binder, first->name) &&
                   answer(binder, last->name);
  FOR_EACH_POINTER (const Declaration, declaration, declarations)
    if (is_rival(binder->unit, declaration, use)) {
      ask(binder, use->first, binder->unit->source);
      if (is_repeat)
        return;
      ask(binder, declaration->name, declaration->source);
      g_hash_table_insert(binder->by_name, (Token *)declaration->name, (Declaration *)declaration);
    }
}

// By its suffix, or by a name outside every conditional that nothing of the project's contests.
static bool is_compiled_as_cuda(const Unit *unit, GHashTable *declarations) {
  FOR_EACH (const Use, use, unit->uses)
    if (use->first->branch == unit->source->top && !use->first->directive &&
        shows_device_code(use->first) && !g_hash_table_contains(declarations, use->first->entry))
      return true;
  return unit->file->is_cuda_source;
}

static bool includes_runtime(const Unit *unit) {
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Row *header = file_toolkit_include(unit->file, unit->table, directive);
    if (header && directive->branch == unit->source->top &&
        g_strcmp0(header->hip, "hip/hip_runtime.h") == 0)
      return true;
  }
  return false;
}

// A name that stays, in a file that gets the runtime's header anyway, is not worth a parse.
static bool rewrite_depends_on(const Use *use, bool gets_runtime) {
  const Row *row = use->row;
  return !row->hip || row_renames(row) || ROW_GET(row, WARN) || ROW_GET(row, WRAP) ||
         ROW_GET(row, TYPEDEF) || (!ROW_GET(row, COMMON) && !gets_runtime);
}

static bool is_real(const Binder *binder, const Declaration *declaration) {
  const Question *question = answer(binder, declaration->name);
  if (!question || (!question->declaration && !question->to_toolkit))
    return declaration->certainty == YES;
  // A later declaration of the same thing refers to itself too.
  return question->declaration == declaration->name;
}

static bool has_only_built_in_types(const Token *function) {
  for (const Token *token = function + 2; token < function[1].partner; token++)
    if (token->kind == TOKEN_WORD && !token_in(token + 1, ", ) =") && !token_is(token - 1, "=") &&
        !token_in(token, "const unsigned signed char short int long float double volatile"))
      return false;
  return true;
}

// For a call that the parse left open, as in a template.
static Binding bind_overload(const Declaration *overload, const Use *use) {
  g_autoptr(GArray) parameters = call_arguments(overload->name);
  g_autoptr(GArray) arguments = call_arguments(use->last);
  if (use->first == overload->name || !parameters || !arguments)
    return BOUND_TO_PROJECT;
  guint required = 0;
  FOR_EACH (const Tokens, parameter, parameters) {
    const Token *token = parameter->first;
    while (token < parameter->end && !token_in(token, "= ..."))
      token++;
    required +=
        token == parameter->end && !(token == parameter->first + 1 && token_is(token - 1, "void"));
  }
  if (arguments->len < required || arguments->len > parameters->len)
    return BOUND_TO_TOOLKIT;
  if (use->row->kind == KIND_FUNCTION)
    return BOUND_TO_PROJECT;
  // An overload for a built-in type fills a gap of old toolkits, and the runtime has none.
  return has_only_built_in_types(overload->name) ? BOUND_TO_TOOLKIT : BOUND_UNDECIDED;
}

// What the name would mean if it were written at `place`.
static Binding bind_by_scope(const Binder *binder, const GPtrArray *declarations, const Use *use,
                             const Token *place) {
  Binding binding = BOUND_TO_TOOLKIT;
  FOR_EACH_POINTER (const Declaration, declaration, declarations) {
    if (!is_rival(binder->unit, declaration, use) || !is_real(binder, declaration))
      continue;
    if (declaration->name == use->first)
      return BOUND_TO_PROJECT;
    bool global = is_at_file_scope(declaration->name);
    if (use->row->kind == KIND_FIELD)
      binding = BOUND_UNDECIDED;
    else if ((!global && token_is(use->first - 1, "::")) ||
             scope_distance(binder->unit, place, declaration->name, scope_of(declaration->name)) ==
                 UNSEEN)
      continue;
    else if (global && declaration->kind == DECLARES_FUNCTION && row_is_callable(use->row))
      binding = MAX(binding, bind_overload(declaration, use));
    else
      return BOUND_TO_PROJECT;
  }
  return binding;
}

// A name in a macro's body means what it means where the macro is used.
static Binding bind_in_macro(const Binder *binder, const GPtrArray *declarations, const Use *use) {
  Binding binding = bind_by_scope(binder, declarations, use, use->first);
  if (binding != BOUND_TO_TOOLKIT)
    return binding;
  bool seen = false;
  for (const Token *token = binder->unit->source->tokens + 1; token->kind != TOKEN_END; token++)
    if (token_is(token, use->first->directive->operand->text)) {
      Binding here = bind_by_scope(binder, declarations, use, token);
      binding = seen && here != binding ? BOUND_UNDECIDED : here;
      seen = true;
    }
  return binding;
}

static Binding bind(const Binder *binder, const GPtrArray *declarations, const Use *use) {
  const Question *question = answer(binder, use->first);
  const Declaration *meant =
      question ? g_hash_table_lookup(binder->by_name, question->declaration) : NULL;
  if (meant && meant->name->entry == use->first->entry && is_rival(binder->unit, meant, use))
    return question->to_toolkit ? BOUND_UNDECIDED : BOUND_TO_PROJECT;
  bool to_toolkit = question && question->to_toolkit;
  if (to_toolkit && (use->row->kind == KIND_FIELD || row_is_callable(use->row)))
    return BOUND_TO_TOOLKIT;
  // The parse also reaches the prelude when recovery has lost a nearer declaration.
  Binding by_scope = use->first->directive ? bind_in_macro(binder, declarations, use)
                                           : bind_by_scope(binder, declarations, use, use->first);
  return to_toolkit && by_scope == BOUND_UNDECIDED ? BOUND_TO_TOOLKIT : by_scope;
}

static GHashTable *index_declarations(const Unit *unit) {
  GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  FOR_EACH_FILE_WHERE (file, unit->files, file_has_declarations)
    FOR_EACH (Declaration, declaration, file->declarations) {
      Entry *entry = (Entry *)declaration->name->entry;
      if (!g_hash_table_contains(index, entry))
        g_hash_table_insert(index, entry, g_ptr_array_new());
      g_ptr_array_add(g_hash_table_lookup(index, entry), declaration);
    }
  return index;
}

static bool serves_other_builds(const GPtrArray *declarations) {
  if (declarations)
    FOR_EACH_POINTER (const Declaration, declaration, declarations)
      if (declaration->stand_in || declaration->amd_only)
        return true;
  return false;
}

// It sees NVIDIA's build, so it has no say over a name that is declared for the others.
static void defer_to_toolkit_parse(Unit *unit, GHashTable *declarations, bool as_cuda) {
  g_autoptr(GHashTable) answers = toolkit_parse(unit, as_cuda);
  FOR_EACH (Use, use, unit->uses) {
    Binding parsed = toolkit_parse_binding(answers, use);
    if (parsed != BOUND_UNDECIDED &&
        !serves_other_builds(g_hash_table_lookup(declarations, use->first->entry)))
      use->binding = parsed;
  }
}

void bindings_decide(Unit *unit) {
  g_autoptr(GHashTable) index = index_declarations(unit);
  g_autoptr(GHashTable) question_of = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) questions = NEW_ARRAY(Question);
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
  Binder binder = {unit, index, by_name, questions, question_of};
  bool is_cuda = is_compiled_as_cuda(unit, index), gets_runtime = is_cuda || includes_runtime(unit);
  FOR_EACH (Use, use, unit->uses) {
    const GPtrArray *declarations = g_hash_table_lookup(index, use->first->entry);
    if (!declarations || use->through_alias || bind_to_macros(unit, declarations, use))
      continue;
    g_ptr_array_add(open, use);
    if (rewrite_depends_on(use, gets_runtime))
      ask_about(&binder, declarations, use);
  }
  if (questions->len)
    parse_ask(unit->files, questions);
  FOR_EACH_POINTER (Use, use, open) {
    use->binding = bind(&binder, g_hash_table_lookup(index, use->first->entry), use);
    // Overloads of a name that stays are resolved by the compiler, as they were before.
    if (use->binding == BOUND_UNDECIDED && use->row->hip && !row_renames(use->row) &&
        !ROW_GET(use->row, WRAP))
      use->binding = BOUND_TO_TOOLKIT;
  }
  if (unit->settings->cuda_path && unit->uses->len)
    defer_to_toolkit_parse(unit, index, is_cuda || has_suffix_in(unit->source->path, "cuh"));
}
