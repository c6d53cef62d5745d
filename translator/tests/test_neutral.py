"""--target neutral: its names, its conditionals, and the header that users keep."""

import re
import subprocess

import pytest
import toolchain

NEUTRAL = ["--target", "neutral"]


def port_text(cuport, text, *options, status=0):
    out = cuport("port", "-", *NEUTRAL, *options, stdin=text, status=status).stdout
    assert cuport("port", "-", *NEUTRAL, *options, stdin=out, status=status).stdout == out
    return out.replace('#include "gpu_port.h"\n', "")


def listed(header, vendor):
    """The macros of one vendor's list."""
    lines = header.read_text().split(f"// cuport: {vendor}\n")[1].split("// cuport: end")[0]
    return dict(re.findall(r"#define (\w+)(.*)", lines))


def test_a_header_whose_marks_share_a_line_is_refused(cuport, tree):
    root = tree({"in/a.cu": "int n = cudaSuccess;\n"})
    cuport("port", "in", "--in-place", "--target=neutral")
    header = root / "in/gpu_port.h"
    header.write_bytes(header.read_bytes().replace(b"\n", b"\r"))
    assert (
        "has lost the lines" in cuport("port", "in", "--diff", "--target=neutral", status=2).stderr
    )


def test_names(cuport):
    names = {
        "cudaMalloc": "gpuMalloc",
        "cublasSgemm": "gpublasSgemm",
        "CUBLAS_OP_N": "GPUBLAS_OP_N",
        "cuMemAlloc": "gpuDrvMemAlloc",
        "make_cudaExtent": "make_gpuExtent",
        "cub::BlockScan": "gpucub::BlockScan",
        "cub::WarpScan": "gpucub_WarpScan",
        "__syncwarp": "gpu_syncwarp",
        "__syncthreads": "__syncthreads",
    }
    out = port_text(cuport, "".join(f"void f() {{ {name}(); }}\n" for name in names))
    assert re.findall(r"{ (.*)\(", out) == list(names.values())
    assert (
        "accFree(0)" in cuport("port", "-", *NEUTRAL, "--prefix=acc", stdin="cudaFree(0);").stdout
    )


def test_no_two_names_of_the_tables_become_one(cuport, tree):
    rows = [
        line.split()
        for table in (toolchain.ROOT / "mappings").glob("*.map")
        for line in table.read_text().splitlines()
        if re.match(r"[\w:]+ +(function|device|type|constant|variable) +\w", line)
    ]
    names = sorted({row[0] for row in rows})
    root = tree({"in/all.cu": "".join(f"#define M{i} {n}(0)\n" for i, n in enumerate(names))})
    subprocess.run(
        [toolchain.cuport(), "port", "in", "-o", "out", *NEUTRAL], cwd=root, capture_output=True
    )
    on_nvidia = ["gcc", "-E", "-P", "-dM", "-D__CUDACC__", "-D__CUDACC_RTC__", "out/gpu_port.h"]
    macros = subprocess.check_output(on_nvidia, cwd=root, text=True)
    back = dict(re.findall(r"#define (\w+) (.*)", macros))
    ported = re.findall(r"#define M\d+ (\w+)([\w:]*)", (root / "out/all.cu").read_text())
    assert len(back) > 4000
    restored = [back.get(first, first) + rest for first, rest in ported]
    assert [
        pair
        for pair in zip(names, restored, strict=True)
        if pair[0] != pair[1] and not pair[1].startswith("CUPORT_")
    ] == []


