#include "reader/vendors.h"

#include "reader/match.h"
#include "reader/switches.h"
#include "reader/syntax.h"

typedef struct {
  const Source *source;
  const Settings *settings;
  Assumptions given;
  BranchUse *uses;
  GHashTable *nvidia_macros; // defined so far in NVIDIA-only branches and nowhere else
  bool file_is_split;
  bool by_switches;     // the chain at hand is split by the project's own macros
  bool shares_cuda;     // the file has CUDA's names outside its splits
  bool switch_optional; // so a build for AMD may leave the chain's switch off
  Build build;
  int architecture; // what __CUDA_ARCH__ is; 0 for its row's value
} Judge;

static const Row *macro_row(const Token *token) { return token->entry ? token->entry->name : NULL; }

// Macros that only editors and documentation tools define.
static bool is_editor_macro(const Token *token, G_GNUC_UNUSED const void *context) {
  return token_in(token, "__INTELLISENSE__ __CDT_PARSER__ __JETBRAINS_IDE__ __CLION_IDE__ "
                         "__RESHARPER__ Q_CREATOR_RUN __DOXYGEN__");
}

static MacroValue from_command_line(const Settings *settings, const char *name) {
  if (settings && flags_name(settings->undefines, name))
    return (MacroValue){.defined = NO};
  size_t length = strlen(name);
  for (char **define = settings ? settings->defines : NULL; define && *define; define++) {
    if (strncmp(*define, name, length) != 0 || ((*define)[length] && (*define)[length] != '='))
      continue;
    gint64 value = 1;
    bool known = !(*define)[length] ||
                 g_ascii_string_to_signed(*define + length + 1, 10, 0, G_MAXINT64, &value, NULL);
    return (MacroValue){YES, known, value};
  }
  return (MacroValue){.defined = MAYBE};
}

static bool is_in(GHashTable *names, const Token *token) {
  return names && g_hash_table_contains(names, token->text);
}

static MacroValue lookup(const Token *name, void *context) {
  const Judge *judge = context;
  bool amd = judge->build == BUILD_AMD_HOST || judge->build == BUILD_AMD_DEVICE;
  bool nvidia = judge->build <= BUILD_NVIDIA_DEVICE;
  bool device = judge->build == BUILD_NVIDIA_DEVICE || judge->build == BUILD_AMD_DEVICE;
  const Row *row = macro_row(name);
  const Neutral *neutral = judge->settings ? judge->settings->neutral : NULL;
  if (neutral && !row && token_is(name, neutral_guard(neutral)))
    return (MacroValue){amd || nvidia ? YES : NO, true, 1};
  if (neutral && !row && token_is(name, neutral_macro(neutral, "DEVICE_CODE")))
    return (MacroValue){device ? YES : NO, true, 1};
  if (row && (ROW_GET(row, PRESENTS) || ROW_GET(row, VENDOR))) {
    bool ours = g_strcmp0(ROW_GET(row, VENDOR), "amd") == 0 ? amd : nvidia;
    ours |= amd && !ROW_GET(row, VENDOR) && !row_renames(row);
    const char *value = ROW_GET(row, PRESENTS);
    if (value && judge->architecture && ROW_GET(row, DEVICE_PASS))
      return (MacroValue){ours && device ? YES : NO, true, judge->architecture};
    return (MacroValue){ours && (device || !ROW_GET(row, DEVICE_PASS)) ? YES : NO, value != NULL,
                        value ? g_ascii_strtoll(value, NULL, 10) : 0};
  }
  if (is_editor_macro(name, NULL))
    return (MacroValue){.defined = NO};
  if (is_in(judge->given.switches, name))
    return (MacroValue){amd ? YES : NO, true, 1};
  if (amd && is_in(judge->given.nvidia_macros, name))
    return (MacroValue){.defined = NO};
  if (judge->by_switches && is_amd_switch(name) && !judge->given.is_hand_ported)
    return (MacroValue){amd ? (judge->switch_optional ? MAYBE : YES) : NO,
                        !amd || !judge->switch_optional, 1};
  if (judge->by_switches && is_nvidia_switch(name))
    return (MacroValue){nvidia ? YES : NO, true, 1};
  if (amd && judge->nvidia_macros && g_hash_table_contains(judge->nvidia_macros, name->text))
    return (MacroValue){.defined = NO};
  return from_command_line(judge->settings, name->text);
}

typedef bool (*TokenTest)(const Token *token, const void *context);

static bool chain_has(const Branch *branch, TokenTest test, const void *context) {
  for (branch = branch->first; branch && branch->opener; branch = branch->next)
    for (const Token *token = branch->opener->operand; token->kind != TOKEN_END; token++)
      if (token->kind == TOKEN_WORD && test(token, context))
        return true;
  return false;
}

static bool has_attribute(const Token *token, const void *attribute) {
  return macro_row(token) && macro_row(token)->attributes[*(const Attribute *)attribute];
}

