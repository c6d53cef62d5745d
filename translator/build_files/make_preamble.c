// The lines at the top of a ported Makefile. A file that was ported before gains only those that
// it lacks.
#include "build_files/makefile.h"

// nvcc's host compiler makes position-independent code, and nvcc always optimises device code.
#define AS_NVCC_DOES "-fPIC -Xarch_device -O3"
#define FILTER                                                                                     \
  "$(subst -Xarch_host -Xarch_host,-Xarch_host,$(strip "                                           \
  "$(foreach flag,$(1),$(if $(filter $(addprefix -std=%++,98 03 0x 11 1y 14),$(flag)),"            \
  "-std=gnu++17,$(if $(filter -O% -ffast-math -march=% -mtune=% "                                  \
  "-fsanitize=%,$(flag)),-Xarch_host) $(flag)))))"
// It lies two folders above clang's own headers.
#define OPENMP                                                                                     \
  "-L$(shell $(firstword $(wildcard $(ROCM_PATH)/bin/hipcc) hipcc) -print-resource-dir)/../.. "    \
  "-lomp"

typedef struct {
  const Makefile *file;
  GString *text;
} Preamble;

// `key` is how the line starts.
static void define(const Preamble *preamble, bool is_needed, const char *key, const char *value) {
  const Porter *porter = preamble->file->porter;
  if (is_needed && !file_mentions(porter, key))
    g_string_append_printf(preamble->text, "%s%s%s", key, value, porter->changes->source->newline);
}

// A path from this file's folder, wherever make runs.
static char *path_from_here(const Makefile *file, const char *way, const char *name) {
  const char *here = file->is_automake   ? "$(abs_srcdir)/"
                     : file->is_template ? "@abs_srcdir@/"
                                         : "$(dir $(lastword $(MAKEFILE_LIST)))";
  return g_strdup_printf(file->is_template ? "\"%s%s%s\"" : "\"$(abspath %s%s%s)\"", here, way,
                         name);
}

// A := may read the flags before the file's own variable is set.
static char *chosen_gpus(const Porter *porter) {
  g_autoptr(GPtrArray) names = sorted_keys(porter->variables);
  FOR_EACH_POINTER (const char, name, names)
    if (holds_one_gpu(variable_traits(porter, name)))
      return g_strdup_printf("$(or $(%s),$(CUPORT_ARCH))", name);
  return g_strdup("$(CUPORT_ARCH)");
}

// nvcc links device code unasked, and picks a GPU for a command that names none.
static void define_hip_flags(const Preamble *preamble) {
  const Makefile *file = preamble->file;
  const Porter *porter = file->porter;
  g_autofree char *chosen = chosen_gpus(porter);
  g_autofree char *target = g_strdup_printf("%s " AS_NVCC_DOES, chosen);
  define(preamble, file->names_compiler,
         file->is_automake ? "CUPORT_FLAGS = --offload-arch=" : "CUPORT_FLAGS += --offload-arch=",
         target);
  define(preamble, file->names_compiler, "CUPORT_FLAGS += " DIALECT_FLAGS " ", LENIENCY_FLAGS);
  define(preamble, file->names_compiler, "CUPORT_FLAGS += " WARNING_FLAGS, "");
  define(preamble, porter->relocatable && (file->names_compiler || !file->is_automake),
         "CUPORT_FLAGS += -fgpu-rdc", "");
  define(preamble, porter->lacks_tracer && file->names_compiler, "CUPORT_FLAGS += -l" TRACER, "");
}

static void define_shim(const Preamble *preamble) {
  const Makefile *file = preamble->file;
  const char *shim = file->porter->shim;
  g_autofree char *folder = g_path_get_dirname(shim), *name = g_path_get_basename(shim);
  g_autofree char *path = path_from_here(file, folder, "");
  define(preamble, true, "CUPORT_SHIM := ", path);
  define(preamble, file->names_compiler, "CUPORT_FLAGS += -I$(CUPORT_SHIM) -include ", name);
}

