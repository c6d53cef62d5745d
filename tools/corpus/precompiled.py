"""Spares each HIP compile the headers that all of them start with, by precompiling those.

clang reads its HIP wrapper before any source, so that can always be precompiled. hip_runtime.h
joins it for a source that includes nothing but the system's C and C++ headers before it. A unit
shares a precompiled header only if its own -D, -U and -I could not change what is in it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import toolchain

from corpus.cases import Unit
from corpus.compilers import Compiler, Ran
from corpus.ports import BenchmarkError

RUNTIME_HEADER = "hip/hip_runtime.h"
HOST = ("--cuda-host-only", "-fsyntax-only")
DEVICE = ("--cuda-device-only", "-O1")

COMMENT = re.compile(r"/\*.*?\*/|//(?:\\\n|[^\n])*", re.S)
GUARD = re.compile(r"\A\s*#\s*(?:ifndef\s+(\w+)\s+#\s*define\s+\1|pragma\s+once)\s*\n")
INCLUDE = re.compile(r'#\s*include\s*([<"])(.+)[>"]')
TAKEN_BY_HIP = re.compile(r"#\s*if(def __HIP(CC)?__| defined\(__HIP(CC)?__\)( \|\| \w+\(\w+\))*)")
SYSTEM_HEADER = re.compile(r"[a-z_]+|(sys/)?[a-z]+\.h")


def _opening(source: Path, search_path: list[Path], depth: int = 0) -> Iterator[str]:
    """The source's lines of code, where the project's headers stand in for their #include."""
    text = GUARD.sub("", COMMENT.sub(" ", source.read_text("latin-1")))
    for line in filter(None, map(str.strip, text.splitlines())):
        found = INCLUDE.fullmatch(line)
        folders = [source.parent] * (found[1] == '"') + search_path if found else []
        own = [folder / found[2] for folder in folders if found and (folder / found[2]).is_file()]
        if own and depth < 8:
            yield from _opening(own[0], search_path, depth + 1)
        elif not TAKEN_BY_HIP.fullmatch(line):
            yield line


def starts_with_runtime(source: Path, search_path: list[Path]) -> bool:
    for line in _opening(source, search_path):
        name = found[2] if (found := INCLUDE.fullmatch(line)) else ""
        if not SYSTEM_HEADER.fullmatch(name) or (toolchain.rocm() / "include" / name).exists():
            return name == RUNTIME_HEADER
    return False


@dataclass(frozen=True)
class _Header:
    path: Path
    read: set[str]
    words: set[str]

    def is_hidden_by(self, folder: Path) -> bool:
        tails = {"/".join(name.split("/")[-n:]) for name in self.read for n in (1, 2, 3)}
        return any((folder / tail).is_file() for tail in tails)


class Precompiled:
    """Builds each precompiled header in a scratch folder, when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._headers: dict[object, _Header] = {}
        self._lock = Lock()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "wrapper.cu").write_text("")
        (folder / "runtime.cu").write_text(f"#include <{RUNTIME_HEADER}>\n")

    def _header(self, compiler: Compiler, unit: Unit, side: tuple[str, ...]) -> _Header:
        with self._lock:
            if (key := (compiler, unit, side)) not in self._headers:
                path = self._folder / f"{len(self._headers)}.pch"
                options = [flag for flag in side if flag != "-fsyntax-only"]
                options += ["-S", "-emit-llvm", "-Xclang", "-emit-pch"]
                command = [*compiler.command(unit), *options, "-fpch-instantiate-templates"]
                status, errors, read = compiler.run(command, self._folder, path)
                if status:
                    raise BenchmarkError(f"cannot precompile HIP's headers:\n{errors}")
                text = "".join(Path(self._folder, name).read_text("latin-1") for name in read)
                self._headers[key] = _Header(path, read, set(re.findall(r"\w+", text)))
            return self._headers[key]

    def _find(
        self, compiler: Compiler, unit: Unit, folder: Path, side: tuple[str, ...]
    ) -> _Header | None:
        search_path = unit.search_path(folder)
        start = "runtime" if starts_with_runtime(folder / unit.source, search_path) else "wrapper"
        standard = tuple(flag for flag in unit.flags if flag.startswith("-std"))
        shared = Unit(".", f"{start}.cu", "cu", standard, relocatable=unit.relocatable)
        header = self._header(compiler, shared, side)
        macros = {
            re.split(r"\W", flag[2:])[0] for flag in unit.flags if flag.startswith(("-D", "-U"))
        }
        if macros & header.words or any(map(header.is_hidden_by, search_path)):
            return None
        return header

    def run(
        self,
        compiler: Compiler,
        unit: Unit,
        folder: Path,
        side: tuple[str, ...],
        output: Path | None = None,
    ) -> Ran:
        """One pass over a CUDA unit. `side` has the flags that choose the pass and its work."""
        header = self._find(compiler, unit, folder, side)
        using = ["-Xclang", "-include-pch", "-Xclang", str(header.path)] if header else []
        status, errors, read = compiler.run(
            [*compiler.command(unit), *side, *using], folder, output
        )
        return status, errors, read | (header.read if header else set())

    def check(self, compiler: Compiler, unit: Unit, folder: Path) -> Ran:
        """Checks the host pass, and generates the device code. The plain compile has the last word
        on any failure, since some code compiles only at -O3."""
        read: set[str] = set()
        for side in (HOST, DEVICE):
            status, _, headers = self.run(compiler, unit, folder, side)
            if status:
                return compiler.run(compiler.command(unit), folder)
            read |= headers
        return 0, "", read
