"""Which files a port takes, and where they go."""

import fcntl
import os
import pty
import shutil
import subprocess
import time

import pytest
import toolchain

CUDA = "#include <cuda_runtime.h>\nint f() { return cudaDeviceReset(); }\n"
HIP = "#include <hip/hip_runtime.h>\nint f() { return hipDeviceReset(); }\n"
SHUFFLE = "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\n"
CASES = toolchain.ROOT / "testdata" / "cases"


def listing(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    return sorted(str(path) for path in found if path.name != ".cuport-manifest")


def test_standard_input_is_ported_as_cuda(cuport):
    done = cuport("port", "-", stdin="int n = cudaSuccess;")
    assert (done.stdout, done.stderr) == ("#include <hip/hip_runtime.h>\nint n = hipSuccess;", "")


def test_added_lines_follow_the_mark_and_the_line_ends(cuport, tree):
    root = tree({"a b.cu": b"\xef\xbb\xbfint n = cudaSuccess;\r\n// \xb5"})
    assert cuport("port", "a b.cu", "-o", "c d.hip").stderr == ""
    expected = b"\xef\xbb\xbf#include <hip/hip_runtime.h>\r\nint n = hipSuccess;\r\n// \xb5"
    assert (root / "c d.hip").read_bytes() == expected


def test_every_source_suffix_is_ported_and_the_rest_copied(cuport, tree):
    sources = ["a.cu", "b.CU", "c.cxx", "d.inl", "e.tpp", "f.inc", "g.C", "sub dir/h.hpp", "i\n.h"]
    root = tree({f"in/{name}": CUDA for name in [*sources, "notes.txt"]} | {"in/empty.cu": ""})
    done = cuport("port", "in", "-o", "out")
    assert [(root / "out" / name).read_text() for name in sources] == [HIP] * len(sources)
    assert (root / "out/notes.txt").read_text() == CUDA
    assert (root / "out/empty.cu").read_text() == ""
    assert "cuport: 10 source files, 9 changed by the port; 0 errors, 0 warnings\n" in done.stderr


def test_modes_links_and_empty_folders_are_kept(cuport, tree):
    root = tree({"in/a.cc": CUDA, "in/run.sh": "true\n"})
    (root / "in/run.sh").chmod(0o751)
    (root / "in/a.cc").chmod(0o444)
    (root / "in/empty").mkdir()
    (root / "in/a.cu").symlink_to("a.cc")
    (root / "in/loop").symlink_to(".")
    (root / "in/absolute.cu").symlink_to(root / "in/a.cc")
    cuport("port", "in", "-o", "out")
    assert (root / "out/run.sh").stat().st_mode & 0o777 == 0o751
    assert (root / "out/a.cc").stat().st_mode & 0o777 == 0o444
    assert (root / "out/empty").is_dir()
    links = [os.readlink(root / "out" / name) for name in ("a.cu", "loop", "absolute.cu")]
    assert links == ["a.cc", ".", "a.cc"]


def test_excluded_and_ignored_files_are_left_out(cuport, tree):
    names = ["a.cu", "b.gen.cu", "vendor/c.cu", "src/old/d.cu", "build/e.cu", "src/f.o"]
    root = tree({f"in/{name}": CUDA for name in names} | {"in/.gitignore": "build/\n*.o\n"})
    subprocess.run(["git", "init", "-q", root / "in"], check=True)
    excludes = ["--exclude=*.gen.cu", "--exclude=vendor/", "--exclude=src/old"]
    cuport("port", "in", "-o", "out", *excludes)
    assert listing(root / "out") == [".gitignore", "a.cu"]
    cuport("port", "in/build", "-o", "named")
    assert listing(root / "named") == ["e.cu"]


def test_follow_includes_ports_each_own_header_once(cuport, tmp_path):
    case = CASES / "nested-own-headers"
    flags = ["-I", case / "include", "-I", toolchain.cuda_include()]
    cuport("port", case / "main.cu", *flags, "--follow-includes", "-o", "out")
    names = ["finish.inl", "include/lib/queue.h", "include/lib/status.h", "main.cu"]
    assert listing(tmp_path / "out") == names
    for name in names:
        assert (tmp_path / "out" / name).read_text() == (case / f"{name}.ported").read_text()


def test_a_tree_finds_its_own_headers_without_flags(cuport, tree):
    own = "#include <cuda.h>\nint n = cuInit(1, 2);\n"
    root = tree(
        {
            "in/a/include/cuda.h": "int cuInit(int, int);\n",
            "in/a/src/own.cpp": own,
            "in/b/toolkit.cpp": "#include <cuda.h>\nint n = cuInit(0);\n",
        }
    )
    cuport("port", "in", "-o", "out")
    assert (root / "out/a/src/own.cpp").read_text() == own
    assert "hipInit(0)" in (root / "out/b/toolkit.cpp").read_text()


def test_a_tree_carries_the_runtime_that_it_uses(cuport, tree):
    root = tree({"in/deep/er/a.cu": SHUFFLE})
    cuport("port", "in", "-o", "out")
    assert '#include "../../cuport/warp.h"\n' in (root / "out/deep/er/a.cu").read_text()
    assert not (root / "out/cuport/simd.h").exists()
    command = [*toolchain.hip_compiler(), "--cuda-device-only", "-fsyntax-only", "out/deep/er/a.cu"]
    subprocess.run(command, cwd=root, check=True)
    cuport("port", "out", "-o", "again")
    assert subprocess.run(["diff", "-r", "out", "again"], cwd=root).returncode == 0


def test_cpu_only_and_c_builds_keep_working(cuport, tree):
    root = tree({"in/plain.c": "int max(int a, int b);\nint f(void) { return max(1, 2); }\n"})
    shutil.copytree(CASES / "cpu-only-build", root / "in", dirs_exist_ok=True)
    for name in ("include-conditions.cpp", "toolkit-redeclared.h"):
        shutil.copy(CASES.parent / "rules" / name, root / "in")
    host = "#include <cuda_runtime_api.h>\nint f(void **p) { return cudaMallocHost(p, 4); }\n"
    tree({"in/host.c": host})
    cuport("port", "in", "-o", "out")
    sources = ["solver.cpp", "include-conditions.cpp", "toolkit-redeclared.h"]
    subprocess.run(["g++", "-fsyntax-only", "-xc++", *sources], cwd=root / "out", check=True)
    subprocess.run(["gcc", "-fsyntax-only", "plain.c"], cwd=root / "out", check=True)
    with_rocm = ["gcc", "-fsyntax-only", *toolchain.hip_host_flags(), "host.c"]
    subprocess.run(with_rocm, cwd=root / "out", check=True)


def test_output_and_findings_are_the_same_at_any_job_count(cuport, tmp_path):
    runs = [cuport("port", CASES.parent, "-o", jobs, f"-j{jobs}", status=1) for jobs in "17"]
    # The last line repeats the command.
    assert runs[0].stderr.splitlines()[:-1] == runs[1].stderr.splitlines()[:-1]
    assert subprocess.run(["diff", "-r", "1", "7"], cwd=tmp_path).returncode == 0


def test_a_long_run_shows_progress_on_a_terminal(tree):
    # The run waits at the output folder's lock until its first progress line is due.
    root = tree({"in/a.cu": CUDA, "out/.keep": ""})
    terminal, its_end = pty.openpty()
    lock = os.open(root / "out", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    command = [toolchain.cuport(), "port", "in", "-o", "out"]
    with subprocess.Popen(command, cwd=root, stderr=its_end), open(terminal, "rb") as shown:
        os.close(its_end)
        assert b"waiting for another run" in shown.readline()
        time.sleep(0.6)
        os.close(lock)
        assert shown.readline().startswith(b"\rcuport: 1 of 1 files\r\x1b[Kcuport: 1 source file")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["port"], "needs PATH..."),
        (["port", "missing.cu"], "missing.cu: cannot read: No such file"),
        (["port", "."], "need -o FOLDER, --in-place or --diff"),
        (["port", ".", "-o", "x", "--in-place"], "exclude each other"),
        (["port", "-", "--in-place"], "standard input is ported alone"),
        (["port", ".", "--launch", "x"], "--launch takes keep or macro"),
        (["port", ".", "-j0"], "-j takes a number"),
        (["portt"], "unknown command"),
    ],
)
def test_bad_usage_says_why(cuport, arguments, message):
    assert message in cuport(*arguments, status=2).stderr
