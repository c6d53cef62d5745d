"""bench-neutral, on a tiny corpus whose neutral port a script then spoils."""

import os
import subprocess
import sys

import toolchain

SPOILER = """#!/bin/sh
"$REAL" "$@" || exit
[ "$5" = --target ] || exit 0
sed -i 's/= 1/= 2/' "$4/changed/main.cu"
sed -i 's/gpuFree/gpuFre/' "$4/broken/main.c"
"""
HOST = "#include <cuda_runtime.h>\nvoid f(void *p) { (void)&cudaFree, (void)p; }\n"
PROGRAMS = {
    "intact/main.c": HOST,
    "broken/main.c": HOST,
    "changed/main.cu": "__global__ void k(int *p) { *p = 1; }\n",
}


def test_each_kind_of_difference_is_told(tmp_path):
    for name, text in PROGRAMS.items():
        source = tmp_path / "corpus" / name
        source.parent.mkdir(parents=True)
        source.write_text(text)
        (source.parent / "Makefile").write_text(f"all:\n\tnvcc -c {source.name}\n")
    (spoiler := tmp_path / "spoiler").write_text(SPOILER)
    spoiler.chmod(0o755)
    (tmp_path / "cache").mkdir()
    for name in ("rocm-6", "rocm-7", "cuda"):
        (tmp_path / "cache" / name).symlink_to(toolchain.CACHE / name)
    own = {"REAL": toolchain.cuport(), "CUPORT": spoiler, "CUPORT_CACHE": tmp_path / "cache"}
    command = [sys.executable, toolchain.ROOT / "tools/bench-neutral", tmp_path / "corpus"]
    done = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for compiler in ("nvcc", "gfx90a"):
        assert f"{compiler}: intact: same text" in done.stderr
        assert f"{compiler}: changed: compiles" in done.stderr
        assert f"{compiler}: broken: FAILS" in done.stderr
    assert "    1  DIFFERS: changed\n" in done.stdout
