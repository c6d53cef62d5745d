// Ports a CMake file command by command, to CMake's own HIP language. What that language lacks
// beside CUDA's comes from the runtime's hip.cmake, which is included before it is enabled.
#include "base/dialect_flags.h"
#include "base/words.h"
#include "build_files/build_files.h"
#include "build_files/cmake_names.h"

#define HELPER "cuport/hip.cmake"
#define BLOCK_OPENINGS "if elseif while foreach function macro block"
#define BLOCK_ENDS "else endif endwhile endforeach endfunction endmacro"

static const char *const vendor_switch[] = {"if(" VENDOR_SWITCH " STREQUAL \"amd\")", "else()",
                                            "endif()"};

// On a line of its own, indented like the command.
static void add_command(Porter *porter, const Command *beside, bool after, const char *text) {
  const Source *source = porter->changes->source;
  g_autofree char *indent = porter_text(porter, (Range){beside->lines.begin, beside->range.begin});
  if (after)
    edit(porter->changes, range_at(beside->range.end), EDIT_ADAPTED, "%s%s%s", source->newline,
         indent, text);
  else
    edit(porter->changes, range_at(beside->range.begin), EDIT_ADAPTED, "%s%s%s", text,
         source->newline, indent);
}

static bool has_argument(const Porter *porter, const Command *command, const char *text) {
  for (guint i = g_str_equal(command->name, "project"); i < command->arguments->len; i++) {
    g_autofree char *argument = command_argument(porter, command, i);
    if (g_str_equal(argument, text))
      return true;
  }
  return false;
}

// HIP's package fails in a project that has neither C nor C++.
static void add_host_language(Porter *porter, const Command *command) {
  if (!g_str_equal(command->name, "project") || has_argument(porter, command, "C") ||
      has_argument(porter, command, "CXX"))
    return;
  for (guint i = 1; i < command->arguments->len; i++) {
    g_autofree char *argument = command_argument(porter, command, i);
    if (g_str_equal(argument, "CUDA"))
      edit(porter->changes, range_at(g_array_index(command->arguments, Range, i).end), EDIT_ADAPTED,
           " CXX");
  }
}

static void prepare_language(Porter *porter, const Command *command) {
  if (!in_list(command->name, "project enable_language check_language") ||
      !has_argument(porter, command, "CUDA"))
    return;
  g_autofree char *gpus = default_gpus(porter->settings, ";");
  g_autofree char *include = g_strdup_printf("include(\"${CMAKE_CURRENT_LIST_DIR}/%s" HELPER "\")",
                                             porter->changes->runtime_prefix);
  g_autofree char *call = g_strdup_printf(
      "cuport_use_hip(GPUS \"%s\" FLAGS " DIALECT_FLAGS " " LENIENCY_FLAGS ")", gpus);
  g_hash_table_add(porter->changes->parts, g_strdup(HELPER));
  add_command(porter, command, false, include);
  add_command(porter, command, false, call);
  add_host_language(porter, command);
}

static void port_package(Porter *porter, const Command *command) {
  g_autofree char *package = command_argument(porter, command, 0);
  if (!g_str_equal(command->name, "find_package") || !in_list(package, "CUDA CUDAToolkit"))
    return;
  Range name = g_array_index(command->arguments, Range, 0);
  if (g_str_equal(package, "CUDA")) {
    report(porter->changes, name, SEVERITY_ERROR, "build-statement",
           "Write enable_language(CUDA) and find_package(CUDAToolkit), with add_executable and "
           "add_library, and port again.",
           "the old FindCUDA module cannot be ported");
    return;
  }
  // A version or a component would be the toolkit's.
  Range arguments = {name.begin, command->range.end - 1};
  edit(porter->changes, arguments, EDIT_MECHANICAL, "hip%s%s",
       has_argument(porter, command, "QUIET") ? " QUIET" : "",
       has_argument(porter, command, "REQUIRED") ? " REQUIRED" : "");
  changes_close(porter->changes, arguments);
  add_command(porter, command, true, "add_compile_definitions(__HIP_PLATFORM_AMD__)");
}

