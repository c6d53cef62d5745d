// The language, variables, properties and targets that a CMake command names.
#include "base/words.h"
#include "build_files/cmake_file.h"
#include "build_files/toolkit_names.h"
#include "nvcc/flag_table.h"

#define LACKING_SUFFIX "-is-not-in-ROCm"

static bool follows(const Porter *porter, guint at, const char *text) {
  return at >= strlen(text) &&
         memcmp(porter->changes->source->text + at - strlen(text), text, strlen(text)) == 0;
}

// project(app CUDA), check_compiler_flag(CUDA ...), set(languages CXX CUDA), "CUDA" IN_LIST langs
static bool lists_language(const Porter *porter, const Command *command, guint index) {
  if (in_list(command->name, "set list if elseif"))
    return (index > 0 || argument_in(porter, command, 1, "IN_LIST")) &&
           (porter_find(porter, command->range,
                        "(?i)lang(?:s|uages)(?![a-z])|\\Gset\\s*\\((?:\\w+_)?lang(?:uage)?\\s")
                .end ||
            (argument_in(porter, command, index + 1, "IN_LIST") &&
             file_mentions(porter, "ENABLED_LANGUAGES")));
  return in_list(command->name, LANGUAGE_COMMANDS " check_compiler_flag check_source_compiles") &&
         (index > 0 || !g_str_equal(command->name, "project"));
}

bool enables_cuda(const Porter *porter, const Command *command) {
  for (guint i = 0;
       in_list(command->name, LANGUAGE_COMMANDS " set list") && i < command->arguments->len; i++)
    if (argument_in(porter, command, i, "CUDA") && lists_language(porter, command, i))
      return true;
  return false;
}

static bool is_language(const Porter *porter, const Command *command, guint index, Range word) {
  g_autofree char *before = command_argument(porter, command, index - 1);
  Range argument = inside_quotes(porter, argument_at(command, index));
  if (word.begin == argument.begin && word.end == argument.end)
    return lists_language(porter, command, index) || in_list(before, "LANGUAGE LINKER_LANGUAGE");
  return follows(porter, word.begin, "LANGUAGE:") || follows(porter, word.begin, "LANG_AND_ID:") ||
         (follows(porter, word.begin, ",") && porter_mentions(porter, argument, "LANGUAGE:"));
}

// CMake would refuse the whole project for a target that does not exist. This fails one link.
static void port_lacking_target(Porter *porter, const Command *command, Range range,
                                const BuildRow *row) {
  g_autofree char *target = porter_text(porter, range);
  report(porter->changes, range, SEVERITY_ERROR, "build-library",
         row ? row->note : "Link the ROCm library that does this work, if there is one.",
         "%s has no twin in ROCm", target);
  if (strchr(target, ':') &&
      in_list(command->name, "set list link_libraries target_link_libraries"))
    adapt(porter, range, "ROCm lacks this library, so only the targets that link it fail.",
          "%s" LACKING_SUFFIX, strrchr(target, ':') + 1);
}

static void port_target(Porter *porter, const Command *command, Range range, GPtrArray *packages) {
  g_autofree char *target = porter_text(porter, range);
  const char *name = strchr(target, ':') ? strrchr(target, ':') + 1 : target;
  const BuildRow *row = library_row(g_str_equal(name, "toolkit") ? "cudart" : name);
  if (!row || row->role == ROLE_LACKING) {
    port_lacking_target(porter, command, range, row);
    return;
  }
  if (g_str_equal(target, "cuda"))
    adapt(porter, range, "This is the driver's library, unless the project has such a target.",
          "$<IF:$<TARGET_EXISTS:cuda>,cuda,hip::host>");
  else
    edit(porter->changes, range, EDIT_MECHANICAL, "%s",
         row->words[0] ? row->words[1] : "hip::host");
  // One of the toolkit's targets comes after its find_package, which now finds hip.
  const char *package = row->words[0] ? row->words[2] : "hip";
  if (package && !(g_str_equal(package, "hip") && strchr(target, ':')) &&
      !words_hold(packages, package))
    words_add(packages, package, NULL);
}

// A library by its bare name, unless this file makes a target of that name.
static bool names_library(const Porter *porter, const Command *command, guint index) {
  g_autofree char *name = command_argument(porter, command, index);
  bool links =
      in_list(command->name, index ? "link_libraries target_link_libraries" : "link_libraries");
  // set(LIBS cudart cublas)
  bool lists = in_list(command->name, "set list") && index > g_str_equal(command->name, "list") &&
               porter_find(porter, command->range,
                           "(?i)\\G\\w+\\s*\\(\\s*(?:APPEND\\s+)?"
                           "\\w*LIB(?:S|RARIES)\\s")
                   .end;
  if (!(links || lists) || !is_identifier(name) || !library_row(name))
    return false;
  g_autofree char *own = g_strdup_printf("add_library(%s ", name);
  return !file_mentions(porter, own);
}

