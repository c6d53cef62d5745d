// `cuport scan`: ports in memory, and reports what the port would meet.
#include "commands/commands.h"
#include "options/options.h"
#include "review/inventory.h"

typedef struct {
  Inventory inventory;
  const char *folder;
} Scan;

static void take(const Item *item, Result *result, void *context) {
  Scan *scan = context;
  g_autofree char *path = g_build_filename(scan->folder, item->relative, NULL);
  if (result->error)
    report_failure(scan->inventory.report, result->error);
  else if (result->original)
    inventory_add(&scan->inventory, path, result);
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
  if (!report_spares(&report, job.plan, &error))
    return complain("%s", error->message);
  g_autofree char *folder = plan_published_root(job.plan);
  Scan scan = {inventory_start(&report, job.table), folder};
  job.carries_runtime = job.whole_results = true;
  job.in_order = take;
  job.context = &scan;
  job_run(&job);
  inventory_finish(&scan.inventory);
  return report_finish(&report, NULL);
}
