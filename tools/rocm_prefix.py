"""Lays out the unpacked ROCm as an installed one, so that make and CMake can build with it."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import toolchain

# The unpacked libraries lack those that they load in turn.
LINK_FLAG = "-Wl,--allow-shlib-undefined"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def _link(path: Path, target: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def _lay_out(prefix: Path, launcher: Sequence[str]) -> None:
    libraries = next(toolchain.rocm().glob("lib/**/libamdhip64.so")).parent
    paths = [word for word in toolchain.hip_compiler() if word.startswith("--rocm")]
    flags = [*paths, "-isystem", f"{toolchain.rocm()}/include", f"-L{libraries}", LINK_FLAG]
    quiet = ["--start-no-unused-arguments", *flags, "--end-no-unused-arguments"]
    command = shlex.join([*launcher, toolchain.clang(), *quiet])
    _write(prefix / "bin" / "clang++", f'#!/bin/sh\nexec {command} "$@"\n')
    _link(prefix / "bin" / "hipcc", toolchain.ROOT / "tools" / "hipcc")
    _link(prefix / "include", toolchain.rocm() / "include")
    for library in libraries.glob("*.so"):
        _link(prefix / "lib" / library.name, library)
    # CMake before 3.29 looks for this package in lib/ alone.
    _write(
        prefix / "lib" / "cmake" / "hip-lang" / "hip-lang-config.cmake",
        f'include("{libraries}/cmake/hip-lang/hip-lang-config.cmake")\n',
    )
    # HIP's package asks for these two, and uses nothing of them.
    for package in ("amd_comgr", "hsa-runtime64"):
        _write(prefix / "lib" / "cmake" / package / f"{package}-config.cmake", "")
    _write(prefix / "toolchain.cmake", f'set(CMAKE_HIP_COMPILER_ROCM_ROOT "{prefix}")\n')


def environment(prefix: Path, launcher: Sequence[str] = ()) -> dict[str, str]:
    """The environment of a user who has ROCm. Every run of clang goes through `launcher`."""
    _lay_out(prefix, launcher)
    outer = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    return outer | {
        "PATH": f"{prefix}/bin{os.pathsep}{os.environ['PATH']}",
        "ROCM_PATH": str(prefix),
        "HIPCXX": f"{prefix}/bin/clang++",
        "CMAKE_TOOLCHAIN_FILE": f"{prefix}/toolchain.cmake",
        "CMAKE_PREFIX_PATH": str(toolchain.rocm()),
        "LDFLAGS": LINK_FLAG,
        "CUPORT_ARCH": "gfx90a",
        "CUPORT_CACHE": f"{prefix}/cache",
    }
