"""cuport shim: exactly the names in use, what it cannot do, and staying in step with the code."""

import re

import pytest

SHIM = ["shim", "src", "-o", "src/shim.h"]
HAND_KEPT = """\
#if defined(APP_CUDA)
#include <cuda_runtime.h>
#elif defined(APP_HIP)
#ifndef cudaFree
#define cudaFree hipFree
#endif
#define cudaMemset hipMemset
#endif
"""


def names(text):
    return re.findall(r"^#ifndef (\w+)$", text, re.M)


def test_it_defines_what_the_code_uses(cuport, tree):
    code = '#include "own.h"\n// cudaMalloc\nvoid f() { cudaFree(0); cudaSetDevice(0); }\n'
    root = tree({"src/a.cu": code, "src/own.h": HAND_KEPT})
    assert names(cuport("shim", "src").stdout) == ["cudaFree", "cudaSetDevice"]
    cuport("port", "src", "-o", "out")
    assert (root / "out/own.h").read_text() == HAND_KEPT


def test_port_leaves_a_generated_shim_alone(cuport, tree):
    root = tree({"src/a.cu": "#include <cuda_runtime.h>\ncudaError_t e;\n"})
    cuport(*SHIM, "--forward")
    cuport(*SHIM, "--forward", "--check")
    cuport("port", "src", "-o", "out")
    for name in ("shim.h", "cuda_runtime.h"):
        assert (root / "out" / name).read_text() == (root / "src" / name).read_text()


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("int a = warpSize + warpSize;", "int a = cuport::warp_size + cuport::warp_size;"),
        ("#ifdef __CUDACC__\n#endif", "#ifdef __HIPCC__"),
        ("#if __CUDA_ARCH__ > 500\n#endif", "#if CUPORT_CUDA_ARCH > 500"),
        ('asm("mov.u32 %0, %%laneid;" : "=r"(id));', "id = cuport::"),
    ],
)
def test_what_no_macro_can_do_is_reported(cuport, tree, line, mend):
    tree({"src/a.cu": f"__device__ void f(unsigned id) {{\n{line}\n__syncwarp();\n}}\n"})
    done = cuport("shim", "src", status=1)
    assert re.findall(r"^(.*?:\d+):.*\[(.*)\]$", done.stderr, re.M) == [
        ("src/a.cu:2", "shim-limit")
    ]
    assert f"For AMD, write: {mend}" in done.stderr
    assert names(done.stdout) == ["__syncwarp"]


def test_check_fails_once_the_header_is_behind(cuport, tree):
    root = tree({"src/a.cu": "cudaEvent_t e;\n"})
    assert "is missing" in cuport(*SHIM, "--check", status=1).stderr
    cuport(*SHIM)
    shim = root / "src/shim.h"
    shim.write_bytes(checked_out := shim.read_bytes().replace(b"\n", b"\r\n"))
    cuport(*SHIM, "--check")
    tree({"src/a.cu": "cudaStream_t s;\n"})
    said = cuport(*SHIM, "--check", status=1).stderr
    assert "lacks cudaStream_t\n  nothing uses cudaEvent_t\n" in said
    assert shim.read_bytes() == checked_out
    cuport(*SHIM)
    assert names(shim.read_text()) == ["cudaStream_t"]


def test_an_edited_shim_needs_force_and_another_header_is_never_replaced(cuport, tree):
    root = tree({"src/a.cu": "#include <cuda.h>\ncudaEvent_t e;\n", "amd/cuda.h": "mine"})
    cuport(*SHIM)
    shim = root / "src/shim.h"
    shim.write_text(shim.read_text() + "// Mine.\n")
    assert "edited by hand" in cuport(*SHIM, status=2).stderr
    assert shim.read_text().endswith("// Mine.\n")
    cuport(*SHIM, "--force")
    assert "Mine" not in shim.read_text()
    for output in (["amd/cuda.h"], ["amd/shim.h", "--forward"]):
        assert "is not cuport's" in cuport("shim", "src", "--force", "-o", *output, status=2).stderr
    assert (root / "amd/cuda.h").read_text() == "mine"
