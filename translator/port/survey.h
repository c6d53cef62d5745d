// A first pass over the files, for what only the whole tree can tell: which of the project's own
// words a port's new names might meet. It only lexes.
#pragma once

#include "port/job.h"
#include "reader/project.h"

// A word that the project declares as a macro or function is listed again, behind this mark.
#define DECLARED_MARK '!'

// Listed as a word if a file includes the neutral header.
#define WAS_PORTED "#include"

// A map from each such word to "path:line" of its first use.
GHashTable *survey_words(const Job *job);

// A worker's side of that.
Result *survey_file(Project *project, File *file);

// Whether that needs the file's tokens.
bool survey_concerns(const Project *project, const File *file);

// Fails if --rename or --ext would make one of two words or of two paths.
bool survey_check_renames(const Job *job, GHashTable *words, GError **error);
