// A rule is one file with one function, rule_NAME: a unit in, changes out, no I/O and no globals.
// A rule that reports is named after its finding. meson.build lists the rules in the order in
// which they run. What several kinds of rule use lies in shared/.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

#define RULE(name) void rule_##name(const Unit *unit, Changes *changes);
#include "rules/rule_list.h"
#undef RULE

#define HIP_RUNTIME_HEADER "hip/hip_runtime.h"
#define HIP_API_HEADER "hip/hip_runtime_api.h"
