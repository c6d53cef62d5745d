// The project's own macros that turn a back end on, such as USE_HIP and APP_CUDA.
#pragma once

#include "reader/source.h"

bool is_amd_switch(const Token *token);
bool is_nvidia_switch(const Token *token);

// Whether a name or a header in the chain's branches starts with "hip". The word HIP in a switch
// proves little alone: it may be an anatomical one.
bool chain_holds_hip(const Source *source, const Branch *chain);
