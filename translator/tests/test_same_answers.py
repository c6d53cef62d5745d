"""Code that builds and would still act otherwise on AMD is mended or reported."""

import json
import re
import shutil
import subprocess

import pytest
import toolchain

INPUTS = toolchain.ROOT / "testdata" / "hazards"

# For each input, the rules of its findings in order, and what its port must hold. The runtime's own
# tests show that those adapters keep CUDA's meaning.
SAME_ANSWERS = {
    "alloca": ("device-alloca", ""),
    "async-pageable-source": ("", "cuportMemcpy2DAsync"),
    "barrier-judged-by-name": ("divergent-barrier divergent-barrier", ""),
    "barrier-same-name": ("", ""),
    "bind-without-size": ("", "cuportBindTexture"),
    "callback-frees": ("callback-calls-runtime", ""),
    "context-device": ("", "cuportDrvCtxCreate"),
    "cub-bf16-max": ("", "cuport::"),
    "cub-storage-reuse": ("storage-reuse", ""),
    "device-properties": ("device-property grid-size", "cuport"),
    "device-reset-fft": ("fft-after-reset", ""),
    "free-async-of-null": ("", "cuportFreeAsync"),
    "gemm-type-pairs": ("gemm-types gemm-types", ""),
    "grid-of-over-four-billion-threads": ("grid-size", ""),
    "host-memory": ("registered-pointer", "cuportHostAlloc"),
    "linear-filter-on-float-array": ("texture-setting", ""),
    "lt-handle": ("lt-handle", ""),
    "managed-atomics": ("", "cuport/atomics.h"),
    "pitched-texture-with-own-pitch": ("texture-setting", ""),
    "plan-never-made": ("", "hipfftHandle plan = 0;"),
    "radix-upper-bits": ("radix-sort", ""),
    "real-fft-input-reused": ("fft-input", ""),
    "registered-pointer-in-kernel": ("registered-pointer", ""),
    "scan-unaligned-scratch": ("", "cuport::"),
    "shuffle-of-unset-value": ("", "cuport::groups"),
    "tail-plain-shared": ("missing-syncwarp", ""),
    "texture-gather": ("", "cuport/texture"),
    "texture-gradient": ("unsupported-name", ""),
    "texture-settings": (" ".join(["texture-setting"] * 4), ""),
}


def findings(done):
    found = re.findall(r"^(\S+):(\d+):\d+: (?:warning|error): .*\[(.*)\]$", done.stderr, re.M)
    return [(path, int(line), rule) for path, line, rule in found]


def rules(done):
    return [rule for _, _, rule in findings(done)]


def marked_lines(path):
    lines = enumerate(path.read_text().splitlines(), 1)
    return [(n, mark[1]) for n, line in lines if (mark := re.search(r"\S // ([a-z-]+)$", line))]


@pytest.mark.parametrize("path", sorted(INPUTS.glob("same-answers/*")), ids=lambda path: path.stem)
def test_each_known_difference_is_mended_or_reported(cuport, path):
    expected, mend = SAME_ANSWERS[path.stem]
    done = cuport("port", path, status=int("unsupported" in expected))
    assert rules(done) == expected.split()
    assert mend in done.stdout


@pytest.mark.parametrize("name", ["device.cu", "host.cu"])
def test_hazards_are_told_from_their_harmless_kin(cuport, name):
    found = findings(cuport("port", INPUTS / name))
    assert [(line, rule) for _, line, rule in found] == marked_lines(INPUTS / name)


def test_precautions_are_taken_once_and_only_where_needed(cuport, tree):
    path = INPUTS / "precautions.cu"
    (file,) = json.loads(cuport("scan", path, "--format", "json").stdout)["files"]
    guards = [edit for edit in file["edits"] if re.search("wraps|crash", edit.get("reason", ""))]
    assert sorted({edit["line"] for edit in guards}) == [line for line, _ in marked_lines(path)]
    ported = cuport("port", path).stdout
    root = tree({"ported.cu": ported})
    assert cuport("port", "ported.cu").stdout == ported
    flags = [f"-I{toolchain.RUNTIME}", "-w", "--cuda-device-only", "-fsyntax-only"]
    subprocess.run([*toolchain.hip_compiler(), *flags, root / "ported.cu"], check=True)


