// A rule is one file here with one function, rule_NAME: a unit in, changes out, no I/O and no
// globals. meson.build lists the rules in the order in which they run. What is no rule lies in
// shared/, or in ptx/ if it serves that rule alone.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

#define RULE(name) void rule_##name(const Unit *unit, Changes *changes);
#include "rules/rule_list.h"
#undef RULE

#define HIP_RUNTIME_HEADER "hip/hip_runtime.h"
#define HIP_API_HEADER "hip/hip_runtime_api.h"
