"""No run loses a user's work, and one bad file never stops the rest."""

import os
import resource
import signal
import subprocess
import time

import pytest
import toolchain

CUDA = "#include <cuda_runtime.h>\nint f() { return cudaDeviceReset(); }\n"
HIP = "#include <hip/hip_runtime.h>\nint f() { return hipDeviceReset(); }\n"


def stamps(folder):
    return {path: (path.lstat().st_ino, path.lstat().st_mtime_ns) for path in folder.rglob("*")}


def test_an_output_that_would_not_change_is_not_touched(cuport, tree):
    root = tree({"in/a.cu": CUDA + "int n = warpSize;\n", "in/data": "1"})
    (root / "in/link").symlink_to("data")
    runs = [("in", "-o", "out"), ("in/a.cu", "-o", "a.hip"), ("out", "--in-place")]
    for arguments in runs:
        cuport("port", *arguments)
    before = stamps(root)
    for arguments in runs:
        cuport("port", *arguments)
    assert stamps(root) == before


def test_a_hand_edit_in_the_output_is_kept(cuport, tree):
    root = tree({"in/a.cu": CUDA, "in/b.cu": CUDA})
    cuport("port", "in", "-o", "out")
    tree({"out/a.cu": "mine"})
    assert "out/a.cu: was edited by hand" in cuport("port", "in", "-o", "out").stderr
    tree({"in/a.cu": CUDA + "int more;\n", "in/b.cu": CUDA + "int more;\n"})
    for _ in range(2):
        assert "lacks what this port" in cuport("port", "in", "-o", "out", status=2).stderr
    assert (root / "out/a.cu").read_text() == "mine"
    assert (root / "out/b.cu").read_text() == HIP + "int more;\n"
    cuport("port", "in", "-o", "out", "--force")
    assert (root / "out/a.cu").read_text() == HIP + "int more;\n"


def test_a_file_that_cuport_did_not_write_is_kept(cuport, tree):
    root = tree({"in/a.cu": CUDA, "out/a.cu": "mine"})
    cuport("port", "in", "-o", "out", status=2)
    assert (root / "out/a.cu").read_text() == "mine"


def test_a_format_1_manifest_opens(cuport, tree):
    manifest = "cuport-manifest 1\n149603e6c03516362a8da23f624db945 \\303\\251 a.cu\n"
    root = tree({"in/é a.cu": CUDA, "out/é a.cu": "old", "out/.cuport-manifest": manifest})
    cuport("port", "in", "-o", "out")
    assert (root / "out/é a.cu").read_text() == HIP
    tree({"out/.cuport-manifest": "cuport-manifest 99\n"})
    assert "from a later cuport" in cuport("port", "in", "-o", "out", status=2).stderr


def test_in_place_works_from_the_file_as_it_is_now(cuport, tree):
    root = tree({"a.cu": CUDA})
    (root / "link.cu").symlink_to("a.cu")
    cuport("port", "a.cu", "link.cu", "--in-place")
    tree({"a.cu": HIP + "int edit = cudaSuccess;\n"})
    cuport("port", ".", "--in-place")
    assert (root / "a.cu").read_text() == HIP + "int edit = hipSuccess;\n"
    assert (root / "link.cu").is_symlink()


def test_an_output_inside_the_input_is_not_ported_again(cuport, tree):
    root = tree({"a.cu": CUDA})
    for _ in range(2):
        cuport("port", ".", "-o", "hip")
    assert sorted(os.listdir(root / "hip")) == [".cuport-manifest", "a.cu"]


@pytest.mark.parametrize(
    ("source", "output"),
    [("in/a.cu", "in/a.cu"), ("in/a.cu", "alias/a.cu"), ("in", "alias"), ("in", ".")],
)
def test_an_output_onto_the_input_is_refused(cuport, tree, source, output):
    root = tree({"in/a.cu": CUDA, "in/in/a.cu": "int other;"})
    (root / "alias").symlink_to("in")
    assert "--in-place" in cuport("port", source, "-o", output, "--force", status=2).stderr
    assert (root / "in/a.cu").read_text() == CUDA


def test_links_in_the_output_are_never_written_through(cuport, tree):
    root = tree({"in/a.cu": CUDA, "in/sub/b.cu": CUDA, "away/a.cu": "mine", "out/.keep": ""})
    (root / "out/a.cu").symlink_to("../away/a.cu")
    (root / "out/sub").symlink_to("../away")
    assert "out/sub: is a link" in cuport("port", "in", "-o", "out", "--force", status=2).stderr
    assert os.listdir(root / "away") == ["a.cu"]
    assert (root / "away/a.cu").read_text() == "mine"