GUARDS = """
#define __HIP_DEVICE_COMPILE__ 1
#include <cuport/out_of_range.h>
using namespace cuport;
static_assert((1u << clamped_count(32)) - 1 == ~0u && (1u << clamped_count(31)) == 1u << 31, "");
static_assert(~0u >> clamped_count(32) == 0 && ~0u >> clamped_count(31) == 1, "");
static_assert(1ull << clamped_count(32) == 1ull << 32 && 1ull << clamped_count(64) == 0, "");
static_assert(-8 >> clamped_count(40) == -1 && 1 << clamped_count(-1) == 0, "");
static_assert(sizeof('a' << clamped_count(1ull)) == sizeof(int), "");
static_assert(non_negative(-3.f) == 0 && non_negative(-3.) == 0 && non_negative(2.5f) == 2.5f, "");
static_assert(non_negative(-3) == -3, "");
"""


def test_the_guards_give_nvidias_values():
    command = [toolchain.clang(), f"-I{toolchain.RUNTIME}", "-std=c++11", "-Wno-parentheses"]
    subprocess.run([*command, "-fsyntax-only", "-xc++", "-"], input=GUARDS, text=True, check=True)


def test_a_shim_only_warns_of_a_precaution(cuport, tree):
    tree({"src/a.cu": "__global__ void k(unsigned *out, int n) { *out = ~0u >> n; }\n"})
    assert rules(cuport("shim", "src", "-o", "shim")) == ["shim-limit"]


def test_the_other_name_may_be_in_another_file(cuport, tmp_path, tree):
    tree({"src/reset.cpp": "void restart() { cudaDeviceReset(); }\n"})
    assert rules(cuport("port", "src", "-o", "alone")) == []
    shutil.copy(INPUTS / "same-answers" / "plan-never-made.cu", tmp_path / "src")
    assert findings(cuport("port", "src", "-o", "both")) == [
        ("src/reset.cpp", 1, "fft-after-reset")
    ]


BY_GPU = """
__global__ void k(int *lock, cudaTextureObject_t image) {
  if (threadIdx.x % 32 == 0) while (atomicCAS(lock, 0, 1)) {}
  *lock = tex1Dfetch<int>(image, 0);
}
void f(cudaTextureDesc how) { how.filterMode = cudaFilterModeLinear; k<<<1, 1, 96 << 10>>>(0, 0); }
"""


@pytest.mark.parametrize(
    "gpus, expected",
    [
        ("gfx90a:xnack-", "spin-lock texture-setting shared-memory-size"),
        ("gfx942", "spin-lock unsupported-on-gpu shared-memory-size"),
        ("gfx950", "spin-lock unsupported-on-gpu"),
        ("gfx1100,gfx1201", "shared-memory-size"),
        ("gfx1201,gfx90a", "spin-lock texture-setting shared-memory-size"),
    ],
)
def test_arch_leaves_the_findings_that_concern_it(cuport, gpus, expected):
    done = cuport("port", "-", "--arch", gpus, stdin=BY_GPU, status=int("unsupported" in expected))
    assert rules(done) == expected.split()


def test_a_map_file_gives_roles_and_hazards(cuport, tree):
    rows = (
        "meet device = is=barrier\n__syncthreads device my::sync\n"
        "cudaMalloc hazard = error=library-limit if=$2>1024 with=cudaFree"
        " | is too much. Ask less.\n"
    )
    code = (
        "__global__ void k() { if (threadIdx.x) meet(); if (threadIdx.x) __syncthreads(); }\n"
        "void f(void *p) { cudaMalloc(&p, 64); cudaMalloc(&p, 2 << 10); cudaFree(p); }\n"
    )
    tree({"my.map": rows, "a.cu": code})
    done = cuport("port", "a.cu", "--map", "my.map", status=1)
    assert rules(done) == ["divergent-barrier", "divergent-barrier", "library-limit"]
    assert "error: 'cudaMalloc' is too much [" in done.stderr
    assert "= Ask less.\n" in done.stderr


@pytest.mark.parametrize("criterion", ["$2", "$>1", "$2%0", "$2=", "printed$1", "fast", "$1:fast"])
def test_a_bad_criterion_is_named_with_its_line(cuport, tree, criterion):
    tree({"my.map": f"\na hazard = warn=b if=printed,{criterion} | Why.\n", "a.cu": ""})
    done = cuport("port", "a.cu", "--map", "my.map", status=2)
    assert f"my.map:2: '{criterion}' is no criterion" in done.stderr


def test_each_hazard_row_names_its_gpus_and_releases():
    table = (toolchain.ROOT / "mappings" / "hazards.map").read_text()
    messages = [note.split(". ")[0] for note in re.findall(r"\| (.*)", table)]
    assert len(messages) > 10
    assert [text for text in messages if not re.search(r"(gfx|AMD GPU).*ROCm \d", text)] == []
