#include "cc/toolkit.h"

#include "cc/nvcc_answers.h"
#include "cc/variables.h"
#include "compiler/compiler.h"
#include "compiler/user_cache.h"
#include "files/write.h"
#include "reader/headers.h"
#include "writers/outputs.h"
#include "writers/shim.h"

#include <sys/stat.h>

extern const unsigned char preload_library[];
extern const size_t preload_library_size;

static void put_bytes(const Toolkit *toolkit, Output output, const void *data, size_t size) {
  g_autoptr(GBytes) content = output.content = g_bytes_new(data, size);
  put_output(toolkit->folder, output, toolkit->console);
}

void toolkit_put(const Toolkit *toolkit, const char *relative, const char *text) {
  mode_t mode = g_str_has_prefix(text, "#!") ? 0755 : 0644;
  put_bytes(toolkit, (Output){.relative = relative, .mode = mode}, text, strlen(text));
}

void toolkit_link(const Toolkit *toolkit, const char *relative, const char *target) {
  put_bytes(toolkit, (Output){.relative = relative, .mode = 0644, .is_link = true}, target,
            strlen(target));
}

// nvcc is a script, since builds follow a link to it in order to find the toolkit.
static void put_common_parts(const Toolkit *toolkit) {
  g_autofree char *program = path_real("/proc/self/exe");
  g_autofree char *quoted_program = g_shell_quote(program),
                  *quoted_path = g_shell_quote(toolkit->path);
  g_autofree char *script = g_strdup_printf("#!/bin/sh\nunset " BUILD_VARIABLE "\n" TOOLKIT_VARIABLE
                                            "=%s exec %s cc \"$@\"\n",
                                            quoted_path, quoted_program);
  toolkit_put(toolkit, TOOLKIT_NVCC, script);
  toolkit_put(toolkit, "version.txt", "CUDA Version " CUDA_RELEASE ".0\n");
  toolkit_put(toolkit, "version.json", "{\"cuda\": {\"version\": \"" CUDA_RELEASE ".0\"}}\n");
  toolkit_put(toolkit, "nvvm/libdevice/README", "CMake looks for this folder.\n");
  toolkit_link(toolkit, "targets/x86_64-linux/include", "../../include");
  toolkit_link(toolkit, "targets/x86_64-linux/lib", "../../lib64");
  toolkit_put_libraries(toolkit);
  // CUDA 13 keeps libcu++ apart.
  toolkit_link(toolkit, "include/cccl/cuda", "../cuda");
  toolkit_link(toolkit, "include/cccl/nv", "../nv");
  toolkit_link_rocm_headers(toolkit);
}

static bool write_parts(Toolkit *toolkit, bool force, void (*put_more)(const Toolkit *)) {
  g_autoptr(GError) error = NULL;
  g_autoptr(OutFolder) folder = toolkit->folder =
      out_folder_open(toolkit->path, force, true, &error);
  if (folder) {
    put_common_parts(toolkit);
    put_more(toolkit);
  }
  if (!folder || !out_folder_finish(folder, &error))
    console_error(toolkit->console, "%s", error->message);
  toolkit->folder = NULL;
  return !error;
}

void toolkit_write(const Job *job, const char *folder, Console *console) {
  g_autofree char *path = g_canonicalize_filename(folder, NULL);
  g_autofree char *shim = g_build_filename(folder, "include", STAND_IN_SHIM, NULL);
  Toolkit toolkit = {path, NULL, job->table, console};
  if (!write_parts(&toolkit, false, toolkit_remove_headers))
    return;
  write_shim(job, (ShimRequest){.output = shim, .forwards = true, .quiet = true, .amd_only = true},
             console);
  toolkit_put_headers(&toolkit, false);
}

static void put_build_parts(const Toolkit *toolkit) {
  g_autofree char *program = path_real("/proc/self/exe"), *include = runtime_include_folder();
  g_autofree char *runtime = g_build_filename(include, "cuport", NULL);
  toolkit_link(toolkit, TOOLKIT_CUPORT, program);
  toolkit_put(toolkit, TOOLKIT_CAPABILITY, "#!/bin/sh\necho " CAPABILITY "\n");
  toolkit_link(toolkit, "include/cuport", runtime);
  put_bytes(toolkit, (Output){.relative = TOOLKIT_PRELOAD, .mode = 0755}, preload_library,
            preload_library_size);
  toolkit_put(toolkit, "include/" STAND_IN_SHIM,
              "#ifndef " UNDER_BUILD_MACRO
              "\n#error \"This build was configured for AMD's GPUs by cuport. Run it as: cuport "
              "build -- COMMAND\"\n#endif\n");
  toolkit_put_headers(toolkit, true);
}

static void append_stamp(GString *stamp, const char *path) {
  struct stat status;
  if (path && stat(path, &status) == 0)
    g_string_append_printf(stamp, "%s %lld.%ld\n", path, (long long)status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

// A folder's time changes when a library is installed into it.
static char *current_stamp(const char *program, const char *rocm) {
  g_autofree char *headers = g_build_filename(rocm, "include", NULL);
  g_autofree char *libraries = rocm_library_folder();
  GString *stamp = g_string_new(g_getenv("HIPCXX"));
  g_string_append_c(stamp, '\n');
  append_stamp(stamp, program);
  append_stamp(stamp, headers);
  append_stamp(stamp, libraries);
  return g_string_free(stamp, FALSE);
}

static bool refresh(const char *path, const char *stamp, GError **error) {
  g_autofree char *stamp_path = g_build_filename(path, TOOLKIT_STAMP, NULL), *before = NULL;
  if (g_file_get_contents(stamp_path, &before, NULL, NULL) && g_str_equal(before, stamp))
    return true;
  g_autoptr(Table) table = user_cache_make(path, error) ? table_load(NULL, error) : NULL;
  if (!table)
    return false;
  Console console = {0};
  write_parts(&(Toolkit){path, NULL, table, &console}, true, put_build_parts);
  if (console.status == EXIT_TROUBLE)
    return fail(error, "%s: the toolkit could not be written; CUPORT_CACHE chooses another place",
                path);
  g_autoptr(GBytes) bytes = g_bytes_new(stamp, strlen(stamp));
  return write_file(stamp_path, bytes, 0644, error);
}

// Builds record the path, so it depends only on where cuport and ROCm are.
char *toolkit_in_cache(void) {
  g_autofree char *program = path_real("/proc/self/exe");
  g_autofree char *rocm = g_canonicalize_filename(rocm_folder(), NULL);
  g_autofree char *places = g_strconcat(program, "\n", rocm, NULL);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, places, -1);
  g_autofree char *name = g_strdup_printf("toolkits/%.8s/cuda", digest);
  g_autofree char *path = user_cache_path(name), *stamp = current_stamp(program, rocm);
  g_autoptr(GError) error = NULL;
  if (strpbrk(path, " \t\n:,\"'"))
    return complain("%s: builds cannot use a toolkit whose path has a blank, a colon, a comma or a "
                    "quote; set CUPORT_CACHE to another folder",
                    path),
           NULL;
  if (!refresh(path, stamp, &error))
    return complain("%s", error->message), NULL;
  return g_steal_pointer(&path);
}
