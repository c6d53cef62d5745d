// Where two sources differ in their words.
#pragma once

#include "edits/delta.h"
#include "twins/equivalents.h"

Delta *difference_of(const Equivalents *equivalents, const Source *old, const Source *new);
