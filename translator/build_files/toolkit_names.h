// The toolkit's paths, libraries, macros and functions, as a build file spells them.
#pragma once

#include "build_files/porter.h"

// The text with the toolkit's paths made ROCm's.
char *port_paths(Porter *porter, const char *text);

// The text is the toolkit's folder, or its include folder, by a path or by a variable.
bool names_toolkit(const Porter *porter, const char *text);
bool names_toolkit_include(const Porter *porter, const char *text);

// As CUDA_HOME, unless the file gives it a folder of the project's.
bool is_toolkit_variable(const Porter *porter, const char *name);

// Whether the word is nvcc, or a path to it, perhaps in quotes.
bool is_nvcc(const char *word);

// HIP's own name for one of the toolkit's functions, types or constants, or for a header; or NULL.
const char *hip_name_of(const Porter *porter, const char *name);
const char *hip_header_of(const Porter *porter, const char *header);

// Ports a library's bare name, as the `cublas` of a list. Returns whether it is the toolkit's.
bool port_library_name(Porter *porter, Range range);

// Ports NAME or NAME=VALUE as the sources' tests of it are. `flag` is what stands before it, as
// "-D". Returns whether it concerns the toolkit.
bool port_definition(Porter *porter, Range range, const char *flag);
