// The fuzz targets: each hands one input to one of our parsers, and aborts if a promise is broken.
// They keep their files in the working folder. docs/fuzzing.md gives the method.
#pragma once

#include "options/options.h"

// libFuzzer's entry point. It runs the target that $CUPORT_FUZZ names.
int LLVMFuzzerTestOneInput(const char *data, size_t size);

// tools/fuzz has each one's seeds and words.
// clang-format off
#define FUZZ_TARGETS(X)                                                                            \
  X(tables) X(configuration) X(nvcc) X(makefile) X(cmake) X(ptx) X(launches) X(manifest)           \
  X(journal) X(baseline) X(same) X(autoconf) X(python) X(gcc) X(database) X(archive)
// clang-format on

#define DECLARE_TARGET(name) void fuzz_##name(GBytes *input);
FUZZ_TARGETS(DECLARE_TARGET)

// Writes the input into the working folder.
void input_save(GBytes *input, const char *name);

// The input up to its first NUL.
char *input_text(GBytes *input);

// One of several sets of options. The input's size picks it, so that any file is an input as it is.
const Options *input_options(GBytes *input);

// Runs every rule over the text, in this process, and checks the result.
void check_port(const Table *table, const Settings *settings, GBytes *text);

// Checks what holds for the port of any bytes at all.
void check_result(const Result *result);
