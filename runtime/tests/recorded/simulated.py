"""Checks a suite with no GPU: in the simulator for AMD, and by compiling for NVIDIA."""

import math
import re
import struct
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import toolchain
from simulator import Device, Fault, Program

from . import build, records
from .inputs import input_bytes

GPUS = ("gfx90a", "gfx942", "gfx1100")

# A suite whose name ends so is compiled without the flags that give clang nvcc's leniency.
NO_FLAGS = "_no_flags"

_input = cache(input_bytes)


@dataclass
class Outcome:
    rows: records.Rows = field(default_factory=dict)
    tolerances: dict[str, int] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def problems(self, recorded: records.Rows) -> list[str]:
        ran = {name: row for name, row in recorded.items() if not self._faulted(name)}
        return self.faults + records.differences(ran, self.rows, self.tolerances)

    def _faulted(self, row: str) -> bool:
        return any(fault.startswith(row.partition(".")[0] + ":") for fault in self.faults)


def _run_kernel(device: Device, kernel: str, outcome: Outcome) -> None:
    memory = device.memory
    shape = memory.read(device.program.address(kernel + "_shape"), 20)
    outcome.tolerances[kernel], rows, x, y, z = struct.unpack("<5I", shape)
    block = (x, y or 1, z or 1)
    threads = math.prod(block)
    out = memory.allocate(bytes(4 * threads * rows))
    device.launch(kernel, block, struct.pack("<2Q", memory.allocate(_input()), out))
    for row in range(rows):
        words = memory.read(out + 4 * threads * row, 4 * threads)
        outcome.rows[f"{kernel}.{row}"] = list(struct.unpack(f"<{threads}I", words))


def simulate(assembly: str) -> Outcome:
    """Runs every recorded kernel; a fault in one does not hide the others."""
    device, outcome = Device(Program(assembly)), Outcome()
    for kernel in device.program.kernels:
        if kernel + "_shape" in device.program.symbols:
            try:
                _run_kernel(device, kernel, outcome)
            except Fault as fault:
                outcome.faults.append(str(fault))
    return outcome


def check(suite: str, target: str, folder: Path) -> list[str]:
    """What is wrong with the ported suite on a target. That is "nvcc", or an AMD GPU with any of
    "-O0" and "-rocm6" after it."""
    (folder / target).mkdir(exist_ok=True)
    ported, recorded = build.port(records.source(suite), folder / target), records.read(suite)
    if target == "nvcc":
        kernels = set(re.findall(r"\.entry (\w+)", build.ptx(ported)))
        missing = {row.partition(".")[0] for row in recorded} - kernels
        return [f"{kernel}: recorded, but not compiled" for kernel in sorted(missing)]
    gpu, *options = target.split("-")
    flags = build.ported_flags(lenient=not suite.endswith(NO_FLAGS)) + ["-O0"] * ("O0" in options)
    release = 6 if "rocm6" in options else toolchain.RELEASE
    return simulate(build.assembly(ported, gpu, flags, release)).problems(recorded)
