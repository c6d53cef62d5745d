#include "options/options.h"

#include "compiler/compiler.h"
#include "edits/triage.h"
#include "mend/mend.h"
#include "nvcc/compile_commands.h"
#include "options/configuration.h"
#include "port/survey.h"
#include "reader/toolkit_parse.h"

enum { MOST_WORKERS = 256 };

// Compilers take -Idir and -j4, and GLib does not.
static char **split_attached_values(char **arguments) {
  g_autoptr(GStrvBuilder) split = g_strv_builder_new();
  bool options_ended = false;
  for (; *arguments; arguments++) {
    const char *word = *arguments;
    options_ended |= g_str_equal(word, "--");
    bool attached =
        !options_ended && word[0] == '-' && word[1] && strchr("IDUjo", word[1]) && word[2];
    if (attached)
      g_strv_builder_add(split, (char[]){'-', word[1], '\0'});
    g_strv_builder_add(split, attached ? word + 2 : word);
  }
  return g_strv_builder_end(split);
}

// Whether `value` is the second of two choices. The first is the default.
static bool choose(const char *option, const char *value, const char *first, const char *second,
                   bool *chosen, GError **error) {
  *chosen = g_strcmp0(value, second) == 0;
  return !value || *chosen || g_str_equal(value, first) ||
         fail(error, "--%s takes %s or %s, not '%s'", option, first, second, value);
}

static void split_commas(char ***list) {
  g_auto(GStrv) given = *list;
  g_autofree char *joined = given ? g_strjoinv(",", given) : NULL;
  *list = joined ? g_strsplit(joined, ",", -1) : NULL;
}

static bool configure(Options *options, const char *named, Keys keys, GError **error) {
  const char *path = options->configuration = named ? g_strdup(named) : configuration_find();
  return !path || configuration_apply(path, keys, error);
}

