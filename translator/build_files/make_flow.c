#include "build_files/make_flow.h"

#include "base/file_kinds.h"
#include "build_files/flag_words.h"
#include "build_files/toolkit_names.h"

// Names that mean the same in most Makefiles, for those that are set in another file.
#define NVCC_NAMES "NVCC CUDACC CUDA_NVCC NVCC_BIN CUDA_CC CUDACXX"
#define HOST_NAMES "CC CXX CPP GCC GXX MPICC MPICXX HOST_CC HOST_CXX HOST_COMPILER"
#define HOST_COMPILER                                                                              \
  "^(?:.*[/"                                                                                       \
  "-])?(?:g?cc|[gc]\\+\\+|clang(?:\\+\\+)?|mpi(?:cc|cxx|c\\+\\+|CC)|icp?[cx])(?:-[0-9.]+)?$"
#define LAUNCHERS                                                                                  \
  "ccache sccache time env exec if then do else $(EXEC) $(CCACHE) $(Q) $(CUPORT_STEPS)"
#define FOUND_NVCC "^\\$\\(shell (?:which|command -v|type -p) (?:nv|hip)cc[^|]*\\)$|^@\\w*NVCC@$"
#define CONTENTS                                                                                   \
  (HOLDS_STANDARD | HOLDS_UNFIT | HOLDS_OPENMP | HOLDS_STEP | HOLDS_PLATFORM | HOLDS_NVCC_ONLY)

enum { MOST_ROUNDS = 32 };

typedef struct {
  const Porter *porter;
  Flow flow;
  bool has_learnt;
} Pass;

// Also past a variable that silences the command, as in $(Q)nvcc and $(AM_V_GEN)$(NVCC).
const char *past_recipe_marks(const char *word) {
  if (*word == '$' && text_matches(word, "^\\$\\((?:Q\\).|\\w+\\)\\$\\(\\w+\\)$)"))
    word = strchr(word, ')') + 1;
  return word + strspn(word, "@-+(");
}

guint compiler_kinds(const Porter *porter, const char *word) {
  g_autofree char *name = variable_named(word);
  guint kinds = variable_traits(porter, name) & (IS_NVCC | IS_HOST_COMPILER);
  if (is_nvcc(word) || (name && in_list(name, NVCC_NAMES)) ||
      (porter->was_ported && g_str_has_suffix(word, "hipcc")))
    return kinds | IS_NVCC;
  if (!kinds && (name ? in_list(name, HOST_NAMES) : text_matches(word, HOST_COMPILER)))
    return IS_HOST_COMPILER;
  return kinds;
}

// `$(LIBTOOL) --mode=compile $(NVCC) -c $<`
static Compiler wrapped_nvcc(const Porter *porter, const GArray *words) {
  Range last = g_array_index(words, Range, words->len - 1);
  for (guint i = 1; i < words->len; i++) {
    Range range = g_array_index(words, Range, i);
    g_autofree char *word = porter_text(porter, range);
    if (compiler_kinds(porter, word) == IS_NVCC &&
        porter_find(porter, (Range){range.end, last.end}, "\\s(?:-c|-dc|-o|\\$[<^])(?!\\S)").end)
      return (Compiler){i, IS_NVCC};
  }
  return (Compiler){0};
}

Compiler flow_compiler(const Porter *porter, const Statement *statement, const GArray *words) {
  for (guint i = 0; holds_commands(statement) && !statement->is_shell && i < words->len; i++) {
    g_autofree char *text = porter_text(porter, g_array_index(words, Range, i));
    const char *word = past_recipe_marks(text);
    guint kinds = compiler_kinds(porter, word);
    if (kinds)
      return (Compiler){i, kinds};
    if (*word && !in_list(word, LAUNCHERS) && (*word == '$' || !strchr(word, '=')))
      break;
  }
  bool is_command = statement->kind == STATEMENT_RECIPE && !statement->is_shell && words->len &&
                    !porter_find(porter, g_array_index(words, Range, 0), "echo|printf").end;
  return is_command ? wrapped_nvcc(porter, words) : (Compiler){0};
}

