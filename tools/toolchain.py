"""Finds the compilers that tests and benchmarks use. A missing one is an error, never a skip."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = ROOT / "runtime"
CACHE = Path(os.environ.get("CUPORT_CACHE", Path.home() / ".cache" / "cuport"))


class MissingTool(RuntimeError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} not found; run tools/setup --tests")


def program(name: str, *folders: Path) -> str:
    """The program on PATH, or else in one of the folders."""
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if not found:
        raise MissingTool(name)
    return found


def cuport() -> str:
    """The translator under test: $CUPORT, or the one in build/."""
    return os.environ.get("CUPORT") or str(ROOT / "build" / "cuport")


@cache
def rocm() -> Path:
    """The prefix that holds include/hip: an installed ROCm first, then the unpacked one."""
    for prefix in (os.environ.get("ROCM_PATH"), "/opt/rocm", CACHE / "rocm" / "usr"):
        if prefix and (Path(prefix) / "include" / "hip" / "hip_runtime.h").exists():
            return Path(prefix)
    raise MissingTool("ROCm")


def clang() -> str:
    """The C++ driver that compiles HIP: ROCm's own, or Debian's."""
    own = rocm() / "llvm" / "bin" / "clang++"
    return str(own) if own.exists() else program("clang++-19")


@cache
def _device_libraries() -> Path:
    for found in rocm().glob("**/amdgcn/bitcode/ocml.bc"):
        return found.parent
    raise MissingTool("ROCm's device libraries")


def hip_host_flags() -> list[str]:
    """What a plain C or C++ compiler needs in order to include HIP's headers."""
    return ["-D__HIP_PLATFORM_AMD__", "-isystem", str(rocm() / "include")]


def hip_compiler(*archs: str) -> list[str]:
    """The command that compiles HIP source for these GPUs; add -c or -S and the file."""
    return [
        clang(),
        "-x",
        "hip",
        *(f"--offload-arch={arch}" for arch in archs or ["gfx90a"]),
        f"--rocm-path={rocm()}",
        f"--rocm-device-lib-path={_device_libraries()}",
        *hip_host_flags(),
    ]


def hipify_perl() -> str:
    return program("hipify-perl", rocm() / "bin")


def nvcc() -> str:
    return program("nvcc", Path("/usr/local/cuda/bin"), CACHE / "cuda" / "bin")


@cache
def cuda_include() -> Path:
    """The toolkit's header folder. Ask nvcc, since the one on PATH may be a wrapper script."""
    command = [nvcc(), "--dryrun", "-E", "-x", "cu", os.devnull]
    plan = subprocess.run(command, capture_output=True, text=True).stderr
    for folder in re.findall(r'"-I([^"]+)"', plan):
        if Path(folder, "cuda_runtime.h").exists():
            return Path(folder).resolve()
    raise MissingTool("cuda_runtime.h")
