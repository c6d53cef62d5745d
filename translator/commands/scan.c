// `cuport scan`: ports in memory, and reports what the port would meet.
#include "commands/commands.h"
#include "options/inputs.h"
#include "review/inventory.h"
#include "review/route.h"
#include "writers/summary.h"

typedef struct {
  Inventory inventory;
  const char *folder;
  RouteFacts facts;
} Scan;

static void take(const Item *item, Result *result, void *context) {
  Scan *scan = context;
  g_autofree char *path = g_build_filename(scan->folder, item->relative, NULL);
  if (result->error)
    report_failure(scan->inventory.report, result->error);
  if (result->error || !result->original)
    return;
  inventory_add(&scan->inventory, path, result);
  route_note(&scan->facts, item, result);
}

// `folder` is the plan's published root, which counts from the project's top.
static char *project_name(const Plan *plan, const char *folder) {
  g_autofree char *top = g_strndup(plan->root, strlen(plan->root) - strlen(folder));
  g_autofree char *name = g_path_get_basename(top);
  return g_build_filename(name, folder, NULL);
}

static char *closing_line(const Settings *settings, char **arguments) {
  g_autofree char *command = command_with_mend(arguments, "output format");
  return settings->mends ? g_strdup("")
                         : g_strdup_printf("\nNothing was compiled; " MEND_OFFER "%s\n", command);
}

int command_scan(char **arguments) {
  g_auto(Options) options = {0};
  g_auto(Report) report = {0};
  g_autoptr(GError) error = NULL;
  const GOptionEntry entries[] = {REPORT_OPTIONS(report), {0}};
  Usage usage = {"PATH...", "Says what CUDA the sources use, and what a port needs a person for.",
                 entries, true, "output"};
  Job job;
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  if (!report_start(&report, "scan", &error))
    return complain("%s", error->message);
  if (!options_plan(&options, NULL, &job) ||
      !options_survey(&options, &job, (Destination){.is_tree = true}))
    return EXIT_TROUBLE;
  options_guard_inputs(&options);
  options_check_excludes(&options, NULL);
  if (!report_check_output(&report, &error))
    return complain("%s", error->message);
  if (!options_mend(&options, &job))
    return EXIT_TROUBLE;
  g_autofree char *folder = plan_published_root(job.plan);
  Scan scan = {inventory_start(&report, job.table), folder, {0}};
  g_autofree char *title = project_name(job.plan, folder);
  report_set_title(&report, title);
  job.carries_runtime = job.whole_results = true;
  job.in_order = take;
  job.context = &scan;
  job_run(&job);
  inventory_finish(&scan.inventory);
  json_object_update_new(report.document,
                         json_pack("{so sb}", "route", route_choose(&scan.facts, job.plan),
                                   "compiled", options.settings.mends));
  g_autofree char *closing = closing_line(&options.settings, arguments);
  return report_finish(&report, "", closing);
}
