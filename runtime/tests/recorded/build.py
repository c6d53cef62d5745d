"""Ports a CUDA file and compiles the result."""

import shlex
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import toolchain

from .records import SUITES

HERE = Path(__file__).resolve().parent
COMMON_FLAGS = ["-std=c++17", f"-I{SUITES}"]

# nvcc 13 starts at sm_75, and the suites use what came up to sm_90.
_NVIDIA_GPU = "sm_90"


class Failed(Exception):
    """A command failed; the text is the command and what it said."""


def run(command: Sequence[str | Path], stdin: bytes = b"") -> bytes:
    words = list(map(str, command))
    done = subprocess.run(words, input=stdin, capture_output=True, check=False)
    if done.returncode:
        raise Failed(f"{shlex.join(words)}\n{done.stderr.decode(errors='replace')}")
    return done.stdout


@cache
def ported_flags(lenient: bool = True) -> list[str]:
    """Without leniency, these are the flags of someone who compiles a port by hand."""
    command = [toolchain.cuport(), "cflags", *["--hip"] * lenient]
    return [*COMMON_FLAGS, *shlex.split(run(command).decode())]


def port(source: Path, folder: Path) -> Path:
    ported = folder / source.name
    ported.write_bytes(run([toolchain.cuport(), "port", source]))
    return ported


def assembly(source: Path, gpu: str, flags: Sequence[str], release: int = toolchain.RELEASE) -> str:
    """At -O3, unless the flags name another level."""
    command = [*toolchain.hip_compiler(gpu, release=release), "-O3", "--cuda-device-only", "-S"]
    return run([*command, *flags, source, "-o", "-"]).decode()


def ptx(ported: Path) -> str:
    """What nvcc makes of ported code, with stand-ins for HIP's NVIDIA platform."""
    folders = [f"-I{HERE / 'nvidia'}", f"-I{toolchain.RUNTIME}"]
    output = ported.with_suffix(".ptx")
    flags = [*COMMON_FLAGS, *folders, f"-arch={_NVIDIA_GPU}", "-D__HIP_PLATFORM_NVIDIA__"]
    run([toolchain.nvcc(), *flags, "-ptx", "-o", output, ported])
    return output.read_text()
