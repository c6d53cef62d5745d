// The second half of building a Source: what each directive is, and how brackets and branches nest.
#pragma once

#include "reader/source.h"

void structure_classify(Directive *directive);
bool structure_link(Source *source, GError **error);
