// The prelude for questions about types. Unlike the one for bindings, it declares only what it can
// declare truly: any other name of the toolkit's stays unknown, and so does what is made of it.
#pragma once

#include "reader/views.h"

// The class of threadIdx and blockIdx, and that of blockDim and gridDim.
#define BUILT_IN_INDEX "__built_in_index"
#define BUILT_IN_SIZE "__built_in_size"

// A name whose type is unknown, and that does not make recovery drop its statement.
#define UNKNOWN_VALUE '$'

// Adds to `handles` the Row of each handle, in the order of their widths.
GString *typed_prelude(const Table *table, const GArray *views, GPtrArray *handles);