bool chain_tests(const Branch *branch, Attribute attribute) {
  return chain_has(branch, has_attribute, &attribute);
}

static bool names_amd(const Token *token, G_GNUC_UNUSED const void *context) {
  return is_amd_switch(token);
}

static bool names_nvidia(const Token *token, G_GNUC_UNUSED const void *context) {
  return is_nvidia_switch(token);
}

static bool names_one_of(const Token *token, const void *macros) {
  return is_in((GHashTable *)macros, token);
}

// APP_CUDA, in a file where some other conditional tests APP_HIP.
static bool has_hip_twin(const Token *token, const void *context) {
  const Source *source = context;
  if (!is_nvidia_switch(token))
    return false;
  g_autoptr(GString) twin = g_string_new(token->text);
  if (g_string_replace(twin, "CUDA", "HIP", 0) == 0)
    return false;
  FOR_EACH_DIRECTIVE (directive, source)
    for (const Token *each = directive->operand; directive->opens && each->kind != TOKEN_END;
         each++)
      if (token_is(each, twin->str))
        return true;
  return false;
}

static bool is_split_by_switches(const Judge *judge, const Branch *chain) {
  if (chain == judge->source->top)
    return false;
  if (!chain_has(chain, names_amd, NULL))
    return chain_has(chain, has_hip_twin, judge->source);
  return judge->given.sets_switches || chain_has(chain, names_nvidia, NULL) ||
         chain_holds_hip(judge->source, chain);
}

static Truth on_gpu(const BranchUse *use, Build host) {
  return MAX(use->taken[host], use->taken[host + 1]);
}

// Whether the branch is off once the project's switch for CUDA is on.
static bool is_without_cuda(const Judge *judge, const Branch *branch) {
  Judge with_cuda = *judge;
  with_cuda.by_switches = true;
  with_cuda.build = BUILD_NVIDIA_DEVICE;
  for (const Branch *earlier = branch->first; earlier != branch; earlier = earlier->next)
    if (condition_evaluate(earlier->opener, lookup, &with_cuda) == YES)
      return true;
  return condition_evaluate(branch->opener, lookup, &with_cuda) == NO;
}

static bool is_defined_here(const Token *name, const void *context) {
  const Judge *judge = context;
  FOR_EACH_DIRECTIVE (directive, judge->source)
    if (directive->body && token_is(directive->operand, name->text))
      return true;
  return from_command_line(judge->settings, name->text).defined == YES;
}

// Such a file was never built for AMD as it stands, so nothing says that its build sets the switch.
static bool shares_cuda(const Judge *judge) {
  FOR_EACH_KNOWN (token, judge->source) {
    const Row *row = macro_row(token);
    const BranchUse *use = &judge->uses[token->branch->index];
    if (row && row->kind <= KIND_CONSTANT && row_renames(row) && !ROW_GET(row, COMMON) &&
        is_code(token) && !use->nvidia_only && !use->amd_only && !use->dead)
      return !is_defined_here(token, judge);
  }
  return false;
}

// Function-like macros that no other branch replaces do nothing until they are called, and the
// code that calls them is ported.
static bool only_offers_macros(const Source *source, const Branch *chain) {
  if (chain->next || chain->opener->next_code->offset < chain->end)
    return false;
  FOR_EACH_DIRECTIVE (own, source) {
    if (own->branch != chain || own->kind == DIRECTIVE_ENDIF)
      continue;
    if (!own->body || own->body == own->operand + 1)
      return false;
    FOR_EACH_DIRECTIVE (other, source)
      if (other != own && other->body && token_is(other->operand, own->operand->text))
        return false;
  }
  return true;
}

