#include "rules/hazards/use_criteria.h"

#include "tables/criteria.h"

// How far a use's surroundings are searched: in mentions of a variable, and in tokens.
enum { MOST_MENTIONS = 256, LONGEST_REACH = 2000 };

static bool is_api_call(const Token *token) {
  const Row *row = token->entry ? token->entry->name : NULL;
  return is_runtime_call(token) ||
         (row && row->kind == KIND_FUNCTION && g_str_equal(row->library, "driver"));
}

UseJudge use_judge(const Unit *unit) {
  return (UseJudge){unit, .words = {.source = unit->source},
                    .runtime_calls = {.unit = unit, .wanted = is_api_call}};
}

void use_judge_clear(UseJudge *judge) {
  occurrences_clear(&judge->words);
  nest_clear(&judge->nest);
  search_clear(&judge->runtime_calls);
}

// Empty if there is none.
static Tokens argument_of(const Token *name, guint position) {
  const Token *value;
  if (position == 0)
    return match(after_subscripts(name), "= @", &value) ? (Tokens){value, expression_end(value)}
                                                        : cast_operand(name);
  g_autoptr(GArray) arguments = call_arguments(name);
  return arguments && position <= arguments->len ? g_array_index(arguments, Tokens, position - 1)
                                                 : (Tokens){0};
}

static bool is_one_of(const Token *token, const void *names) {
  return token_is_listed(token, names);
}

// The `data` of `(float *)&buffers->data[2] + 4`, or NULL.
static const Token *variable_in(Tokens argument) {
  const Token *token = argument.first, *inner;
  while (token && token < argument.end) {
    if (match(token, "static_cast|reinterpret_cast <...> ( @", &inner))
      token = inner;
    else if (match(token, "(...) $name|&|("))
      token = token_after(token);
    else if (token_in(token, "( & *"))
      token++;
    else if (!match(token, "$name [...]? .|-> @ $name !(", &token))
      return token_is_name(token) ? token : NULL;
  }
  return NULL;
}

static bool is_in_loop(UseJudge *judge, const Definition *owner, const Token *token) {
  const GArray *around = nest_around(&judge->nest, owner, token);
  FOR_EACH (const Enclosure, each, around)
    if (is_loop(&each->control))
      return true;
  return false;
}

// As in `cudaFree(p)`, `cudaMemcpy(p, ...)` or `cufftExecC2R(plan, spectrum, p)`.
static bool discards_content(const Token *mention) {
  const Token *open = mention->parent;
  if (!open || !token_is(open, "(") || !open[-1].entry || !open[-1].entry->name)
    return false;
  const Row *callee = open[-1].entry->name;
  if (g_str_equal(callee->library, "cufft"))
    return expression_end(mention) == open->partner;
  return callee->kind == KIND_FUNCTION && mention < expression_end(open + 1);
}

// Whether what the argument points to may be read after the call. The next argument is the output.
static bool is_reused(UseJudge *judge, const Token *name, guint position) {
  const Token *input = variable_in(argument_of(name, position));
  const Token *output = variable_in(argument_of(name, position + 1));
  const Definition *owner = lookup_owner(name);
  if (!input || !owner || (output && token_is(input, output->text)))
    return false;
  FOR_EACH_LATER (mention, &judge->words, input, owner->body.end)
    return !discards_content(mention) ||
           (has_role(mention->parent - 1, ROLE(RELEASE)) && is_in_loop(judge, owner, name));
  const Definition *variable = lookup(judge->unit, input);
  return !is_local(variable) || is_parameter(variable) || is_in_loop(judge, owner, name);
}

static bool opens_launch_arguments(const Token *open) {
  const Row *callee = open[-1].entry ? open[-1].entry->name : NULL;
  return match(open, ">|>> >|>> ^ (") || (callee && ROW_GET(callee, SHARED_BYTES));
}

static bool is_launch_argument(const Token *token) {
  while (token->parent && !token_is(token->parent, "{") && !opens_launch_arguments(token->parent))
    token = token->parent;
  return token->parent && token_is(token->parent, "(");
}

// The `copy` of `copy = pointer + 4`, or the `arguments` of `arguments[] = {&pointer}`; or NULL.
static const Token *copy_of(const Token *mention) {
  const Token *copy = NULL;
  if (!match(mention, "@ $name = (...)? ^", &copy) && token_is(mention - 1, "&") && mention->parent)
    match(mention->parent, "@ $name [...] = ^ {", &copy);
  return copy;
}

// Whether the pointer is given to a kernel, here or under the same name elsewhere in the file.
static bool is_launched(UseJudge *judge, const Token *pointer, int *mentions_left) {
  const Definition *variable = lookup(judge->unit, pointer);
  const Token *mention =
      is_local(variable) ? pointer : occurrence_first(&judge->words, pointer->text);
  for (; mention && (*mentions_left)-- > 0; mention = occurrence_after(&judge->words, mention)) {
    bool reads_element =
        token_is(mention - 1, "*") ||
        (token_is(mention + 1, "[") && !token_is(mention - 1, "&") && !token_is(pointer + 1, "["));
    if (reads_element || lookup(judge->unit, mention) != variable)
      continue;
    const Token *copy = copy_of(mention);
    if (is_launch_argument(mention) || (copy && is_launched(judge, copy, mentions_left)))
      return true;
  }
  return false;
}

