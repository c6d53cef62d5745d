#include "cc/compile.h"

#include "cc/attempt.h"
#include "cc/tally.h"
#include "cc/warning_flags.h"
#include "compiler/compiler.h"
#include "mend/mend.h"
#include "writers/console.h"

#include <stdlib.h>

typedef struct {
  const Build *build;
  const char *source, *output, *language;
  const char *standard; // or NULL
} Compile;

// nvcc's -O is the host's: device code is optimised unless -G is given.
static bool needs_device_optimisation(const GPtrArray *command) {
  bool optimises = false;
  const char *before = "";
  FOR_EACH_POINTER (const char, word, command) {
    if (g_str_has_prefix(word, "-O") && !g_str_equal(before, "-Xarch_host"))
      optimises = g_str_equal(word, "-O3") || g_str_equal(before, "-Xarch_device");
    before = word;
  }
  return !optimises;
}

// clang names a dependency rule and its file after the output, which may be a scratch file.
static void name_dependencies(const Build *build, const char *source, GPtrArray *command) {
  const NvccLine *line = build->line;
  bool for_link =
      line->phase > ROLE_COMPILE && (words_hold(command, "-MD") || words_hold(command, "-MMD"));
  bool for_folder = line->folder && (words_hold(command, "-M") || words_hold(command, "-MM"));
  g_autofree char *target =
      for_link && line->output ? g_strdup(line->output) : build_object(build, source);
  g_autofree char *file = path_with_suffix(target, "d");
  if ((for_link || for_folder) && !words_hold(command, "-MT"))
    words_add(command, "-MQ", target, NULL);
  if (for_link && !words_hold(command, "-MF"))
    words_add(command, "-MF", file, NULL);
}

// throw(T) left the language with C++17, which older code gets all the same.
static void add_standard(GPtrArray *command, const Compile *compile) {
  if (!compile->standard)
    return;
  g_ptr_array_add(command, g_strconcat("-std=", compile->standard, NULL));
  words_add(command, "-Wno-dynamic-exception-spec", NULL);
}

static GPtrArray *command_for(const Compile *compile) {
  const Build *build = compile->build;
  bool is_hip = g_str_equal(compile->language, "hip");
  g_autoptr(GPtrArray) command = build_command(build, is_hip);
  // GCC links position-independent programs by default, and ROCm's clang does not compile them.
  words_add(command, "-fPIC", colour_flag(), NULL);
  words_extend(command, build->line->general);
  words_extend(command, build->flags);
  if (is_hip && needs_device_optimisation(command))
    words_add(command, "-Xarch_device", "-O3", NULL);
  add_standard(command, compile);
  if (build->line->phase != ROLE_TEXT && !words_hold(command, "-c"))
    words_add(command, "-c", NULL);
  name_dependencies(build, compile->source, command);
  if (!ported_give_clang(build->ported, command, build->scratch))
    return NULL;
  add_warning_flags(command, compile->language);
  g_autofree char *runtime = runtime_include_folder();
  words_add(command, "-isystem", runtime, NULL);
  compiler_add_language(command, compile->language, runtime);
  words_add(command, compile->source, compile->output ? "-o" : NULL, compile->output, NULL);
  return g_steal_pointer(&command);
}

// As in "clang++: error: unknown argument: '-fno-gnu-unique'".
static bool drop_unknown_flags(GPtrArray *flags, const char *messages) {
  guint before = flags->len;
  for (guint i = flags->len; i-- > 0;) {
    const char *flag = flags->pdata[i];
    g_autofree char *plain = g_strdup_printf("unknown argument: '%s'", flag);
    g_autofree char *with_hint = g_strdup_printf("unknown argument '%s'", flag);
    if (strspn(flag, "-") != 1 || !strchr("fm", flag[1]) ||
        !(strstr(messages, plain) || strstr(messages, with_hint)))
      continue;
    console_warning(&(Console){0},
                    "%s is left out: clang, which compiles the host code too, does not know it",
                    flag);
    g_ptr_array_remove_index(flags, i);
    if (i > 0 && g_str_equal(flags->pdata[i - 1], "-Xarch_host"))
      g_ptr_array_remove_index(flags, --i);
  }
  return flags->len < before;
}

