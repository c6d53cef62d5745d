#include "commands/hipify_flags.h"

#include <stddef.h>
#include <stdio.h>

typedef enum { SWITCH, VALUE, ALWAYS, REFUSED } Form;

#define AT(member) offsetof(HipifyFlags, member)
#define ROC_REFUSED                                                                                \
  "cuport ports to the hip* libraries; give other names in a --map file to 'cuport port'"

static const struct {
  const char *name;
  Form form;
  size_t member;
  const char *text;
} known[] = {
    {"cuda-kernel-execution-syntax", ALWAYS, 0, "Keep <<<>>> launches (the default)"},
    {"examine", SWITCH, AT(examine), "-no-output and -print-stats together"},
    {"exclude-dirs", VALUE, AT(excluded_folders), "Skip the files in these folders"},
    {"exclude-files", VALUE, AT(excluded_files), "Skip the files of these names"},
    {"experimental", ALWAYS, 0, "Has no effect: every name with a twin is ported"},
    {"help", SWITCH, AT(help), "Print this text"},
    {"hip-kernel-execution-syntax", SWITCH, AT(launch_macro),
     "Write launches as hipLaunchKernelGGL"},
    {"inplace", SWITCH, AT(in_place), "Rewrite each file, and keep the original as FILE.prehip"},
    {"miopen", REFUSED, 0, ROC_REFUSED},
    {"no-output", SWITCH, AT(no_output), "Write no ported text"},
    {"o", VALUE, AT(output), "Write to this file, and not to stdout"},
    {"print-stats", SWITCH, AT(statistics), "Count the names that were ported"},
    {"quiet-warnings", SWITCH, AT(quiet), "Print only what cannot be ported"},
    {"roc", REFUSED, 0, ROC_REFUSED},
    {"version", SWITCH, AT(version), "Print the HIP release that is ported to"},
    {"whitelist", VALUE, AT(whitelist), "Report nothing about these names"},
};

static int find_flag(const char *name, size_t length) {
  int found = -1, count = 0;
  for (int i = 0; i < (int)G_N_ELEMENTS(known); i++)
    if (g_ascii_strncasecmp(known[i].name, name, length) == 0) {
      if (!known[i].name[length])
        return i;
      found = i;
      count++;
    }
  return count == 1 ? found : -1;
}

// Moves `at` on if the value is the next word.
static bool read_flag(HipifyFlags *flags, char *const **at, GError **error) {
  const char *word = **at, *name = word + 1 + (word[1] == '-'), *equals = strchr(name, '=');
  int index = find_flag(name, strcspn(name, "="));
  if (index < 0)
    return fail(error, "%s is no flag of hipify-perl's, or the start of several", word);
  if (known[index].form == REFUSED)
    return fail(error, "-%s cannot be honoured: %s", known[index].name, known[index].text);
  if (known[index].form == VALUE ? !equals && !(*at)[1] : equals != NULL)
    return fail(error, "-%s %s", known[index].name, equals ? "takes no value" : "needs a value");
  void *member = (char *)flags + known[index].member;
  if (known[index].form == SWITCH)
    *(bool *)member = true;
  if (known[index].form == VALUE)
    *(const char **)member = equals ? equals + 1 : *++*at;
  return true;
}

bool hipify_flags_read(HipifyFlags *flags, char *const *arguments, GError **error) {
  *flags = (HipifyFlags){.files = g_ptr_array_new()};
  for (bool ended = false; *arguments; arguments++) {
    if (!ended && g_str_equal(*arguments, "--"))
      ended = true;
    else if (ended || **arguments != '-' || !(*arguments)[1])
      g_ptr_array_add(flags->files, *arguments);
    else if (!read_flag(flags, &arguments, error))
      return false;
  }
  flags->no_output |= flags->examine;
  flags->statistics |= flags->examine;
  return true;
}

void hipify_flags_print_help(void) {
  puts("Usage:\n  cuport hipify [OPTION...] FILE...\n\n"
       "Ports files, taking hipify-perl's flags.\n\nOptions:");
  for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
    g_autofree char *flag = g_strconcat(known[i].name, known[i].form == VALUE ? "=TEXT" : "", NULL);
    if (known[i].form != REFUSED)
      printf("  -%-30s%s\n", flag, known[i].text);
  }
}
