"""Runs a suite on a real GPU. Needs nothing but Python and the vendor's compiler."""

import re
from pathlib import Path

import toolchain

from . import build, records
from .inputs import input_bytes

_NVCC_FLAGS = ["-O3", "-arch=native"]
_RUNNER = build.HERE / "runner.h"


def record(suite: str, folder: Path) -> str:
    """The record of the original CUDA on this machine's NVIDIA GPU."""
    nvcc, program = toolchain.nvcc(), folder / suite
    flags = [*build.COMMON_FLAGS, *_NVCC_FLAGS, "-include", str(_RUNNER)]
    build.run([nvcc, *flags, "-o", program, records.source(suite)])
    printed = build.run([program], input_bytes()).decode()
    version = re.findall(r"V([\d.]+)", build.run([nvcc, "--version"]).decode())[0]
    return (
        f"# runtime/tests/suites.py record {suite}\n"
        f"{printed.splitlines()[0]}, nvcc {version} {' '.join(_NVCC_FLAGS)}\n"
        + records.spell(records.parse(printed))
    )


def link_for_amd(suite: str, folder: Path, gpu: str) -> Path:
    ported, program = build.port(records.source(suite), folder), folder / suite
    libraries = next(toolchain.rocm().glob("lib*/**/libamdhip64.so")).parent
    linking = [f"-L{libraries}", f"-Wl,-rpath,{libraries},--allow-shlib-undefined", "-lamdhip64"]
    flags = [*build.ported_flags(), "-O3", "-include", str(_RUNNER)]
    build.run([*toolchain.hip_compiler(gpu), *flags, "-o", program, ported, *linking])
    return program


def differences_on_amd(suite: str, folder: Path, gpu: str) -> list[str]:
    printed = build.run([link_for_amd(suite, folder, gpu)], input_bytes()).decode()
    tolerances = {name: int(units) for name, units in re.findall(r"#units (\w+) (\d+)", printed)}
    return records.differences(records.read(suite), records.parse(printed), tolerances)