// The argument is a lambda, or names a function.
static bool calls_runtime(UseJudge *judge, Tokens argument) {
  Tokens value = traced_value(judge->unit, argument);
  FOR_EACH_IN (token, value) {
    const Definition *function = lookup(judge->unit, token);
    if (search_at(&judge->runtime_calls, token) ||
        (function && function->kind == DEFINES_FUNCTION &&
         search_in(&judge->runtime_calls, function->body)))
      return true;
  }
  return false;
}

// `modes[1] = clamp;` next to `modes[0] = wrap;`
static bool is_unequal(UseJudge *judge, const Token *name, Tokens value) {
  if (token_is(value.end - 1, "]"))
    return false;
  for (const Token *other = name - 1; other->kind != TOKEN_END && name - other < LONGEST_REACH;
       other--)
    if (token_is(other, name->text) && match(other + 1, "[ 0 ] =")) {
      Tokens first = argument_of(other, 0);
      // In `modes[0] = modes[1] = clamp;` the last word is the value.
      return first.first < first.end && !same_value(judge->unit, (Tokens){first.end - 1, first.end},
                                                    (Tokens){value.end - 1, value.end});
    }
  return false;
}

static bool file_has(UseJudge *judge, const char *list) {
  g_auto(GStrv) names = g_strsplit(list, " ", -1);
  for (char **name = names; *name; name++)
    if (occurrence_first(&judge->words, *name))
      return true;
  return false;
}

// As much of the function as lies within reach of the token.
static Tokens near(const Definition *owner, const Token *token) {
  return (Tokens){token - MIN(token - owner->body.first, LONGEST_REACH),
                  token + MIN(owner->body.end - token, LONGEST_REACH)};
}

// In the test of an `if` or an `assert`, where the value goes no further.
static bool is_compared(const Token *token) {
  while (token->parent && !match(token->parent, "if|assert ^ (") && !token_is(token->parent, "{"))
    token = token->parent;
  return token->parent && token_is(token->parent, "(");
}

// False where the program plainly ends after the call: at `exit`, or at the end of `main`.
static bool goes_on(UseJudge *judge, const Token *name) {
  const Definition *owner = lookup_owner(name);
  if (!owner)
    return true;
  bool is_main = token_is(owner->name, "main");
  for (const Token *token = name + 1; token < owner->body.end && token - name < LONGEST_REACH;
       token++) {
    if (token_in(token, "exit _exit abort") || (is_main && token_is(token, "return")))
      if (token->parent < name && !token_is(token - 1, ")"))
        return false;
    if (match(token, "printf|fprintf|puts|fflush|fclose|free (...)"))
      token = token[1].partner;
    else if (match(token, "$name ("))
      return true;
  }
  return !is_main || is_in_loop(judge, owner, name);
}

static bool meets(UseJudge *judge, const Token *name, const Criterion *criterion) {
  const Unit *unit = judge->unit;
  const Definition *owner = lookup_owner(name);
  Tokens argument = argument_of(name, criterion->argument);
  gint64 value;
  bool is_known = argument.first < argument.end && lookup_value(unit, argument, &value);
  switch (criterion->kind) {
  case CRITERION_HOLDS:
    return comes_from(unit, argument, is_one_of, criterion->names);
  case CRITERION_ABOVE:
    return is_known && value > criterion->number;
  case CRITERION_NO_MULTIPLE:
    return is_known && value % criterion->number != 0;
  case CRITERION_VARIABLE:
    return argument.first < argument.end && !is_known;
  case CRITERION_REUSED:
    return is_reused(judge, name, criterion->argument);
  case CRITERION_LAUNCHED:
    return variable_in(argument) &&
           is_launched(judge, variable_in(argument), &(int){MOST_MENTIONS});
  case CRITERION_CALLS_RUNTIME:
    return calls_runtime(judge, argument);
  case CRITERION_UNEQUAL:
    return argument.first < argument.end && is_unequal(judge, name, argument);
  case CRITERION_IN_FILE:
    return file_has(judge, criterion->names);
  case CRITERION_PRINTED:
    return is_printed(name);
  case CRITERION_IN_FUNCTION:
    return owner && tokens_find(near(owner, name), criterion->names);
  case CRITERION_COMPARED:
    return is_compared(name);
  case CRITERION_LATER_AXIS:
    return match(name + 1, "[ 1|2 ]");
  case CRITERION_ON_DEVICE:
    return owner && owner->kind == DEFINES_FUNCTION && may_run_on_device(unit, owner);
  default:
    return goes_on(judge, name);
  }
}

bool use_meets_criteria(UseJudge *judge, const Token *name, const Row *row) {
  g_autoptr(GArray) arguments = ROW_GET(row, ARGS) ? call_arguments(name) : NULL;
  if (!row_takes(row, arguments ? (int)arguments->len : -1))
    return false;
  Criterion criterion;
  for (const char *rest = ROW_GET(row, IF); rest && *rest && criterion_next(&rest, &criterion);)
    if (meets(judge, name, &criterion) == criterion.negated)
      return false;
  return true;
}
