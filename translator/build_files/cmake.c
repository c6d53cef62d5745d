// Ports a CMake file command by command, to CMake's own HIP language. What that language lacks
// beside CUDA's, and the meaning of FindCUDA's names, come from the runtime's hip.cmake.
#include "base/words.h"
#include "build_files/build_files.h"
#include "build_files/cmake_file.h"
#include "nvcc/flag_table.h"

#define HELPER "cuport/hip.cmake"
#define BLOCK_OPENINGS "if while foreach function macro block"
#define BLOCK_ENDS "endif endwhile endforeach endfunction endmacro endblock"
#define HELPER_REASON "cuport/hip.cmake gives CUDA's names their meaning in a build for AMD."
// In such a command a flag may be only a message, or something to look for.
#define TAKES_TEXT                                                                                 \
  "#|(?i:\\G(?:message|(?:else|end)?(?:if)?|option|check_\\w+)\\s*\\()|\\b(?:REPLACE|MATCH|FIND|"  \
  "FILTER|REMOVE_ITEM|CACHE)"
#define IF_AMD "if(" VENDOR_SWITCH " STREQUAL \"amd\")"

static const char *const vendor_switch[] = {IF_AMD, "else()", "endif()"};

typedef struct {
  Porter *porter;
  bool is_package;           // it is installed for other projects to find, where hip.cmake is not
  guint depth, switch_depth; // of blocks; the second is 0 outside a neutral port's
  bool is_prepared;          // cuport_use_hip has run, whichever branches are taken
  bool needs_helper;
} CMakeFile;

// On a line of its own, indented like the command.
static void add_command(Porter *porter, const Command *before, const char *reason,
                        const char *text) {
  g_autofree char *indent = porter_text(porter, (Range){before->lines.begin, before->range.begin});
  adapt(porter, range_at(before->range.begin), reason, "%s%s%s", text,
        porter->changes->source->newline, indent);
}

static bool has_argument(const Porter *porter, const Command *command, const char *text) {
  for (guint i = g_str_equal(command->name, "project"); i < command->arguments->len; i++)
    if (argument_in(porter, command, i, text))
      return true;
  return false;
}

// HIP's package fails in a project that has neither C nor C++.
static void add_host_language(Porter *porter, const Command *command) {
  if (!g_str_equal(command->name, "project") || has_argument(porter, command, "C CXX"))
    return;
  for (guint i = 1; i < command->arguments->len; i++)
    if (argument_in(porter, command, i, "CUDA"))
      adapt(porter, range_at(argument_at(command, i).end),
            "HIP's package needs a host language too.", " CXX");
}

static void prepare(CMakeFile *file, const Command *command) {
  Porter *porter = file->porter;
  if (file->is_prepared || file->is_package)
    return;
  g_autofree char *gpus = default_gpus(porter->settings, ";");
  g_autofree char *shim =
      porter->shim ? g_strdup_printf(" SHIM \"${CMAKE_CURRENT_LIST_DIR}/%s\"", porter->shim)
                   : g_strdup("");
  g_autofree char *call = g_strdup_printf(
      "cuport_use_hip(GPUS \"%s\"%s FLAGS " DIALECT_FLAGS " " LENIENCY_FLAGS ")", gpus, shim);
  add_command(porter, command, HELPER_REASON, call);
  file->needs_helper = true;
  file->is_prepared = file->depth == 0;
}

// Which libraries an installed package's targets link is known only to the build.
static void find_libraries(Porter *porter, const Command *command) {
  g_autoptr(GString) text = g_string_new("foreach(cuport_package");
  FOR_EACH (const BuildRow, row, build_name_rows())
    if (row->role == ROLE_LIBRARY && g_strv_length(row->words) > 2 &&
        !g_str_equal(row->words[2], "hip") && !in_list(row->words[2], text->str))
      g_string_append_printf(text, " %s", row->words[2]);
  const char *newline = porter->changes->source->newline;
  g_autofree char *indent =
      porter_text(porter, (Range){command->lines.begin, command->range.begin});
  adapt(porter, range_at(command->range.end), "CUDA's one package is several in ROCm.",
        "%s%s%s)%s%s  find_package(${cuport_package} QUIET)%s%sendforeach()", newline, indent,
        text->str, newline, indent, newline, indent);
}