bool flow_holds_flags(const Porter *porter, const Statement *statement, const GArray *words) {
  return statement->variable &&
         (variable_traits(porter, statement->variable) & GOES_TO_NVCC ||
          is_named_for_nvcc(statement->variable) || words_show_nvcc(porter, words));
}

bool is_shared_variable(guint traits) {
  return (traits & (GOES_TO_HOST | HOLDS_NVCC_ONLY)) == GOES_TO_HOST;
}

static guint files_named(const Porter *porter, const char *word) {
  if (*word == '-')
    return 0;
  if (has_suffix_in(word, "o a obj so o) o}") || strstr(word, "%.o,"))
    return HOLDS_OBJECTS;
  if (g_str_has_suffix(word, ".c") || g_str_has_suffix(word, ".c)"))
    return HOLDS_C;
  return has_suffix_in(word, "cu c cc cpp cxx cu) cpp)")
             ? HOLDS_CUDA_OR_CPP
             : word_traits(porter, word) & (HOLDS_SOURCES | HOLDS_OBJECTS);
}

guint word_contents(const Porter *porter, const char *word) {
  guint traits = (text_traits(porter, word) & CONTENTS) | files_named(porter, word);
  traits |= strstr(word, "-std=c++") ? HOLDS_STANDARD : 0;
  traits |= strstr(word, "-fopenmp") ? HOLDS_OPENMP : 0;
  if (in_list(word, PLATFORM_FLAG " $(CUPORT_HOST_FLAGS)"))
    traits |= HOLDS_PLATFORM;
  if (*word == '-' && (text_matches(word, OLD_STANDARD "|" HOST_ONLY_FLAG) ||
                       (g_str_has_prefix(word, "-std=") && strchr(word, '$'))))
    traits |= HOLDS_UNFIT;
  return traits;
}

static Flag flag_at(const Porter *porter, const GArray *words, guint index, GStrv *texts) {
  *texts = g_new0(char *, 3);
  for (guint i = 0; i < 2 && index + i < words->len; i++)
    (*texts)[i] = porter_text(porter, g_array_index(words, Range, index + i));
  return flag_read(*texts);
}

guint flow_contents(const Porter *porter, const GArray *words) {
  guint traits = words_show_nvcc(porter, words) ? HOLDS_NVCC_ONLY : 0;
  for (guint i = 0; i < words->len; i++) {
    g_auto(GStrv) texts = NULL;
    Flag flag = flag_at(porter, words, i, &texts);
    traits |= word_contents(porter, *texts) | (is_step(flag) ? HOLDS_STEP : 0);
    traits |= g_str_has_prefix(*texts, "-Xarch_") ? HOLDS_NVCC_ONLY : 0;
    if (flag.value && flag.row->role == ROLE_INCLUDE && names_toolkit_include(porter, flag.value))
      traits |= HOLDS_PLATFORM;
  }
  return traits;
}

static void learn(Pass *pass, const char *name, guint traits) {
  pass->has_learnt |= variable_learn(pass->porter, name, traits);
}

static void learn_of_word(Pass *pass, const char *word, guint traits) {
  g_autofree char *name = variable_named(word);
  learn(pass, name, traits);
}

// A variable that is a flag's value, as in -Xcompiler $(WARNINGS), holds none of nvcc's own.
static void follow_readers(Pass *pass, const GArray *words, guint first, guint readers) {
  bool to_nvcc = readers & GOES_TO_NVCC;
  for (guint i = first; i < words->len; i++) {
    g_auto(GStrv) texts = NULL;
    Flag flag = flag_at(pass->porter, words, i, &texts);
    learn_of_word(pass, *texts, readers);
    if (!to_nvcc || !flag.value)
      continue;
    pass->flow.sets_language |= flag.row->role == ROLE_LANGUAGE;
    if (flag.row->role == ROLE_GPU)
      learn_of_word(pass, flag.value, IS_GPU);
    if (flag.row->role == ROLE_HOST) {
      g_autofree char *value = g_strstrip(g_strdelimit(g_strdup(flag.value), "\"'", ' '));
      learn_of_word(pass, value, GOES_THROUGH_NVCC);
    }
    i += flag.count - 1;
  }
  pass->flow.has_openmp |= to_nvcc && flow_contents(pass->porter, words) & HOLDS_OPENMP;
}

