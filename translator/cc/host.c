#include "cc/host.h"

#include "cc/attempt.h"
#include "cc/link_inputs.h"
#include "cc/ported.h"
#include "cc/tally.h"
#include "cc/toolkit.h"
#include "cc/variables.h"
#include "compiler/compiler.h"
#include "nvcc/flag_table.h"
#include "writers/console.h"

// By its path, so that no -L can lead to NVIDIA's. ROCm's libraries are shared, even after
// -Bstatic.
static void add_link_word(GPtrArray *words, const char *word, const char *toolkit) {
  g_autofree char *name = library_name(word);
  const BuildRow *row = name ? library_row(name) : NULL;
  g_autofree char *stand_in = row ? g_strdup_printf("%s/lib64/lib%s.so", toolkit, name) : NULL;
  if (!row)
    words_add(words, word, NULL);
  else if (row->role == ROLE_LACKING)
    console_warning(&(Console){0}, "%s is left out. %s", word, row->note);
  else if (g_file_test(stand_in, G_FILE_TEST_EXISTS))
    g_ptr_array_add(words,
                    g_strconcat("-Wl,--push-state,-Bdynamic,", stand_in, ",--pop-state", NULL));
  else if (row->words[0])
    g_ptr_array_add(words, g_strconcat("-l", row->words[0], NULL));
}

static void add_link_words(GPtrArray *command, const GccLine *line, const char *toolkit) {
  link_allow_partial_rocm(command);
  for (guint i = 0; i < line->words->len; i++) {
    const char *word = line->words->pdata[i];
    bool has_value = in_list(word, "-l -L -o -Xlinker") && i + 1 < line->words->len;
    const char *value = has_value ? line->words->pdata[++i] : NULL;
    g_autofree char *joined = g_strconcat(word, value, NULL);
    if (in_list(word, "-o -Xlinker"))
      words_add(command, word, value, NULL);
    else
      add_link_word(command, joined, toolkit);
  }
  g_autoptr(GPtrArray) compiler = link_needs_libomp(command) ? compiler_find(NULL) : NULL;
  if (compiler)
    link_add_libomp(command, compiler);
  link_warn_of_nvidia_code(command);
  if (any_input_holds(command, MARK_HIP))
    tally_add(TALLY_GPU_LINK, line->output ? line->output : "a.out");
}

static GPtrArray *command_for(const char *compiler, const GccLine *line, const char *toolkit) {
  GPtrArray *command = words_new();
  words_add(command, compiler, line->sources->len ? colour_flag() : NULL, NULL);
  if (line->links)
    add_link_words(command, line, toolkit);
  else
    words_extend(command, line->words);
  if (line->sources->len || line->reads_standard_input) {
    g_autofree char *headers = g_build_filename(toolkit, "include", NULL);
    words_add(command, "-isystem", headers, "-D__HIP_PLATFORM_AMD__", "-D" UNDER_BUILD_MACRO, NULL);
  }
  return command;
}

static int compile(const GPtrArray *given, Ported *ported, bool is_clang, const char *scratch) {
  g_auto(Attempt) attempt = {0};
  for (Reading reading = READ_UNPORTED; reading != READ_THE_PORT;) {
    g_autoptr(GPtrArray) command = words_new();
    words_extend(command, given);
    // HIP's status type is [[nodiscard]], and CUDA's is not.
    if (ported_has_changes(ported))
      words_add(command, "-Wno-unused-result", is_clang ? "-Wno-unused-value" : NULL, NULL);
    if (!(is_clang ? ported_give_clang(ported, command, scratch)
                   : ported_give_gcc(ported, scratch)))
      return -1;
    attempt_run(&attempt, command, scratch);
    if ((reading = ported_check(ported, scratch, attempt.status != 0)) == READ_TROUBLE)
      return -1;
  }
  return attempt_show(&attempt);
}

static int port_and_compile(const char *compiler, GccLine *line, bool is_clang,
                            const char *toolkit) {
  g_autoptr(Ported) ported = ported_new((PortRequest){.line = line, .for_host_compiler = true});
  if (!ported)
    return EXIT_TROUBLE;
  g_autoptr(GError) error = NULL;
  g_autofree char *scratch = scratch_new(&error);
  if (!scratch)
    return complain("%s", error->message);
  g_autoptr(GPtrArray) command = command_for(compiler, line, toolkit);
  int status = compile(command, ported, is_clang, scratch);
  scratch_remove(scratch);
  if (status < 0)
    return remove_output(line->output), EXIT_TROUBLE;
  FOR_EACH_POINTER (const char, source, line->sources)
    if (status == 0 && line->makes_code)
      tally_add(TALLY_HOST, source);
  return status;
}

int host_compiler_run(char **arguments) {
  const char *toolkit = g_getenv(TOOLKIT_VARIABLE);
  if (!toolkit || !*arguments)
    return complain(HOST_COMPILER_OPTION " is for the compilers of a running 'cuport build'");
  g_autoptr(GPtrArray) given = words_new(), whole = words_new();
  words_add_list(given, arguments + 1);
  words_add_list(whole, arguments);
  g_auto(GccLine) line = gcc_line_read(given);
  g_autofree char *real = path_real(*arguments);
  bool is_clang = strstr(strrchr(real, '/'), "clang") != NULL;
  if (is_clang && line.is_cuda)
    return complain(
        "%s was asked to compile CUDA, which it would do for NVIDIA's GPUs. Let the build use nvcc",
        *arguments);
  // The project's own HIP is not ours to port.
  if (is_clang && line.is_hip && line.makes_code)
    tally_add(TALLY_GPU, ".");
  if (!line.has_operands || (is_clang && line.is_hip) || g_str_has_prefix(arguments[1], "-cc1"))
    return command_become(whole);
  // Standard input could not be read a second time.
  if (line.sources->len && !line.reads_standard_input)
    return port_and_compile(*arguments, &line, is_clang, toolkit);
  g_autoptr(GPtrArray) command = command_for(*arguments, &line, toolkit);
  return command_become(command);
}