// A version or a component would be the toolkit's.
static void find_hip(Porter *porter, const Command *command) {
  Range arguments = {argument_at(command, 0).begin, command->range.end - 1};
  edit(porter->changes, arguments, EDIT_MECHANICAL, "hip%s%s",
       has_argument(porter, command, "QUIET") ? " QUIET" : "",
       has_argument(porter, command, "REQUIRED") ? " REQUIRED" : "");
  changes_close(porter->changes, arguments);
}

// Returns whether the command finds the toolkit.
static bool port_package(CMakeFile *file, const Command *command) {
  Porter *porter = file->porter;
  g_autofree char *name = command_argument(porter, command, 0);
  bool finds = in_list(command->name, "find_package find_dependency");
  bool includes = g_str_equal(command->name, "include") &&
                  text_matches(name, "(?:^|/)FindCUDA(?:/select_compute_arch)?(?:\\.cmake)?$");
  if (!includes && !(finds && in_list(name, "CUDA CUDAToolkit")))
    return false;
  prepare(file, command);
  if (finds && (file->is_package || !g_str_equal(name, "CUDA"))) {
    find_hip(porter, command);
    if (file->is_package)
      find_libraries(porter, command);
  } else if (!file->is_package) {
    adapt(porter, command->range, HELPER_REASON, "cuport_find_cuda(%s)",
          has_argument(porter, command, "REQUIRED") ? "REQUIRED" : "");
  }
  return true;
}

// CMake finds its HIP compiler by itself, and refuses hipcc as one.
static bool chooses_compiler(const Porter *porter, const Command *command) {
  return g_str_equal(command->name, "set") &&
         argument_in(porter, command, 0, "CMAKE_CUDA_COMPILER ROCM_PATH");
}

static void port_command(CMakeFile *file, const Command *command) {
  Porter *porter = file->porter;
  g_autoptr(GPtrArray) packages = words_new();
  if (g_str_equal(command->name, "message") || chooses_compiler(porter, command) ||
      port_package(file, command))
    return;
  if (enables_cuda(porter, command)) {
    prepare(file, command);
    add_host_language(porter, command);
  }
  if (port_tool_uses(porter, command))
    prepare(file, command);
  port_gpu_lists(porter, command);
  port_cmake_flags(porter, command);
  port_cmake_names(porter, command, packages);
  // A package is found anew for each command, since another may be in a branch not taken.
  FOR_EACH_POINTER (const char, package, packages) {
    g_autofree char *find =
        g_strdup_printf("find_package(%s %s)", package,
                        g_str_has_suffix(command->name, "if") ? "QUIET" : "REQUIRED");
    add_command(porter, command, "CUDA's one package is several in ROCm.", find);
    file->needs_helper = true;
  }
}

// A block's opening and end cannot stand twice, so they stay NVIDIA's. hip.cmake sets the names
// that conditions usually test.
static void switch_command(Porter *porter, const Command *command, guint first_edit) {
  Changes *changes = porter->changes;
  if (!in_list(command->name, BLOCK_OPENINGS " elseif else " BLOCK_ENDS)) {
    put_under_switch(porter, command->lines, first_edit, vendor_switch);
    return;
  }
  bool differs = changes->edits->len > first_edit;
  g_array_set_size(changes->edits, first_edit);
  if (differs && !in_list(command->name, "else " BLOCK_ENDS) &&
      porter_find(porter, command->range, "CUDA(?!Toolkit_FOUND)").end)
    report(changes, command->range, SEVERITY_WARNING, "build-statement",
           "Add the test for AMD, with CMAKE_HIP_ and hip_ names, under " VENDOR_SWITCH ".",
           "this reads CUDA's variables, which a build for AMD does not set");
}

static void follow_blocks(CMakeFile *file, const Command *command) {
  if (in_list(command->name, BLOCK_ENDS)) {
    file->switch_depth = file->switch_depth == file->depth ? 0 : file->switch_depth;
    file->depth -= file->depth > 0;
  } else if (in_list(command->name, BLOCK_OPENINGS)) {
    file->depth++;
    if (!file->switch_depth && porter_mentions(file->porter, command->range, IF_AMD))
      file->switch_depth = file->depth;
  }
}

