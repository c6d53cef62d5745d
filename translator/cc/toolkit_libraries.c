// A linker takes a script in a library's place, and each of these names ROCm's twin.
#include "cc/nvcc_answers.h"
#include "cc/toolkit.h"
#include "compiler/compiler.h"
#include "files/read.h"
#include "nvcc/flag_table.h"
#include "writers/outputs.h"

#define NAMES_ARCHIVE "lib64/cuport/names.a"
#define UNPORTED                                                                                   \
  "cuport: code that was not ported calls CUDA, and will stop there. Rebuild it through cuport"

// A configure script tests for a library by linking a call that it declares itself and never runs:
//   char cudaMalloc();  int main(void) { return cudaMalloc(); }
// So each function that has a twin gets a symbol. Real code that links one hears from the linker.
static GString *names_source(const Table *table) {
  GString *text = g_string_new(
      "#include <stdio.h>\n#include <stdlib.h>\n"
      "static const char warning[] __attribute__((used, section(\".gnu.warning\"))) = \"" UNPORTED
      "\";\n"
      "static void unported(void) { fputs(\"" UNPORTED "\\n\", stderr); abort(); }\n"
      "#define NAME(name) void name(void) __attribute__((weak, visibility(\"hidden\"), "
      "alias(\"unported\")));\n");
  g_autoptr(GHashTable) seen = string_set_new();
  FOR_EACH (const Row, row, table_rows(table))
    if (row->kind == KIND_FUNCTION && row_renames(row) && is_identifier(row->cuda) &&
        !ROW_GET(row, COMMON) && g_hash_table_add(seen, g_strdup(row->cuda)))
      g_string_append_printf(text, "NAME(%s)\n", row->cuda);
  return text;
}

static GBytes *build_names(const Table *table, const char *scratch) {
  g_autofree char *source = g_build_filename(scratch, "names.c", NULL);
  g_autofree char *object = g_build_filename(scratch, "names.o", NULL);
  g_autofree char *archive = g_build_filename(scratch, "names.a", NULL);
  g_autoptr(GString) text = names_source(table);
  g_autoptr(GPtrArray) compile = words_new(), pack = words_new();
  words_add(compile, "cc", "-w", "-fPIC", "-c", source, "-o", object, NULL);
  words_add(pack, "ar", "crsD", archive, object, NULL);
  bool built = g_file_set_contents(source, text->str, -1, NULL) &&
               command_run_into(compile, (Streams){.scratch = scratch}) == 0 &&
               command_run(pack) == 0;
  return built ? read_file(archive, NULL) : NULL;
}

static bool put_names(const Toolkit *toolkit) {
  g_autofree char *scratch = scratch_new(NULL);
  g_autoptr(GBytes) archive = scratch ? build_names(toolkit->table, scratch) : NULL;
  if (scratch)
    scratch_remove(scratch);
  if (archive)
    put_output(toolkit->folder,
               (Output){.relative = NAMES_ARCHIVE, .content = archive, .mode = 0644},
               toolkit->console);
  else
    console_warning(toolkit->console, "cc and ar could not build " NAMES_ARCHIVE
                                      ", so configure scripts will not find CUDA's libraries");
  return archive != NULL;
}

static char *inputs_of_all(const Toolkit *toolkit) {
  g_autoptr(GPtrArray) compiler = compiler_find(NULL);
  g_autofree char *helpers = compiler ? compiler_helpers(compiler) : NULL;
  g_autofree char *runtime = rocm_library("libamdhip64.so");
  GString *inputs = g_string_new("");
  g_string_append_printf(inputs, "\"%s\"", runtime ? runtime : "libamdhip64.so");
  // NVTX 3 needs no library, and ROCTX does.
  g_autofree char *tracer = rocm_library("libroctx64.so");
  if (tracer)
    g_string_append_printf(inputs, " AS_NEEDED(\"%s\")", tracer);
  if (put_names(toolkit))
    g_string_append_printf(inputs, " \"%s/" NAMES_ARCHIVE "\"", toolkit->path);
  if (helpers)
    g_string_append_printf(inputs, " \"%s\"", helpers);
  return g_string_free(inputs, FALSE);
}

// Without it CMake would refuse the whole project for one target that links CUDA::nppc.
static void put_empty_library(const Toolkit *toolkit, const BuildRow *row) {
  g_autofree char *path = g_strdup_printf("%s/lib%s.so", row->words[0], row->spelling);
  toolkit_put(toolkit, path, "!<arch>\n");
}

// NVIDIA's packages have the release in their names, and distributions' do not.
static void put_package(const Toolkit *toolkit, const char *name) {
  g_autofree char *text =
      g_strdup_printf("Name: %s\nDescription: ROCm in CUDA's place\nVersion: " CUDA_RELEASE "\n"
                      "Cflags: -I${pcfiledir}/../../include\nLibs: -L${pcfiledir}/.. -l%s\n",
                      name, name);
  g_autofree char *plain = g_strdup_printf("lib64/pkgconfig/%s.pc", name);
  g_autofree char *numbered = g_strdup_printf("lib64/pkgconfig/%s-" CUDA_RELEASE ".pc", name);
  toolkit_put(toolkit, plain, text);
  toolkit_put(toolkit, numbered, text);
}

// A library that this ROCm lacks is left out, so that a build that can do without it does.
void toolkit_put_libraries(const Toolkit *toolkit) {
  g_autofree char *inputs = inputs_of_all(toolkit);
  const GArray *rows = build_name_rows();
  FOR_EACH (const BuildRow, row, rows) {
    if (strpbrk(row->spelling, "*?["))
      continue;
    if (row->role == ROLE_LACKING && row->words[0])
      put_empty_library(toolkit, row);
    if (row->role != ROLE_LIBRARY)
      continue;
    g_autofree char *file = g_strdup_printf("lib%s.so", row->words[0] ? row->words[0] : "amdhip64");
    g_autofree char *twin = rocm_library(file);
    if (!twin && !g_str_equal(file, "libamdhip64.so"))
      continue;
    g_autofree char *script = g_strdup_printf("INPUT(\"%s\" %s)\n", twin ? twin : file, inputs);
    g_autofree char *shared = g_strdup_printf("lib64/lib%s.so", row->spelling);
    g_autofree char *archive = g_strdup_printf("lib64/lib%s.a", row->spelling);
    toolkit_put(toolkit, shared, script);
    put_package(toolkit, row->spelling);
    if (strstr(row->spelling, "_static") || !row->words[0])
      toolkit_put(toolkit, archive, script);
  }
  toolkit_link(toolkit, "lib", "lib64");
  toolkit_link(toolkit, "lib64/stubs", ".");
}