// $(addprefix -l,$(NAMES)), $(NAMES:%=-l%), -l$(NAME), $(foreach name,$(NAMES),-l$(name))
static void follow_library_lists(Pass *pass) {
  const Source *source = pass->porter->changes->source;
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match_full(pattern_compiled("(?|-l%?,? ?\\$[({](\\w+)[)}]|\\$[({](\\w+):%=-l%|"
                                      "\\$[({](\\w+)[)}], *-l\\$)"),
                     source->text, source->size, 0, 0, &match, NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    learn(pass, name, IS_LIBRARY_LIST);
  }
}

static guint traits_of_value(const Porter *porter, const char *value) {
  guint traits = IS_ASSIGNED | (word_traits(porter, value) & IS_BARE_NVCC);
  if (!g_str_has_prefix(value, "sm_") || !is_identifier(value) || strchr(value, '$'))
    traits |= IS_NO_GPU;
  if (text_matches(value, FOUND_NVCC))
    return traits | IS_NVCC | IS_BARE_NVCC;
  if (names_toolkit(porter, value) ||
      text_matches(value, "(?:dir|subst|realpath).*(?:\\b(?:nv|hip)cc\\b|NVCC)"))
    return traits | IS_TOOLKIT;
  if (names_toolkit_include(porter, value))
    return traits | IS_TOOLKIT_INCLUDE;
  bool is_own = text_matches(value, "^(?:\\.|[A-Za-z]+$|[A-Za-z].*(?:/|cuda)|"
                                    "\\$[({](?i:\\w*(?:SRC|CURDIR|PWD|BUILD)\\w*)[)}]/)");
  return traits | (is_own ? IS_OWN_FOLDER : 0);
}

static void follow(Pass *pass, const Statement *statement) {
  const Porter *porter = pass->porter;
  const char *variable = statement->variable;
  g_autoptr(GPtrArray) commands = make_commands(porter->changes->source, statement->body);
  g_autofree char *value = variable ? g_strstrip(porter_text(porter, statement->body)) : NULL;
  learn(pass, variable, value ? traits_of_value(porter, value) : 0);
  FOR_EACH_POINTER (const GArray, words, commands) {
    Compiler compiler = flow_compiler(porter, statement, words);
    // Where `CC = nvcc` is passed over, make's own CC holds.
    if (variable && compiler.kinds && statement->is_conditional && in_list(variable, "CC CXX") &&
        !(variable_traits(porter, variable) & IS_NVCC))
      compiler.kinds |= IS_HOST_COMPILER;
    guint readers = variable_traits(porter, variable) & (GOES_TO_HOST | IS_LIBRARY_LIST);
    if (compiler.kinds & IS_NVCC || flow_holds_flags(porter, statement, words))
      readers |= GOES_TO_NVCC;
    readers |= compiler.kinds & IS_HOST_COMPILER ? GOES_TO_HOST : 0;
    follow_readers(pass, words, compiler.kinds ? compiler.index + 1 : 0, readers);
    learn(pass, variable, compiler.kinds | (variable ? flow_contents(porter, words) : 0));
  }
}

Flow flow_find(const Porter *porter, const GArray *statements) {
  Pass pass = {.porter = porter, .has_learnt = true};
  follow_library_lists(&pass);
  for (guint round = 0; pass.has_learnt && round < MOST_ROUNDS; round++) {
    pass.has_learnt = false;
    FOR_EACH (const Statement, statement, statements)
      follow(&pass, statement);
  }
  return pass.flow;
}