@pytest.mark.parametrize("arguments", [["-o", "old.hip"], ["--in-place"]])
def test_a_failed_write_leaves_the_old_file(cuport, tree, arguments):
    long = CUDA + "// padding\n" * 1000
    root = tree({"a.cu": long, "old.hip": "old"})

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    done = cuport("port", "a.cu", *arguments, status=2, preexec_fn=fill_the_disk)
    assert "cannot write: File too large" in done.stderr
    assert {path.name: path.read_text() for path in root.iterdir()} == {
        "a.cu": long,
        "old.hip": "old",
    }


def test_a_full_device_is_an_error(cuport, tree):
    tree({"a.cu": CUDA})
    assert "No space left" in cuport("port", "a.cu", "-o", "/dev/full", status=2).stderr


def test_an_unreadable_file_is_named(tree):
    root = tree({"in/a.cu": CUDA, "in/secret.cu": CUDA, "in/closed/b.cu": CUDA})
    (root / "in/secret.cu").chmod(0)
    (root / "in/closed").chmod(0)
    # Root reads everything unless it gives that right up.
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    command = [*drop, toolchain.cuport(), "port", "in", "-o", "out"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    (root / "in/closed").chmod(0o700)
    assert done.returncode == 2
    assert "in/secret.cu: cannot read: Permission denied" in done.stderr
    assert "in/closed: cannot read: Permission denied" in done.stderr
    assert (root / "out/a.cu").read_text() == HIP


NEEDS_A_PARSE = "int f(int warpSize) { return %s warpSize; }\n"
DOUBLING = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
BAD_FILES = {
    "utf-16": (CUDA.encode("utf-16"), "is UTF-16"),
    "binary": (b"\x7fELF\x02\x01\x01\0\0cudaFree", "is binary"),
    "brackets": ("int n = " + "(" * 5000 + "cudaSuccess", "nest more than 1000 deep"),
    "conditionals": ("#if __CUDACC__\n" * 5000, "nest more than 1000 deep"),
    "large": (CUDA + " " * (17 << 20), "larger than 16 MB"),
    "crash": (NEEDS_A_PARSE % ("!" * 200_000), "nests too deep to parse"),
    "hang": ("#define M0\n" + DOUBLING + NEEDS_A_PARSE % "M60", "limit"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_and_the_rest_is_ported(cuport, tree, kind):
    content, cause = BAD_FILES[kind]
    root = tree({"in/a.cu": CUDA, "in/bad.cu": content, "in/z.cu": CUDA})
    done = cuport("port", "in", "-o", "out", "-j1", status=2)
    [refusal] = [line for line in done.stderr.splitlines() if line.startswith("cuport: error: ")]
    assert refusal.startswith("cuport: error: in/bad.cu: ") and cause in refusal
    assert [(root / "out" / name).read_text() for name in ("a.cu", "z.cu")] == [HIP, HIP]


def test_includes_of_pipes_devices_and_cycles_are_harmless(cuport, tree):
    includes = '#include "pipe.h"\n#include "/dev/zero"\n#include "cycle.h"\n#include "loop/x.h"\n'
    root = tree({"a.cu": includes + NEEDS_A_PARSE % "", "cycle.h": '#include "a.cu"\n'})
    os.mkfifo(root / "pipe.h")
    (root / "loop").symlink_to("loop")
    expected = "#include <hip/hip_runtime.h>\n" + (root / "a.cu").read_text()
    assert cuport("port", "a.cu").stdout == expected
    assert "pipe.h: cannot read: it is not a regular" in cuport("port", "pipe.h", status=2).stderr


def start(root):
    command = [toolchain.cuport(), "port", "in", "-o", "out"]
    return subprocess.Popen(command, cwd=root, start_new_session=True)


def test_two_runs_at_once_finish_one_that_was_killed(tree):
    names = [f"{n:03}.cu" for n in range(300)]
    root = tree({f"in/{name}": CUDA for name in names})
    with start(root) as run:
        while not (root / "out/001.cu").exists():
            assert run.poll() is None or (root / "out/001.cu").exists()
            time.sleep(0.001)
        os.killpg(run.pid, signal.SIGKILL)
    assert {path.read_text() for path in (root / "out").glob("*.cu")} == {HIP}
    tree({f"in/{name}": CUDA + "int more;\n" for name in names})
    assert [run.wait() for run in (start(root), start(root))] == [0, 0]
    assert {(root / "out" / name).read_text() for name in names} == {HIP + "int more;\n"}
