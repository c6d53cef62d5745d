#include "reader/parse.h"

#include "reader/launch.h"
#include "reader/lookup.h"

enum { MOST_PASSES = 6, HEADER_TOKENS = 64 << 10 };

// One file's place in the buffer, and by chain the branch left in.
typedef struct {
  const File *file;
  guint base;
  const Branch **chosen;
  GArray *bodies; // of Tokens: those of functions that are left out
} View;

static const char standard_types[] =
    "typedef unsigned long size_t, uint64_t, uintptr_t; typedef long int64_t, ptrdiff_t;\n"
    "typedef unsigned uint32_t, uint; typedef int int32_t; typedef unsigned short uint16_t;\n"
    "typedef short int16_t; typedef unsigned char uint8_t; typedef signed char int8_t;\n"
    "namespace std { using ::size_t; struct string {}; template <class...> struct vector {}; }\n"
    "template <class T> concept __scalar = !__is_class(T) || requires { typename T::__plain; };\n"
    "#define NULL 0\n";

static void declare(GString *prelude, const Token *token) {
  const char *name = token->text;
  switch (token->entry->name->kind) {
  case KIND_KEYWORD:
    g_string_append_printf(prelude, "#define %s%s\n", name,
                           token_is(token + 1, "(") ? "(...)" : "");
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
  FOR_EACH (const View, view, views)
    FOR_EACH (const Declaration, own, view->file->declarations)
      if (own->certainty == YES && own->kind >= DECLARES_SCOPE && !own->name->parent &&
          !token_in(own->name + 1, ", >"))
        g_hash_table_add(declared, (Entry *)own->name->entry);
  FOR_EACH (const View, view, views)
    FOR_EACH_KNOWN (token, view->file->source)
      if (token->entry->name && g_hash_table_add(declared, (Entry *)token->entry))
        declare(prelude, token);
  return prelude;
}

// Leaves the branch in, and those around it, unless another alternative is already chosen.
static bool choose(View *view, const Branch *branch) {
  for (const Branch *each = branch; each->parent; each = each->parent)
    if (view->chosen[each->first->index] && view->chosen[each->first->index] != each)
      return false;
  for (; branch->parent; branch = branch->parent)
    view->chosen[branch->first->index] = branch;
  return true;
}

static bool is_left_in(const View *view, const Branch *branch) {
  return !branch->parent || view->chosen[branch->first->index] == branch;
}

static void choose_the_rest(View *view) {
  const Source *source = view->file->source;
  for (const Branch *branch = source->branches + 1;
       branch < source->branches + source->branch_count; branch++)
    if (view->file->branch_uses[branch->index].taken[BUILD_AMD_DEVICE] != NO &&
        is_left_in(view, branch->parent))
      choose(view, branch);
}

static void copy_view(char *out, const View *view) {
  const Source *source = view->file->source;
  memset(out, '\n', source->size + 1);
  for (const Token *token = source->tokens + 1; token->kind != TOKEN_END; token++)
    if (is_left_in(view, token->branch))
      memcpy(out + token->offset, source->text + token->offset, token->end - token->offset);
  FOR_EACH (const Tokens, body, view->bodies)
    memset(out + body->first->offset, '\n', body->end->offset - body->first->offset);
  FOR_EACH_DIRECTIVE (directive, source)
    if ((directive->body || directive->kind == DIRECTIVE_UNDEF) &&
        is_left_in(view, directive->branch))
      memcpy(out + directive->hash->offset, source->text + directive->hash->offset,
             directive->end - directive->hash->offset);
  // To C++ a launch is then two calls in a row, whose arguments error recovery keeps.
  Launch launch;
  FOR_EACH_TOKEN (token, source)
    if (out[token->offset] == '<' && launch_at(token, &launch)) {
      for (const Token *open = token; open < launch.open.end; open++)
        memset(out + open->offset, ' ', open->end - open->offset);
      memset(out + launch.close.begin, ' ', launch.close.end - launch.close.begin);
      out[token->offset] = '(';
      out[launch.close.begin] = ')';
    }
}

static View *view_of(const GArray *views, const Source *source) {
  FOR_EACH (View, view, views)
    if (view->file->source == source)
      return view;
  return NULL;
}

// Declarations go into every pass that can hold them; the questions still open come first.
static bool choose_branches(GArray *views, const GArray *questions, bool *covered) {
  FOR_EACH (View, view, views)
    memset(view->chosen, 0, view->file->source->branch_count * sizeof(Branch *));
  bool progress = false;
  for (int round = 0; round < 2; round++)
    for (guint i = 0; i < questions->len; i++) {
      const Question *question = &g_array_index(questions, Question, i);
      if ((round || !covered[i]) &&
          choose(view_of(views, question->source), question->token->branch) && !round)
        progress = covered[i] = true;
    }
  FOR_EACH (View, view, views)
    choose_the_rest(view);
  return progress;
}

static void take_answers(const GArray *references, GHashTable *by_offset, guint prelude_size) {
  FOR_EACH (const Reference, reference, references) {
    Question *question = g_hash_table_lookup(by_offset, GUINT_TO_POINTER(reference->offset));
    const Question *target =
        g_hash_table_lookup(by_offset, GUINT_TO_POINTER(reference->declaration));
    if (question && reference->declaration < prelude_size)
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

// A body matters only if it holds a question, or gives its function's type or value. One that
// expands a macro may hold the macro's question.
static GArray *needless_bodies(const File *file, const GArray *questions) {
  GArray *bodies = NEW_ARRAY(Tokens);
  g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
  FOR_EACH (const Question, question, questions) {
    if (question->token->directive)
      return bodies;
    g_hash_table_add(asked, (Token *)question->token);
  }
  FOR_EACH_POINTER (const Definition, owner, definitions_owners(file_definitions(file)))
    if (owner->kind == DEFINES_FUNCTION &&
        owner->body.first[-1].branch == owner->body.end->branch &&
        !tokens_find(owner->head, "auto constexpr") && !holds_question(owner, asked))
      g_array_append_val(bodies, owner->body);
  return bodies;
}

// Other headers only supply types, so a large library of them is left out.
static GArray *make_views(const GPtrArray *files, const GArray *questions) {
  GArray *views = NEW_ARRAY(View);
  size_t others = 0;
  FOR_EACH_POINTER (const File, file, files) {
    if (!is_asked_about(questions, file->source)) {
      if (others + file->source->token_count > HEADER_TOKENS)
        continue;
      others += file->source->token_count;
    }
    View view = {file, 0, g_new(const Branch *, file->source->branch_count),
                 needless_bodies(file, questions)};
    g_array_append_val(views, view);
  }
  return views;
}

void parse_ask(const GPtrArray *files, GArray *questions) {
  g_autoptr(GArray) views = make_views(files, questions);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Question, question, questions)
    g_hash_table_add(names, (char *)question->token->text);
  g_autoptr(GString) buffer = write_prelude(views, names);
  guint prelude_size = buffer->len;
  FOR_EACH (View, view, views) {
    view->base = buffer->len;
    g_string_set_size(buffer, buffer->len + view->file->source->size + 1);
  }
  g_autoptr(GHashTable) by_offset = g_hash_table_new(NULL, NULL);
  FOR_EACH (Question, question, questions) {
    guint offset = view_of(views, question->source)->base + question->token->offset;
    g_hash_table_insert(by_offset, GUINT_TO_POINTER(offset), question);
  }
  g_autofree bool *covered = g_new0(bool, questions->len);
  for (int pass = 0; pass < MOST_PASSES && choose_branches(views, questions, covered); pass++) {
    FOR_EACH (const View, view, views)
      copy_view(buffer->str + view->base, view);
    g_autoptr(GArray) references = libclang_references(buffer->str, buffer->len, names);
    take_answers(references, by_offset, prelude_size);
  }
  FOR_EACH (View, view, views) {
    g_free(view->chosen);
    g_array_unref(view->bodies);
  }
}
