"""docs/findings.md is true: its snippets show their rules and compile, and each rule is tested."""

import json
import re
import subprocess

import pytest
import toolchain

PAGE = (toolchain.ROOT / "docs" / "findings.md").read_text()
SECTIONS = dict(re.findall(r"^### (\S+)\n(.*?)(?=^##|\Z)", PAGE, re.M | re.S))
SNIPPETS = {
    rule: snippet[1]
    for rule, text in SECTIONS.items()
    if (snippet := re.search(r"```cpp\n(.*?)```", text, re.S))
}

# What the snippets take for granted.
HEAD = """\
#include <cassert>
#include <cmath>
#include <cstring>
#include <cub/block/block_reduce.cuh>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
__device__ int share(int v) { return __shfl_sync(~0u, v, 0); }
__device__ void work();
__global__ void kernel() {}
__global__ void fill(float *) {}
void check(cudaError_t), use_tensor_cores();
float *clone(const float *, size_t);
int query(cudaDeviceAttr);
"""
KERNEL = """\
__global__ void in_kernel(int *lock, int *sum, int *next, float *in, float *out, int warps, int n) {
  typedef cub::BlockReduce<int, 64> Reduce;
  __shared__ Reduce::TempStorage room;
  __shared__ volatile int turn;
  __shared__ float tile[64];
  int t = threadIdx.x, i = t, lane = t %% warpSize, warp = t / warpSize;
  int v = *sum, x, a = 1, b = 2, p = v;
  {
%s}}
"""
HOST = """\
void on_host(float *data, float *host, size_t n, float mean, bool transposed, dim3 g,
             dim3 b, dim3 grid, dim3 block, cudaDeviceProp prop, cudaStream_t stream,
             cufftHandle plan, cufftComplex *spectrum, cublasHandle_t blas) {
%s}
"""
FP8 = """\
void convert(__hip_fp8_e4m3_fnuz *fnuz, __nv_fp8_e4m3 *e4m3, int i, int n) {
%s}
"""
# These snippets show what to do about a finding that stands elsewhere.
SHOWN_ELSEWHERE = {"vector-initialiser", "random-sequence", "fp8-encoding", "host-warp-size"}


def halves(rule):
    """The code that has the fault, and the code that mends it."""
    lines = SNIPPETS[rule].splitlines(keepends=True)
    cut = next(n for n, line in enumerate(lines) if "// mended" in line)
    return "".join(lines[:cut]), "".join(lines[cut:])


def in_context(rule, code):
    code = re.sub(" *//.*", "", code)
    if re.match("template|struct|__device__", code):
        return code
    if rule == "fp8-encoding":
        return FP8 % code
    return (KERNEL if re.search(r"lane\b|warp\b|_sync|tile|room|stack", code) else HOST) % code


@pytest.mark.parametrize("rule", sorted(set(SNIPPETS) - SHOWN_ELSEWHERE))
def test_a_snippet_has_its_finding_and_its_mend_has_none(cuport, tree, rule):
    def is_reported(code):
        tree({"in.cu": HEAD + in_context(rule, code)})
        warps = "native" if rule.startswith("native-") else "32"
        told = cuport("port", "in.cu", "--warp", warps).stderr
        lines = re.findall(rf"^in.cu:(\d+):.*\[{rule}\]$", told, re.M)
        return any(int(line) > HEAD.count("\n") for line in lines)

    faulty, mended = halves(rule)
    assert is_reported(faulty)
    assert not is_reported(mended)


def test_every_snippet_compiles(cuport, tree):
    assert len(SNIPPETS) == PAGE.count("```cpp")
    parts = [in_context(rule, code) for rule in SNIPPETS for code in halves(rule)]
    code = "".join(f"namespace snippet{n} {{\n{part}}}\n" for n, part in enumerate(parts))
    root = tree({"in.cu": "#include <cuda_fp8.h>\n#include <cuport/vector_init.h>\n" + HEAD + code})
    (root / "out.hip").write_text(cuport("port", "in.cu").stdout)
    flags = [f"-I{toolchain.RUNTIME}", "-std=c++17", "-w", "-Wno-narrowing", "-fsyntax-only"]
    command = [*toolchain.hip_compiler(), *flags, "--cuda-host-only", root / "out.hip"]
    subprocess.run(command, check=True)


ROW_WARNINGS = {
    "api-difference": "__half2_raw bits;",
    "device-binary": "int e = cuModuleLoad(&module, path);",
    "error-code": "bool stub = status == CUDA_ERROR_STUB_LIBRARY;",
    "host-warp-size": "int lanes = query(cudaDevAttrWarpSize);",
    "library-limit": "int e = cudaImportExternalSemaphore(&semaphore, &how);",
    "needs-rocm-7": "int e = cudaStreamGetId(stream, &id);",
    "profiler-control": "int e = cudaProfilerStart();",
    "random-sequence": "int e = curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);",
    "runtime-compilation": "int e = nvrtcGetPTX(program, text);",
    "surface-boundary": "int mode = cudaBoundaryModeClamp;",
    "unsupported-limit": "int limit = cudaLimitPrintfFifoSize;",
    "version-number": "int e = cudaDriverGetVersion(&version);",
}


@pytest.mark.parametrize("rule", ROW_WARNINGS)
def test_a_row_gives_its_warning(cuport, rule):
    assert f"[{rule}]" in cuport("port", "-", stdin=ROW_WARNINGS[rule]).stderr


def test_a_neutral_port_reports_a_guard_that_stays_nvidias(cuport):
    code = "#ifdef __CUDACC__\nint e = cudaCtxResetPersistingL2Cache();\n#endif\n"
    assert "[nvidia-guard]" in cuport("port", "-", "--target", "neutral", stdin=code).stderr


def test_sarif_names_a_changed_file(cuport, tree):
    tree({"a.cu": "cudaStream_t stream;\n"})
    (run,) = json.loads(cuport("scan", "a.cu", "--format", "sarif").stdout)["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["ported-file"]


def test_every_rule_has_a_test_that_names_it():
    patterns = ["*/tests/**/test_*.py", "testdata/**/*.findings", "testdata/hazards/*.cu"]
    files = [path for pattern in patterns for path in toolchain.ROOT.glob(pattern)]
    text = "".join(path.read_text(errors="replace") for path in files)
    untested = set(SECTIONS) - set(re.findall(r"[a-z0-9-]+", text))
    assert not untested, " ".join(sorted(untested))
