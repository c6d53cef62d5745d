"""Which files are read, and which count as CUDA."""

import os
import shutil

import pytest
import toolchain

READING = toolchain.ROOT / "testdata" / "reading"
LANES = "__device__ inline int lanes() { return warpSize; }\n"


def test_a_sycl_file_is_not_touched(cuport):
    source = READING / "sycl-local-griddim.cpp"
    done = cuport("port", source)
    assert (done.stdout, done.stderr) == (source.read_text(), "")


def test_an_included_file_is_ported_whatever_its_suffix(cuport, tmp_path):
    cuport("port", READING / "included-def", "-o", "out")
    assert "return cuport::warp_size;" in (tmp_path / "out/lanes.def").read_text()


def test_a_header_that_is_ported_already_means_what_it_did(cuport, tmp_path):
    for folder in "whole", "parts":
        shutil.copytree(READING / "killed-in-place", tmp_path / folder)
    cuport("port", "parts/a.cuh", "--in-place")
    for folder in "whole", "parts":
        cuport("port", folder, "--in-place")
    whole, parts = ((tmp_path / folder / "b.cu").read_text() for folder in ("whole", "parts"))
    assert "cuport::cub32::WarpReduce<int>" in whole and parts == whole


@pytest.mark.parametrize(
    ("header", "options"), [("../lanes.cuh", []), ("vendor/lanes.cuh", ["--exclude=vendor"])]
)
def test_a_cuda_header_that_the_run_leaves_out_is_named(cuport, tree, header, options):
    tree({"in/k.cu": f'#include "{header}"\n__device__ int n = 0;\n', f"in/{header}": LANES})
    said = cuport("port", "in", "-o", "out", *options).stderr
    assert f"k.cu:1:1: warning: '{header}' holds CUDA" in said and "[unported-header]" in said


def test_errors_are_summed_up_by_their_switch_and_go_with_it(cuport, tree):
    call = "  cudaCtxResetPersistingL2Cache();\n"
    tree(
        {
            "in/a.cu": f"void f() {{\n#ifdef FANCY\n{call}"
            "  cudaGraphConditionalHandleCreate();\n#endif\n}\n"
        }
    )
    assert "2 errors, all under `FANCY`" in cuport("port", "in", "-o", "a", status=1).stderr
    assert "0 errors" in cuport("port", "in", "-o", "b", "-U", "FANCY").stderr


def test_a_comment_does_not_make_a_file_cuda(cuport, tree):
    text = "// Like cudaFree.\nvoid f() { register int a; }\n"
    tree({"a.cpp": text})
    assert cuport("port", "a.cpp").stdout == text


def test_an_enormous_source_is_refused_unread(cuport, tree, tmp_path):
    tree({"big.cu": ""})
    os.truncate(tmp_path / "big.cu", 6 << 30)
    assert "big.cu: is larger than 256 MB" in cuport("port", "big.cu", status=2).stderr


def test_a_map_that_is_a_fifo_is_refused(cuport, tmp_path):
    os.mkfifo(tmp_path / "rows.map")
    said = cuport("explain", "cudaFree", "--map", "rows.map", status=2).stderr
    assert "rows.map: cannot read: it is not a regular file" in said


def test_a_name_does_not_steer_the_terminal(cuport):
    assert "?[31mx.cu" in cuport("port", "\033[31mx.cu", status=2).stderr


def test_two_choices_in_one_word_are_no_choice(cuport, tree):
    tree({"a.cu": ""})
    assert "--fail-on" in cuport("port", "a.cu", "--fail-on", "error warning", status=2).stderr


def test_a_file_with_no_cuda_of_its_own_is_ported_for_what_its_header_lends(cuport, tree):
    plain = '#include "cell.h"\nint most(int a) { register int b = max(a, 1); return b; }\n'
    root = tree(
        {
            "in/cell.h": "#include <cuda_runtime.h>\nusing Cell = int4;\n",
            "in/one.cpp": '#include "cell.h"\nCell one{1};\n',
            "in/plain.cpp": plain,
        }
    )
    cuport("port", "in", "-o", "out")
    assert (root / "out/one.cpp").read_text() == '#include "cell.h"\nCell one{1, 0, 0, 0};\n'
    assert (root / "out/plain.cpp").read_text() == plain


@pytest.mark.parametrize("count", [2, 80])
def test_calls_keep_their_owners_among_many_overloads(cuport, tree, count):
    overloads = "".join(
        f"struct P{i} {{ float a; }};\n"
        f"__device__ P{i} __shfl_down(P{i} p, int by) {{ return {{@(p.a, by)}}; }}\n"
        for i in range(count)
    )
    text = overloads + (
        "struct Real { __device__ operator float() const; };\n"
        "struct Derived : P1 {};\n"
        "__global__ void k(P1 *p, Real r, Derived d, float *f) {\n"
        "  *p = __shfl_down(__shfl_down(d, 1), 1);\n"
        "  *f = @(__shfl_down(*p, 1).a, 1) + @((float)r, 1);\n}\n"
    )
    tree({"a.cu": text.replace("@", "__shfl_down")})
    assert cuport("port", "a.cu").stdout.endswith(text.replace("@", "cuport::shfl_down"))


def test_no_include_lands_in_a_namespace_that_a_macro_opens(cuport, tree):
    macros = "#define BEGIN namespace app {\n#define END }\n"
    body = "BEGIN\nint a;\n#define ONE 1\n#ifdef GPU\ncudaStream_t s;\n#endif\nEND\n"
    tree({"a.h": macros + body})
    include = "#ifdef GPU\n#include <hip/hip_runtime_api.h>\n#endif\n"
    assert cuport("port", "a.h").stdout == macros + include + body.replace("cuda", "hip")


def test_sycl_code_gains_no_header_for_a_name_that_stays(cuport, tree):
    text = "#include <sycl/sycl.hpp>\n#ifdef OLD\nfloat2 f = __half22float2(h);\n#endif\n"
    tree({"a.hpp": text})
    assert cuport("port", "a.hpp").stdout == text
