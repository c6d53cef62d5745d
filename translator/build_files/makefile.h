// The parts of a Makefile's port: makefile.c has the commands that build, make_queries.c the text
// that asks about the toolkit, and make_preamble.c what the edits refer to.
#pragma once

#include "build_files/make_flow.h"

#define STEPS_SCRIPT "cuport/nvcc_steps.sh"

typedef struct {
  Porter *porter;
  Flow flow;
  bool is_automake, is_template; // Makefile.am; that or a Makefile.in
  bool uses_toolkit, links_toolkit;
  bool has_search_path; // the file gives the linker the toolkit's folder
  // What the edits so far have called for.
  bool names_compiler, uses_host_flags, uses_steps, uses_version;
  bool links_on_host;
  bool readies_host; // some host compile finds HIP
} Makefile;

// `which nvcc`, `nvcc --version` and the like, in a command that compiles nothing. The words that
// it has dealt with leave `words`.
void port_queries(Makefile *file, GArray *words, bool is_computed);

void port_conditional(Makefile *file, Range condition);

// After the edits, `$(NVCC)` holds flags too. This is for places that want only the program.
bool keep_to_program(Makefile *file, Range word);

void add_preamble(const Makefile *file);