// Returns false after trouble of cuport's own. A dry run leaves the attempt empty.
static bool run_on_whole_port(const Compile *compile, Attempt *attempt) {
  const Build *build = compile->build;
  for (;;) {
    g_autoptr(GPtrArray) command = command_for(compile);
    if (!command || !build_announce(build, command))
      return command != NULL;
    attempt_run(attempt, command, build->scratch);
    Reading reading = ported_check(build->ported, build->scratch, attempt->status != 0);
    if (reading == READ_TROUBLE)
      return false;
    if (reading == READ_THE_PORT &&
        (attempt->status == 0 || !drop_unknown_flags(build->flags, attempt->messages)))
      return true;
  }
}

// The flags that decide what the compiler accepts, and none that write a file.
static bool mend_source(const Compile *compile) {
  const Build *build = compile->build;
  g_autoptr(GPtrArray) command = build_command(build, false);
  words_extend(command, build->line->general);
  for (guint i = 0; i < build->flags->len; i++) {
    const char *flag = build->flags->pdata[i];
    if (in_list(flag, "-MF -MT -MQ"))
      i++;
    else if (!in_list(flag,
                      "-c -MD -MMD -MP -save-temps --cuda-device-only -Werror -Wfatal-errors") &&
             !g_str_has_prefix(flag, "-Rpass"))
      words_add(command, flag, NULL);
  }
  add_standard(command, compile);
  return ported_mend(build->ported, command, compile->source);
}

// No mend supplies a missing header.
static bool run_with_mends(const Compile *compile, Attempt *attempt) {
  const NvccLine *line = compile->build->line;
  bool may_mend = line->phase != ROLE_TEXT && !line->dry_run;
  bool is_mended = may_mend && mend_is_remembered(compile->source) && mend_source(compile);
  if (!run_on_whole_port(compile, attempt))
    return false;
  if (attempt->status != EXIT_FAILURE || !may_mend || is_mended ||
      strstr(attempt->messages, "' file not found") || !mend_source(compile))
    return true;
  mend_remember(compile->source);
  return run_on_whole_port(compile, attempt);
}

static bool is_before_17(const char *standard) {
  return standard && in_list(strstr(standard, "++") + 2, "98 03 0x 11 1y 14");
}

// ROCm's Thrust and CUB need C++17. Old code that C++17 breaks, as by std::byte, gets C++14, which
// is the least that the runtime needs.
static int compile_hip(Compile compile) {
  const char *asked = compile.standard;
  bool is_raised = is_before_17(asked), is_gnu = is_raised && *asked == 'g';
  if (is_raised)
    compile.standard = is_gnu ? "gnu++17" : "c++17";
  g_auto(Attempt) attempt = {0}, older = {0};
  if (!run_with_mends(&compile, &attempt))
    return EXIT_TROUBLE;
  if (attempt.status == EXIT_FAILURE && is_raised) {
    compile.standard = is_gnu ? "gnu++14" : "c++14";
    if (!run_on_whole_port(&compile, &older))
      return EXIT_TROUBLE;
    if (older.status == 0)
      return attempt_show(&older);
  }
  return attempt_show(&attempt);
}

static int compile_for_host(Compile compile) {
  g_auto(Attempt) attempt = {0};
  bool is_cpp = g_str_equal(compile.language, "c++");
  return (is_cpp ? run_with_mends(&compile, &attempt) : run_on_whole_port(&compile, &attempt))
             ? attempt_show(&attempt)
             : EXIT_TROUBLE;
}

int compile_source(const Build *build, const char *source, const char *output) {
  const NvccLine *line = build->line;
  const char *language = nvcc_line_language(line, source);
  bool is_hip = g_str_equal(language, "hip");
  Compile compile = {build, source, output, language,
                     in_list(language, "hip c++") ? line->standard : line->c_standard};
  int status = is_hip ? compile_hip(compile) : compile_for_host(compile);
  // What the compiler made of unported text must not look up to date.
  if (status == EXIT_TROUBLE && !line->dry_run)
    remove_output(output);
  if (status == 0 && line->phase != ROLE_TEXT && !line->dry_run)
    tally_add(is_hip ? TALLY_GPU : TALLY_HOST, source);
  return status;
}
