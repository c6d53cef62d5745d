#include "rules/tensor/barrier_calls.h"

#include "reader/match.h"
#include "tables/gpus.h"

static bool names_barrier(const Token *token) {
  return token_in(token, "__mbarrier_t __mbarrier_init") || match(token, "cuda :: barrier") ||
         match(token, "cuda :: std :: barrier");
}

// A pipeline of one thread never waits for another.
static bool names_shared_pipeline(const Token *token) {
  return token_is(token, "pipeline_shared_state");
}

static bool arrives_at_barrier(const Token *token) {
  return token_in(token, "__mbarrier_arrive __mbarrier_arrive_and_drop") ||
         match(token, ".|-> ^ arrive|arrive_and_drop (");
}

static bool waits_at_barrier(const Token *token) {
  return (g_str_has_prefix(token->text, "__mbarrier_") && strstr(token->text, "_wait")) ||
         match(token, ".|-> ^ arrive_and_wait|wait_parity|wait (");
}

static bool arrives_at_stage(const Token *token) {
  return match(token, ".|-> ^ producer_commit|consumer_release (");
}

static bool waits_for_stage(const Token *token) {
  return match(token, ".|-> ^ producer_acquire|consumer_wait (");
}

bool barrier_calls_init(BarrierCalls *calls, const Unit *unit, BarrierCallKind kind) {
  *calls = (BarrierCalls){{.unit = unit}, {.unit = unit}};
  if (!unit->has_device_code || !gpus_may_have_64_lanes(unit->settings->architectures))
    return false;
  if (search_may_find(&(Search){.unit = unit, .wanted = names_barrier}))
    calls->of_barriers.wanted = kind == ARRIVALS ? arrives_at_barrier : waits_at_barrier;
  if (search_may_find(&(Search){.unit = unit, .wanted = names_shared_pipeline}))
    calls->of_pipelines.wanted = kind == ARRIVALS ? arrives_at_stage : waits_for_stage;
  return calls->of_barriers.wanted || calls->of_pipelines.wanted;
}

void barrier_calls_clear(BarrierCalls *calls) {
  search_clear(&calls->of_barriers);
  search_clear(&calls->of_pipelines);
}

const Token *barrier_call_in(BarrierCalls *calls, Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    if ((calls->of_barriers.wanted && search_at(&calls->of_barriers, token)) ||
        (calls->of_pipelines.wanted && search_at(&calls->of_pipelines, token)))
      return token;
  return NULL;
}
