// Carries out an nvcc command line with the HIP compiler: a compile for each source, and then
// whatever joins the objects.
#pragma once

#include "cc/build.h"

// Returns the exit status of the first step that fails, or 0.
int steps_run(const Build *build);
