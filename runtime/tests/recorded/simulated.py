"""Checks a suite with no GPU: in the simulator where that can run it, else by compiling."""

import math
import re
import struct
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from simulator import Device, Fault, Program

from . import build, records
from .inputs import input_bytes

GPUS = ("gfx90a", "gfx942")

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
    """What is wrong with the ported suite on a target, which is an AMD GPU or "nvcc"."""
    (folder / target).mkdir(exist_ok=True)
    ported = build.port(records.source(suite), folder / target)
    if target == "nvcc":
        kernels = re.findall(r"\.entry (\w+)", build.ptx(ported))
    else:
        assembly = build.assembly(ported, target, build.ported_flags())
        if target in GPUS:
            return simulate(assembly).problems(records.read(suite))
        kernels = re.findall(r"\.amdhsa_kernel (\w+)", assembly)
    recorded = {row.partition(".")[0] for row in records.read(suite)}
    return [f"{kernel}: recorded, but not compiled" for kernel in sorted(recorded - set(kernels))]
