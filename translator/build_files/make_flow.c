#include "build_files/make_flow.h"

#include "files/read.h"

// Names that mean the same in most Makefiles, for those that are set in another file.
#define COMPILER_NAMES "NVCC CUDACC CUDA_NVCC NVCC_BIN CUDA_CC CUDACXX"
#define LAUNCHERS "ccache sccache time env exec if then do else $(EXEC) $(CCACHE) $(Q)"

enum { MOST_ROUNDS = 32 };

static bool refers_to(GHashTable *set, const char *word, const char *names) {
  g_autofree char *name = variable_named(word);
  return name && (g_hash_table_contains(set, name) || in_list(name, names));
}

const char *past_recipe_marks(const char *word) {
  word += g_str_has_prefix(word, "$(Q)") && word[strlen("$(Q)")] ? strlen("$(Q)") : 0;
  return word + strspn(word, "@-+(");
}

int flow_compiler_at(const Flow *flow, const Porter *porter, const Statement *statement,
                     const GArray *words) {
  for (guint i = 0; holds_commands(statement) && !statement->is_shell && i < words->len; i++) {
    g_autofree char *text = porter_text(porter, g_array_index(words, Range, i));
    const char *word = past_recipe_marks(text);
    if (is_nvcc(word) || refers_to(flow->compilers, word, COMPILER_NAMES))
      return (int)i;
    if (!in_list(word, LAUNCHERS) && (*word == '$' || !strchr(word, '=')))
      break;
  }
  return -1;
}

static bool is_named_for_nvcc(const char *variable) {
  return in_list(variable, "CUFLAGS NVFLAGS") || strstr(variable, "GENCODE") ||
         ((strstr(variable, "NVCC") || strstr(variable, "CUDA")) &&
          (strstr(variable, "FLAGS") || strstr(variable, "OPT")));
}

bool flow_holds_flags(const Flow *flow, const Porter *porter, const Statement *statement,
                      const GArray *words) {
  return statement->variable &&
         (g_hash_table_contains(flow->flags, statement->variable) ||
          is_named_for_nvcc(statement->variable) || words_show_nvcc(porter, words));
}

static void add(GHashTable *set, const char *name) {
  if (name)
    g_hash_table_add(set, g_strdup(name));
}

// A variable that is a flag's value, as in -Xcompiler $(WARNINGS), holds none of nvcc's own.
static void follow_flags(Flow *flow, const Porter *porter, const GArray *words, guint first) {
  for (guint i = first; i < words->len; i++) {
    g_autofree char *word = porter_text(porter, g_array_index(words, Range, i));
    g_autofree char *next =
        i + 1 < words->len ? porter_text(porter, g_array_index(words, Range, i + 1)) : NULL;
    Flag flag = flag_read((char *[]){word, next, NULL});
    flow->sets_language |= flag.row && flag.row->role == ROLE_LANGUAGE;
    bool names_gpu = flag.row && flag.value && flag.row->role == ROLE_GPU;
    g_autofree char *variable = variable_named(names_gpu ? flag.value : word);
    add(names_gpu ? flow->gpus : flow->flags, variable);
    i += flag.count - 1;
  }
}

bool flow_names_objects(const Flow *flow, const char *word) {
  return refers_to(flow->objects, word, NULL) ||
         (*word != '-' && (has_suffix_in(word, "o a obj so o) o}") || strstr(word, "%.o,")));
}

bool flow_names_sources(const Flow *flow, const char *word) {
  return refers_to(flow->sources, word, NULL) || (*word != '-' && !flow_names_objects(flow, word) &&
                                                  has_suffix_in(word, "cu c cc cpp cxx cu) cpp)"));
}

static void follow_contents(Flow *flow, const Porter *porter, const Statement *statement,
                            const GArray *words) {
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(porter, *range);
    if (strstr(word, "-std=c++") || refers_to(flow->standards, word, NULL))
      add(flow->standards, statement->variable);
    if (flow_names_objects(flow, word))
      add(flow->objects, statement->variable);
    if (flow_names_sources(flow, word))
      add(flow->sources, statement->variable);
  }
}

static void follow(Flow *flow, const Porter *porter, const Statement *statement) {
  g_autoptr(GPtrArray) commands = make_commands(porter->changes->source, statement->body);
  g_autofree char *value = g_strstrip(porter_text(porter, statement->body));
  add(flow->assigned, statement->variable);
  if (*value == '.' || (g_ascii_isalpha(*value) && (strchr(value, '/') || strstr(value, "cuda"))))
    add(flow->relative, statement->variable);
  FOR_EACH_POINTER (const GArray, words, commands) {
    int compiler = flow_compiler_at(flow, porter, statement, words);
    if (compiler >= 0)
      add(flow->compilers, statement->variable);
    if (compiler >= 0 || flow_holds_flags(flow, porter, statement, words))
      follow_flags(flow, porter, words, compiler + 1);
    follow_contents(flow, porter, statement, words);
  }
}

static void keep_plain_gpus(Flow *flow, const Porter *porter, const GArray *statements) {
  FOR_EACH (const Statement, statement, statements) {
    if (!statement->variable || !g_hash_table_contains(flow->gpus, statement->variable))
      continue;
    g_autofree char *value = g_strstrip(porter_text(porter, statement->body));
    if (!g_str_has_prefix(value, "sm_") || !is_identifier(value) || strchr(value, '$'))
      g_hash_table_remove(flow->gpus, statement->variable);
  }
  g_autoptr(GPtrArray) names = sorted_keys(flow->gpus);
  FOR_EACH_POINTER (const char, name, names)
    if (!g_hash_table_contains(flow->assigned, name))
      g_hash_table_remove(flow->gpus, name);
}

static guint count_known(const Flow *flow) {
  return g_hash_table_size(flow->compilers) + g_hash_table_size(flow->flags) +
         g_hash_table_size(flow->standards) + g_hash_table_size(flow->sources) +
         g_hash_table_size(flow->objects);
}

void flow_find(Flow *flow, const Porter *porter, const GArray *statements) {
  *flow = (Flow){string_set_new(), string_set_new(), string_set_new(),
                 string_set_new(), string_set_new(), string_set_new(),
                 string_set_new(), string_set_new(), false};
  for (guint round = 0, known = G_MAXUINT; known != count_known(flow) && round < MOST_ROUNDS;
       round++) {
    known = count_known(flow);
    FOR_EACH (const Statement, statement, statements)
      follow(flow, porter, statement);
  }
  keep_plain_gpus(flow, porter, statements);
}

void flow_clear(Flow *flow) {
  g_hash_table_unref(flow->assigned);
  g_hash_table_unref(flow->relative);
  g_hash_table_unref(flow->compilers);
  g_hash_table_unref(flow->flags);
  g_hash_table_unref(flow->standards);
  g_hash_table_unref(flow->sources);
  g_hash_table_unref(flow->objects);
  g_hash_table_unref(flow->gpus);
}
