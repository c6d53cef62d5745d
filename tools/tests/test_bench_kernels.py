"""The benchmark of kernels' cost, on one pair of twins and the real cuport."""

import json
import subprocess
import sys

import toolchain
from corpus import kernels

ASSEMBLY = """
_Z4halff:                               ; @_Z4halff
\tv_mul_f32 v0, 0.5, v0
\ts_setpc_b64 s[30:31]
.Lfunc_end0:
_Z5scalePf:                             ; @_Z5scalePf
; %bb.0:
\ts_add_u32 s4, s4, _Z4halff@rel32@lo+4
\ts_add_u32 s6, s6, _Z4halff@rel32@lo+4
\ts_endpgm
\t.amdhsa_kernel _Z5scalePf
.Lfunc_end1:
; Occupancy: 7
_ZN7rocprim4sortEv:                     ; @_ZN7rocprim4sortEv
\ts_endpgm
\t.amdhsa_kernel _ZN7rocprim4sortEv
.Lfunc_end2:
; Occupancy: 8
"""


def test_a_kernel_counts_with_what_it_calls_and_a_librarys_does_not():
    assert kernels.costs(ASSEMBLY) == {"scale": kernels.Cost(5, 7)}


def test_a_port_that_loses_occupancy_is_named(tmp_path):
    kernel = """__global__ void k(float *p) {
      __shared__ float s[SIZE];
      s[threadIdx.x] = *p; __syncthreads(); *p = s[blockIdx.x];
    }\n"""
    for suffix, header, command in (
        ("cuda", "cuda_runtime.h", "nvcc -DSIZE=16000 main.cu"),
        ("hip", "hip/hip_runtime.h", "hipcc -DSIZE=64 main.cpp"),
    ):
        folder = tmp_path / "corpus" / f"p-{suffix}"
        folder.mkdir(parents=True)
        (folder / command.split()[-1]).write_text(f"#include <{header}>\n{kernel}")
        (folder / "Makefile").write_text(f"all:\n\t{command}\n")
    tool, results = toolchain.ROOT / "tools" / "bench-kernels", tmp_path / "results.json"
    command = [sys.executable, tool, tmp_path / "corpus", "--json", results]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "against the twin: 1 kernels of 1 programs" in done.stdout
    assert "p: k: 4 for 8" in done.stdout
    assert json.loads(results.read_text())["p"]["the port"]["k"]["instructions"] > 5