static bool parse(Options *options, char **arguments, Usage usage, GError **error) {
  Settings *settings = &options->settings;
  g_autofree char *target = NULL, *launch = NULL, *warp = NULL, *jobs = NULL, *configuration = NULL;
  g_auto(GStrv) renames = NULL, suffixes = NULL;
  g_autofree char *prefix = NULL, *header = NULL, *guard = NULL;
  gboolean unconfigured = FALSE, mends = FALSE;
  const GOptionEntry command_line_only[] = {
      {"config", 0, 0, G_OPTION_ARG_FILENAME, &configuration,
       "Read this file, and not the nearest cuport.conf", "FILE"},
      {"no-config", 0, 0, G_OPTION_ARG_NONE, &unconfigured, "Read no configuration file", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->operands, NULL, NULL},
      {0}};
  const GOptionEntry always[] = {{"map", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->map_files,
                                  "Add or override mapping rows", "FILE"},
                                 {0}};
  const GOptionEntry for_sources[] = {
      {"target", 0, 0, G_OPTION_ARG_STRING, &target, "What to port to", "hip|neutral"},
      {"prefix", 0, 0, G_OPTION_ARG_STRING, &prefix, "Neutral: how names start (default: gpu)",
       "WORD"},
      {"header", 0, 0, G_OPTION_ARG_STRING, &header,
       "Neutral: the generated header (default: gpu_port.h)", "NAME"},
      {"guard", 0, 0, G_OPTION_ARG_STRING, &guard,
       "Neutral: the macro for \"on a GPU\" (default: GPU_COMPILER)", "NAME"},
      {"launch", 0, 0, G_OPTION_ARG_STRING, &launch, "Keep <<<>>>, or write a launch macro",
       "keep|macro"},
      {"warp", 0, 0, G_OPTION_ARG_STRING, &warp, "Warps of 32 lanes, or of the hardware's width",
       "32|native"},
      {"rename", 0, 0, G_OPTION_ARG_STRING_ARRAY, &renames,
       "Rename the project's own names and files, in each letter case", "OLD=NEW"},
      {"ext", 0, 0, G_OPTION_ARG_STRING_ARRAY, &suffixes, "Change a suffix of files", "OLD=NEW"},
      {"arch", 0, 0, G_OPTION_ARG_STRING_ARRAY, &settings->architectures,
       "Report what these GPUs lack", "GPU,..."},
      {"disable", 0, 0, G_OPTION_ARG_STRING_ARRAY, &settings->disabled_rules,
       "Report nothing under these rules", "RULE,..."},
      {"error", 0, 0, G_OPTION_ARG_STRING_ARRAY, &settings->error_rules,
       "Make these rules' warnings errors", "RULE,..."},
      {"include-dir", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->include_folders,
       "Look for the project's own headers here", "DIR"},
      {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->defines,
       "A macro that the build defines", "NAME[=VALUE]"},
      {"undefine", 'U', 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->undefines,
       "A macro that the build leaves undefined", "NAME"},
      {"compile-commands", 'p', 0, G_OPTION_ARG_FILENAME, &options->compile_commands,
       "Take each file's -I and -D from this compile_commands.json", "PATH"},
      {"cuda-path", 0, 0, G_OPTION_ARG_FILENAME, &settings->cuda_path,
       "Bind names by a full parse with this CUDA toolkit, which is slow", "DIR"},
      {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->excludes,
       "Leave out these files and folders", "GLOB"},
      {"follow-includes", 0, 0, G_OPTION_ARG_NONE, &options->follow_includes,
       "Take in the project's headers that the files reach", NULL},
      {"jobs", 'j', 0, G_OPTION_ARG_STRING, &jobs, "Use N processes (default: one for each core)",
       "N"},
      {0}};
  const GOptionEntry for_ports[] = {
      {"mend", 0, 0, G_OPTION_ARG_NONE, &mends,
       "Let the HIP compiler judge the port, and mend what it refuses", NULL},
      {0}};
  bool may_mend = in_list(*arguments, "port scan");
  g_autofree char *name = g_strconcat("cuport ", *arguments, NULL);
  g_set_prgname(name);
  g_autoptr(GOptionContext) context = g_option_context_new(usage.operands);
  g_option_context_set_summary(context, usage.summary);
  if (usage.entries)
    g_option_context_add_main_entries(context, usage.entries, NULL);
  if (may_mend)
    g_option_context_add_main_entries(context, for_ports, NULL);
  if (usage.reads_sources)
    g_option_context_add_main_entries(context, for_sources, NULL);
  g_option_context_add_main_entries(context, always, NULL);
  g_option_context_add_main_entries(context, command_line_only, NULL);
  g_auto(GStrv) words = split_attached_values(arguments);
  if (!g_option_context_parse_strv(context, &words, error))
    return false;
  g_auto(GStrv) no_operands = NULL;
  Keys keys = {*arguments, (const GOptionEntry *[]){always, for_sources, for_ports, NULL},
               usage.entries, usage.reads_sources ? &options->operands : &no_operands,
               usage.destinations};
  if (!unconfigured && !configure(options, configuration, keys, error))
    return false;
  if (!options->operands)
    return fail(error, "%s needs %s", name, usage.operands);
  settings->mends = mends && may_mend;
  gint64 workers = g_get_num_processors();
  if (jobs && !g_ascii_string_to_signed(jobs, 10, 1, G_MAXINT, &workers, NULL))
    return fail(error, "-j takes a number from 1 up");
  options->workers = (int)workers;
  if ((renames || suffixes) && !(settings->renames = renames_parse(renames, suffixes, error)))
    return false;
  if (settings->cuda_path && !toolkit_check(settings->cuda_path, error))
    return false;
  bool neutral;
  if (!choose("target", target, "hip", "neutral", &neutral, error) ||
      (neutral && !(settings->neutral = neutral_new(prefix, header, guard, error))))
    return false;
  if (!target && (prefix || header || guard))
    return fail(error, "--prefix, --header and --guard need --target neutral");
  split_commas(&settings->architectures);
  split_commas(&settings->disabled_rules);
  split_commas(&settings->error_rules);
  if (!check_rule_names(settings->disabled_rules, error) ||
      !check_rule_names(settings->error_rules, error))
    return false;
  return choose("launch", launch, "keep", "macro", &settings->launch_macro, error) &&
         choose("warp", warp, "32", "native", &settings->native_warps, error);
}