@pytest.mark.parametrize(
    ("cuda", "neutral"),
    [
        ("#ifndef __CUDACC__", "#ifndef GPU_COMPILER"),
        ("#if defined(__CUDA_ARCH__) && X", "#if defined(GPU_DEVICE_CODE) && X"),
        ("#ifndef CUBLAS_API_H_", "#if !defined(CUBLAS_API_H_) && !defined(HIPBLAS_H)"),
        ("#if !defined CUBLAS_API_H_", "#if !(defined(CUBLAS_API_H_) || defined(HIPBLAS_H))"),
        (
            "#if __has_include(<cufft.h>)",
            "#if (__has_include(<cufft.h>) || __has_include(<hipfft/hipfft.h>))",
        ),
    ],
)
def test_conditions_hold_for_both_vendors(cuport, cuda, neutral):
    assert port_text(cuport, f"{cuda}\nint a;\n#endif\n") == f"{neutral}\nint a;\n#endif\n"


def test_closing_comments_follow_their_guard(cuport):
    text = "#ifdef {0}\n#if A\n#endif // A\n#else // not {0}\n#endif /* {0} */\n// __CUDACC__\n"
    assert port_text(cuport, text.format("__CUDACC__")) == text.format("GPU_COMPILER")


def test_a_library_setting_is_made_for_both(cuport):
    out = port_text(cuport, "#define CUB_STDERR\n#include <cub/cub.cuh>\n")
    assert out == "#define CUB_STDERR\n#define HIPCUB_STDERR\n#include GPU_INCLUDE_CUB_CUB_CUH\n"


def test_what_gives_way_on_amd_stays_on_nvidia(cuport):
    text = """\
void check(cudaError_t status) {}
void check(CUresult status) {}
void f(int e) { switch (e) { case cudaSuccess: case CUDA_SUCCESS:; } }
"""
    out = port_text(cuport, text)
    assert "\nGPU_IF_AMD(template <class = void>) void check(GPUresult status)" in out
    assert "case gpuSuccess: GPU_UNLESS_AMD(case CUDA_SUCCESS:);" in out


def test_pasted_names_reach_the_header(cuport, tree):
    root = tree({"in/a.cu": "#define CALL(name) cuda##name\nvoid f(int gpu) { CALL(Free)(0); }\n"})
    cuport("port", "in", "-o", "out", *NEUTRAL)
    assert "gpu##name" in (root / "out/a.cu").read_text()
    assert listed(root / "out/gpu_port.h", "AMD") == {"gpuFree": " hipFree"}


def test_a_guard_around_portable_code_never_hides_an_error(cuport):
    text = "#ifdef __CUDACC__\nvoid f() { cudaFree(0); cudaCtxResetPersistingL2Cache(); }\n#endif\n"
    out = port_text(cuport, text, status=1)
    assert "#ifdef GPU_COMPILER\nvoid f() { gpuFree(0); cudaCtxResetPersistingL2Cache(); }" in out


def test_a_clash_is_reported_and_stepped_round_for_good(cuport, tree):
    root = tree({"a.cu": "\nvoid gpuFree(void *p) { cudaFree(p); }\n"})
    said = cuport("port", "a.cu", "--in-place", *NEUTRAL).stderr
    assert "a.cu:2: the project has a 'gpuFree' of its own" in said
    assert "void gpuFree(void *p) { gpuFree_(p); }" in (root / "a.cu").read_text()
    tree({"b.cu": "void g() { cudaFree(0); cudaMalloc(0, 0); }\n", "c.cu": "void gpuMalloc() {}\n"})
    cuport("port", "b.cu", "--in-place", *NEUTRAL)
    assert "gpuFree_(0)" in (root / "b.cu").read_text()
    said = cuport("port", "c.cu", "--in-place", *NEUTRAL, status=2).stderr
    assert "c.cu:1: declares 'gpuMalloc', which the neutral header defines" in said