// Make's own rules compile what the file has no recipe for.
static void ready_implicit_rules(const Makefile *file) {
  Porter *porter = file->porter;
  const Source *source = porter->changes->source;
  const char *newline = source->newline;
  adapt(porter, range_at(source->size), "Make's own rules must find HIP's headers too.",
        "%soverride CPPFLAGS += %s$(CUPORT_HOST_FLAGS)%s%s",
        source->text[source->size - 1] == '\n' ? "" : newline,
        porter->is_neutral ? "$(if $(filter amd,$(" VENDOR_SWITCH "))," : "",
        porter->is_neutral ? ")" : "", newline);
}

static bool leans_on_implicit_rules(const Makefile *file) {
  const Porter *porter = file->porter;
  guint flags = text_traits(porter, "$(CFLAGS) $(CXXFLAGS) $(CPPFLAGS)");
  return porter->changes->edits->len && !file->readies_host && !file->is_template &&
         !(flags & HOLDS_PLATFORM) && !file_mentions(porter, "$(CUPORT_HOST_FLAGS)") &&
         (file->links_on_host || (flags & (IS_ASSIGNED | GOES_TO_NVCC)) == IS_ASSIGNED) &&
         compiler_kinds(porter, "$(CXX)") == IS_HOST_COMPILER &&
         file_find(porter, "(?m)^[^#\t\n].*\\.o\\b").end;
}

void add_preamble(const Makefile *file) {
  Porter *porter = file->porter;
  const Source *source = porter->changes->source;
  g_autoptr(GString) text = g_string_new("");
  const Preamble *preamble = &(Preamble){file, text};
  g_autofree char *gpus = default_gpus(porter->settings, ",");
  g_autofree char *script = path_from_here(file, porter->changes->runtime_prefix, STEPS_SCRIPT);
  g_autofree char *host = g_strconcat(porter->shim ? " -I$(CUPORT_SHIM)" : "",
                                      " -I$(ROCM_PATH)/include -Wno-error=unused-result", NULL);
  bool is_implicit = leans_on_implicit_rules(file);
  bool uses_host_flags = file->uses_host_flags || is_implicit ||
                         (g_str_has_prefix(porter->host_flags, "$") && porter->changes->edits->len);
  define(preamble, porter->is_neutral && porter->changes->edits->len, VENDOR_SWITCH " ?= nvidia",
         "");
  if (text->len)
    g_string_prepend(g_string_prepend(text, source->newline), "# nvidia or amd");
  define(preamble, porter->uses_gpus || file->names_compiler, "CUPORT_ARCH ?= ", gpus);
  define(preamble, porter->uses_rocm || porter->uses_openmp || uses_host_flags,
         "ROCM_PATH ?= ", "/opt/rocm");
  define_hip_flags(preamble);
  if (porter->shim && porter->changes->edits->len)
    define_shim(preamble);
  define(preamble, uses_host_flags, "CUPORT_HOST_FLAGS = " PLATFORM_FLAG, host);
  define(preamble, porter->uses_openmp, "CUPORT_OPENMP = ", OPENMP);
  define(preamble, file->uses_steps,
         file->is_template ? "CUPORT_STEPS = bash " : "CUPORT_STEPS := bash ", script);
  define(preamble, file->uses_version, "CUPORT_NVCC_VERSION = ",
         "printf '%s\\n' 'Cuda compiler driver' '' '' '" NVCC_RELEASE "' 'Build cuda_13.0.r13.0'");
  define(preamble, porter->uses_filter, "cuport_for_hip = ", FILTER);
  if (is_implicit)
    ready_implicit_rules(file);
  // A Makefile that is also a script keeps its first line.
  const char *first_end = source->size > 2 && memcmp(source->text, "#!", 2) == 0
                              ? memchr(source->text, '\n', source->size)
                              : NULL;
  if (text->len)
    adapt(porter, range_at(first_end ? first_end + 1 - source->text : source->start),
          "These name ROCm and the GPUs, and make the HIP compiler act as nvcc does.", "%s%s",
          text->str, source->newline);
}
