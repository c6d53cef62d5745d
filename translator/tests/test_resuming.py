"""After trouble, the same command finishes the job."""

import fcntl
import os
import shutil
import subprocess
import time

import pytest
import toolchain

RENAMES = ["--in-place", "--rename=Cuda=Hip", "--ext=cu=hip"]
USER = '#include "cuda_io.h"\nint n = checkCuda(cudaSuccess);\n'
# Stands in for a kill: the main process ends at its Nth rename or unlink.
KILLER = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>
static void count(void) {
  static int calls;
  if (++calls == atoi(getenv("DIE_AT"))) _exit(99);
}
int rename(const char *from, const char *to) {
  count();
  return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(from, to);
}
int unlink(const char *path) {
  count();
  return ((int (*)(const char *))dlsym(RTLD_NEXT, "unlink"))(path);
}
"""


@pytest.fixture(scope="module")
def killer(tmp_path_factory):
    library = tmp_path_factory.mktemp("killer") / "killer.so"
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(command, input=KILLER, text=True, check=True)
    checks = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return os.environ | {"LD_PRELOAD": str(library), "ASAN_OPTIONS": checks}


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def check_each_kill(cuport, killer, root, arguments, status):
    """Kills a run in a copy of root/in at each step in turn, and runs it again."""
    shutil.copytree(root / "in", root / "whole")
    cuport(*arguments, cwd=root / "whole", status=status)
    for step in range(1, 100):
        cut = shutil.copytree(root / "in", root / f"cut{step}")
        command, variables = [toolchain.cuport(), *arguments], killer | {"DIE_AT": str(step)}
        if subprocess.run(command, cwd=cut, env=variables, capture_output=True).returncode != 99:
            break
        cuport(*arguments, cwd=cut, status=status)
        assert contents(cut) == contents(root / "whole"), step
    assert step > 4


@pytest.mark.parametrize("operands", [".", "cuda/a.cu cuda/cuda_io.h hip/b.cu"])
def test_renames_finish_after_a_kill_and_remember_their_errors(cuport, killer, tree, operands):
    root = tree(
        {
            "in/cuda/a.cu": USER + "int m = cuCtxResetPersistingL2Cache();\n",
            "in/cuda/cuda_io.h": "int checkCuda(int);\n",
            "in/hip/b.cu": "int b = checkCuda(0);\n",
        }
    )
    check_each_kill(cuport, killer, root, ["port", *operands.split(), *RENAMES], status=1)
    assert sorted(contents(root / "whole")) == ["hip/a.hip", "hip/b.hip", "hip/hip_io.h"]


@pytest.mark.parametrize("operands", ["cuda hip", "cuda/b.cu hip/b.cu"])
def test_a_merge_deletes_both_twins_after_a_kill(cuport, killer, tree, operands):
    files = {"a.h": "#pragma once\nint a;\n", "b.cu": '#include "a.h"\nint b;\n'}
    root = tree({f"in/{side}/{name}": files[name] for side in ("cuda", "hip") for name in files})
    check_each_kill(cuport, killer, root, ["unify", *operands.split(), "-o", "one", "--delete"], 0)
    assert [name for name in contents(root / "whole") if "b.cu" in name] == ["one/b.cu"]


def test_a_twin_that_was_edited_since_the_kill_stays(cuport, killer, tree):
    arguments = ["unify", "cuda", "hip", "-o", "one", "--delete"]
    for step in range(1, 100):
        root = tree({"cuda/a.cu": "int a;\n", "hip/a.cu": "int a;\n"})
        shutil.rmtree(root / "one", ignore_errors=True)
        variables = killer | {"DIE_AT": str(step)}
        subprocess.run([toolchain.cuport(), *arguments], cwd=root, env=variables)
        if not (root / "cuda/a.cu").exists():
            break
    assert (root / "hip/a.cu").exists()
    tree({"hip/a.cu": "int mine;\n"})
    assert "Only in HIP" in cuport(*arguments).stdout
    assert (root / "hip/a.cu").read_text() == "int mine;\n"


def test_a_refused_file_holds_up_all_renames(cuport, tmp_path):
    root = shutil.copytree(toolchain.ROOT / "testdata/safety/rename-refused", tmp_path / "in")
    text = (root / "b.cu").read_text()
    (root / "b.cu").write_text(text, "utf-16")
    before = contents(root)
    arguments = ["port", "in", "--in-place", "--rename", "Cuda=Hip"]
    assert "nothing is written" in cuport(*arguments, status=2).stderr
    assert contents(root) == before
    (root / "b.cu").write_text(text)
    cuport(*arguments)
    assert sorted(contents(root)) == ["a.cu", "b.cu", "hip/util.h"]
    assert '"hip/util.h"\nvoid b() { checkHip(hipFree(0)); }' in (root / "b.cu").read_text()


def test_two_renames_at_once_take_turns(tree):
    root = tree({"in/a.cu": USER, "in/cuda_io.h": "int checkCuda(int);\n"})
    lock = os.open(root / "in", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    command = [toolchain.cuport(), "port", "in", *RENAMES]
    runs = [subprocess.Popen(command, cwd=root) for _ in range(2)]
    time.sleep(0.5)  # lets both reach the lock; the outcome must be the same if they do not
    os.close(lock)
    assert [run.wait() for run in runs] == [0, 0]
    assert sorted(contents(root / "in")) == ["a.hip", "hip_io.h"]
