// The tables of mappings/builds/: nvcc's flags, and the names of libraries and of CMake.
#pragma once

#include "base/common.h"

// The phases come first. Of two on one command line, the earlier here counts, as in nvcc.
#define FLAG_ROLES(X)                                                                              \
  X(HELP, "help")                                                                                  \
  X(VERSION, "version")                                                                            \
  X(TEXT, "text")                                                                                  \
  X(MODULE, "module")                                                                              \
  X(COMPILE, "compile")                                                                            \
  X(DLINK, "dlink")                                                                                \
  X(ARCHIVE, "archive")                                                                            \
  X(RUN, "run")                                                                                    \
  X(LINK, "link")                                                                                  \
  X(MAP, "map")                                                                                    \
  X(GENERAL, "general")                                                                            \
  X(REFUSE, "refuse")                                                                              \
  X(OUTPUT, "output")                                                                              \
  X(FOLDER, "folder")                                                                              \
  X(RUN_WITH, "run-with")                                                                          \
  X(LANGUAGE, "language")                                                                          \
  X(OPTIONS, "options")                                                                            \
  X(VERBOSE, "verbose")                                                                            \
  X(DRY_RUN, "dry-run")                                                                            \
  X(DEFINE, "define")                                                                              \
  X(UNDEFINE, "undefine")                                                                          \
  X(INCLUDE, "include")                                                                            \
  X(PREINCLUDE, "preinclude")                                                                      \
  X(STANDARD, "standard")                                                                          \
  X(GPU, "gpu")                                                                                    \
  X(HOST, "host")                                                                                  \
  X(LIBRARY, "library")                                                                            \
  X(SEARCH, "search")                                                                              \
  X(LACKING, "lacking")                                                                            \
  X(NAME, "name")                                                                                  \
  X(PREFIX, "prefix")

#define AS_ROLE(name, spelling) ROLE_##name,
typedef enum { FLAG_ROLES(AS_ROLE) } Role;

typedef struct {
  const char *spelling; // in the names' table, a glob
  bool telltale;        // no other compiler has it
  bool takes_value, takes_list;
  const char *only; // a glob: the row is for these values; or NULL
  Role role;
  char **words;     // what it becomes; % stands for the value
  const char *note; // or NULL
} BuildRow;

// The first row of the flag that admits the value. NULL admits any.
const BuildRow *flag_row(const char *spelling, const char *value);

// The row of one of the toolkit's libraries, or NULL.
const BuildRow *library_row(const char *name);

// The row of one of CMake's names, or NULL.
const BuildRow *cmake_row(const char *name);

// Those of the names' table.
const GArray *build_name_rows(void);
