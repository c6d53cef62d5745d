"""The three miniatures in testdata/styles, ported by a bare command and built as
docs/one-source.md says."""

import shutil
import subprocess

import pytest
import toolchain

STYLES = toolchain.ROOT / "testdata" / "styles"
STRICT = ["-Wall", "-Werror"]


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def for_amd(folder, *arguments):
    run(folder, *toolchain.hip_compiler("gfx90a"), "-std=c++17", "-c", *arguments)


def as_c(folder, *arguments):
    run(folder, toolchain.program("gcc"), *STRICT, "-c", *arguments)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    return lambda name: shutil.copytree(STYLES / name, tmp_path / name)


@pytest.fixture
def neutral(project, cuport):
    folder = project("neutral")
    assert "decay.cc:7:1: warning" in cuport("port", cwd=folder).stderr
    return folder


def test_neutral_builds_for_amd(neutral):
    for_amd(neutral, "src/decay.cc")
    as_c(neutral, *toolchain.hip_host_flags(), "src/pinned.c")


def test_neutral_is_the_same_device_code_on_nvidia(neutral):
    def ptx(source):
        run(neutral, toolchain.nvcc(), "-x", "cu", "--ptx", source, "-o", "out.ptx")
        return (neutral / "out.ptx").read_text()

    assert "shfl.sync" in (original := ptx(STYLES / "neutral/src/decay.cc"))
    assert ptx("src/decay.cc") == original
    as_c(neutral, "-isystem", toolchain.cuda_include(), "src/pinned.c")


def test_neutral_runs_on_the_cpu(neutral):
    run(neutral, toolchain.program("g++"), *STRICT, "-DGPU_NONE", "src/decay.cc", "-o", "decay")
    assert run(neutral, "./decay") == "390\n"


def test_neutral_again_changes_nothing(neutral, cuport):
    before = contents(neutral)
    cuport("port", cwd=neutral)
    assert contents(neutral) == before


def test_shim_builds_the_untouched_tree(project, cuport):
    folder = project("shim")
    before = contents(folder / "src")
    cuport("shim", cwd=folder)
    cuport("shim", "--check", cwd=folder)
    assert contents(folder / "src") == before
    for_amd(folder, "-Iamd", "src/forces.cu")
    as_c(folder, "-Iamd", *toolchain.hip_host_flags(), "src/buffers.c")
    on_cuda = ["gcc", "-E", "-P", "-isystem", toolchain.cuda_include(), "src/buffers.c"]
    assert run(folder, *on_cuda, "-Iamd").split() == run(folder, *on_cuda).split()


def test_second_back_end_builds(project, cuport):
    folder = project("backend")
    cuport("port", cwd=folder)
    assert "cuda" not in b"".join(contents(folder / "solver/hip").values()).decode().lower()
    for_amd(folder, "-I.", "solver/hip/hip_kernels.hip")
