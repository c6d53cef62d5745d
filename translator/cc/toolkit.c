#include "cc/toolkit.h"

#include "compiler/compiler.h"
#include "nvcc/flag_table.h"
#include "reader/headers.h"
#include "writers/outputs.h"
#include "writers/shim.h"

typedef struct {
  OutFolder *folder;
  Console *console;
} Toolkit;

static void put(const Toolkit *toolkit, const char *relative, const char *text, bool is_link) {
  g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
  put_output(toolkit->folder, (Output){relative, content, 0644, is_link}, toolkit->console);
}

// A linker takes a script in a library's place.
static void put_libraries(const Toolkit *toolkit) {
  const GArray *rows = build_name_rows();
  FOR_EACH (const BuildRow, row, rows) {
    if (row->role != ROLE_LIBRARY)
      continue;
    g_autofree char *name = g_strdup_printf("lib64/lib%s.so", row->spelling);
    g_autofree char *script =
        g_strdup_printf("SEARCH_DIR(\"%s/lib\")\nINPUT(-l%s)\n", rocm_folder(),
                        row->words[0] ? row->words[0] : "amdhip64");
    put(toolkit, name, script, false);
  }
  put(toolkit, "lib", "lib64", true);
}

// So that the one -I that the build has also finds what the shim includes.
static void put_rocm_headers(const Toolkit *toolkit) {
  g_autofree char *headers = g_build_filename(rocm_folder(), "include", NULL);
  g_autoptr(GDir) entries = g_dir_open(headers, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *relative = g_build_filename("include", name, NULL);
    g_autofree char *given = g_build_filename(headers, name, NULL);
    g_autofree char *target = g_canonicalize_filename(given, NULL);
    if (g_str_has_prefix(name, "hip") || g_str_has_prefix(name, "roc") ||
        in_list(name, "rccl miopen"))
      put(toolkit, relative, target, true);
  }
}

void toolkit_write(const Job *job, const char *folder, Console *console) {
  g_autoptr(GError) error = NULL;
  g_autofree char *program = path_real("/proc/self/exe");
  g_autofree char *shim = g_build_filename(folder, "include", STAND_IN_SHIM, NULL);
  g_autoptr(OutFolder) opened = out_folder_open(folder, false, true, &error);
  if (opened) {
    Toolkit toolkit = {opened, console};
    put(&toolkit, "bin/nvcc", program, true);
    put_libraries(&toolkit);
    put_rocm_headers(&toolkit);
  }
  if (!opened || !out_folder_finish(opened, &error))
    console_error(console, "%s", error->message);
  else
    write_shim(job,
               (ShimRequest){.output = shim, .forwards = true, .quiet = true, .amd_only = true},
               console);
}
