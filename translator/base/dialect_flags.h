// The compiler flags that stand in for what no rewrite can reach. clang and GCC take them, for C
// too; nvcc needs none. Every command that writes a compile line takes them from here.
#pragma once

// Narrowing in braces shows only in types, and `register` also stands in sources that hold no
// CUDA and are therefore copied as they are. nvcc warns of both, and clang refuses them.
#define DIALECT_FLAGS "-Wno-narrowing -Wno-error=register"

// For clang alone, which deletes code on the strength of undefined behaviour that nvcc lets be:
// a store through a pointer of another type, a function that never returns its value, a test for
// null after a use or on `this`, and an unset value passed to a shuffle. nvcc too assumes that
// signed arithmetic never overflows. Each flag is one word, since CMake drops repeated words.
#define LENIENCY_FLAGS                                                                             \
  "-fno-strict-aliasing -fno-strict-return -fno-delete-null-pointer-checks "                       \
  "-Xclang=-no-enable-noundef-analysis"
