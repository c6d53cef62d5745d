#include "mend/build_flags.h"
#include "tests/unit_tests.h"

#include <glib/gstdio.h>

typedef struct {
  const char *text;
  const char *defines; // of main.cu; the optional ones come last, after a |
} Case;

static const Case makefiles[] = {
    {"n ?= 4\nn ?= 5\nF = -DN=$(n) -DM=$(shell id)\n", "N=4 |"},
    {"GPU=0\nDNN=0\nifeq ($(GPU), 1)\nF += -DGPU\nifeq ($(DNN), 1)\nF += -DDNN\nendif\nendif\n",
     "GPU |"},
    {"GPU ?= sm_70\nifeq ($(GPU),1)\nF += -DA\nendif\nF += -DB=$(GPU)\n", "B=sm_70 |"},
    {"P = d\nifeq '$(P)' 'f'\nF = -DF\nelse ifeq (\"$(P)\",\"d\")\nF = -DD\nelse\nF = -DL\nendif\n",
     "| D"},
    {"ifdef TRACE\nF = -DTRACE\nelse\nF = -DQUIET\nendif\n", "| QUIET"},
    {"include site.mk\nifdef TRACE\nF = -DTRACE\nelse\nF = -DQUIET\nendif\n", "|"},
    {"S := $(shell uname)\nifneq ($(S),Linux)\nF = -DA\nelse\nF = -DB\nendif\n", "|"},
    {"A = 1\nifeq ($(shell id),0)\nA = 2\nendif\nifeq ($(A),1)\nF = -DA\nendif\n", "|"},
    {"debug: A = 1\nifeq ($(A),1)\nF = -DA\nendif\n", "|"},
    {"ON = omp\nifeq ($(ON),omp)\nF = -DOMP\nendif\nifeq ($(ON),cuda)\nF = -DIN_CUDA\nendif\n",
     "IN_CUDA |"},
    {"CPU_ONLY = 1\nifeq ($(CPU_ONLY),1)\nF = -DA\nelse\nF = -DB\nendif\n", "|"},
    {"F = -DA=\\\"$(a)\\\" -DB='\"b\"' -DC=\"5\"\n", "| A=\"?\" B=\"?\""},
    {"else\nendif\nF = -DA\nifeq\nF = -DB\n", "A |"},
};

static const Case cmake_files[] = {
    {"option(APP_WITH_CUDA \"\" OFF)\nif(APP_WITH_CUDA)\n\tadd_definitions(-DCUDA_ON)\nelse()\n"
     "add_definitions(-DHOST)\nendif()",
     "CUDA_ON |"},
    {"option(APP_CUDA \"\" OFF)\nif(NOT APP_CUDA)\nadd_definitions(-DHOST)\nendif()", "|"},
    {"set(T \"d\" CACHE STRING \"\")\nif(\"${T}\" STREQUAL \"f\")\nadd_compile_definitions(F)\n"
     "elseif(T STREQUAL d)\nadd_compile_definitions(D N=${T})\nendif()",
     "| D N=d"},
    {"set(B cpu)\nif(B STREQUAL \"cpu\")\nadd_definitions(-DA)\nelseif(B STREQUAL \"CUDA\")\n"
     "add_definitions(-DB)\nendif()",
     "| B"},
    {"if(MPI_FOUND)\nadd_definitions(-DA)\nelse()\nadd_definitions(-DB)\nendif()", "|"},
    {"if(MPI_FOUND OR NOT WIN32)\nadd_definitions(-DA)\nendif()\n"
     "if(MPI_FOUND AND MSVC)\nelse()\nadd_definitions(-DB)\nendif()",
     "| A B"},
    {"if(NOT (WIN32 OR UNIX))\nadd_definitions(-DA)\nendif()", "|"},
    {"set(A 1)\nmath(EXPR A 0)\nif(A)\nadd_definitions(-DA)\nendif()", "|"},
    {"add_executable(a old/main.cu)\nset(S b.cu)\nlist(APPEND S main.cu)\nadd_executable(b ${S})\n"
     "target_compile_definitions(a PRIVATE A)\ntarget_compile_definitions(b PUBLIC B V=\"1\")",
     "| B V=\"?\""},
    {"file(GLOB S *.cu)\nadd_library(a other.cu)\nadd_library(${PROJECT_NAME} ${S})\n"
     "target_compile_options(a PRIVATE -DA)\ntarget_compile_options(${PROJECT_NAME} PRIVATE -DB)",
     "| B"},
    {"set_source_files_properties(other.cu PROPERTIES COMPILE_FLAGS -DA)\nmessage(\"pass -DB\")\n"
     "set_source_files_properties(main.cu PROPERTIES COMPILE_FLAGS -DC)",
     "C |"},
};

static char *defines_by(const char *name, const char *text, bool has_own_port) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL),
                  *path = g_build_filename(folder, name, NULL);
  g_autofree char *source = g_build_filename(folder, "main.cu", NULL);
  ck_assert(g_file_set_contents(path, text, -1, NULL));
  g_auto(BuildFlags) flags = build_flags_for(source, folder, has_own_port);
  g_remove(path);
  g_remove(folder);
  words_add(flags.defines, "|", NULL);
  words_extend(flags.defines, flags.optional_defines);
  g_auto(GStrv) words = words_to_strv(flags.defines);
  return g_strjoinv(" ", words);
}

START_TEST(a_makefile_gives_the_macros_of_its_defaults) {
  g_autofree char *defines = defines_by("Makefile", makefiles[_i].text, false);
  ck_assert_str_eq(defines, makefiles[_i].defines);
}

START_TEST(a_cmake_file_gives_the_macros_of_its_defaults) {
  g_autofree char *defines = defines_by("CMakeLists.txt", cmake_files[_i].text, false);
  ck_assert_str_eq(defines, cmake_files[_i].defines);
}

START_TEST(a_build_with_its_own_port_is_not_sent_down_cudas_branch) {
  g_autofree char *defines = defines_by("CMakeLists.txt", cmake_files[0].text, true);
  ck_assert_str_eq(defines, "|");
}

TCase *build_flags_tests(void) {
  TCase *tests = tcase_create("build flags");
  tcase_add_loop_test(tests, a_makefile_gives_the_macros_of_its_defaults, 0,
                      G_N_ELEMENTS(makefiles));
  tcase_add_loop_test(tests, a_cmake_file_gives_the_macros_of_its_defaults, 0,
                      G_N_ELEMENTS(cmake_files));
  tcase_add_test(tests, a_build_with_its_own_port_is_not_sent_down_cudas_branch);
  return tests;
}
