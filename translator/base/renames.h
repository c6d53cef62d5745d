// What --rename and --ext make of the project's own words and paths.
//
// A rename matches whole parts of a name, which end at an underscore, a digit or a change of
// letter case: `Cuda=Hip` reaches checkCuda, USE_CUDA and cuda_io.h, and not barracuda. All
// renames apply in one pass, so two names can swap.
#pragma once

#include "base/common.h"

typedef struct Renames Renames;

// Each list is NULL or NULL-terminated, of OLD=NEW.
Renames *renames_parse(char *const *words, char *const *suffixes, GError **error);
void renames_free(Renames *renames);

// These take NULL for no renames, and return a copy where nothing matches.
char *rename_word(const Renames *renames, const char *word);
char *rename_path(const Renames *renames, const char *path, bool is_folder);

// Whether the text holds an old or a new spelling anywhere. It errs towards yes.
bool renames_concern(const Renames *renames, const char *text, size_t size);
