// The word that starts a compiler in a Makefile, and the flags that follow it from now on.
#include "build_files/flag_fitting.h"
#include "build_files/make_inputs.h"
#include "build_files/makefile.h"
#include "build_files/toolkit_names.h"

// A variable that this file sets to nvcc gets our flags where it is set, if that can be done.
static bool lacks_flags(const Makefile *file, const Statement *statement, const char *program) {
  guint traits = word_traits(file->porter, program);
  return !statement->variable && !porter_mentions(file->porter, statement->body, "CUPORT_FLAGS") &&
         (traits & IS_BARE_NVCC || (file->is_template && !(traits & IS_ASSIGNED)));
}

// NULL if the HIP compiler can run the command by itself, or the script starts it already.
static const char *reason_for_steps(const Makefile *file, const Statement *statement,
                                    const char *program, const GArray *words) {
  const Porter *porter = file->porter;
  guint contents = flow_contents(porter, words), own = word_traits(porter, program);
  if (porter_mentions(porter, statement->body, "$(CUPORT_STEPS)") || own & HOLDS_STEP)
    return NULL;
  if (contents & HOLDS_STEP)
    return "The HIP compiler has no -lib, -dlink or -odir, so a script carries them out.";
  if ((contents | own) & HOLDS_STANDARD && mixes_languages(porter, file->flow, statement, words))
    return "clang refuses a C++ standard for a C file, so a script compiles each source by itself.";
  return NULL;
}

void port_compiler(Makefile *file, const Statement *statement, Range range, const GArray *words) {
  Porter *porter = file->porter;
  g_autofree char *word = porter_text(porter, range);
  const char *program = past_recipe_marks(word);
  range.begin += program - word;
  const char *reason = reason_for_steps(file, statement, program, words);
  if (reason) {
    adapt(porter, range_at(range.begin), reason, "$(CUPORT_STEPS) ");
    file->uses_steps = true;
  }
  if (is_nvcc(program)) {
    bool has_folder = strpbrk(program, "/$");
    porter->uses_rocm |= has_folder;
    edit(porter->changes, range, EDIT_MECHANICAL, "%shipcc $(CUPORT_FLAGS)",
         has_folder ? "$(ROCM_PATH)/bin/" : "");
  } else if (lacks_flags(file, statement, program)) {
    adapt(porter, range_at(range.end), "These make the HIP compiler act as nvcc does.",
          " $(CUPORT_FLAGS)");
  } else {
    return;
  }
  file->names_compiler = true;
}

// The build may have found the toolkit in any way, even in the compiler's own folders.
void ready_host_compiler(Makefile *file, const Statement *statement, const GArray *words,
                         Range compiler) {
  Porter *porter = file->porter;
  g_autofree char *program = porter_text(porter, compiler);
  bool compiles = compiles_sources(porter, statement, words);
  guint contents = flow_contents(porter, words) | word_contents(porter, program);
  bool lacks_headers = compiles && !(contents & HOLDS_PLATFORM);
  bool links = !porter_find(porter, statement->body, "\\s-(?:c|E|MM?)\\s").end;
  bool lacks_libraries = links && !file->has_search_path && file->links_toolkit;
  if (links && porter->openmp && words->len && !file_mentions(porter, "-lcudart")) {
    adapt(porter, range_at(g_array_index(words, Range, words->len - 1).end), OPENMP_REASON, " %s",
          porter->openmp);
    porter->uses_openmp = true;
  }
  file->readies_host |= compiles;
  file->links_on_host |= !compiles;
  file->uses_host_flags |= lacks_headers;
  porter->uses_rocm |= lacks_libraries;
  if (lacks_headers || lacks_libraries)
    adapt(porter, range_at(compiler.end), "A host compiler does not find ROCm by itself.", "%s%s",
          lacks_headers ? " $(CUPORT_HOST_FLAGS)" : "",
          lacks_libraries ? " -L$(ROCM_PATH)/lib" : "");
}

// As in `$(MAKE) CC=$(CC)`: the compiler now comes with flags.
void quote_passed_compiler(Makefile *file, const GArray *words) {
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(file->porter, *range);
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    Range place = {range->end - strlen(value), range->end};
    if (word_traits(file->porter, value) & IS_NVCC)
      adapt(file->porter, place, "The compiler's variable now holds flags too.", "\"%s\"", value);
    else if (g_str_equal(value, "nvcc"))
      edit(file->porter->changes, place, EDIT_MECHANICAL, "\"hipcc $(CUPORT_FLAGS)\"");
    file->names_compiler |= g_str_equal(value, "nvcc");
  }
}

// nvcc's own links take OpenMP's runtime from -fopenmp.
void check_openmp(const Makefile *file) {
  Porter *porter = file->porter;
  if (porter->openmp && !porter->uses_openmp && !porter->was_ported &&
      (file->readies_host || file->links_on_host))
    warn_once(porter, file_find(porter, "-fopenmp"), "build-flag",
              "If a host compiler links these objects, give it -lomp from ROCm's llvm/lib.",
              "the HIP compiler's OpenMP code needs LLVM's runtime, not GCC's");
}
