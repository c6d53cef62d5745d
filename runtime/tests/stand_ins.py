#!/usr/bin/python3
"""Compares the runtime's arithmetic stand-ins with NVIDIA's intrinsics, on an NVIDIA GPU.

Every suite in testdata/recorded that has DIGESTED kernels is compiled twice by nvcc: as it is, and
ported with the stand-ins switched on. sweep/main.cu runs both on the same operands.
"""

import argparse
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

import toolchain
from recorded import build, inputs, records

SOURCES = Path(__file__).resolve().parent / "sweep"
# nvcc cannot see the stand-ins' guards against fusing, so it is told not to fuse.
STAND_IN_FLAGS = ["-DCUPORT_STAND_INS", "-fmad=false", "-D__HIP_PLATFORM_NVIDIA__"]


def link(program: Path, gpu: str, folder: Path) -> None:
    nvcc = [toolchain.nvcc(), *build.COMMON_FLAGS, f"-arch={gpu}"]
    includes = [f"-I{build.HERE / 'nvidia'}", f"-I{toolchain.RUNTIME}"]
    objects: list[Path] = []
    for source in map(records.source, records.suite_names()):
        if "DIGESTED" not in source.read_text():
            continue
        for side in ([str(source)], [*STAND_IN_FLAGS, *includes, str(build.port(source, folder))]):
            objects.append(folder / f"{len(objects)}.o")
            build.run([*nvcc, "-include", SOURCES / "sweep.h", "-c", "-o", objects[-1], *side])
    words = struct.iter_unpack("<I", inputs.input_bytes())
    (folder / "edges.inc").write_text("".join(f"{word}u,\n" for (word,) in words))
    build.run([*nvcc, f"-I{folder}", "-o", program, SOURCES / "main.cu", *objects])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", default="native", help="what to compile for, sm_80 or later")
    parser.add_argument("-o", "--output", type=Path, help="write the program, and do not run it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program = options.output or Path(folder) / "sweep"
        try:
            link(program, options.gpu, Path(folder))
        except (build.Failed, OSError) as error:
            sys.exit(str(error))
        return 0 if options.output else subprocess.run([program], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
