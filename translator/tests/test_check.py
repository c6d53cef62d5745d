"""`cuport check`."""

import os
import re

import toolchain

CUPORT = toolchain.cuport()


def test_errors_are_grouped_at_cuda_lines(run, tree):
    root = tree(
        {
            "src/good.cu": '#include "part.cu"\n#include "util/ok.h"\n'
            "__global__ void k() { part(); }\n",
            "src/part.cu": "__device__ void part() {}\n",
            "include/util/ok.h": "inline int ok() { return cudaFree(0); }\n",
            "src/bad.h": "cudaError_t e = first;\n",
            "src/bad.cu": '#include "bad.h"\n#include <vector>\nint x = second;\n'
            "std::vector<int &> v;\n",
        }
    )
    before = sorted(root.rglob("*"))
    printed = run(CUPORT, "check", ".", "--arch", "gfx942", status=1)
    assert (
        "== use of undeclared identifier ... (2)\n"
        "src/bad.cu:3: error: use of undeclared identifier 'second'\n    3 | int x = second;\n"
        "src/bad.h:1: error: use of undeclared identifier 'first'\n    1 | cudaError_t e = first;\n"
    ) in printed
    assert set(re.findall(r"^(\S+): error", printed, re.M)) == {
        "src/bad.cu:3",
        "src/bad.cu:4",
        "src/bad.h:1",
    }
    assert "1 of 2 compiled" in printed
    assert sorted(root.rglob("*")) == before


def test_clean_file_passes(run, tree):
    tree({"a.c": "#include <cuda_runtime.h>\nint f(void) { return cudaFree(VALUE); }\n"})
    assert "1 of 1 compiled" in run(CUPORT, "check", "a.c", "-DVALUE=0")


def test_trouble_is_no_pass(run, tree):
    tree({"a.cu": "", "empty/notes.txt": ""})
    assert "Install ROCm" in run(CUPORT, "check", "a.cu", status=2, HIPCXX="no-such-compiler")
    assert "the compiler failed" in run(CUPORT, "check", "a.cu", status=2, HIPCXX="false")
    assert "no CUDA source" in run(CUPORT, "check", "empty", status=2)


def test_refused_file_is_not_compiled(run, tmp_path):
    os.mkfifo(tmp_path / "pipe.cu")
    printed = run(CUPORT, "check", "pipe.cu", status=2, HIPCXX="false")
    assert "not a regular file" in printed and "the compiler failed" not in printed