// At the top, since inside a function CMAKE_CURRENT_LIST_DIR is the caller's.
static void add_top_lines(const CMakeFile *file) {
  Porter *porter = file->porter;
  const char *newline = porter->changes->source->newline;
  g_autoptr(GString) text = g_string_new("");
  if (porter->is_neutral && porter->changes->edits->len &&
      !file_mentions(porter, VENDOR_SWITCH " nvidia CACHE"))
    g_string_append_printf(text, "set(" VENDOR_SWITCH " nvidia CACHE STRING \"nvidia or amd\")%s",
                           newline);
  if (file->is_package && porter->uses_rocm && !file_mentions(porter, "ROCM_PATH /opt/rocm"))
    g_string_append_printf(text, "set(ROCM_PATH /opt/rocm CACHE PATH \"Where ROCm is\")%s",
                           newline);
  if (!file->is_package && (file->needs_helper || porter->uses_rocm) &&
      !file_mentions(porter, HELPER "\")")) {
    g_autofree char *include = g_strdup_printf(
        "include(\"${CMAKE_CURRENT_LIST_DIR}/%s" HELPER "\")", porter->changes->runtime_prefix);
    if (porter->is_neutral)
      g_string_append_printf(text, IF_AMD "%s  %s%sendif()%s", newline, include, newline, newline);
    else
      g_string_append_printf(text, "%s%s", include, newline);
    carry_cmake_helpers(porter);
  }
  if (!text->len)
    return;
  // Before any other insertion there.
  adapt(porter, range_at(porter->changes->source->start), HELPER_REASON, "%s", text->str);
  GArray *edits = porter->changes->edits;
  Edit made = g_array_index(edits, Edit, edits->len - 1);
  g_array_prepend_val(g_array_set_size(edits, edits->len - 1), made);
}

void carry_cmake_helpers(const Porter *porter) {
  carry_part(porter, HELPER);
  carry_part(porter, "cuport/hip_targets.cmake");
  carry_part(porter, "cuport/find_cuda.cmake");
  carry_part(porter, STEPS_SCRIPT);
}

static void report_unread(Porter *porter, const GArray *unread) {
  FOR_EACH (const Range, range, unread) {
    Range use = porter_find(porter, *range, "(?m)^[^#\n]*?\\K(?:\\bCUDA|nvcc)");
    if (use.end)
      report(porter->changes, use, SEVERITY_WARNING, "build-statement",
             "If it belongs to a command, close that command's brackets and port again.",
             "this cannot be read as a CMake command, and is left as it is");
  }
}

void port_cmake(Porter *porter) {
  Changes *changes = porter->changes;
  g_autoptr(GArray) unread = NEW_ARRAY(Range);
  g_autoptr(GArray) commands = cmake_commands(changes->source, unread);
  CMakeFile file = {.porter = porter,
                    .is_package = text_matches(changes->source->path, "\\.cmake\\.in$") ||
                                  (text_matches(changes->source->path, "[Cc]onfig\\.cmake$") &&
                                   file_mentions(porter, "find_dependency"))};
  porter->open = "${";
  porter->close = "}";
  // CMake passes CMAKE_HIP_ARCHITECTURES itself.
  porter->gpu_flag = "";
  follow_cmake_flags(porter, commands);
  FOR_EACH (const Command, command, commands) {
    guint first_edit = changes->edits->len, first_finding = changes->findings->len;
    follow_blocks(&file, command);
    if (!file.switch_depth)
      port_command(&file, command);
    if (!file.switch_depth && !porter_find(porter, command->range, TAKES_TEXT).end)
      report_flag_left(porter, command->range, first_edit, first_finding);
    if (porter->is_neutral) {
      changes_reopen(changes);
      switch_command(porter, command, first_edit);
    }
  }
  // A header's template, such as config.h.cmake, has no command.
  if (commands->len)
    report_unread(porter, unread);
  add_top_lines(&file);
}
