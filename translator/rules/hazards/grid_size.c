// CUDA takes up to 2^31 blocks along x. HIP counts threads there in 32 bits, and refuses a launch
// of more: `wipe<<<1 << 23, 1024>>>()`. Only sizes that are constants can be judged.
#include "reader/launch.h"
#include "rules/hazards/operands.h"
#include "rules/rule.h"

enum { LONGEST_FUNCTION = 4000 }; // in tokens, that is searched for a declaration

// The `(` of `dim3 grid(...)` before the launch, which looks like a function's declaration.
static const Token *constructor_of(const Token *name) {
  const Definition *owner = lookup_owner(name);
  for (const Token *at = name - 1; owner && at > owner->body.first && name - at < LONGEST_FUNCTION;
       at--)
    if (token_is(at, name->text))
      return match(at, "dim3|, ^ $name (...)") ? at + 1 : NULL;
  return NULL;
}

// For `n`, `dim3(n, m)`, or a dim3 that was made so. 0 if it is not known.
static gint64 extent_in_x(const Unit *unit, Tokens size) {
  const Token *open = size.first + 1 == size.end ? constructor_of(size.first) : NULL;
  size = traced_value(unit, open ? inside(open) : size);
  if (match(size.first, "dim3 @ (...)|{...}", &open) == size.end)
    size = inside(open);
  gint64 value;
  size.end = MIN(size.end, expression_end(size.first));
  return lookup_value(unit, size, &value) ? CLAMP(value, 0, G_MAXINT) : 0;
}

void rule_grid_size(const Unit *unit, Changes *changes) {
  Launch launch;
  if (!unit->has_device_code)
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if (*token->text != '<' || !launch_at(token, &launch) || !is_ported_code(unit, token))
      continue;
    g_autoptr(GArray) sizes = split_at_commas(launch.configuration);
    const Tokens *size = (const Tokens *)(void *)sizes->data;
    gint64 blocks = sizes->len > 1 && size[0].first < size[0].end ? extent_in_x(unit, size[0]) : 0;
    gint64 threads = blocks ? blocks * extent_in_x(unit, size[1]) : 0;
    if (threads > G_MAXUINT32)
      report(changes, range_of(size[0].first, size[0].end - 1), SEVERITY_WARNING, "grid-size",
             "Launch fewer blocks, and let each thread loop over its share.",
             "this launch has %" G_GINT64_FORMAT " threads along x, and every AMD GPU refuses 2^32 "
             "or more, in ROCm 6.4 and 7.2",
             threads);
  }
}
