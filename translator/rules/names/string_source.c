// Strings are never edited. This reports the few whose text the program acts on.
#include "rules/rule.h"

#define LOOKUPS                                                                                    \
  "dlsym dlvsym GetProcAddress cuGetProcAddress cudaGetDriverEntryPoint "                          \
  "cudaGetDriverEntryPointByVersion"

#define SYMBOL_SECOND                                                                              \
  "cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync cudaGetSymbolAddress cudaGetSymbolSize"

static bool is_argument_of(const Token *string, const char *functions) {
  return string->parent && token_in(string->parent - 1, functions);
}

static void check_symbol(const Unit *unit, Changes *changes, const Token *string) {
  const char *quote = strchr(string->text, '"');
  g_autofree char *name = g_strndup(quote + 1, strcspn(quote + 1, "\""));
  if (g_str_has_suffix(name, "_v2") && !table_entry(unit->table, name))
    name[strlen(name) - strlen("_v2")] = '\0';
  const Row *row = table_row(unit->table, name, KIND_FUNCTION);
  if (!row || (row->hip && !row_renames(row)))
    return;
  g_autofree char *advice =
      row->hip ? g_strdup_printf("Look up %s in HIP's library, or call it directly.", row->hip)
               : g_strdup(row->note);
  report(changes, range_of(string, string), SEVERITY_WARNING, "string-symbol", advice,
         "this string looks up CUDA's '%s', which an AMD machine does not have", name);
}

// CUDA once took a variable's name where it now takes the variable, and both still compile.
static bool names_device_variable(const Token *string) {
  const Token *open = string->parent;
  if (!open || !token_in(open - 1, "cudaMemcpyToSymbol cudaMemcpyToSymbolAsync"))
    return open && token_is(string - 1, ",") && token_in(open - 1, SYMBOL_SECOND);
  return string == open + 1;
}

static bool names_cuda_library(const char *text) {
  static const char *const libraries[] = {"libcuda.so", "libcudart.so", "libcublas.so",
                                          "libnvrtc.so", "nvcuda.dll"};
  for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
    const char *found = strstr(text, libraries[i]);
    if (found && strchr("\"/", found[-1]) && !strchr(text, ' '))
      return true;
  }
  return false;
}

static bool holds_kernel(const char *text) {
  const char *qualifier = strstr(text, "__global__");
  return (qualifier && strstr(qualifier, "void")) || strstr(text, ".visible .entry");
}

void rule_string_source(const Unit *unit, Changes *changes) {
  const Token *reported = NULL; // in a run of adjacent strings, which are one text
  FOR_EACH_TOKEN (token, unit->source) {
    if (token->kind != TOKEN_STRING || !is_code(token))
      continue;
    if (reported == token - 1) {
      reported = token;
    } else if (holds_kernel(token->text)) {
      reported = token;
      report(changes, range_of(token, token), SEVERITY_WARNING, "string-source",
             "Put the kernel in a file, port that, and load the result. PTX must be rewritten.",
             "this string holds GPU code, which is not ported");
    } else if (is_argument_of(token, LOOKUPS)) {
      check_symbol(unit, changes, token);
    } else if (names_device_variable(token)) {
      report(changes, range_of(token, token), SEVERITY_WARNING, "string-symbol",
             "Pass the variable itself, without quotes.",
             "HIP does not find a variable by its name");
    } else if (names_cuda_library(token->text)) {
      report(changes, range_of(token, token), SEVERITY_WARNING, "string-symbol",
             "Load HIP's library instead: libamdhip64.so holds the runtime and driver calls.",
             "this string names one of CUDA's libraries");
    }
  }
}
