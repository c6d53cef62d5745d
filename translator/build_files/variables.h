// What is known of a build file's variables. Conditionals are not evaluated, so a variable has the
// traits of every value that the file gives it, and of every place where it is used.
#pragma once

#include "build_files/porter.h"

typedef enum {
  IS_ASSIGNED = 1 << 0,
  IS_OWN_FOLDER = 1 << 1,      // CUDA_DIR = src/cuda
  IS_TOOLKIT = 1 << 2,         // TOP = /usr/local/cuda
  IS_TOOLKIT_INCLUDE = 1 << 3, // INC = $(CUDA_HOME)/include
  IS_NVCC = 1 << 4,
  IS_BARE_NVCC = 1 << 5, // only its path, as from `which nvcc`, so no flag can follow it there
  IS_HOST_COMPILER = 1 << 6,
  IS_GPU = 1 << 7,          // a flag of nvcc's takes it: -arch=$(ARCH)
  IS_NO_GPU = 1 << 8,       // some value of it is not one sm_NN
  IS_LIBRARY_LIST = 1 << 9, // $(addprefix -l,$(LIBRARIES))
  GOES_TO_NVCC = 1 << 10,
  GOES_TO_HOST = 1 << 11,
  HOLDS_NVCC_ONLY = 1 << 12, // a flag that no other compiler takes
  HOLDS_STANDARD = 1 << 13,  // -std= for C++
  HOLDS_UNFIT = 1 << 14,     // a flag that would harm a HIP compile: -std=c++11, -O0, -ffast-math
  HOLDS_OPENMP = 1 << 15,
  HOLDS_STEP = 1 << 16,     // -lib, -dlink or -odir
  HOLDS_PLATFORM = 1 << 17, // the flags by which a host compiler finds HIP
  HOLDS_C = 1 << 18,
  HOLDS_CUDA_OR_CPP = 1 << 19,
  HOLDS_SOURCES = HOLDS_C | HOLDS_CUDA_OR_CPP,
  HOLDS_OBJECTS = 1 << 20,     // or archives
  GOES_TO_OPTIONS = 1 << 21,   // of a CMake target
  GOES_THROUGH_NVCC = 1 << 22, // -Xcompiler $(WARNINGS)
} Trait;

// NAME, if the word is just $(NAME) or ${NAME}; or NULL.
char *variable_named(const char *word);

// Each of these takes NULL for a name, which has no traits.
guint variable_traits(const Porter *porter, const char *name);
// Returns whether a trait was new.
bool variable_learn(const Porter *porter, const char *name, guint traits);

// Of the variable that the word just names.
guint word_traits(const Porter *porter, const char *word);

// Of all the variables that the text refers to.
guint text_traits(const Porter *porter, const char *text);

// As NVCCFLAGS and CUDA_OPTS, which mean the same in most builds.
bool is_named_for_nvcc(const char *variable);

// ARCH = sm_80, with -arch=$(ARCH). It gets an AMD GPU's name.
static inline bool holds_one_gpu(guint traits) {
  return (traits & (IS_GPU | IS_ASSIGNED | IS_NO_GPU)) == (IS_GPU | IS_ASSIGNED);
}
