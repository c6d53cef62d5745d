// A folder that stands in for an installed CUDA toolkit, for builds that also run a host compiler:
// bin/nvcc is cuport, include/ has a shim under CUDA's header names, and lib64/ leads to ROCm's
// libraries under CUDA's names.
#pragma once

#include "port/job.h"
#include "writers/console.h"

// The shim covers the job's files. Trouble goes to the console.
void toolkit_write(const Job *job, const char *folder, Console *console);
