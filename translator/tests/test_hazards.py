"""What the rewritten initialisers and launch bounds mean to the compiler, and that the hazard
rules see into a project's headers and get through extreme input."""

import re
import subprocess

import pytest
import toolchain

MEANINGS = """
template <class Value> constexpr int4 from(Value value) { return int4{value}; }
__device__ int4 lone{1}, named = {.y = 2}, elided[2] = {1, 2, 3, 4, 5};
__device__ int4 widened = from(3), copied = from(int4{4, 5});
extern "C" __global__ void __launch_bounds__(64, 16) light() {}
extern "C" __global__ void __launch_bounds__(1024, 4) heavy() {}
"""
GENERIC = {
    "direct": [1, 0, 0, 0],
    "deduced": [1, 0, 0, 0],
    "member": [2, 0, 0, 0],
    "outside": [3, 0, 0, 0],
    "by_trait": [4, 0, 0, 0],
    "narrow": [5, 0],
    "stamped": [6, 0],
    "aliased": [1, 0],
    "defaulted": [7, 0],
    "scalar": [6],
    "chosen": [7, 0, 0, 0],
    "one_packed": [8, 0, 0, 0],
    "two_packed": [8, 9, 0, 0],
    "noted": [1, 0, 0, 0],
    "branched": [5, 0, 0, 0],
    "listed": [2, 0, 3, 4],
}


def rules(done):
    return re.findall(r"^\S+:(\d+):\d+: warning: .*\[(.*)\]$", done.stderr, re.M)


def test_initialisers_and_bounds_mean_what_they_did(cuport, tree):
    generic = toolchain.ROOT / "testdata" / "rules" / "generic-initialisers.cu"
    root = tree({"in.cu": MEANINGS + generic.read_text()})
    (root / "out.hip").write_text(cuport("port", "in.cu").stdout)
    flags = [f"-I{toolchain.RUNTIME}", "--cuda-device-only", "-S", "-emit-llvm", "-o", "-"]
    code = subprocess.check_output([*toolchain.hip_compiler(), *flags, root / "out.hip"], text=True)

    def members(name):
        line = re.search(rf"^@{name} = .*", code, re.M)[0]
        return [int(value) for value in re.findall(r"i32 (\d+)", line)]

    def wavefronts(name):
        group = re.search(rf"@{name}\(\).*? (#\d+)", code)[1]
        return re.search(rf'attributes {group} = .*"amdgpu-waves-per-eu"="(\d+)"', code)[1]

    assert members("lone") == [1, 0, 0, 0]
    assert members("named") == [0, 2, 0, 0]
    assert members("elided") == [1, 2, 3, 4, 5, 0, 0, 0]
    assert members("widened") == [3, 0, 0, 0]
    assert members("copied") == [4, 5, 0, 0]
    assert {name: members(name) for name in GENERIC} == GENERIC
    assert (wavefronts("light"), wavefronts("heavy")) == ("4", "8")


def test_wrappers_in_own_headers_are_followed(cuport, tree):
    tree(
        {
            "sync.cuh": "#define LANE (threadIdx.x % 32)\n"
            "__device__ bool take(int *lock) { return atomicCAS(lock, 0, 1) == 0; }\n"
            "__device__ void meet() { __syncthreads(); }\n",
            "main.cu": '#include "sync.cuh"\n'
            "__global__ void kernel(int *lock) {\n"
            "  if (LANE == 0) while (!take(lock)) {}\n"
            "  if (LANE < 4) meet();\n"
            "}\n",
        }
    )
    assert rules(cuport("port", "main.cu")) == [("3", "spin-lock"), ("4", "divergent-barrier")]


def test_a_vector_given_to_a_host_template_of_a_header_is_reported_at_the_call(cuport, tree):
    header = (
        "template <class T> T unit() { return T{1}; }\n"
        "template <class T> T halved(T n) { return n / T{2}; }\n"
        "template <class T> void fill(T *to, int n) { to[halved(n)] = unit<T>(); }\n"
    )
    calls = "void f(float *a, float4 *b) {\n  fill(a, 2);\n  fill(b, 2);\n}\n"
    tree({"fill.cuh": header, "main.cu": '#include "fill.cuh"\n' + calls})
    assert cuport("port", "fill.cuh").stdout.endswith(header)
    assert rules(cuport("port", "main.cu")) == [("4", "vector-initialiser")]


def test_fp8_is_reported_beside_a_library_and_a_version_where_it_decides(cuport, tree):
    code = (
        "#include <cuda_fp8.h>\n__nv_fp8_e4m3 value;\n"
        "bool fits(cudaDeviceProp p) { int sm = p.major * 10 + p.minor; return sm >= %d; }\n"
    )
    tree({"quiet.cu": code % 35, "loud.cu": "#include <cublasLt.h>\n" + code % 89})
    assert rules(cuport("port", "quiet.cu")) == []
    assert rules(cuport("port", "loud.cu")) == [("3", "fp8-encoding"), ("4", "compute-capability")]


EXTREMES = {
    "chain": "if (x) __syncthreads(); " + "else if (x) __syncthreads(); " * 500,
    "cycle": "\n#define A B B\n#define B A A\nif (A) __syncthreads(); __shared__ int4 s[A]{A};",
    "broken": "while ( ; do if (x) else ? float4 v = { . } ; __shfl_sync( , ) ; for (",
    "operator": "} int2 operator*(int2 a, int2 b) { return make_int2(a.x, a( * b.y); ",
    "launches": "} void f() { k<<<1,\n#if A\nk<< <2, 2>> >();\n#endif\n",
}


@pytest.mark.parametrize("warps", ["32", "native"])
@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_input_gives_no_finding(cuport, tree, name, warps):
    tree({"in.cu": f"__global__ void k(int x) {{ {EXTREMES[name]} }}\n"})
    assert rules(cuport("port", "--warp", warps, "in.cu")) == []


# A rule that compared each of these with every other would pass the limit on a file's time.
REPEATED = {
    "overloads": "struct S# {}; __device__ int f(S#, cudaStream_t); int f(S# s, cudaStream_t) {}",
    "operators": "inline __device__ void operator+=(int2 &a, int2 b) { a.x += b.x; a.y += b.y; }",
    "coordinates": "__device__ void f#(uint3) {} __global__ void k#() { f#(threadIdx); }",
}


@pytest.mark.parametrize("name", REPEATED)
def test_a_long_file_is_ported_within_the_limit(cuport, tree, name):
    tree({"in.cu": "\n".join(REPEATED[name].replace("#", str(n)) for n in range(8000))})
    lines = cuport("port", "in.cu").stdout.splitlines()
    assert lines[-1] != REPEATED[name].replace("#", "7999")


@pytest.mark.parametrize(
    ("qualifier", "tail", "count"),
    [("__global__", "", 0), ("__global__", "*p = 2;", 1), ("__device__", "", 1)],
)
def test_threads_that_skip_the_rest_of_a_kernel_hold_up_no_barrier(
    cuport, tree, qualifier, tail, count
):
    guarded = "if (threadIdx.x < n) { *p = 1; __syncthreads(); }"
    tree({"a.cu": f"{qualifier} void f(int *p, int n) {{ {guarded} {tail} }}\n"})
    assert cuport("port", "a.cu").stderr.count("[divergent-barrier]") == count
