// What `cuport cc` does with objects: a link, a device link or an archive, and a run.
#pragma once

#include "cc/build.h"

// These return an exit status.
int link_objects(const Build *build, const GPtrArray *inputs);
int run_program(const Build *build, const char *program);
