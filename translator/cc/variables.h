// The environment variables by which the parts of `cuport build` find each other.
#pragma once

// The stand-in toolkit. While this is set, the preloaded library steers a program to it.
#define BUILD_VARIABLE "CUPORT_BUILD"

// The same folder, for the stand-in compilers, whose own children are left alone.
#define TOOLKIT_VARIABLE "CUPORT_TOOLKIT"

// The file in which compiles are counted; see tally.h.
#define TALLY_VARIABLE "CUPORT_TALLY"

// For GCC: a folder of links to ported copies, each named DEVICE-INODE after its original. The
// path of every file that GCC reads is added to READ_LOG there.
#define COPIES_VARIABLE "CUPORT_COPIES"
#define READ_LOG "headers"

// Below the toolkit.
#define TOOLKIT_NVCC "bin/nvcc"
#define TOOLKIT_CAPABILITY "libexec/capability"
#define TOOLKIT_CUPORT "libexec/cuport"
#define TOOLKIT_PRELOAD "libexec/preload.so"
#define TOOLKIT_STAMP "libexec/stamp" // it changes when cuport or ROCm does

// `cuport build HOST_COMPILER_OPTION COMPILER ARGUMENTS...` is what a host compiler turns into.
#define HOST_COMPILER_OPTION "--host-compiler"