// A project may have a variable that is spelt like a property: set(CUDA_ARCHITECTURES All).
static bool is_variable(const Porter *porter, const Command *command, guint index, Range word) {
  return follows(porter, word.begin, "${") || follows(porter, word.begin, "ENV{") ||
         in_list(command->name, "if elseif else endif while") ||
         in_list(command->name, index == 0   ? "set option unset get_target_property"
                                : index == 1 ? "list string"
                                             : "");
}

// FindCUDA's ${CUDA_nppc_LIBRARY}
static void check_library_variable(Porter *porter, Range range, const char *name) {
  g_auto(GStrv) parts = g_regex_split(pattern_compiled("^CUDA_(\\w+)_LIBRARY$"), name, 0);
  const BuildRow *row = g_strv_length(parts) > 1 ? library_row(parts[1]) : NULL;
  if (row && row->role == ROLE_LACKING)
    report(porter->changes, range, SEVERITY_ERROR, "build-library", row->note,
           "the library %s has no twin in ROCm", parts[1]);
}

static void port_name(Porter *porter, const Command *command, guint index, Range range) {
  g_autofree char *name = porter_text(porter, range);
  if (!strcasestr(name, "cuda"))
    return;
  const BuildRow *row = cmake_row(name);
  check_library_variable(porter, range, name);
  // Projects compute with its numbers, so it is read as 90, which ported sources see too.
  if (g_str_equal(name, "CMAKE_CUDA_ARCHITECTURES") &&
      (follows(porter, range.begin, "${") ||
       !(in_list(command->name, "set unset") ||
         argument_in(porter, command, index - 1, "APPEND PREPEND DEFINED NOT"))))
    return;
  if (!row || (!row->words[0] && !row->note) ||
      (text_matches(name, "^(?:CUDA|cuda)_") && is_variable(porter, command, index, range)))
    return;
  if (row->role == ROLE_REFUSE)
    report(porter->changes, range, SEVERITY_ERROR, "build-statement", row->note,
           "%s has no twin for HIP", name);
  else
    edit(porter->changes, range, EDIT_MECHANICAL, "%s%s", row->words[0],
         row->role == ROLE_PREFIX ? name + strlen(row->spelling) : "");
}

static guint name_end(const char *text, guint at, guint end) {
  while (at < end && (g_ascii_isalnum(text[at]) || text[at] == '_'))
    at++;
  return at;
}

// ${CUDA_INCLUDE_DIRS}/cuda.h, which the build reads, copies or only tests for.
static void check_header_path(Porter *porter, Range argument, bool is_tested) {
  Range path = inside_quotes(porter, argument);
  Range place = porter_find(porter, path, "\\G\\$\\{CUDA\\w*(?:_INCLUDE\\w*\\}|\\}/include)/\\K.+");
  g_autofree char *name = porter_text(porter, place);
  const char *twin = place.end ? hip_header_of(porter, name) : NULL;
  if (twin && is_tested)
    edit(porter->changes, place, EDIT_MECHANICAL, "%s", twin);
  else if (twin)
    report(porter->changes, argument, SEVERITY_ERROR, "build-statement",
           "Name ROCm's header instead, or leave this step out.", "ROCm has no file %s", name);
}

// if(EXISTS /usr/local/cuda)
static void port_tested_path(Porter *porter, Range path) {
  g_autofree char *text = porter_text(porter, path), *ported = port_paths(porter, text);
  if (g_str_equal(text, ported))
    return;
  edit(porter->changes, path, EDIT_MECHANICAL, "%s", ported);
  changes_close(porter->changes, path);
}

void port_cmake_names(Porter *porter, const Command *command, GPtrArray *packages) {
  const char *text = porter->changes->source->text;
  for (guint i = 0; i < command->arguments->len; i++) {
    Range argument = argument_at(command, i);
    bool is_tested = argument_in(porter, command, i - 1, "EXISTS IS_DIRECTORY");
    if (is_tested)
      port_tested_path(porter, inside_quotes(porter, argument));
    check_header_path(porter, argument, is_tested);
    if (names_library(porter, command, i)) {
      port_target(porter, command, inside_quotes(porter, argument), packages);
      continue;
    }
    for (guint at = argument.begin; at < argument.end;) {
      Range word = {at, name_end(text, at, argument.end)};
      bool is_cuda = word.end - at == strlen("CUDA") && follows(porter, word.end, "CUDA");
      if (is_cuda && word.end + 2 < argument.end && follows(porter, word.end + 2, "::")) {
        word.end = name_end(text, word.end + 2, argument.end);
        port_target(porter, command, word, packages);
      } else if (is_cuda && is_language(porter, command, i, word)) {
        edit(porter->changes, word, EDIT_MECHANICAL, "HIP");
      } else if (word.end == at + strlen("NVIDIA") &&
                 (follows(porter, word.end, "LANG_AND_ID:CUDA,NVIDIA") ||
                  follows(porter, word.end, "CUDA_COMPILER_ID:NVIDIA"))) {
        edit(porter->changes, word, EDIT_MECHANICAL, "Clang");
      } else if (word.end > at) {
        port_name(porter, command, i, word);
      }
      at = MAX(word.end, at + 1);
    }
  }
}
