// What a run tells the user on stderr: findings as compilers print them, a progress line on
// a terminal, and a closing summary. It also keeps the exit status.
#pragma once

#include "edits/result.h"
#include "files/plan.h"

typedef struct {
  guint files, changed;
} Tally;

typedef struct {
  guint total, done;
  Tally sources, build_files;
  guint refused, errors, warnings;
  GHashTable *switches; // set by console_sum_up
  ExitStatus status;
  const char *fail_on;  // the option; may be NULL
  gint64 next_progress; // when the progress line is next due; 0 off a terminal
  bool shows_progress, told_of_own_port;
} Console;

Console console_start(guint total);

// Asks for what console_finish's summary needs. The console must then be finished.
void console_sum_up(Console *console);

// Prints the result's error and findings, and counts it.
void console_result(Console *console, const Item *item, const Result *result);

// "cuport: error: ...", and exit status 2.
void console_error(Console *console, const char *format, ...) G_GNUC_PRINTF(2, 3);
void console_warning(Console *console, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A warning about the options, which is neither counted nor failed on.
void print_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);

ExitStatus console_finish(Console *console, bool with_summary);

// --fail-on says which findings give exit status 1. NULL stands for "error".
#define FAIL_ON_OPTION(level)                                                                      \
  {"fail-on", 0, 0, G_OPTION_ARG_STRING, level, "What gives exit status 1", "error|warning|never"}
bool fail_on_check(const char *level, GError **error);
ExitStatus fail_on_status(const char *level, long errors, long warnings);
