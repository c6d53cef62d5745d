// The subcommands, with their summaries. Each NAME has a command_NAME in commands/.
#pragma once

#define COMMANDS(X)                                                                                \
  X(port, "Port a file or a tree")                                                                 \
  X(shim, "Write a header that maps the CUDA names in use to HIP")                                 \
  X(scan, "Say how big a port is, and what it needs a person for")                                 \
  X(check, "Port, compile for AMD, and give the errors at the CUDA lines")                         \
  X(build, "Run an untouched project's own build, for AMD")                                        \
  X(cc, "Stand in for nvcc: port and compile, leaving the sources as they are")                    \
  X(hipify, "Stand in for hipify-perl")                                                            \
  X(compare, "Show what a HIP tree has that its CUDA twin does not explain")                       \
  X(unify, "Merge CUDA and HIP twins into one source")                                             \
  X(explain, "Say what a CUDA name becomes, or what a finding means")                              \
  X(cflags, "Print the compiler flags that ported code needs")
