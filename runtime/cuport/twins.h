// SPDX-License-Identifier: MIT
// For files that `cuport unify` merged. A project keeps its own names for each back end, such as
// two namespaces, so one source must pick between them.
#ifndef CUPORT_TWINS_H
#define CUPORT_TWINS_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
#define CUPORT_TWIN(cuportOnCuda, cuportOnHip) cuportOnHip
#else
#define CUPORT_TWIN(cuportOnCuda, cuportOnHip) cuportOnCuda
#endif

#endif
