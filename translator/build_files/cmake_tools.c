// CMake commands that start nvcc themselves, or look for the toolkit's files.
#include "build_files/cmake_file.h"
#include "build_files/toolkit_names.h"
#include "build_files/variables.h"

#define NVCC_VARIABLES                                                                             \
  "${CMAKE_CUDA_COMPILER} ${CUDAToolkit_NVCC_EXECUTABLE} ${CUDA_NVCC_EXECUTABLE}"

// Up to the next of the command's own keywords, such as DEPENDS.
static guint command_line_end(const Porter *porter, const Command *command, guint at) {
  while (at < command->arguments->len &&
         !porter_find(porter, argument_at(command, at), "\\G[A-Z_]{4,}$").end)
    at++;
  return at;
}

static void replace(Porter *porter, Range range, const char *reason, const char *text) {
  adapt(porter, range, reason, "%s", text);
  changes_close(porter->changes, range);
}

// COMMAND nvcc -fatbin kernel.cu
static bool port_own_call(Porter *porter, const Command *command, guint program) {
  guint first = program + 1 + argument_in(porter, command, program + 1, "ARGS");
  guint end = command_line_end(porter, command, first);
  Range range = argument_at(command, program);
  if (argument_in(porter, command, first, "--version -V")) {
    replace(porter, (Range){range.begin, argument_at(command, first).end},
            "Ported code is compiled as for this release of CUDA.",
            "${CMAKE_COMMAND} -E echo \"" NVCC_RELEASE "\"");
    return false;
  }
  Range line = {range.end, argument_at(command, end - 1).end};
  if (porter_find(porter, line, "\\s\"?(?:--list-gpu|-(?:code|arch)-ls|--?run\\b)").end) {
    report(porter->changes, range, SEVERITY_WARNING, "build-statement",
           "The GPUs of a build for AMD are ${CUPORT_ARCH}.",
           "what this asks of nvcc gets no answer");
    return false;
  }
  bool has_step = porter_find(porter, line, "\\s-(?:lib|dlink|odir|-device-link)\\s").end;
  // The compiler may be clang itself, for which a .cu file is CUDA.
  bool has_objects =
      porter_find(porter, line, "(?i)(?<!-o )\\b\\S*(?:\\.[oa]\\b|OBJ(?:S|ECTS))").end &&
      !porter_find(porter, line, "\\s-(?:c|dc|ptx|cubin|fatbin)\\b").end;
  replace(porter, range, "This is the HIP compiler, with the flags that make it act as nvcc does.",
          has_step      ? "${CUPORT_STEPS} ${CUPORT_HIP_COMMAND}"
          : has_objects ? "${CUPORT_HIP_COMMAND} --hip-link"
                        : "${CUPORT_HIP_COMMAND} -x hip");
  porter->takes_steps = true;
  port_nvcc_arguments(porter, command, first, end);
  porter->takes_steps = false;
  return true;
}

// find_library(BLAS cublas), find_path(TOP cuda_runtime.h), find_program(COMPILER nvcc)
static void port_sought(Porter *porter, const Command *command) {
  for (guint i = 1; i < command->arguments->len; i++) {
    Range range = inside_quotes(porter, argument_at(command, i));
    g_autofree char *name = porter_text(porter, range);
    const char *header = hip_header_of(porter, name);
    if (argument_in(porter, command, i, "PATHS HINTS PATH_SUFFIXES DOC"))
      return;
    if (g_str_equal(command->name, "find_library"))
      port_library_name(porter, range);
    else if (header)
      edit(porter->changes, range, EDIT_MECHANICAL, "%s", header);
    else if (g_str_equal(name, "nvcc"))
      edit(porter->changes, range, EDIT_MECHANICAL, "hipcc");
  }
}

// The module or package would find NVIDIA's library, or nothing.
static void report_nvidia_package(Porter *porter, const Command *command) {
  g_autofree char *name = command_argument(porter, command, 0);
  if (text_matches(name, "^(?i)(?:thrust|cub|cccl|libcudacxx|cudnn|nccl|cutensor|tensorrt)$"))
    warn_once(porter, argument_at(command, 0), "build-library",
              "Find and link ROCm's twin, such as rocthrust, hipcub or rccl. Headers alone need "
              "no package.",
              "find_package(%s) looks for NVIDIA's library", name);
}

// Which argument names what a probe looks for, and which takes the answer.
static const struct {
  const char *commands;
  guint sought, answer;
} probes[] = {{"check_include_file check_include_file_cxx check_include_files", 0, 1},
              {"check_symbol_exists check_cxx_symbol_exists", 0, 2},
              {"check_function_exists", 0, 1},
              {"check_library_exists", 1, 3}};

// The runtime's twins are, and a library's may be missing.
static bool is_in_every_rocm(const Porter *porter, const char *name) {
  const char *header = hip_header_of(porter, name);
  return header ? g_str_has_prefix(header, "hip/")
                : text_matches(name, "^cu(?:da)?[A-Z]") && hip_name_of(porter, name);
}

// A probe's own small project has none of the flags by which a host compiler finds HIP.
static void port_probe(Porter *porter, const Command *command) {
  for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
    g_autofree char *name = command_argument(porter, command, probes[i].sought);
    g_autofree char *answer = command_argument(porter, command, probes[i].answer);
    if (!in_list(command->name, probes[i].commands) || !*answer || !is_in_every_rocm(porter, name))
      continue;
    g_autofree char *text = g_strdup_printf("set(%s 1 CACHE INTERNAL \"\")", answer);
    replace(porter, command->range, "ROCm has the twin of what this looks for.", text);
    return;
  }
  Range source = porter_find(porter, command->range, "(?i)\\Gtry_[^#]*?\\K[\\w-]*\\.cu\\b");
  if (source.end) {
    report(porter->changes, source, SEVERITY_ERROR, "build-statement",
           "Give the probe's source the suffix .hip, or set its result by hand.",
           "CMake's HIP language takes no .cu file in a probe");
    return;
  }
  Range use = porter_find(porter, command->range, "\\b(?:cu|nccl)(?:[a-z]*[A-Z]\\w*|\\w*\\.h\\b)");
  g_autofree char *name = porter_text(porter, use);
  if (table_entry(porter->table, name) || table_row(porter->table, name, KIND_HEADER))
    report(porter->changes, use, SEVERITY_WARNING, "build-statement",
           "Set the probe's result by hand, with -D.",
           "this tests for %s, so a build for AMD may take another branch", name);
}

bool port_tool_uses(Porter *porter, const Command *command) {
  if (g_str_equal(command->name, "find_package"))
    report_nvidia_package(porter, command);
  if (g_str_has_prefix(command->name, "check_") || g_str_has_prefix(command->name, "try_"))
    port_probe(porter, command);
  if (in_list(command->name, "find_library find_path find_file find_program")) {
    port_sought(porter, command);
    return false;
  }
  bool compiles = false;
  for (guint i = 1; i < command->arguments->len; i++) {
    g_autofree char *word = command_argument(porter, command, i);
    if (argument_in(porter, command, i - 1, "COMMAND") &&
        (is_nvcc(word) || in_list(word, NVCC_VARIABLES) || word_traits(porter, word) & IS_NVCC))
      compiles |= port_own_call(porter, command, i);
    else if (is_nvcc(word))
      report(porter->changes, argument_at(command, i), SEVERITY_WARNING, "build-statement",
             "The HIP compiler is ${CMAKE_HIP_COMPILER}.", "a build for AMD has no nvcc");
  }
  return compiles;
}
