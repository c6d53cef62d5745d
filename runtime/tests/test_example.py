"""The README's example builds after a port and is right, where a plain rename is wrong."""

import struct

import toolchain
from recorded import build
from simulator import Device, Program

EXAMPLE = toolchain.ROOT / "testdata" / "example"
CENTRED = [lane - 15.5 for lane in range(32)]


def centre_two_rows(source, flags):
    device = Device(Program(build.assembly(source, "gfx90a", flags)))
    [kernel] = device.program.kernels
    readings = device.memory.allocate(struct.pack("<64f", *range(64)))
    device.launch(kernel, (128, 1, 1), struct.pack("<Qi", readings, 2))
    return list(struct.unpack("<64f", device.memory.read(readings, 256)))


def test_the_ported_example_builds_alone_and_is_right(tmp_path):
    build.run([toolchain.cuport(), "port", EXAMPLE, "-o", tmp_path])
    build.run([*toolchain.hip_compiler(), "-c", tmp_path / "main.cu", "-o", tmp_path / "main.o"])
    assert centre_two_rows(tmp_path / "centre.cu", []) == CENTRED * 2


def test_a_plain_rename_of_the_example_is_wrong(tmp_path):
    for name in ("centre.cu", "centre.h", "check.h"):
        text = (EXAMPLE / name).read_text().replace("<cuda_", "<hip/hip_").replace("cuda", "hip")
        (tmp_path / name).write_text(text.replace("_sync(0xffffffff, ", "("))
    renamed = centre_two_rows(tmp_path / "centre.cu", ["-include", "hip/hip_runtime.h"])
    assert renamed == CENTRED + [value + 32 for value in CENTRED]