static void report_own_call(Porter *porter, const Command *command) {
  for (guint i = 1; i < command->arguments->len; i++) {
    g_autofree char *before = command_argument(porter, command, i - 1);
    g_autofree char *word = command_argument(porter, command, i);
    Range range = g_array_index(command->arguments, Range, i);
    if (g_str_equal(before, "COMMAND") &&
        (is_nvcc(word) || in_list(word, "${CMAKE_CUDA_COMPILER} ${CUDAToolkit_NVCC_EXECUTABLE}")))
      report(porter->changes, range, SEVERITY_ERROR, "build-statement",
             "Write the command for ${CMAKE_HIP_COMPILER}; 'cuport cc --dryrun' translates one.",
             "this starts nvcc itself, with flags that are not ported");
    else if (is_nvcc(word))
      report(porter->changes, range, SEVERITY_WARNING, "build-statement",
             "The HIP compiler is ${CMAKE_HIP_COMPILER}.", "a build for AMD has no nvcc");
  }
}

// CMake finds its HIP compiler by itself, and refuses hipcc as one.
static bool chooses_compiler(const Porter *porter, const Command *command) {
  g_autofree char *variable = command_argument(porter, command, 0);
  return g_str_equal(command->name, "set") && g_str_equal(variable, "CMAKE_CUDA_COMPILER");
}

static void port_command(Porter *porter, const Command *command) {
  g_autoptr(GPtrArray) packages = words_new();
  if (g_str_equal(command->name, "message") || chooses_compiler(porter, command))
    return;
  prepare_language(porter, command);
  port_package(porter, command);
  report_own_call(porter, command);
  port_gpu_lists(porter, command);
  port_cmake_flags(porter, command);
  port_cmake_names(porter, command, packages);
  // A package is found anew for each command, since another may be in a branch not taken.
  FOR_EACH_POINTER (const char, package, packages) {
    g_autofree char *find = g_strdup_printf("find_package(%s REQUIRED)", package);
    add_command(porter, command, false, find);
  }
}

// A block's opening and end cannot stand twice, so they stay NVIDIA's.
static void switch_command(Porter *porter, const Command *command, guint first_edit) {
  Changes *changes = porter->changes;
  if (in_list(command->name, BLOCK_ENDS)) {
    g_array_set_size(changes->edits, first_edit);
  } else if (!in_list(command->name, BLOCK_OPENINGS)) {
    put_under_switch(porter, command->lines, first_edit, vendor_switch);
  } else if (changes->edits->len > first_edit) {
    g_array_set_size(changes->edits, first_edit);
    report(changes, command->range, SEVERITY_WARNING, "build-statement",
           "Add the test for AMD, with CMAKE_HIP_ and hip_ names, under " VENDOR_SWITCH ".",
           "this reads CUDA's variables, which a build for AMD does not set");
  }
}

static void define_variables(const Porter *porter, bool has_switch) {
  const Source *source = porter->changes->source;
  Range top = range_at(source->start);
  if (has_switch)
    edit(porter->changes, top, EDIT_ADAPTED,
         "set(" VENDOR_SWITCH " nvidia CACHE STRING \"nvidia or amd\")%s", source->newline);
  if (porter->uses_rocm)
    edit(porter->changes, top, EDIT_ADAPTED,
         "set(ROCM_PATH /opt/rocm CACHE PATH \"Where ROCm is\")%s", source->newline);
}

void port_cmake(Porter *porter) {
  Changes *changes = porter->changes;
  g_autoptr(GArray) commands = cmake_commands(changes->source);
  porter->open = "${";
  porter->close = "}";
  // CMake passes CMAKE_HIP_ARCHITECTURES itself.
  porter->gpu_flag = "";
  FOR_EACH (const Command, command, commands) {
    guint first_edit = changes->edits->len;
    port_command(porter, command);
    if (porter->settings->neutral) {
      changes_reopen(changes);
      switch_command(porter, command, first_edit);
    }
  }
  define_variables(porter, porter->settings->neutral && changes->edits->len);
}
