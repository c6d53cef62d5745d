// What a Makefile asks about the toolkit gets ROCm's answer: hipcc lies in bin/ as nvcc does, and
// the release is the one that ported code is compiled as.
#include "build_files/makefile.h"
#include "build_files/toolkit_names.h"

#define BY_HAND                                                                                    \
  "Set the result by hand: the compiler is hipcc, its toolkit $(ROCM_PATH), and the GPUs "         \
  "$(CUPORT_ARCH)."
#define TAKES_PROGRAM "(?:^[@+-]*|[`(])(?:which|type|dirname|readlink|realpath|-[vpxfe])$"

static Range word_at(const GArray *words, guint index) {
  return g_array_index(words, Range, index);
}

bool keep_to_program(Makefile *file, Range word) {
  Range reference = porter_find(file->porter, word, "\\$[({]\\w+[)}]");
  g_autofree char *text = porter_text(file->porter, reference);
  if ((word_traits(file->porter, text) & (IS_NVCC | IS_BARE_NVCC)) != IS_NVCC)
    return false;
  adapt(file->porter, reference, "The compiler's variable now holds flags too.", "$(firstword %s)",
        text);
  return true;
}

static bool port_program(Makefile *file, Range word) {
  Range name = porter_find(file->porter, word, "(?<![\\w/.-])nvcc(?![\\w/.-])");
  if (name.end)
    edit(file->porter->changes, name, EDIT_MECHANICAL, "hipcc");
  return name.end || keep_to_program(file, word);
}

// The GPUs that a query finds only go into flags, which the port replaces.
static void report_query(const Makefile *file, Range range, const char *word, bool is_computed) {
  bool asks_gpus = is_computed && g_str_equal(word, "nvidia-smi");
  bool stops = is_computed && (!asks_gpus || file_mentions(file->porter, "$(error"));
  if (is_nvcc(word) || asks_gpus)
    report(file->porter->changes, range, stops ? SEVERITY_ERROR : SEVERITY_WARNING,
           "build-statement", BY_HAND,
           is_computed ? "what this computes from %s cannot be ported"
                       : "%s is not the command here, and is left as it is",
           word);
}

// Returns how many words it has dealt with.
static guint port_query(Makefile *file, const GArray *words, guint index, bool is_computed) {
  Porter *porter = file->porter;
  Range range = word_at(words, index);
  g_autofree char *word = porter_text(porter, range);
  g_autofree char *before = index ? porter_text(porter, word_at(words, index - 1)) : g_strdup("");
  g_autofree char *next =
      index + 1 < words->len ? porter_text(porter, word_at(words, index + 1)) : g_strdup("");
  if (is_computed && compiler_kinds(porter, word) == IS_NVCC && in_list(next, "--version -V")) {
    adapt(porter, (Range){range.begin, word_at(words, index + 1).end},
          "Ported code is compiled as for this release of CUDA.", "$(CUPORT_NVCC_VERSION)");
    file->uses_version = true;
    return 2;
  }
  if (!text_matches(before, TAKES_PROGRAM)) {
    report_query(file, range, word, is_computed);
    return is_nvcc(word);
  }
  return port_program(file, range);
}

void port_queries(Makefile *file, GArray *words, bool is_computed) {
  g_autoptr(GArray) all = g_array_copy(words);
  g_array_set_size(words, 0);
  for (guint i = 0, count; i < all->len; i += MAX(count, 1))
    if (!(count = port_query(file, all, i, is_computed)))
      g_array_append_val(words, g_array_index(all, Range, i));
}

static char *ported_condition(Porter *porter, const char *condition) {
  g_autofree char *found = port_paths(porter, condition);
  g_auto(GStrv) defined = g_regex_split(pattern_compiled("(?<=def )(\\w+)"), found, 0);
  if (g_strv_length(defined) != 3 || !is_toolkit_variable(porter, defined[1]))
    return g_steal_pointer(&found);
  porter->uses_rocm = true;
  return g_strconcat(defined[0], "ROCM_PATH", defined[2], NULL);
}

// A conditional cannot stand twice, so in a neutral build it stays NVIDIA's.
void port_conditional(Makefile *file, Range condition) {
  Porter *porter = file->porter;
  g_autofree char *text = porter_text(porter, condition), *ported = ported_condition(porter, text);
  bool differs = !g_str_equal(text, ported);
  if (differs && !porter->is_neutral)
    edit(porter->changes, condition, EDIT_MECHANICAL, "%s", ported);
  if (text_matches(ported, "\\bnvcc\\b") || (differs && porter->is_neutral))
    report(porter->changes, condition, SEVERITY_WARNING, "build-statement", BY_HAND,
           "this tests for %s, so a build for AMD may take another branch",
           strstr(text, "nvcc") ? "nvcc" : "the toolkit");
}
