// The parts of a Makefile's port. makefile.c walks its commands, and calls on the others.
#pragma once

#include "build_files/make_flow.h"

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

// make_compilers.c. `words` are those after the compiler's name.
void port_compiler(Makefile *file, const Statement *statement, Range range, const GArray *words);
void ready_host_compiler(Makefile *file, const Statement *statement, const GArray *words,
                         Range compiler);
void quote_passed_compiler(Makefile *file, const GArray *words);
void check_openmp(const Makefile *file);

// make_queries.c: `which nvcc`, `nvcc --version` and the like, in a command that compiles nothing.
// The words that it has dealt with leave `words`.
void port_queries(Makefile *file, GArray *words, bool is_computed);

void port_conditional(Makefile *file, Range condition);

// After the edits, `$(NVCC)` holds flags too. This is for places that want only the program.
bool keep_to_program(Makefile *file, Range word);

// make_preamble.c: what the edits refer to.
void add_preamble(const Makefile *file);