bool options_parse(Options *options, char **arguments, Usage usage) {
  g_autoptr(GError) error = NULL;
  if (!parse(options, arguments, usage, &error)) {
    // A bad value may have come from there.
    const char *file = options->configuration;
    g_autofree char *aside = file && !g_str_has_prefix(error->message, file)
                                 ? g_strdup_printf(" (%s was read too)", file)
                                 : NULL;
    complain("%s%s; see 'cuport %s --help'", error->message, aside ? aside : "", *arguments);
  } else if (!(options->table = table_load(options->map_files, &error))) {
    complain("%s", error->message);
  }
  return !error;
}

// A configuration file is for a port that stays, and its renames would lose a build its files.
bool options_for_stand_in(Options *options, const char *command, const GPtrArray *more) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) words = words_new();
  words_add(words, command, "--no-config", NULL);
  if (!words_add_variable(words, "CUPORT_OPTIONS", &error))
    return complain("%s", error->message), false;
  words_extend(words, more);
  g_auto(GStrv) arguments = words_to_strv(words);
  if (!options_parse(options, arguments, (Usage){.operands = "a file", .reads_sources = true}))
    return false;
  if (options->settings.renames || options->settings.neutral)
    return complain("$CUPORT_OPTIONS: %s takes no --rename, --ext or other target", command), false;
  return true;
}

static void collect_headers(G_GNUC_UNUSED const Item *item, Result *result, void *paths) {
  FOR_EACH_POINTER (const char, path, result->headers)
    g_hash_table_add(paths, g_strdup(path));
}

bool options_plan(Options *options, const char *skip, Job *job) {
  g_autoptr(GError) error = NULL;
  options->plan = plan_make(
      (PlanRequest){options->operands, options->excludes, skip, options->settings.renames}, &error);
  if (!options->plan || (options->compile_commands &&
                         !compile_commands_apply(options->compile_commands, options->plan,
                                                 &options->settings, &error)))
    return complain("%s", error->message), false;
  *job = (Job){.table = options->table,
               .settings = &options->settings,
               .plan = options->plan,
               .workers = MIN(options->workers, MOST_WORKERS)};
  if (options->follow_includes) {
    g_autoptr(GHashTable) paths = string_set_new();
    Job search = *job;
    search.lists_headers = true;
    search.in_order = collect_headers;
    search.context = paths;
    job_run(&search);
    plan_add_headers(options->plan, paths, options->excludes);
  }
  options->settings.tree_root = options->plan->has_folder ? options->plan->root : NULL;
  return true;
}

bool options_survey(Options *options, const Job *job, Destination destination) {
  Settings *settings = &options->settings;
  if (!settings->renames && !settings->neutral)
    return true;
  g_autoptr(GError) error = NULL;
  g_autoptr(GHashTable) words = survey_words(job);
  if ((settings->renames && !survey_check_renames(job, words, &error)) ||
      (settings->neutral && !neutral_prepare(settings, options->plan, words, destination, &error)))
    complain("%s", error->message);
  return !error;
}

bool options_mend(Options *options, Job *job) {
  if (!options->settings.mends)
    return true;
  g_autoptr(GError) error = NULL;
  MendRequest request = {.named = options->operands, .excludes = options->excludes};
  job->amendments = options->amendments = mend(job, &request, &error);
  if (error)
    complain("%s", error->message);
  return !error;
}

void options_clear(Options *options) {
  g_free(options->compile_commands);
  g_free(options->configuration);
  g_free(options->settings.cuda_path);
  g_strfreev(options->operands);
  g_strfreev(options->map_files);
  g_strfreev(options->excludes);
  g_strfreev(options->settings.include_folders);
  g_strfreev(options->settings.defines);
  g_strfreev(options->settings.undefines);
  g_strfreev(options->settings.architectures);
  g_strfreev(options->settings.disabled_rules);
  g_strfreev(options->settings.error_rules);
  g_clear_pointer(&options->settings.renames, renames_free);
  g_clear_pointer(&options->settings.neutral, neutral_free);
  g_clear_pointer(&options->table, table_free);
  g_clear_pointer(&options->amendments, g_hash_table_unref);
  g_clear_pointer(&options->plan, plan_free);
}
