// `cuport explain`: a name's rows, or a finding's section of the manual.
#include "base/embedded.h"
#include "commands/commands.h"
#include "options/options.h"

#include <stdio.h>

static bool explain_rule(const char *name) {
  g_autofree char *text = embedded_rule_text(name);
  if (text)
    printf("%s\n\n%s\n", name, text);
  return text != NULL;
}

static void print_row(const Row *row) {
  g_autofree char *columns = row_format(row);
  printf("%s\n", columns);
  if (row->note)
    printf("  %s%s\n",
           row->kind == KIND_HAZARD ? "Such a use "
           : row->hip               ? ""
                                    : "No HIP equivalent. ",
           row->note);
  printf("  (%s; %s:%d)\n", row->library, row->file, row->line);
}

// Oldest first, as the table has them.
static void print_rows(const Row *row) {
  if (!row)
    return;
  print_rows(row->next);
  print_row(row);
}

static bool explain_name(const Table *table, const char *name) {
  const Entry *entry = table_entry(table, name);
  if (!entry)
    return false;
  print_rows(entry->name);
  print_rows(entry->field);
  print_rows(entry->other);
  for (const Row *row = entry->hazard; row; row = row->next)
    print_row(row);
  return entry->name || entry->field || entry->other || entry->hazard;
}

static void suggest(const Table *table, const char *name) {
  int left = 8;
  FOR_EACH (const Row, row, table_rows(table))
    if ((g_strcmp0(row->hip, name) == 0 || strcasestr(row->cuda, name)) && left-- > 0)
      fprintf(stderr, "  did you mean %s?\n", row->cuda);
}

int command_explain(char **arguments) {
  g_auto(Options) options = {0};
  Usage usage = {.operands = "NAME|RULE...",
                 .summary = "Says what a CUDA name becomes, or what a finding means."};
  if (!options_parse(&options, arguments, usage))
    return EXIT_TROUBLE;
  ExitStatus status = EXIT_DONE;
  for (char **name = options.operands; *name; name++)
    if (!explain_rule(*name) && !explain_name(options.table, *name)) {
      status = complain("'%s' is neither a CUDA name in the tables nor a rule", *name);
      suggest(options.table, *name);
    }
  return status;
}
