// Counts the compiles of one `cuport build`. Each compiler adds a byte to a file.
#pragma once

#include "base/common.h"

typedef enum { TALLY_GPU = 'g', TALLY_HOST = 'h', TALLY_GPU_LINK = 'l' } TallyMark;

// Outside `cuport build` it does nothing. Nor does a build system's trial of a compiler count.
void tally_add(TallyMark mark, const char *file);

guint tally_count(const char *tally, TallyMark mark);