static void judge_chain(Judge *judge, const Branch *chain) {
  const bool *kept = judge->given.kept;
  judge->by_switches = is_split_by_switches(judge, chain);
  judge->switch_optional = judge->shares_cuda && !chain_has(chain, names_nvidia, NULL) &&
                           !chain_has(chain, is_defined_here, judge);
  bool split = judge->given.is_hand_ported || judge->by_switches ||
               chain_has(chain, names_one_of, judge->given.switches) ||
               chain_tests(chain, ATTRIBUTE_VENDOR) ||
               chain_has(chain, names_one_of, judge->nvidia_macros) ||
               (judge->file_is_split && chain_tests(chain, ATTRIBUTE_COMPILER) &&
                !only_offers_macros(judge->source, chain));
  bool switched = !split && chain != judge->source->top && chain_has(chain, names_nvidia, NULL);
  const BranchUse *parent = &judge->uses[chain->parent->index];
  Truth still_open[BUILD_COUNT];
  memcpy(still_open, parent->taken, sizeof still_open);
  for (const Branch *branch = chain; branch; branch = branch->next) {
    BranchUse *use = &judge->uses[branch->index];
    use->as_written = split || (kept && kept[branch->index]);
    judge->architecture = use->as_written ? 0 : judge->given.architecture;
    for (Build build = 0; build < BUILD_COUNT; build++) {
      bool ported = !use->as_written && (build == BUILD_AMD_HOST || build == BUILD_AMD_DEVICE);
      judge->build = ported ? build - BUILD_AMD_HOST : build;
      Truth own =
          branch == judge->source->top ? YES : condition_evaluate(branch->opener, lookup, judge);
      use->taken[build] = MIN(still_open[build], own);
      still_open[build] = MIN(still_open[build], YES - own);
    }
    Truth amd = on_gpu(use, BUILD_AMD_HOST), nvidia = on_gpu(use, BUILD_NVIDIA_HOST);
    use->dead = amd == NO && nvidia == NO;
    use->for_editors = parent->for_editors || (use->dead && use->taken[BUILD_CPU] == NO &&
                                               chain_has(chain, is_editor_macro, NULL));
    use->nvidia_only = parent->nvidia_only || use->for_editors || (amd == NO && nvidia != NO) ||
                       (amd == NO && judge->given.is_hand_ported);
    use->amd_only = amd != NO && nvidia == NO;
    use->optional =
        parent->optional || (use->amd_only && judge->by_switches && judge->switch_optional);
    use->without_cuda = parent->without_cuda || use->taken[BUILD_AMD_DEVICE] == NO ||
                        (switched && is_without_cuda(judge, branch));
  }
}

// Returns whether the file has a branch for AMD alone.
static bool judge_file(Judge *judge) {
  g_autoptr(GHashTable) nvidia_macros = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) other_macros = g_hash_table_new(g_str_hash, g_str_equal);
  bool has_amd_branch = false;
  judge->nvidia_macros = nvidia_macros;
  FOR_EACH_DIRECTIVE (directive, judge->source) {
    if (directive->kind == DIRECTIVE_IF)
      judge_chain(judge, directive->opens);
    if (directive->opens)
      has_amd_branch |= judge->uses[directive->opens->index].amd_only;
    if (directive->kind != DIRECTIVE_DEFINE)
      continue;
    char *name = (char *)directive->operand->text;
    if (!judge->uses[directive->branch->index].nvidia_only) {
      g_hash_table_add(other_macros, name);
      g_hash_table_remove(nvidia_macros, name);
    } else if (!g_hash_table_contains(other_macros, name)) {
      g_hash_table_add(nvidia_macros, name);
    }
  }
  return has_amd_branch;
}

int defined_architecture(const Source *source) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->body && match(directive->operand, PRESENTED_ARCHITECTURE " $number"))
      return (int)g_ascii_strtoll(directive->body->text, NULL, 10);
  return 0;
}

BranchUse *vendors_decide(const Source *source, const Settings *settings, Assumptions given) {
  Judge judge = {.source = source, .settings = settings, .given = given};
  judge.given.architecture = given.architecture ? given.architecture : defined_architecture(source);
  judge.uses = g_new0(BranchUse, source->branch_count);
  for (Build build = 0; build < BUILD_COUNT; build++)
    judge.uses[0].taken[build] = given.is_amd_only && build <= BUILD_NVIDIA_DEVICE ? NO : YES;
  judge.uses[0].amd_only = given.is_amd_only;
  // Where AMD has a branch of its own, a bare test for NVIDIA's compiler means NVIDIA.
  judge.given.kept = NULL;
  judge.file_is_split = judge_file(&judge);
  judge.shares_cuda =
      judge.file_is_split && !given.is_hand_ported && !given.sets_switches && shares_cuda(&judge);
  judge.given.kept = given.kept;
  if (judge.file_is_split || given.kept)
    judge_file(&judge);
  return judge.uses;
}

Truth vendors_condition(const Branch *branch, Build build, int architecture) {
  Judge judge = {.build = build, .architecture = architecture};
  return condition_evaluate(branch->opener, lookup, &judge);
}

typedef struct {
  Judge judge;
  const char *name;
} Without;

static MacroValue lookup_without(const Token *name, void *context) {
  Without *without = context;
  return token_is(name, without->name) ? (MacroValue){.defined = NO}
                                       : lookup(name, &without->judge);
}

bool vendors_needs_macro(const Branch *branch, const char *name) {
  Without without = {{.build = BUILD_NVIDIA_DEVICE}, name};
  for (const Branch *earlier = branch->first; earlier != branch; earlier = earlier->next)
    if (condition_evaluate(earlier->opener, lookup_without, &without) == YES)
      return true;
  return condition_evaluate(branch->opener, lookup_without, &without) == NO;
}

bool flags_name(char *const *macros, const char *name) {
  for (; macros && *macros; macros++)
    if (g_str_has_prefix(*macros, name) && strchr("=", (*macros)[strlen(name)]))
      return true;
  return false;
}
