#include "build_files/build_files.h"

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
  BuildFileKind kind = build_file_kind(source->path);
  if (!hip.end)
    (kind == BUILD_FILE_CMAKE  ? port_cmake
     : kind == BUILD_FILE_MAKE ? port_makefile
                               : report_unported)(porter);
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

Result *port_build_request(BuildFileRequest request) {
  return port_build_file(request.path, request.settings, request.runtime_prefix);
}
