"""No run loses a user's work, however it ends."""

import os
import re
import resource
import signal
import subprocess
import time

import pytest
import toolchain

CUDA = "#include <cuda_runtime.h>\nint f() { return cudaDeviceReset(); }\n"
HIP = "#include <hip/hip_runtime.h>\nint f() { return hipDeviceReset(); }\n"
PADDING = "// padding\n" * 1000


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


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


@pytest.mark.parametrize(
    "command",
    [
        "port in -o out --target neutral --header cub/gpu.h",
        "shim in -o out/shim.h --forward",
        "shim in -o out/linked.h",
    ],
)
def test_generated_headers_are_not_written_through_links_either(cuport, tree, command):
    root = tree({"in/a.cu": "#include <cub/cub.cuh>\n" + CUDA, "empty.cu": "", "out/.keep": ""})
    cuport("shim", "empty.cu", "-o", "away/shim.h")
    (root / "out/cub").symlink_to("../away")
    (root / "out/linked.h").symlink_to("../away/shim.h")
    before = stamps(root / "away")
    assert "is a link" in cuport(*command.split(), status=2).stderr
    assert stamps(root / "away") == before


@pytest.mark.parametrize("arguments", [["-o", "old.hip"], ["--in-place"]])
def test_a_failed_write_leaves_the_old_file(cuport, tree, arguments):
    long = CUDA + PADDING
    root = tree({"a.cu": long, "old.hip": "old"})
    done = cuport("port", "a.cu", *arguments, status=2, preexec_fn=fill_the_disk)
    assert "cannot write: File too large" in done.stderr
    assert {path.name: path.read_text() for path in root.iterdir()} == {
        "a.cu": long,
        "old.hip": "old",
    }


def test_a_full_device_is_an_error(cuport, tree):
    tree({"a.cu": CUDA})
    assert "No space left" in cuport("port", "a.cu", "-o", "/dev/full", status=2).stderr


def without_privileges(root, *arguments):
    # Root reads and writes everything unless it gives that right up.
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    command = [*drop, toolchain.cuport(), *arguments]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    return done.stderr


def test_an_unreadable_file_is_named(tree):
    root = tree({"in/a.cu": CUDA, "in/secret.cu": CUDA, "in/closed/b.cu": CUDA})
    (root / "in/secret.cu").chmod(0)
    (root / "in/closed").chmod(0)
    errors = without_privileges(root, "port", "in", "-o", "out")
    (root / "in/closed").chmod(0o700)
    assert "in/secret.cu: cannot read: Permission denied" in errors
    assert "in/closed: cannot read: Permission denied" in errors
    assert (root / "out/a.cu").read_text() == HIP


@pytest.mark.parametrize(
    "command",
    [
        "port in -o closed",
        "port closed --in-place",
        "port closed --in-place --rename Cuda=Hip",
        "port in/a.cu -o closed/a.cu",
        "scan in -o closed/report",
        "shim in -o closed/shim.h",
        "unify in hip -o closed --delete",
    ],
)
def test_a_read_only_folder_is_named_and_nothing_changes(tree, command):
    root = tree({"in/a.cu": CUDA, "hip/a.cu": HIP, "closed/a.cu": CUDA})
    (root / "closed").chmod(0o555)
    before = stamps(root)
    errors = without_privileges(root, *command.split())
    assert re.search(r"closed/\S+: cannot write: Permission denied", errors)
    assert stamps(root) == before


def test_the_next_run_fills_in_what_a_full_disk_kept_out(cuport, tree):
    root = tree({"in/a.cu": CUDA, "in/long.cu": CUDA + PADDING, "in/z.cu": CUDA})
    done = cuport("port", "in", "-o", "out", status=2, preexec_fn=fill_the_disk)
    assert "out/long.cu: cannot write" in done.stderr
    assert sorted(os.listdir(root / "out")) == [".cuport-manifest", "a.cu", "z.cu"]
    cuport("port", "in", "-o", "out")
    assert (root / "out/long.cu").read_text() == HIP + PADDING


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.mark.parametrize("renames", ["--rename=Cuda=Hip", "--rename=Cuda=Hip --rename=Hip=Cuda"])
def test_renames_in_place_go_on_where_they_stopped(cuport, tree, renames):
    user = '#include "cuda/cuda_io.h"\nint n = checkCuda(cudaSuccess);\n'
    files = {"cuda/cuda_io.h": "int checkCuda(int);\n", "a.cu": user, "long.cu": user + PADDING}
    root = tree({f"{top}/{name}": files[name] for top in ("whole", "cut") for name in files})
    options = ["--in-place", *renames.split()]
    cuport("port", "whole", *options)
    done = cuport("port", "cut", *options, status=2, preexec_fn=fill_the_disk)
    assert "run the same command again" in done.stderr
    cuport("port", "cut", *options)
    assert contents(root / "cut") == contents(root / "whole")
    assert sorted(contents(root / "cut")) == ["a.cu", "hip/hip_io.h", "long.cu"]


def start(root, *arguments):
    command = [toolchain.cuport(), "port", "in", *arguments]
    return subprocess.Popen(command, cwd=root, start_new_session=True)


def kill_while_it_writes(root, folder, *arguments):
    """Stops the run again and again, and kills it once it is caught with a temporary."""
    with start(root, *arguments) as run:
        while run.poll() is None:
            os.killpg(run.pid, signal.SIGSTOP)
            caught = any((root / folder).glob(".cuport-new-*")) and any(
                (root / folder).glob("*.cu")
            )
            os.killpg(run.pid, signal.SIGKILL if caught else signal.SIGCONT)
            time.sleep(0.0005)


@pytest.mark.parametrize(("folder", "option"), [("out", "-oout"), ("in", "--in-place")])
def test_two_runs_at_once_finish_one_that_was_killed(tree, folder, option):
    names = [f"{n:03}.cu" for n in range(200)]
    root = tree({f"in/{name}": CUDA for name in names})
    kill_while_it_writes(root, folder, option)
    whole = {HIP, CUDA} if folder == "in" else {HIP}
    assert {path.read_text() for path in (root / folder).glob("*.cu")} <= whole
    tree({f"in/{name}": CUDA + "int more;\n" for name in names})
    assert [run.wait() for run in (start(root, option), start(root, option))] == [0, 0]
    assert {(root / folder / name).read_text() for name in names} == {HIP + "int more;\n"}
    assert set(os.listdir(root / folder)) - {".cuport-manifest"} == set(names)


def test_a_temporary_that_was_left_is_neither_copied_nor_written_through(cuport, tree):
    name = ".cuport-new-7c93112c"  # that of a.cu
    root = tree({"in/a.cu": CUDA, f"in/{name}": "#inc", "mine": "mine", "out/b": ""})
    (root / "out" / name).symlink_to("../mine")
    cuport("port", "in", "-o", "out")
    cuport("port", "in", "--in-place")
    assert not list(root.rglob(".cuport-new-*"))
    assert (root / "mine").read_text() == "mine"


def test_an_output_that_the_shell_appends_to_keeps_what_it_has(tree):
    root = tree({"a.cu": CUDA, "log": "mine\n"})
    with open(root / "log", "a") as log:
        command = [toolchain.cuport(), "port", "a.cu", "-o", "/dev/stdout"]
        subprocess.run(command, cwd=root, stdout=log, check=True)
    assert (root / "log").read_text() == "mine\n" + HIP
