#include "builds/build_files.h"

#include "files/read.h"

// Outside comments.
#define OF_CUDA                                                                                    \
  "(?m)^[^#\n]*?\\K(?:nvc|nvfortran|CUDA|[-/'\"]l?cuda|-lcu|-lnv|-lnccl|-lnpp|-gencode|-X[cp]|"    \
  "-x[ =]cu\\b|\\bsm_|_fast_math|-expt-|-rdc|-lineinfo|-maxrreg|-default-stream)"
#define OF_NVCC "(?m)^[^#\n]*?\\K(?:\\bnvcc\\b|\\bCUDAToolkit\\b|['\"]cuda['\"]|CUDAExtension)"
#define OF_HIP                                                                                     \
  "(?m)^[^#\n]*?\\K(?:\\bhipcc\\b|--offload-arch|CMAKE_HIP_|(?i:find_package) ?\\( ?(?i:hip)\\b|"  \
  "(?i:project|enable_language) ?\\([^)]*\\sHIP\\b|\\(HIP\\))"
#define OF_OURS "CUPORT_(?:FLAGS|ARCH)|cuport_|" VENDOR_SWITCH " (?:\\?= nvidia|nvidia CACHE)"

static void report_unported(Porter *porter);

typedef void (*Port)(Porter *porter);

static bool starts_name(const char *name, const char *start, const char *next) {
  return g_str_has_prefix(name, start) && strchr(next, name[strlen(start)]);
}

static bool is_makefile(const char *name) {
  if (g_ascii_tolower(*name) == 'm' &&
      (starts_name(name + 1, "akefile", "._-") || g_str_has_prefix(name + 1, "ake.")))
    return !has_suffix_in(name, "c cc cpp cu h hpp py sh bat md log o");
  return g_str_equal(name, "GNUmakefile") || has_suffix_in(name, "mk make mak makefile");
}

// NULL for a file that is no build file. Every file of a tree is asked, so there are no globs.
static Port port_for(const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  if (g_str_equal(name, "CMakeLists.txt") || g_str_has_suffix(name, ".cmake"))
    return port_cmake;
  if (is_makefile(name))
    return port_makefile;
  return in_list(name, "meson.build configure.ac SConstruct SConscript setup.py BUILD BUILD.bazel")
             ? report_unported
             : NULL;
}

bool is_build_file(const char *path) {
  return port_for(path) && !g_str_has_suffix(path, "/cuport/hip.cmake");
}

// The first match, or an empty range. `kept` holds the compiled pattern between calls.
static Range find(const Source *source, const char *pattern, GRegex **kept) {
  if (!*kept)
    *kept = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int begin = 0, end = 0;
  if (g_regex_match_full(*kept, source->text, source->size, 0, 0, &match, NULL))
    g_match_info_fetch_pos(match, 0, &begin, &end);
  return (Range){begin, end};
}

static Range find_nvcc(const Source *source) {
  static GRegex *kept;
  return find(source, OF_NVCC, &kept);
}

static void report_unported(Porter *porter) {
  Range use = find_nvcc(porter->changes->source);
  if (use.end)
    report(porter->changes, use, SEVERITY_WARNING, "build-statement",
           "Change the compiler and its flags by hand, or build the CUDA tree through 'cuport cc'.",
           "this builds CUDA, and only Makefiles and CMake files are ported");
}

static void port_unless_arranged(Porter *porter) {
  static GRegex *of_cuda, *of_hip, *of_ours;
  const Source *source = porter->changes->source;
  if (g_strstr_len(source->text, source->size, "cuport/hip.cmake"))
    g_hash_table_add(porter->changes->parts, g_strdup("cuport/hip.cmake"));
  if (!find(source, OF_CUDA, &of_cuda).end || find(source, OF_OURS, &of_ours).end)
    return;
  Range hip = find(source, OF_HIP, &of_hip);
  if (!hip.end)
    port_for(source->path)(porter);
  else if (find_nvcc(source).end)
    report(porter->changes, hip, SEVERITY_WARNING, "build-statement",
           "Check that its HIP build takes in the ported sources.",
           "this file builds for HIP already, so its CUDA parts are left as they are");
}

static bool port(Changes *changes, const Settings *settings, GError **error) {
  changes->rule = "build_files";
  port_unless_arranged(&(Porter){.changes = changes, .settings = settings});
  if (!settings->renames)
    return changes_finish(changes, error);
  if (!changes_finish(changes, error))
    return false;
  port_renames(changes, settings->renames);
  return changes_finish(changes, error);
}

Result *port_build_file(const char *path, const Settings *settings, const char *runtime_prefix) {
  Result *result = result_new();
  g_autoptr(GError) error = NULL;
  result->original = read_file(path, &error);
  g_autoptr(Source) source = result->original ? source_new(path, result->original) : NULL;
  if (source && source->size <= LIMIT_SOURCE_MEGABYTES << 20 &&
      !memchr(source->text, '\0', source->size)) {
    g_autoptr(Changes) changes = changes_new(source, runtime_prefix);
    if (port(changes, settings, &error))
      result_take_changes(result, changes);
  }
  result->error = error ? g_strdup(error->message) : NULL;
  return result;
}
