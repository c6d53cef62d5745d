// `cuport unify`: compares two trees as HIP, and then ports the equal twins' CUDA side again, to
// the neutral target and under its own names.
#include "commands/commands.h"
#include "files/read.h"
#include "twins/deletions.h"
#include "twins/union.h"

#include <stdio.h>

// Whatever compares equal here is dropped from the HIP side, so it must be safe to drop.
static bool check_request(const Comparison *comparison, UnionRequest request, GError **error) {
  if (!request.output)
    return fail(error, "unify needs -o FOLDER");
  if (comparison->reading.without_includes)
    return fail(error, "unify cannot ignore all includes; name those with --ignore-include");
  if (is_same_file(comparison->halves[OLD].operand, comparison->halves[NEW].operand))
    return fail(error, "%s: is both sides", comparison->halves[NEW].operand);
  for (Side side = OLD; side < SIDES; side++)
    if (comparison->halves[side].revision.top)
      return fail(error, "%s: unify takes files and folders, and no revisions",
                  comparison->halves[side].operand);
  return true;
}

static ExitStatus merge(const Comparison *comparison, Options *options, UnionRequest request) {
  Renames *renames = g_steal_pointer(&options->settings.renames);
  Console console = console_start(g_hash_table_size(comparison->equal) / SIDES);
  if (options_survey(options, &comparison->job, (Destination){request.output, true, false}))
    printf("%u merged into %s.\n", write_union(comparison, renames, request, &console),
           request.output);
  else
    console.status = EXIT_TROUBLE;
  options->settings.renames = renames;
  return console_finish(&console, false);
}

// Returns whether anything is left to compare: operands that are files may be gone now.
static bool finish_earlier_run(const char *output, char **operands, ExitStatus *status) {
  Console console = {0};
  bool resumed = deletions_resume(output, operands, &console), all_exist = true;
  *status = console.status;
  for (; *operands; operands++)
    all_exist &= g_file_test(*operands, G_FILE_TEST_EXISTS);
  return !resumed || (all_exist && *status == EXIT_DONE);
}

int command_unify(char **arguments) {
  g_auto(Options) options = {0};
  g_auto(Report) report = {0};
  g_auto(Comparison) comparison = {.reading.exact_strings = true};
  g_autoptr(GError) error = NULL;
  g_autofree char *output = NULL;
  gboolean force = FALSE, deletes = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the merged files here", "DIR"},
      {"delete", 0, 0, G_OPTION_ARG_NONE, &deletes, "Delete the twins that were merged", NULL},
      {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Overwrite output that was edited by hand", NULL},
      COMPARISON_OPTIONS(comparison, "comments"),
      {0}};
  Usage usage = {"CUDA HIP", "Merges the twin files that compare equal, and shows the rest.",
                 entries, true, "output delete"};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  ExitStatus resumed;
  if (deletes && output && !finish_earlier_run(output, options.operands, &resumed))
    return resumed;
  if (!comparison_start(&comparison, &options))
    return EXIT_TROUBLE;
  UnionRequest request = {output, force, deletes};
  if (!check_request(&comparison, request, &error) || !report_start(&report, "compare", &error))
    return complain("%s", error->message);
  Neutral *neutral = g_steal_pointer(&options.settings.neutral);
  ExitStatus compared = comparison_run(&comparison, &report);
  options.settings.neutral = neutral ? neutral : neutral_new(NULL, NULL, NULL, NULL);
  if (compared == EXIT_TROUBLE || g_hash_table_size(comparison.equal) == 0)
    return compared;
  ExitStatus merged = merge(&comparison, &options, request);
  return MAX(compared, merged);
}
