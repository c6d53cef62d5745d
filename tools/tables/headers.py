"""The names in CUDA's and in ROCm's headers, cached until a file that was read changes."""

import hashlib
import os
import pickle
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import toolchain

from tables import extract, names
from tables.names import Declared

# What nvcc would define, so that CUDA's own declarations are read and not clang's stand-ins.
AS_NVCC = [
    *("-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent"),
    *("-D__CUDACC__", "-D__CUDA_ARCH__=1000", "-D__CUDA_ARCH_LIST__=1000"),
    *("-include", "cuda_runtime.h"),
]


@cache
def _resource_folder() -> str:
    command = [toolchain.program("clang++-19"), "-print-resource-dir"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def _stamps(paths: Sequence[str]) -> dict[str, int]:
    return {path: os.stat(path).st_mtime_ns for path in paths if os.path.exists(path)}


def _read(headers: Sequence[str], flags: list[str], folders: list[Path]) -> Declared:
    source = "".join(f"#include <{header}>\n" for header in headers)
    flags = [*flags, "-std=c++17", "-resource-dir", _resource_folder()]
    flags += [f"-I{folder}" for folder in folders]
    key = hashlib.sha256(repr((source, flags)).encode()).hexdigest()[:32]
    path = toolchain.CACHE / "names" / key
    if path.exists():
        stamps, cached = pickle.loads(path.read_bytes())
        if stamps == _stamps(list(stamps)) and isinstance(cached, Declared):
            return cached
    described = [*map(str, folders), f"{_resource_folder()}/include"]
    declared, files = extract.extract(source, flags, described)
    # A missing header has no stamp to show that it was installed since.
    if any("file not found" in error for error in declared.errors):
        return declared
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as partial:
        pickle.dump((_stamps([*files, extract.__file__, names.__file__]), declared), partial)
    os.replace(partial.name, path)
    return declared


def read_cuda(
    headers: Sequence[str], flags: Sequence[str], device: bool, include: Path | None = None
) -> Declared:
    include = include or toolchain.cuda_include()
    language = AS_NVCC if device else ["-x", "c++"]
    return _read(headers, [*language, *flags], [include / "cccl", include])


def read_hip(headers: Sequence[str], flags: Sequence[str]) -> Declared:
    language = [*toolchain.hip_compiler()[1:], "--cuda-device-only"]
    folders = [toolchain.rocm() / "include", toolchain.RUNTIME]
    return _read(headers, [*language, *flags], folders)
