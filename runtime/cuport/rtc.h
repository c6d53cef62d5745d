// SPDX-License-Identifier: MIT
// NVRTC's calls on hipRTC, whose options are clang's. Those that only NVRTC knows are respelled or,
// where they name an NVIDIA GPU or ask for a report, left out. The program's text is not ported.
#ifndef CUPORT_RTC_H
#define CUPORT_RTC_H

#include "library.h"

#ifdef CUPORT_HIP_LIBRARIES
#if __has_include(<hip/hiprtc.h>)
#include <hip/hiprtc.h>
#include <stdlib.h>
#include <string.h>

static inline hiprtcResult cuportrtcCreateProgram(hiprtcProgram *program, const char *source,
                                                  const char *name, int header_count,
                                                  const char *const *headers,
                                                  const char *const *header_names) {
  return hiprtcCreateProgram(program, source, name, header_count, (const char **)headers,
                             (const char **)header_names);
}

// Writes up to two of clang's options for one of NVRTC's, and returns how many. An option that is
// not listed stays, so that hipRTC either takes it or names it in its log.
static inline int cuportrtcRespell(const char *option, const char **out) {
#ifdef CUPORT_AMD
  static const struct {
    const char *start, *replacement;
    int takes_rest;
  } spellings[] = {
      {"--gpu-architecture=compute_", 0, 0},
      {"--gpu-architecture=sm_", 0, 0},
      {"-arch=compute_", 0, 0},
      {"-arch=sm_", 0, 0},
      {"--maxrregcount=", 0, 0},
      {"-maxrregcount=", 0, 0},
      {"--ptxas-options=", 0, 0},
      {"--extra-device-vectorization", 0, 0},
      {"--include-path=", "-I", 1},
      {"--define-macro=", "-D", 1},
      {"--undefine-macro=", "-U", 1},
      {"--pre-include=", "-include", 1},
      {"--fmad=false", "-ffp-contract=off", 0},
      {"-fmad=false", "-ffp-contract=off", 0},
      {"--fmad=true", 0, 0},
      {"-fmad=true", 0, 0},
      {"--ftz=true", "-fgpu-flush-denormals-to-zero", 0},
      {"--ftz=false", 0, 0},
      {"--use_fast_math", "-fgpu-approx-transcendentals", 0},
      {"-use_fast_math", "-fgpu-approx-transcendentals", 0},
      {"--generate-line-info", "-gline-tables-only", 0},
      {"-lineinfo", "-gline-tables-only", 0},
      {"--device-debug", "-g", 0},
      {"-G", "-g", 0},
      {"--disable-warnings", "-w", 0},
  };
  for (size_t row = 0; row < sizeof spellings / sizeof *spellings; row++) {
    const size_t length = strlen(spellings[row].start);
    if (strncmp(option, spellings[row].start, length) == 0) {
      out[0] = spellings[row].replacement;
      out[1] = option + length;
      return out[0] ? 1 + spellings[row].takes_rest : 0;
    }
  }
#endif
  out[0] = option;
  return 1;
}

static inline hiprtcResult cuportrtcCompileProgram(hiprtcProgram program, int count,
                                                   const char *const *options) {
  if (count < 0 || (count && !options))
    return HIPRTC_ERROR_INVALID_INPUT;
  const char **respelled = (const char **)calloc(2 * (size_t)count + 1, sizeof *respelled);
  if (!respelled)
    return HIPRTC_ERROR_OUT_OF_MEMORY;
  int written = 0;
  for (int at = 0; at < count; at++)
    written += cuportrtcRespell(options[at], respelled + written);
  const hiprtcResult result = hiprtcCompileProgram(program, written, respelled);
  free((void *)respelled);
  return result;
}
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define cuportrtcCreateProgram nvrtcCreateProgram
#define cuportrtcCompileProgram nvrtcCompileProgram
#endif

#endif
