"""The command that compiles a unit, for AMD or with nvcc, and the headers that a run of it read.

Headers come from the compiler's trace of includes rather than from a depfile, which covers only
one of the host and device passes and is not written when the compile fails.
"""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import toolchain

from corpus.cases import Unit

TIME_LIMIT_S = 1800
GCC_TRACE = re.compile(r"^\.+ (.*)\n", re.M)
GCC_GUARD_ADVICE = re.compile(r"^Multiple include guards may be useful for:\n([^:\n]+\n)*", re.M)

# The exit status, the messages and the headers read.
Ran = tuple[int, str, set[str]]


@dataclass(frozen=True)
class Compiler:
    arch: str | None  # an AMD GPU, or None for nvcc
    quick: bool = False
    extra: tuple[str, ...] = ()
    hip_extra: tuple[str, ...] = ()  # in their place, for HIP sources

    def command(self, unit: Unit) -> list[str]:
        """To be run in the unit's folder, with -o added."""
        start = self._clang(unit, self.arch) if self.arch else self._nvcc(unit)
        return [*start, "-w", *unit.flags, *self._extra(unit), unit.source]

    def _extra(self, unit: Unit) -> list[str]:
        if not self.arch:
            return [flag for flag in self.extra if flag.startswith(("-I", "-D"))]
        if unit.language == "cu":
            return list(self.hip_extra or self.extra)
        return [flag for flag in self.extra if unit.language != "c" or not flag.startswith("-std")]

    def _clang(self, unit: Unit, arch: str) -> list[str]:
        if unit.language == "cu":
            start = toolchain.hip_compiler(arch) + ["-fgpu-rdc"] * unit.relocatable
        else:
            start = [toolchain.clang(), "-x", unit.language, *toolchain.hip_host_flags()]
        return [*start, "-fsyntax-only" if self.quick else "-c"]

    def _nvcc(self, unit: Unit) -> list[str]:
        return [
            toolchain.nvcc(),
            *("-x", unit.language, f"-arch=sm_{unit.gpu}", *unit.dialect),
            *["-rdc=true"] * unit.relocatable,
            "--ptx" if self.quick and unit.language == "cu" else "-c",
        ]

    def run(self, command: list[str], folder: Path, output: Path | None = None) -> Ran:
        with tempfile.TemporaryDirectory() as scratch:
            trace = Path(scratch, "headers")
            trace.touch()
            if self.arch:
                options = ["-sys-header-deps", "-header-include-file", str(trace)]
                tracing = [word for option in options for word in ("-Xclang", option)]
            else:
                tracing = ["-Xcompiler", "-H"]
            done = subprocess.run(
                ["timeout", "--foreground", "--verbose", str(TIME_LIMIT_S), *command, *tracing]
                + ["-o", str(output or f"{scratch}/output")],
                cwd=folder,
                env={**os.environ, "LC_ALL": "C", "TMPDIR": scratch},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            text = os.fsdecode(done.stdout)
            headers = {*os.fsdecode(trace.read_bytes()).splitlines(), *GCC_TRACE.findall(text)}
        return done.returncode, GCC_TRACE.sub("", GCC_GUARD_ADVICE.sub("", text)), headers
