// CUDA in a kind of file that cuport does not port. A run names the first file of each kind.
#include "build_files/build_files.h"
#include "files/read.h"

#define IN_C                                                                                       \
  "\\b(?:__global__|__device__|"                                                                   \
  "cuda(?:Array|Device|Error|Event|Free|Get|Graph|Host|Launch|Malloc|Mem|Set|Stream|Success)\\w*|" \
  "cu(?:blas|fft|rand|sparse|solver)[A-Z]\\w+)|"                                                   \
  "include\\s*[<\"]cuda"
#define PORT_BY_HAND                                                                               \
  "Port the file by hand; 'cuport explain NAME' gives HIP's name for each of CUDA's."

static const struct {
  BuildFileKind kind;
  const char *files, *evidence, *advice;
} kinds[] = {
    {BUILD_FILE_CYTHON, "Cython files", IN_C "|extern from\\s*[\"']<?cu", PORT_BY_HAND},
    {BUILD_FILE_TEMPLATE, "templates of sources", IN_C "|<<<",
     "Name the file to 'cuport port', which takes any suffix, or port what the build makes of it."},
    {BUILD_FILE_FORTRAN, "Fortran files",
     "(?im)^[^!\n]*?\\K(?:\\buse\\s+(?:cudafor|cublas|cufft|curand|cusparse)|"
     "attributes\\s*\\(\\s*(?:global|device)|name\\s*=\\s*[\"']cu(?:da|blas|fft))|^\\s*!\\$cuf\\b",
     "Move the kernels to HIP C++, and call them and ROCm's libraries through hipfort."},
    {BUILD_FILE_PYTHON, "Python files",
     "\\b__global__\\b|(?m)^\\s*(?:import|from)\\s+(?:pycuda|numba\\.cuda|numba import cuda)",
     "Move a kernel's text to a .cu file, which is ported. PyCUDA and Numba need ROCm twins."},
    {BUILD_FILE_SCRIPT, "shell scripts",
     "(?m)^[^#\n]*?\\K(?:(?<![\\w.-])nvcc\\s+-|-gencode|-Xcompiler|--with-cuda=/)",
     "Change the compiler and its flags by hand; 'cuport cc --dryrun' shows what flags become."},
};

// A Makefile's `include site.conf`
static void report_included(Porter *porter) {
  const Source *source = porter->changes->source;
  g_autofree char *folder = g_path_get_dirname(source->path);
  const char *included = "(?m)(?:^ *[-s]?include|\\G(?<!\\A))[ \t]+\\K[\\w./+-]+(?=\\s|$)";
  for (Range rest = {0, source->size}, range; (range = porter_find(porter, rest, included)).end;
       rest.begin = range.end) {
    g_autofree char *name = porter_text(porter, range),
                    *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = is_build_file(path) ? NULL : read_file(path, NULL);
    if (bytes && g_bytes_get_size(bytes) &&
        text_matches(g_bytes_get_data(bytes, NULL),
                     "(?m)^[^#\n]*?(?:\\bnvcc\\b|-gencode|-lcudart)"))
      report(porter->changes, range, SEVERITY_ERROR, "build-statement",
             "Give it a name that ends in .mk, and port again.",
             "%s builds CUDA, and by its name it was not taken for a Makefile", name);
  }
}

void report_unported_kind(Porter *porter, BuildFileKind kind) {
  if (kind == BUILD_FILE_MAKE)
    report_included(porter);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    Range use = kinds[i].kind == kind ? file_find(porter, kinds[i].evidence) : range_at(0);
    if (use.end)
      warn_once(porter, use, "unported-file", kinds[i].advice,
                "%s are not ported, and this is the first that holds CUDA", kinds[i].files);
  }
}
