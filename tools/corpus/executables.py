"""Builds a program to an executable with its own Makefile, through `cuport cc` and once ported."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import rocm_prefix
import toolchain

from corpus import store

FIRST_ERROR = re.compile(r"^.*(?:error:|undefined reference|cannot find|\*\*\*).*$", re.M)
MISSING_LIBRARY = re.compile(r"(?:cannot find|unable to find library) -l(\w+)")
NOT_UNPACKED = {"hipblaslt", "MIOpen", "rccl"}


@dataclass
class Attempt:
    built: bool
    error: str
    lacks_library: bool  # a ROCm library that is not here to link with
    compiler_s: float  # CPU time, as it is without the shared objects
    other_s: float  # of all else: cuport, make, shells


def _is_executable(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.X_OK):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


class Workshop:
    """Holds a copy of the corpus and a port of it, since programs include from their siblings."""

    def __init__(self, root: Path, work: Path) -> None:
        self.work = work
        objects = store.FOLDER / "objects"
        objects.mkdir(parents=True, exist_ok=True)
        script = Path(__file__).with_name("shared_objects.py")
        launcher = [sys.executable, "-IS", str(script), str(objects)]
        self.environment = rocm_prefix.environment(work / "rocm", launcher)
        self.environment["BENCH_LOG"] = str(work / "times")
        del self.environment["LDFLAGS"]
        (work / "rocm" / "bin" / "nvcc").symlink_to(toolchain.cuport())
        shutil.copytree(root, work / "cc", symlinks=True)
        with (work / "port.log").open("w") as log:
            subprocess.run([toolchain.cuport(), "port", root, "-o", work / "ported"], stderr=log)

    def build(self, way: str, name: str) -> Attempt:
        folder, times = self.work / way / name, self.work / "times"
        if way == "ported":
            # A Makefile that still starts nvcc must fail.
            environment = self.environment | {"CUPORT_OPTIONS": "--no-nvcc-in-a-ported-tree"}
        else:
            environment = self.environment
        before = set(filter(_is_executable, folder.rglob("*")))
        times.write_text("")
        started = os.times()
        done = subprocess.run(
            ["make"],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        total_s = sum(os.times()[2:4]) - sum(started[2:4])
        log = done.stdout.decode(errors="replace")
        (self.work / f"{name}.{way}.log").write_text(log)
        runs = [[float(n) for n in line.split()] for line in times.read_text().splitlines()]
        built = done.returncode == 0 and set(filter(_is_executable, folder.rglob("*"))) > before
        error = FIRST_ERROR.search(log)
        return Attempt(
            built,
            "" if built else error[0][:300] if error else "make gave no executable",
            not built and bool(NOT_UNPACKED.intersection(MISSING_LIBRARY.findall(log))),
            sum(cost for _, cost in runs),
            total_s - sum(spent for spent, _ in runs),
        )
