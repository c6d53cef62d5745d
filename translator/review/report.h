// The report of `scan` or `compare`. It is gathered as the JSON document that docs/review.md
// describes, and every other format is drawn from that document.
#pragma once

#include "edits/delta.h"
#include "review/baseline.h"
#include "review/json.h"
#include "writers/console.h"

typedef struct {
  guint offset, line, column;
} Place;

typedef struct {
  char *format, *output, *fail_on, *baseline_path; // the options; each may be NULL
  Baseline *baseline;
  json_t *document, *summary, *files;
  Place place; // the last one in the latest file, so that a long line is counted once
} Report;

// clang-format off
#define REPORT_OPTIONS(report)                                                                     \
  {"format", 0, 0, G_OPTION_ARG_STRING, &(report).format,                                          \
   "text, json, sarif, markdown, html or baseline", "FORMAT"},                                     \
  {"output", 'o', 0, G_OPTION_ARG_FILENAME, &(report).output, "Write the report here", "FILE"},    \
  {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &(report).baseline_path,                               \
   "Leave out the findings that this file lists", "FILE"},                                         \
  FAIL_ON_OPTION(&(report).fail_on)
// clang-format on

// Checks the options and reads the baseline.
bool report_start(Report *report, const char *command, GError **error);

// Fails if the report would be written over code, or over an input that the guard knows.
bool report_check_output(const Report *report, GError **error);

bool report_is(const Report *report, const char *formats);

// What the HTML page says that it is a report of.
void report_set_title(Report *report, const char *title);

// Adds a file's entry. `status` ranks it: see docs/review.md.
json_t *report_file(Report *report, const char *path, const char *status);

// Adds the finding to the file's entry, unless the baseline lists its fingerprint.
// Only the finding's range, severity, rule, message, advice and condition are read.
bool report_finding(Report *report, json_t *file, const Lines *lines, const Finding *finding,
                    const char *fingerprint);

// Prints and records why a file could not be read.
void report_failure(Report *report, const char *message);

// The line and column of each end of a range, as an object. Columns count characters.
json_t *report_region(Report *report, const Lines *lines, Range range);

// Writes the report, between the two texts, which are for the text format alone. It prints its own
// errors.
ExitStatus report_finish(Report *report, const char *opening, const char *closing);

void report_clear(Report *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)
