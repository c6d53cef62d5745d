#include "cc/warning_flags.h"

// HIP's status type is [[nodiscard]] and CUDA's is not, and clang lacks some of GCC's flags.
#define SILENCED "unused-result unused-value unknown-warning-option ignored-optimization-argument"

// Only clang has these, or only the port gives cause for them.
#define CLANGS_OWN                                                                                 \
  "pass-failed deprecated-declarations unknown-pragmas unknown-attributes ignored-attributes "     \
  "cuda-compat unused-private-field unused-lambda-capture unused-const-variable unused-function "  \
  "unneeded-internal-declaration vla-cxx-extension mismatched-tags inconsistent-missing-override " \
  "missing-braces register"

// nvcc gives C to GCC, which before release 14 only warns of these.
#define LAX_C                                                                                      \
  "implicit-function-declaration implicit-int int-conversion incompatible-pointer-types "          \
  "incompatible-function-pointer-types"

// A build that asks for one of them by name gets it.
static void add_each(GPtrArray *command, const char *prefix, const char *list) {
  g_auto(GStrv) names = g_strsplit(list, " ", -1);
  for (char **name = names; *name; name++) {
    g_autofree char *request = g_strconcat("-Werror=", *name, NULL);
    if (!words_hold(command, request))
      g_ptr_array_add(command, g_strconcat(prefix, *name, NULL));
  }
}

void add_warning_flags(GPtrArray *command, const char *language) {
  add_each(command, "-Wno-", SILENCED);
  if (words_hold(command, "-Werror"))
    add_each(command, "-Wno-error=", CLANGS_OWN);
  else if (g_str_equal(language, "c"))
    add_each(command, "-Wno-error=", LAX_C);
}
