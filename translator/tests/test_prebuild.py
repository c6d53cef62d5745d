"""`cuport port` as a step of a build. test_install.py runs the shipped fragments."""

import os
import re

import pytest
import toolchain

MAKEFILE = (
    f"%.hip: %.cu\n\t@{toolchain.cuport()} port $< -o $@ --depfile $@.d $(MAP)\n-include *.d\n"
)


def make_newer(path, than):
    """Moves the other file back in time, so that nothing lies in the future."""
    earlier = path.stat().st_mtime - 10
    os.utime(than, (earlier, earlier))


def test_rebuilds_only_when_an_input_changes(run, tree):
    root = tree(
        {"Makefile": MAKEFILE, "a.cu": '#include "own $#.h"\n', "own $#.h": "", "rows.map": ""}
    )
    assert run("make", "a.hip", "MAP=--map rows.map") == ""
    listed = (root / "a.hip.d").read_text()
    assert r"/own\ $$\#.h" in listed and "rows.map" in listed
    run("make", "-q", "a.hip")
    run("make", "-q", "-W", root / "own $#.h", "a.hip", status=1)
    # The port comes out the same, and must still count as done.
    make_newer(root / "a.cu", than=root / "a.hip")
    run("make", "a.hip")
    run("make", "-q", "a.hip")
    (root / "own $#.h").unlink()
    run("make", "a.hip")


def test_failed_port_is_never_up_to_date(run, tree):
    tree({"Makefile": MAKEFILE, "a.cu": "void f() { cudaCtxResetPersistingL2Cache(); }\n"})
    for _ in range(2):
        assert "a.cu:1:12: error" in run("make", "a.hip", status=2)


def test_parallel_make(run, tree):
    root = tree({"Makefile": MAKEFILE} | {f"{n}.cu": f"cudaError_t e{n};\n" for n in range(8)})
    assert run("make", "-j8", *(f"{n}.hip" for n in range(8))) == ""
    assert all(f"hipError_t e{n};" in (root / f"{n}.hip").read_text() for n in range(8))


@pytest.mark.parametrize("defines", [[], ["-DON"]])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_line_directives_keep_every_line(cuport, run, tree, defines, newline):
    text = """\ufeff/* MARK
*/ MARK
#ifdef ON
#include <cuda.h>
#include <cuda_runtime.h>
MARK
#else
MARK
#endif
#define LAUNCH(x) k<<<1, \\
  2>>>(x)
void f() { k<<<1,
  1>>>(R"(
)"); /*
*/
MARK __shfl_sync(0, 0, 0); }
MARK
"""
    lines = text.splitlines()
    marked = [
        line.replace("MARK", f"at({n}, __LINE__, __FILE__)") for n, line in enumerate(lines, 1)
    ]
    root = tree({'a "1".cu': newline.join(marked), "hip/hip_runtime.h": ""})
    cuport("port", 'a "1".cu', "-o", "a.hip", "--line-directives", "--launch", "macro")
    for header in re.findall(r'#include [<"](.*)[>"]', (root / "a.hip").read_text()):
        tree({header: ""})
    printed = run("g++", "-E", "-P", "-I.", "-x", "c++", *defines, "a.hip")
    places = re.findall(r"at\((\d+), (\d+), (.*?)\)", printed)
    assert len(places) == 4
    assert all(line == seen and name == r'"a \"1\".cu"' for line, seen, name in places)


@pytest.mark.parametrize(
    "line", ["a.cu --depfile d", ". -o out --depfile d", "a.cu --in-place --line-directives"]
)
def test_bad_usage(cuport, tree, line):
    tree({"a.cu": ""})
    assert line.split("--")[-1].split()[0] in cuport("port", *line.split(), status=2).stderr
