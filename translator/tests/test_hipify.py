"""`cuport hipify`: hipify-perl's flags, backups and exit status."""

import subprocess

import pytest
import toolchain

CUDA = "#include <cuda_runtime.h>\nvoid f() { cudaFree(0); cudaFree(0); k<<<1, 2>>>(); }\n"
HIP = "#include <hip/hip_runtime.h>\nvoid f() { hipFree(0); hipFree(0); k<<<1, 2>>>(); }\n"


@pytest.fixture
def root(tree):
    return tree({"a.cu": CUDA, "b.cu": CUDA, "d/c.cu": CUDA})


def test_output(cuport, root):
    assert cuport("hipify", "a.cu", "b.cu").stdout == HIP * 2
    assert cuport("hipify", "-no-output", "a.cu").stdout == ""
    assert (
        cuport("hipify", "a.cu", "-o=x").stdout == cuport("hipify", "--o", "y", "a.cu").stdout == ""
    )
    assert (root / "x").read_text() == (root / "y").read_text() == HIP


def test_launch_syntax(cuport, root):
    assert cuport("hipify", "-cuda-kernel-execution-syntax", "a.cu").stdout == HIP
    both = cuport("hipify", "-hip-kernel", "-cuda-kernel", "a.cu")
    assert "hipLaunchKernelGGL(k," in both.stdout


def test_statistics_are_laid_out_as_the_originals(cuport, root):
    arguments = ["-examine", "-quiet-warnings", "a.cu", "b.cu"]
    theirs = subprocess.run(
        [toolchain.hipify_perl(), *arguments], cwd=root, capture_output=True, text=True
    )
    ours = cuport("hipify", *arguments)
    assert "cudaFree => hipFree: 4" in ours.stderr
    assert (ours.stdout, ours.stderr.strip()) == (theirs.stdout, theirs.stderr.strip())


def test_second_inplace_loses_no_edit(cuport, root):
    cuport("hipify", "-inplace", "a.cu")
    assert (root / "a.cu").read_text() == HIP
    (root / "a.cu").write_text(HIP + "void g() { cudaFree(0); }\n")
    cuport("hipify", "-inplace", "a.cu", "a.cu.prehip")
    assert (root / "a.cu").read_text() == HIP + "void g() { hipFree(0); }\n"
    assert (root / "a.cu.prehip").read_text() == CUDA


def test_exclusions(cuport, root):
    cuport(
        "hipify",
        "-inplace",
        "-exclude-dirs=x,d",
        "-exclude-files",
        "b.cu",
        "a.cu",
        "b.cu",
        "d/c.cu",
    )
    assert [path.name for path in root.rglob("*.prehip")] == ["a.cu.prehip"]
    assert (root / "b.cu").read_text() == (root / "d/c.cu").read_text() == CUDA


def test_unportable_name_is_reported_with_status_0(cuport, tree):
    tree({"a.cu": "void f() { cudaCtxResetPersistingL2Cache(); }\n"})
    assert "a.cu:1:12: error" in cuport("hipify", "-quiet-warnings", "a.cu").stderr
    assert cuport("hipify", "-whitelist=x,cudaCtxResetPersistingL2Cache", "a.cu").stderr == ""


@pytest.mark.parametrize("word", ["-roc", "-miopen", "-bogus", "-ex", "-o", "missing.cu"])
def test_refusal_names_the_word(cuport, root, word):
    assert f"error: {word}" in cuport("hipify", "-inplace", "a.cu", word, status=2).stderr
    assert (root / "a.cu").read_text() == CUDA


def test_link_named_hipify_perl(root):
    (root / "hipify-perl").symlink_to(toolchain.cuport())
    assert subprocess.check_output(["./hipify-perl", "a.cu"], cwd=root, text=True) == HIP
