// One form for the values between a launch's brackets.
#pragma once

#include "twins/words.h"

// A copy of the words in which launches have no `dim3( )` or brackets around a single value, and no
// zeros at the end.
GArray *with_plain_launches(const GArray *words);
