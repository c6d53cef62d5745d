#include "reader/parse.h"

#include "reader/lookup.h"
#include "reader/overloads.h"
#include "reader/views.h"

static const char standard_types[] = STANDARD_TYPES
    "namespace std { using ::size_t; struct string {}; template <class...> struct vector {}; }\n"
    "template <class T> concept __scalar = !__is_class(T) || requires { typename T::__plain; };\n";

static void declare(GString *prelude, const Token *token) {
  const char *name = token->text;
  switch (token->entry->name->kind) {
  case KIND_KEYWORD:
    prelude_add_keyword(prelude, token);
    break;
  case KIND_FUNCTION: // loses to any overload of the project's that can take the call
    g_string_append_printf(prelude, "int %s(...);\n", name);
    break;
  case KIND_DEVICE:
    // It has overloads for every scalar, so there it loses only to an exact one. It has none for
    // vectors or the project's types, so there it loses to any.
    g_string_append_printf(prelude,
                           "template <__scalar F, class... A> int %s(F, A...);\n"
                           "template <class = void> int %s(...);\n",
                           name, name);
    break;
  case KIND_TYPE:
    g_string_append_printf(prelude,
                           "struct %s : __fields { template <class... A> %s(A...); "
                           "operator int() const; %s };\n",
                           name, name, vector_length(token) ? "" : "using __plain = void;");
    break;
  case KIND_VARIABLE:
    g_string_append_printf(prelude, "extern const struct __variable %s;\n", name);
    break;
  case KIND_CONSTANT:
    g_string_append_printf(prelude, "const int %s = 1;\n", name);
    break;
  default:
    break;
  }
}

static GString *write_prelude(const GArray *views, GHashTable *names) {
  GString *prelude = g_string_new(standard_types);
  g_string_append(prelude, "struct __fields { int x, y, z, w");
  g_autoptr(GPtrArray) asked = sorted_keys(names);
  FOR_EACH_POINTER (const char, name, asked)
    g_string_append_printf(prelude, ", %s", name);
  g_string_append(prelude, "; };\nstruct __variable { int x, y, z; operator int() const; "
                           "using __plain = void; };\n");
  g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
  views_declared(views, declared);
  FOR_EACH (const View, view, views)
    FOR_EACH_KNOWN (token, view->file->source)
      if (token->entry->name && g_hash_table_add(declared, (Entry *)token->entry))
        declare(prelude, token);
  return prelude;
}

static View *view_of(const GArray *views, const Source *source) {
  FOR_EACH (View, view, views)
    if (view->file->source == source)
      return view;
  return NULL;
}

static guint offset_of(const GArray *views, const Question *question) {
  return view_of(views, question->source)->base + question->token->offset;
}

// Under a name that nothing calls, their bodies are still read.
static void rename_folded(const GArray *folds, const GArray *views, GString *buffer) {
  FOR_EACH (const Fold, fold, folds)
    for (guint i = 0; i < fold->overloads->len; i++) {
      const Question *overload = fold->overloads->pdata[i];
      char *name = buffer->str + offset_of(views, overload);
      if (*name == '\n')
        continue;
      // Each gets its own, since clang holds a new declaration against all of its name.
      size_t length = strlen(overload->token->text);
      *name = '$';
      for (size_t at = 1, rest = i; at < length; at++, rest /= 26)
        name[at] = (char)('a' + rest % 26);
    }
}

// Declarations go into every pass that can hold them; the questions still open come first.
static bool choose_branches(GArray *views, const GArray *questions, bool *covered) {
  views_forget_choices(views);
  bool progress = false;
  for (int round = 0; round < 2; round++)
    for (guint i = 0; i < questions->len; i++) {
      const Question *question = &g_array_index(questions, Question, i);
      if ((round || !covered[i]) &&
          view_choose(view_of(views, question->source), question->token->branch) && !round)
        progress = covered[i] = true;
    }
  FOR_EACH (View, view, views)
    view_choose_the_rest(view, false);
  return progress;
}

static void take_answers(const GArray *references, GHashTable *by_offset, guint prelude_size) {
  FOR_EACH (const Reference, reference, references) {
    Question *question = g_hash_table_lookup(by_offset, GUINT_TO_POINTER(reference->offset));
    const Question *target =
        g_hash_table_lookup(by_offset, GUINT_TO_POINTER(reference->declaration));
    if (question && !target && reference->declaration < prelude_size)
      question->to_toolkit = true;
    else if (question && target && question->declaration != question->token)
      question->declaration = target->token;
  }
}

static bool is_asked_about(const GArray *questions, const Source *source) {
  FOR_EACH (const Question, question, questions)
    if (question->source == source)
      return true;
  return false;
}

static bool holds_question(const Definition *function, GHashTable *asked) {
  FOR_EACH_IN (token, function->body)
    if (token->entry && g_hash_table_contains(asked, token))
      return true;
  return false;
}

static bool has_question_in_macro(const GArray *questions, const Source *source) {
  FOR_EACH (const Question, question, questions)
    if (question->source == source && question->token->directive)
      return true;
  return false;
}

// A body matters only if it holds a question, or gives its function's type or value.
static void find_needless_bodies(const View *view, const GArray *questions) {
  g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
  FOR_EACH (const Question, question, questions)
    g_hash_table_add(asked, (Token *)question->token);
  FOR_EACH_POINTER (const Definition, owner, definitions_owners(file_definitions(view->file)))
    if (owner->kind == DEFINES_FUNCTION &&
        owner->body.first[-1].branch == owner->body.end->branch &&
        !tokens_find(owner->head, "auto constexpr") && !holds_question(owner, asked))
      g_array_append_val(view->bodies, owner->body);
}

static GArray *make_views(const GPtrArray *files, const GArray *questions) {
  GArray *views = views_new();
  size_t others = 0;
  bool may_expand_question = false;
  FOR_EACH_POINTER (const File, file, files) {
    if (!is_asked_about(questions, file->source)) {
      if (others + file->source->token_count > HEADER_TOKENS)
        continue;
      others += file->source->token_count;
    }
    const View *view = views_add(views, file);
    may_expand_question = may_expand_question || has_question_in_macro(questions, file->source);
    if (!may_expand_question)
      find_needless_bodies(view, questions);
  }
  return views;
}

void parse_ask(const GPtrArray *files, GArray *questions) {
  g_autoptr(GArray) views = make_views(files, questions);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Question, question, questions)
    g_hash_table_add(names, (char *)question->token->text);
  g_autoptr(GString) buffer = write_prelude(views, names);
  g_autoptr(GArray) folds = overloads_fold(questions, buffer);
  guint prelude_size = buffer->len;
  views_place(views, buffer);
  g_autoptr(GHashTable) by_offset = g_hash_table_new(NULL, NULL);
  FOR_EACH (Question, question, questions)
    g_hash_table_insert(by_offset, GUINT_TO_POINTER(offset_of(views, question)), question);
  FOR_EACH (const Fold, fold, folds)
    g_hash_table_insert(by_offset, GUINT_TO_POINTER(fold->offset), fold->overloads->pdata[0]);
  g_autofree bool *covered = g_new0(bool, questions->len);
  for (int pass = 0; pass < MOST_PASSES && choose_branches(views, questions, covered); pass++) {
    FOR_EACH (const View, view, views)
      view_copy(view, buffer);
    rename_folded(folds, views, buffer);
    g_autoptr(GArray) references = libclang_references(buffer->str, buffer->len, names);
    take_answers(references, by_offset, prelude_size);
  }
}
