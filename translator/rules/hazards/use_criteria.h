// Whether one use of a name meets the `args=` and the `if=` of a hazard row.
#pragma once

#include "rules/hazards/nest.h"
#include "rules/hazards/threads.h"
#include "rules/shared/occurrences.h"

// What is kept from one use to the next, so that judging all of a file is linear.
typedef struct {
  const Unit *unit;
  Occurrences words;
  Nest nest;
  Search runtime_calls;
} UseJudge;

UseJudge use_judge(const Unit *unit);
void use_judge_clear(UseJudge *judge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UseJudge, use_judge_clear)

bool use_meets_criteria(UseJudge *judge, const Token *name, const Row *row);
