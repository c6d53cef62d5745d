"""`cuport unify`: equal twins become one source that both vendors compile, and nothing is lost."""

import shutil
import subprocess

import pytest
import toolchain

OPTIONS = ["cuda", "hip", "-o", "common", "--rename=Cuda=Hip", "--ext=cu=hip"]
EQUAL = {
    "cuda/cuda_fill.h": """\
#ifndef CUDA_FILL_H
#define CUDA_FILL_H
#define CUDA_NAME(tail) cuda_##tail
#define BLOCK cuda_block
namespace cuda_side { struct Filled { int count; }; }
#endif
""",
    "cuda/once.h": "#pragma once\nstruct Once {};\n",
    "cuda/fill.cu": """\
// Fills.
#include "cuda_fill.h"
#include "once.h"
#include "tuning.h"
#ifndef TUNED_FOR_CUDA
#error the other vendor's tuning
#endif
__global__ void fill(int *p) { *p = __shfl_sync(~0u, BLOCK, 0); }
cuda_side::Filled CUDA_NAME(fill)(int *p) {
  fill<<<1, BLOCK>>>(p);
  return {cudaDeviceSynchronize() == cudaSuccess};
}
""",
}
TUNING = (
    '#include "{0}_fill.h"\n#include "once.h"\n#define TUNED_FOR_{1}\nenum {{ {0}_block = {2} }};\n'
)


def as_hip(text):
    return text.replace("cuda", "hip").replace("CUDA", "HIP").replace(".cu", ".hip")


@pytest.fixture
def root(tree):
    return tree(
        EQUAL
        | {as_hip(name): as_hip(text) for name, text in EQUAL.items()}
        | {
            "cuda/tuning.h": TUNING.format("cuda", "CUDA", 32),
            "hip/tuning.h": TUNING.format("hip", "HIP", 64),
        }
    )


def sources(root):
    return {str(path.relative_to(root)): path.read_text() for path in root.glob("[ch][ui]*/*")}


def test_a_merged_file_builds_for_both_vendors_under_each_one_s_names(cuport, root):
    before = sources(root)
    text = cuport("unify", *OPTIONS, status=1).stdout
    assert "+enum { hip_block = 64 };" in text and text.endswith("3 merged into common.\n")
    assert sources(root) == before and not (root / "common/tuning.h").exists()
    assert "gpuDeviceSynchronize" in (root / "common/fill.cu").read_text()
    for compiler, name in [
        (toolchain.hip_compiler(), b"hip_fill"),
        ([toolchain.nvcc()], b"cuda_fill"),
    ]:
        subprocess.run([*compiler, "-c", "common/fill.cu", "-o", "fill.o"], cwd=root, check=True)
        assert name + b"Pi" in (root / "fill.o").read_bytes()


def test_delete_spares_what_unmerged_files_need(cuport, root):
    for name in "cuda/linked.cu", "hip/linked.hip":
        (root / name).write_text("int linked;\n")
    (root / "cuda/link.cu").symlink_to("linked.cu")
    kept = set(sources(root)) - {"cuda/fill.cu", "hip/fill.hip"}
    assert "cuda/once.h: is kept" in cuport("unify", *OPTIONS, "--delete", status=1).stderr
    assert set(sources(root)) == kept


def test_nothing_is_deleted_if_the_output_is_not_ours(cuport, tree, root):
    before = sources(root)
    tree({"common/fill.cu": "mine"})
    assert "is not cuport's" in cuport("unify", *OPTIONS, "--delete", status=2).stderr
    assert sources(root) == before and (root / "common/fill.cu").read_text() == "mine"


def test_a_wholly_merged_tree_stands_alone(cuport, tree):
    files = {"cuda/a.h": "#pragma once\nint a;\n", "cuda/a.cu": '#include "a.h"\n'}
    root = tree(files | {as_hip(name): text for name, text in files.items()})
    cuport("unify", *OPTIONS, "--delete")
    assert sources(root) == {} and (root / "common/a.cu").read_text() == '#include "a.h"\n'


def test_an_ignored_include_stays_with_its_vendor(cuport, tree):
    root = tree(
        {"cuda/a.cu": "#include <nv.h>\nint a;\n", "hip/a.hip": "#include <amd.h>\nint a;\n"}
    )
    cuport("unify", *OPTIONS, "--ignore-include=*")
    merged = (root / "common/a.cu").read_text()
    assert merged.startswith(
        '#include "cuport/twins.h"\n#ifdef CUPORT_AMD\n#include <amd.h>\n#endif'
    )
    assert "#ifndef CUPORT_AMD\n#include <nv.h>\n#endif\n" in merged


def test_strings_must_match_exactly(cuport, tree):
    root = tree({"cuda/a.cu": 'auto s = "cudaFree";', "hip/a.hip": 'auto s = "hipFree";'})
    cuport("unify", *OPTIONS, status=1)
    assert not (root / "common").exists()


@pytest.mark.parametrize(
    "options, message",
    [
        (["cuda", "hip"], "needs -o"),
        ([*OPTIONS, "-o", "cuda", "--force", "--delete"], "lies in one of the two trees"),
        ([*OPTIONS, "--ignore=includes"], "cannot ignore all includes"),
    ],
)
def test_refusals(cuport, root, options, message):
    before = sources(root)
    assert message in cuport("unify", *options, status=2).stderr
    assert sources(root) == before


def test_a_folder_is_not_merged_with_itself(cuport, tree):
    root = tree({"in/a.h": "int a;\n"})
    assert "both sides" in cuport("unify", "in", "in/", "-o", "out", "--delete", status=2).stderr
    assert (root / "in/a.h").exists()


def test_the_neutral_header_is_not_left_to_an_unmerged_header(cuport, tmp_path):
    shutil.copytree(toolchain.ROOT / "testdata/twins/unify-no-header", tmp_path, dirs_exist_ok=True)
    cuport("unify", "cuda", "hip", "-o", "one", status=1)
    for compiler in [*toolchain.hip_compiler(), "--cuda-host-only"], [toolchain.nvcc()]:
        subprocess.run([*compiler, "-c", "one/fill.cu"], cwd=tmp_path, check=True)


def test_more_files_than_a_batch(cuport, tree):
    files = {f"cuda/{n}.cu": f"cudaError_t e{n};\n" for n in range(70)}
    root = tree(files | {as_hip(name): as_hip(text) for name, text in files.items()})
    cuport("unify", *OPTIONS)
    assert all(f"gpuError_t e{n};" in (root / f"common/{n}.cu").read_text() for n in range(70))
