"""Runs an unmodified HIP program: its host code on the host, and its kernels in the simulator."""

import re
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

import toolchain
from simulator import Device, Program

from . import build


def fake_library(folder: Path) -> Path:
    library = folder / "fake_hip.o"
    flags = [*toolchain.hip_host_flags(), "-fPIC", "-c"]
    build.run([toolchain.clang(), *flags, "-o", library, build.HERE / "fake_hip.cpp"])
    return library


def link(source: Path, library: Path, flags: Sequence[str]) -> Path:
    host, program = source.with_suffix(".o"), source.with_suffix("")
    only_host = ["--cuda-host-only", "-fuse-cuid=none", "-c"]
    build.run([*toolchain.hip_compiler(), *only_host, *flags, "-o", host, source])
    build.run([toolchain.clang(), "-o", program, host, library])
    return program


def _arguments(assembly: str, kernel: str) -> list[tuple[int, int]]:
    """The offset and size of each of the kernel's own arguments."""
    entries = assembly.partition("amdhsa.kernels:")[2].split("\n  - ")
    entry = next(part for part in entries if f" {kernel}.kd" in part)
    found = re.findall(r"\.offset: +(\d+)\s+\.size: +(\d+)\s+\.value_kind: +(?:by|global)_", entry)
    return [(int(offset), int(size)) for offset, size in found]


class _Session:
    def __init__(self, process: "subprocess.Popen[str]", assembly: str) -> None:
        assert process.stdin and process.stdout
        self._answers, self.lines = process.stdin, process.stdout
        self._assembly, self._device = assembly, Device(Program(assembly))

    def _answer(self, numbers: Iterable[int]) -> None:
        print(*numbers, file=self._answers, flush=True)

    def allocate(self, size: str) -> None:
        self._answer([self._device.memory.allocate(bytes(int(size)))])

    def read(self, address: str, size: str) -> None:
        self._answer(self._device.memory.read(int(address), int(size)))

    def launch(self, kernel: str, x: str, y: str, z: str) -> None:
        packed = b""
        for offset, size in _arguments(self._assembly, kernel):
            self._answer([size])
            packed = packed.ljust(offset, b"\0") + bytes(map(int, self.lines.readline().split()))
        self._device.launch(kernel, (int(x), int(y), int(z)), packed)
        self._answer([0])


def run(program: Path, assembly: str) -> list[str]:
    """The lines that the program prints."""
    printed = []
    with subprocess.Popen(
        [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        session = _Session(process, assembly)
        for line in session.lines:
            if line.startswith("@"):
                call, *words = line[1:].split()
                getattr(session, call)(*words)
            else:
                printed.append(line.rstrip("\n"))
    if process.returncode:
        raise build.Failed(f"{program} ended with status {process.returncode}")
    return printed
