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
# ROCm's supported releases, by major version, with Debian's clang for each.
CLANG = {7: "clang++-22", 6: "clang++-19"}
RELEASES = list(CLANG)
# The one that tests and benchmarks use where they name none.
RELEASE = int(os.environ.get("CUPORT_ROCM_RELEASE", RELEASES[0]))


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
def rocm(release: int = RELEASE) -> Path:
    """The prefix that holds that release's include/hip: an installed one, or the unpacked one."""
    for prefix in (os.environ.get("ROCM_PATH"), "/opt/rocm", CACHE / f"rocm-{release}" / "usr"):
        version = Path(prefix or os.devnull) / "include" / "hip" / "hip_version.h"
        if prefix and version.exists() and f"HIP_VERSION_MAJOR {release}\n" in version.read_text():
            return Path(prefix)
    raise MissingTool(f"ROCm {release}")


def clang(release: int = RELEASE) -> str:
    """The C++ driver that compiles HIP: ROCm's own, or Debian's."""
    own = rocm(release) / "llvm" / "bin" / "clang++"
    return str(own) if own.exists() else program(CLANG[release])


@cache
def _device_libraries(release: int) -> Path:
    for found in rocm(release).glob("**/amdgcn/bitcode/ocml.bc"):
        return found.parent
    raise MissingTool("ROCm's device libraries")


def hip_host_flags(release: int = RELEASE) -> list[str]:
    """What a plain C or C++ compiler needs in order to include HIP's headers."""
    return ["-D__HIP_PLATFORM_AMD__", "-isystem", str(rocm(release) / "include")]


def hip_compiler(*archs: str, release: int = RELEASE) -> list[str]:
    """The command that compiles HIP source for these GPUs; add -c or -S and the file."""
    return [
        clang(release),
        "-x",
        "hip",
        *(f"--offload-arch={arch}" for arch in archs or ["gfx90a"]),
        f"--rocm-path={rocm(release)}",
        f"--rocm-device-lib-path={_device_libraries(release)}",
        *hip_host_flags(release),
    ]


def hipify_perl() -> str:
    return program("hipify-perl", rocm(RELEASES[0]) / "bin")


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
