// Brings equivalent spellings to one form, so that they compare equal. The rules are those of
// mappings/equivalents.list, the user's, and one for each name of cuport's runtime.
#pragma once

#include "reader/project.h"
#include "twins/words.h"

typedef struct Equivalents Equivalents;

// `own` is NULL or a NULL-terminated list of PATTERN=FORM.
Equivalents *equivalents_new(Project *project, const Reading *reading, char *const *own,
                             GError **error);
void equivalents_free(Equivalents *equivalents);

// The source's words in their one form, as a GArray of Word.
GArray *equivalents_read(const Equivalents *equivalents, const Source *source);
