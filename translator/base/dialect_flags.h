// The compiler flags that stand in for what no rewrite can reach. clang and GCC take them, for C
// too; nvcc needs none. Every command that writes a compile line takes them from here.
#pragma once

// Narrowing in braces shows only in types, and `register` also stands in sources that hold no
// CUDA and are therefore copied as they are. nvcc warns of both, and clang refuses them.
#define DIALECT_FLAGS "-Wno-narrowing -Wno-error=register"
