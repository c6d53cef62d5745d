// A file's port must be the same whether its headers are still CUDA or already ported. So a ported
// header is read with its names turned back: `using namespace hipcub;` as `using namespace cub;`.
#pragma once

#include "reader/vendors.h"

typedef struct Unporter Unporter;

Unporter *unporter_new(const Table *table, const Settings *settings);
void unporter_free(Unporter *unporter);

// A quick look at the bytes. It errs towards yes.
bool may_be_ported(const Source *source, const Settings *settings);

// The lexed source's text with CUDA's names; NULL if it has none of HIP's.
GBytes *unport(Unporter *unporter, const Source *source, const BranchUse *uses);
