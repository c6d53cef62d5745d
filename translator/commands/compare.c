// `cuport compare`: what a HIP tree has that porting its CUDA twin does not explain.
#include "commands/commands.h"
#include "twins/comparison.h"

int command_compare(char **arguments) {
  g_auto(Options) options = {0};
  g_auto(Report) report = {0};
  g_auto(Comparison) comparison = {0};
  g_autoptr(GError) error = NULL;
  const GOptionEntry entries[] = {
      COMPARISON_OPTIONS(comparison, "comments,includes"), REPORT_OPTIONS(report), {0}};
  Usage usage = {"CUDA HIP",
                 "Prints what the HIP side has that porting the CUDA side does not explain.\n"
                 "Each is a file, a folder, or a git revision as REVISION[:PATH].",
                 entries, true, "output"};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  // As for diff, a file that only one side has is a difference.
  if (!report.fail_on)
    report.fail_on = g_strdup("warning");
  if (!report_start(&report, "compare", &error))
    return complain("%s", error->message);
  if (!comparison_start(&comparison, &options))
    return EXIT_TROUBLE;
  if (!report_check_output(&report, &error))
    return complain("%s", error->message);
  return comparison_run(&comparison, &report);
}
