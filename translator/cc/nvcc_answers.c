#include "cc/nvcc_answers.h"

#include "cc/variables.h"
#include "config.h"

#include <stdio.h>

// Scripts read the release from the fourth line, or from the last.
void nvcc_print_version(void) {
  puts("nvcc: cuport " VERSION ", standing in for nvcc with a HIP compiler\n"
       "It answers to builds that look for \"nvcc: NVIDIA (R) Cuda compiler driver\",\n"
       "and compiles for AMD's GPUs as\n"
       "Cuda compilation tools, release " CUDA_RELEASE ", V" CUDA_RELEASE ".0");
}

bool nvcc_list_gpus(char *const *words) {
  for (; *words; words++) {
    if (in_list(*words, "--list-gpu-code -code-ls"))
      return puts("sm_" CAPABILITY), true;
    if (in_list(*words, "--list-gpu-arch -arch-ls"))
      return puts("compute_" CAPABILITY), true;
  }
  return false;
}

// CMake takes the toolkit's folders from the variables, its default architecture from the -arch,
// and the command that links CUDA programs from the line that repeats LIBRARIES.
void nvcc_describe_toolkit(const char *host_compiler) {
  const char *toolkit = g_getenv(TOOLKIT_VARIABLE);
  if (!toolkit)
    return;
  bool is_program = host_compiler && !g_file_test(host_compiler, G_FILE_TEST_IS_DIR);
  fprintf(stderr, "#$ TOP=%s\n", toolkit);
  fprintf(stderr, "#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n", toolkit);
  fprintf(stderr, "#$ INCLUDES=\"-I%s/include\"\n", toolkit);
  fprintf(stderr, "#$ LIBRARIES=\"-L%s/lib64\"\n", toolkit);
  fprintf(stderr, "#$ cuport -arch compute_" CAPABILITY "\n");
  fprintf(stderr, "#$ \"%s\" \"-L%s/lib64\" -lcudadevrt -lcudart_static\n",
          is_program ? host_compiler : "g++", toolkit);
}
