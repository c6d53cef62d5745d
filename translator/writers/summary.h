// The phrases that the console and the reports share.
#pragma once

#include "edits/changes.h"

// "1 file", "2 files"
void append_count(GString *text, long count, const char *noun);

// Whether the finding is one for the whole tree, and this run has met its like before.
bool finding_was_told(const Finding *finding);

// `switches` is a string set, whose values count the errors under each of the project's switches.
void switches_count(GHashTable *switches, const Finding *finding);

// "17 errors, all under `CUDNN`; 2 warnings". `switches` may be NULL.
void append_findings(GString *text, long errors, long warnings, GHashTable *switches);

char *own_port_notice(const char *name);

// What stands between "nothing was compiled; " and the command.
#define MEND_OFFER "to have the HIP compiler check the port, run: "

// The command line with --mend, for a shell. It lacks -j, and the long options in `dropped`, each
// of which takes a value.
char *command_with_mend(char *const *arguments, const char *dropped);

// With a blank before it, and in quotes if a shell needs them.
void append_shell_word(GString *text, const char *word);
