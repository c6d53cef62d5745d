// What porting a Makefile and porting a CMake file have in common: a statement is cut into words,
// and nvcc's flags, the toolkit's paths and its libraries among them are rewritten.
#pragma once

#include "base/settings.h"
#include "edits/changes.h"
#include "nvcc/flags.h"

typedef struct {
  Changes *changes;
  const Settings *settings;
  const char *open, *close; // of a variable's reference
  const char *separator;    // between two flags that replace one
  bool guards_pairs;       // CMake would drop a second -Xarch_host, unless it is one with its value
  const char *gpu_flag;    // what replaces a flag that names NVIDIA GPUs
  GHashTable *gpu_holders; // variables that hold just a GPU's name, and get an AMD one; or NULL
  GHashTable *own_paths;   // variables that hold a folder of the project's; or NULL
  bool uses_gpus, uses_rocm, relocatable; // what the edits so far have called for
} Porter;

char *porter_text(const Porter *porter, Range range);

// Whether one of the words, which are Ranges, is a flag that only nvcc has.
bool words_show_nvcc(const Porter *porter, const GArray *words);

// Rewrites the words. Unless they are `for_nvcc`, only paths and libraries are touched.
// An empty one stands for other text, across which a flag takes no value.
void port_words(Porter *porter, const GArray *words, bool for_nvcc);

// The word with the toolkit's paths made ROCm's.
char *port_paths(Porter *porter, const char *word);

// Whether the word is nvcc, or a path to it, perhaps in quotes.
bool is_nvcc(const char *word);

// NAME, if the word is just $(NAME) or ${NAME}; or NULL.
char *variable_named(const char *word);

// Replaces the edits from `first_edit` on, which lie in the whole lines of `range`, by a ported
// copy of those lines under a switch. `lines` are its if, else and end.
void put_under_switch(Porter *porter, Range range, guint first_edit, const char *const lines[3]);

// The GPUs that a ported build compiles for unless told otherwise.
char *default_gpus(const Settings *settings, const char *separator);
