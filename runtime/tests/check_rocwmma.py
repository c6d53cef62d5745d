#!/usr/bin/python3
"""Checks the simulator's matrix instructions: AMD's rocWMMA must multiply rightly with them.

This is no part of the tests, because Debian's package of rocWMMA lacks most of its headers.
"""

import argparse
import struct
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

import toolchain
from recorded import build, simulated
from simulator import Device, Fault, Program
from simulator.memory import Lanes

SOURCE = toolchain.ROOT / "testdata" / "simulator" / "rocwmma.hip"


def encode(values: Lanes, kind: str) -> bytes:
    floats = values.astype(np.float16 if kind == "f16" else np.float32)
    return (floats.view(np.uint16)[:, 1::2] if kind == "bf16" else floats).tobytes()


def multiplies(device: Device, kernel: str) -> bool:
    _, *shape, factor, total = kernel.split("_")
    size, depth = map(int, shape)
    # Small enough that every sum is exact, even in bfloat16.
    random = np.random.default_rng(1)
    a, b, c = (random.integers(-3, 4, s) for s in ((size, depth), (depth, size), (size, size)))
    contents = encode(a, factor), encode(b, factor), encode(c, total)
    addresses = list(map(device.memory.allocate, contents))
    lanes = 32 if device.program.gpu == "gfx1100" else 64
    device.launch(kernel, (lanes, 1, 1), struct.pack("<3Q", *addresses))
    expected = encode(a @ b + c, total)
    return device.memory.read(addresses[2], len(expected)) == expected


def check(gpu: str, include: Path) -> bool:
    device = Device(Program(build.assembly(SOURCE, gpu, ["-std=c++17", f"-I{include}"])))
    wrong = [kernel for kernel in device.program.kernels if not multiplies(device, kernel)]
    used = {
        line.split()[0] for line in device.program.code if line.startswith(("v_mfma", "v_wmma"))
    }
    print(f"{gpu}: {len(device.program.kernels)} kernels, {len(wrong)} wrong", *wrong)
    print("  through", *sorted(used))
    return bool(used) and not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the folder that holds rocwmma/rocwmma.hpp")
    include = parser.parse_args().include
    try:
        return 0 if all([check(gpu, include) for gpu in simulated.GPUS]) else 1
    except (build.Failed, Fault) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