def test_later_files_extend_the_header_and_keep_edits(cuport, tree):
    root = tree({"a.cu": "cudaStream_t s;\n", "sub/b.cu": "cudaEvent_t e;\n"})
    cuport("port", "a.cu", "--in-place", *NEUTRAL)
    header = root / "gpu_port.h"
    header.write_text(header.read_text().replace(" hipStream_t", " MyStream") + "// Mine.\n")
    before = header.read_text().splitlines()
    cuport("port", "b.cu", "--in-place", *NEUTRAL, cwd=root / "sub")
    assert (root / "sub/b.cu").read_text() == '#include "../gpu_port.h"\ngpuEvent_t e;\n'
    assert [line for line in header.read_text().splitlines() if "gpuEvent_t" not in line] == before
    assert listed(header, "NVIDIA") == {
        "gpuEvent_t": " cudaEvent_t",
        "gpuStream_t": " cudaStream_t",
    }


def test_a_tree_port_carries_the_inputs_header_on(cuport, tree):
    root = tree({"in/a.cu": "cudaStream_t s;\n"})
    cuport("port", "in", "-o", "out", *NEUTRAL)
    tree({"in/b.cu": "cudaEvent_t e;\n"})
    cuport("port", "in/b.cu", "--in-place", *NEUTRAL)
    cuport("port", "in", "-o", "out", *NEUTRAL)
    assert list(listed(root / "out/gpu_port.h", "AMD")) == ["gpuEvent_t", "gpuStream_t"]


def test_single_files_share_a_header_beside_them(cuport, tree):
    root = tree({"a.cu": "cudaStream_t s;\n", "b.cu": "cudaEvent_t e;\n"})
    for name in "ab":
        cuport("port", f"{name}.cu", "-o", f"out/{name}.cu", *NEUTRAL)
    assert list(listed(root / "out/gpu_port.h", "AMD")) == ["gpuEvent_t", "gpuStream_t"]


@pytest.mark.parametrize(("flags", "way"), [([], "../inc/gpu.h"), (["-Iin/inc"], "gpu.h")])
def test_header_in_a_folder(cuport, tree, flags, way):
    root = tree({"in/src/a.cu": "#include <cuda_runtime.h>\n", "in/inc/own.h": ""})
    cuport("port", "in", "-o", "out", *NEUTRAL, "--header=inc/gpu.h", *flags)
    assert (root / "out/src/a.cu").read_text() == f'#include "{way}"\n'
    assert (root / "out/inc/gpu.h").exists()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "// Mine.\n", "is not cuport's"),
        (lambda text: text.replace("format 1", "format 2"), "from a later cuport"),
        (lambda text: text.replace("Prefix gpu", "Prefix acc"), "another --prefix or --guard"),
        (lambda text: text.replace("// cuport: NVIDIA", ""), "has lost the lines"),
    ],
)
def test_a_header_that_cannot_be_extended_stops_the_port(cuport, tree, spoil, message):
    root = tree({"a.cu": "cudaStream_t s;\n", "b.cu": "cudaEvent_t e;\n"})
    cuport("port", "a.cu", "--in-place", *NEUTRAL)
    header = root / "gpu_port.h"
    header.write_text(spoilt := spoil(header.read_text()))
    said = cuport("port", "b.cu", "--in-place", "--force", *NEUTRAL, status=2).stderr
    assert message in said
    assert (header.read_text(), (root / "b.cu").read_text()) == (spoilt, "cudaEvent_t e;\n")


@pytest.mark.parametrize(
    "option", ["--prefix=hip", "--prefix=a b", "--guard=1", "--header=../a.h", '--header=a"b']
)
def test_bad_names_are_refused(cuport, option):
    said = cuport("port", "-", *NEUTRAL, option, stdin="", status=2).stderr
    assert option.split("=")[0] + " takes" in said


def test_the_header_comes_before_the_parts_of_the_runtime(cuport, tree):
    kernel = '#include "own.h"\n__global__ void k(int *p) { *p = __shfl_sync(~0u, *p, 0); }\n'
    root = tree({"in/a.cu": kernel, "in/own.h": "#include <cuda_runtime.h>\n"})
    cuport("port", "in", "-o", "out", "--target", "neutral")
    ported = (root / "out/a.cu").read_text()
    assert ported.startswith('#include "gpu_port.h"\n#include "cuport/warp.h"\n')
