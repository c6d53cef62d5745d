"""Each part of the runtime compiles alone: for AMD as C++14, with nvcc, and to nothing without a
toolkit. Alone, a part gets only the device pass; the host pass sees all of them together, and so
does the oldest ROCm."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import toolchain
from recorded import build

FOLDER = toolchain.RUNTIME / "cuport"
PARTS = sorted(part.name for part in FOLDER.glob("*.h"))
STRICT = [f"-I{toolchain.RUNTIME}", "-Wall", "-Wextra", "-Werror"]


def including(source, parts):
    source.write_text("".join(f"#include <cuport/{part}>\n" for part in parts) + "int anything;\n")
    return source


def for_amd(*flags, release=toolchain.RELEASE):
    return [*toolchain.hip_compiler(release=release), *STRICT, *flags]


def for_nvidia(source):
    flags = [f"-I{toolchain.RUNTIME}", "-Werror=all-warnings"]
    return [toolchain.nvcc(), *flags, "-ptx", "-o", source.with_suffix(".ptx"), source]


def must_succeed(commands):
    def complaint(command):
        try:
            build.run(command)
        except build.Failed as failure:
            return str(failure)[:3000] + "\n"
        return ""

    with ThreadPoolExecutor(2) as pool:
        said = "".join(pool.map(complaint, commands))
    if said:
        pytest.fail(said, pytrace=False)


@pytest.fixture
def alone(tmp_path):
    return [including((tmp_path / part).with_suffix(".cu"), [part]) for part in PARTS]


def test_each_part_compiles_alone_for_amd(alone, tmp_path):
    # ROCm 7's own CUB needs C++17.
    device = for_amd("-std=c++14", "--cuda-device-only", release=6)
    # What clang includes in every HIP file, and no more, is read once.
    preamble = tmp_path / "preamble.pch"
    (tmp_path / "empty.hip").touch()
    build.run([*device, "-Xclang", "-emit-pch", "-S", "-o", preamble, tmp_path / "empty.hip"])
    reuse = ["-Xclang", "-include-pch", "-Xclang", preamble, "-fsyntax-only"]
    must_succeed([*device, *reuse, source] for source in alone)


def test_each_part_compiles_alone_with_nvcc(alone):
    must_succeed(map(for_nvidia, alone))


@pytest.mark.parametrize("language", ["c", "c++"])
def test_each_part_is_nothing_without_a_toolkit(language):
    preprocess = [toolchain.program("gcc"), "-x", language, *STRICT, "-E", "-P"]
    # A file that a plain compiler reads too may hold the expressions that these parts serve.
    plain = ("array_at.h", "out_of_range.h", "mended_types.h")
    parts = [part for part in PARTS if part not in plain]
    assert [part for part in parts if build.run([*preprocess, FOLDER / part]).strip()] == []


def test_all_parts_compile_together_in_either_order(tmp_path):
    forward = including(tmp_path / "forward.cu", PARTS + PARTS)
    backward = including(tmp_path / "backward.cu", PARTS[::-1])
    both_passes = for_amd("-std=c++20", "-c", "-o", tmp_path / "all.o", forward)
    oldest = for_amd("-fsyntax-only", backward, release=toolchain.RELEASES[-1])
    must_succeed([both_passes, oldest, for_nvidia(backward)])


@pytest.mark.parametrize("release", toolchain.RELEASES)
@pytest.mark.parametrize("language", [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]], ids=str)
def test_all_parts_compile_with_gcc_in_old_standards(language, release, tmp_path):
    # libcu++ itself needs a newer C++.
    source = including(tmp_path / "host.h", [part for part in PARTS if not part.startswith("std")])
    flags = [*language, *toolchain.hip_host_flags(release), *STRICT, "-fsyntax-only"]
    must_succeed([[toolchain.program("gcc"), *flags, source]])


def test_each_header_states_its_licence():
    licence = "// SPDX-License-Identifier: MIT\n"
    assert [path for path in FOLDER.rglob("*.h") if not path.read_text().startswith(licence)] == []
