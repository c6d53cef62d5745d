"""What a compiler is given once a unit is preprocessed, and the PTX that nvcc makes of it, in forms
that two ports of one program can be compared in. Layout and line numbers don't count."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import toolchain

from corpus import ports, store
from corpus.cases import Unit
from corpus.compilers import Compiler

LINE_MARKER = re.compile(r'^# \d+ "(.*)".*\n', re.M)
HEADER_NAME = re.compile(r"#\s*(?:include|define \w+_INCLUDE_\w+)\s*[<\"](\w[\w./+-]*)[>\"]")
DEVICE_PASS = re.compile(r"^#define (__CUDA_ARCH__|__HIP_DEVICE_COMPILE__) .*\n", re.M)
NO_LINE_NUMBERS = "-D__LINE__=0"
# nvcc names what has internal linkage after a hash of the file.
FILE_HASH = re.compile(r"(_GLOBAL__N__|_INTERNAL_)[0-9a-f]{8}(_\w+?_cu_)?([0-9a-f]{8}(_\d+)?)?")


@dataclass(frozen=True)
class Expansion:
    own: str  # a digest of the tokens that come from the program's files
    others: frozenset[str]  # the other headers that give any token


def _output(command: list[str], folder: Path) -> str | None:
    done = subprocess.run([*command, NO_LINE_NUMBERS], cwd=folder, capture_output=True)
    return None if done.returncode else os.fsdecode(done.stdout)


def write_marks(folder: Path, trees: list[Path]) -> None:
    """A one-word file for each header that the trees name."""
    for source in (path for tree in trees for path in ports.sources(tree)):
        for name in HEADER_NAME.findall(source.read_text(errors="replace")):
            if ".." not in name and not (folder / name).exists():
                with suppress(NotADirectoryError, FileExistsError):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_text("mark\n")


class Expander:
    """Preprocesses with the macros of a compiler and its runtime, and with marks in the place of
    all headers outside the tree, which is a hundred times quicker than reading those."""

    def __init__(self, compiler: Compiler, marks: Path, scratch: Path) -> None:
        scratch.mkdir()
        (scratch / "empty.cu").touch()
        command = compiler.command(Unit(".", "empty.cu", "cu", ("-std=c++17",)))
        command.remove("-c")
        hip = ["--cuda-device-only", "-include", "hip/hip_runtime.h", "-dM"]
        macros = _output([*command, "-E", *(hip if compiler.arch else ["-Xcompiler=-dM"])], scratch)
        if not macros:
            raise ports.BenchmarkError(f"{command[0]} did not list its macros")
        (scratch / "device.h").write_text(macros)
        (scratch / "host.h").write_text(DEVICE_PASS.sub("", macros))
        self.passes = [["-undef", "-include", str(scratch / f"{n}.h")] for n in ("device", "host")]
        self.plain = [["-D__HIP_PLATFORM_AMD__"] if compiler.arch else []]
        self.marks = marks

    def expand(self, unit: Unit, tree: Path, header: str) -> Expansion | None:
        """None if the unit cannot be preprocessed."""
        language = "c" if unit.language == "c" else "c++"
        command = [toolchain.program("gcc"), "-E", "-w", "-nostdinc", "-x", language, *unit.flags]
        command += ["-idirafter", str(self.marks), unit.source]
        own: list[str] = []
        others = set()
        for flags in self.passes if unit.language == "cu" else self.plain:
            if (text := _output(command + flags, tree / unit.folder)) is None:
                return None
            pieces = LINE_MARKER.split(text)
            for marked, body in zip(pieces[1::2], pieces[2::2], strict=True):
                name = os.path.normpath(tree / unit.folder / marked).removeprefix(f"{tree}/")
                if not os.path.isabs(name) and not name.startswith(("cuport/", header)):
                    own += body.split()
                elif body.strip() and name != header:
                    others.add(name)
        return Expansion(store.key("".join(own)), frozenset(others))


def ptx(unit: Unit, tree: Path) -> str | None:
    command = Compiler(None, quick=True).command(unit)
    text = _output([*command, "-o", "/dev/stdout"], tree / unit.folder)
    return text and comparable_ptx(text)


def comparable_ptx(text: str) -> str:
    lines = (line.partition("//")[0].strip() for line in FILE_HASH.sub(r"\1\2", text).splitlines())
    return "\n".join(filter(None, lines))
