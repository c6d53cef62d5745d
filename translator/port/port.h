// Ports one file: reads it as a unit and runs every rule over it.
#pragma once

#include "edits/result.h"
#include "reader/project.h"

Result *port_file(Project *project, File *file, const char *runtime_prefix);
