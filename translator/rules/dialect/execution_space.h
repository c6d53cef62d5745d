#pragma once

#include "reader/signatures.h"

// Whether the two declare one function, as far as their spelling shows. Instances of a template
// count as the template.
bool is_same_function(const Signature *earlier, const Signature *later);
