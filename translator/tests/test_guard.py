"""The guard in front of every write: no output replaces an input or a hand edit."""

import os
import time

import pytest

CUDA = '#include "a.h"\n#include <deep.h>\nint f() { return cudaDeviceReset(); }\n'
FILES = {
    "src/a.cu": CUDA,
    "src/plain.cpp": '#ifdef OFF\n#include "a.h"\n#endif\n',
    "src/a.h": '#include "table.def"\n',
    "src/table.def": "X(1)\n",
    "include/deep.h": "int deep;\n",
    "hip/a.cu": CUDA.replace("cuda", "hip"),
    "other.cu": "int other;\n",
    "Makefile": "all:\n",
    "rows.map": "cudaFree function myFree\n",
    "cuport.conf": "include-dir = include\nmap = rows.map\n",
    "build/compile_commands.json": "[]\n",
}


def contents(root):
    return {str(p.relative_to(root)): p.read_text() for p in root.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "port src/a.cu -o a.hip --depfile src/a.cu",
        "port src/a.cu -o a.hip --depfile src/table.def",
        "port src/a.cu -o a.hip --depfile other.cu",
        "port src/a.cu -o a.hip --depfile Makefile",
        "port src/a.cu -o a.hip --depfile ./a.hip",
        "port src/a.cu -o src/a.h --force",
        "port src/a.cu -o src/a.h --target neutral",
        "port src/a.cu -o include/deep.h",
        "port src/a.cu -o link",
        "port src/plain.cpp -o src/table.def",
        "port - -o include/deep.h",
        "port src/a.cu -o rows.map",
        "port src/a.cu -o cuport.conf",
        "port src/a.cu -o .cuport-manifest",
        "port src/a.cu -p build -o build/compile_commands.json",
        "scan src/a.cu -o src/a.h",
        "scan src -o src/table.def",
        "scan src -o other.cu",
        "scan src -o rows.map",
        "compare src hip -o hip/a.cu",
        "compare src hip -o cuport.conf",
        "hipify -o=src/a.cu src/a.cu",
        "hipify -o=src/a.h src/a.cu",
        "hipify -o=other.cu src/a.cu other.cu",
    ],
)
def test_an_output_onto_an_input_is_refused_and_nothing_is_written(cuport, tree, command):
    root = tree(FILES)
    (root / "link").symlink_to("src/a.h")
    before = contents(root)
    assert "cuport: error: " in cuport(*command.split(), status=2, stdin=CUDA).stderr
    assert contents(root) == before


def test_not_even_force_replaces_a_mapping_file(cuport, tree):
    root = tree({"in/rows.map": "other", "out/rows.map": FILES["rows.map"]})
    done = cuport("port", "in", "-o", "out", "--map=out/rows.map", "--force", status=2)
    assert "is a mapping file" in done.stderr
    assert (root / "out/rows.map").read_text() == FILES["rows.map"]


def test_earlier_outputs_are_replaced(cuport, tree):
    root = tree(FILES)
    for text in CUDA, CUDA + "int more;\n":
        tree({"src/a.cu": text})
        cuport("port", "src/a.cu", "-o", "out/a.h", "--depfile", "deps.mk")
        cuport("scan", ".", "-o", "report.txt")
    assert (root / "out/a.h").read_text().endswith("int more;\n")


@pytest.mark.parametrize("command", ["port src/sub/a.cu -o", "hipify src/sub/a.cu -o"])
def test_one_file_s_port_honours_the_folder_s_manifest(cuport, tree, command):
    root = tree({"src/sub/a.cu": "cudaError_t a;\n"})
    single = [*command.split(), "out/sub/a.cu"]
    cuport("port", "src", "-o", "out")
    tree({"src/sub/a.cu": "cudaError_t b;\n", "src/new.cu": "cudaError_t b;\n"})
    cuport(*single)
    cuport("port", "src/new.cu", "-o", "out/new.cu")
    tree({"src/sub/a.cu": "cudaError_t c;\n", "src/new.cu": "cudaError_t c;\n"})
    assert "by hand" not in cuport("port", "src", "-o", "out").stderr
    tree({"out/sub/a.cu": "mine", "src/sub/a.cu": "cudaError_t d;\n"})
    assert "out/sub/a.cu: was edited by hand" in cuport(*single, status=2).stderr
    assert (root / "out/sub/a.cu").read_text() == "mine"
    cuport("port", "src/sub/a.cu", "-o", "out/sub/a.cu", "--force")
    assert "hipError_t d;" in (root / "out/sub/a.cu").read_text()


@pytest.mark.parametrize("how", [["-o", "out"], ["--in-place"]])
def test_line_ends_that_git_changed_are_no_edit(cuport, tree, how):
    warp = "__device__ int f() { return __shfl_sync(~0u, 1, 0); }\n"
    root = tree({"in/a.cu": warp})
    cuport("port", "in", *how)
    out = root / ("out" if "-o" in how else "in")
    for path in filter(lambda path: path.is_file(), out.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    tree({"in/a.cu": warp + "int more;\n"})
    assert "by hand" not in cuport("port", "in", *how).stderr
    assert "int more;" in (out / "a.cu").read_text()


def test_an_exclude_that_ends_in_a_comment_still_spares_its_folder(cuport, tree):
    cuda = "cudaError_t e;\n"
    root = tree({"cuport.conf": "\nexclude = detail  # vendored\n", "detail/a.cu": cuda})
    assert "cuport.conf:2: the value of" in cuport("port", ".", "--in-place").stderr
    assert (root / "detail/a.cu").read_text() == cuda


@pytest.mark.parametrize("mark", [";", "|", "=", "%", "*", "[1]"])
def test_make_reads_any_name_in_a_depfile(cuport, run, tree, mark):
    header, output = f"own{mark}.h", f"a{mark}.hip"
    rule = ".DEFAULT_GOAL := $(wildcard *.hip)\n%.hip:\n\t@echo stale\ninclude deps\n"
    root = tree({"a.cu": f'#include "{header}"\ncudaError_t e;\n', header: "", "Makefile": rule})
    cuport("port", "a.cu", "-o", output, "--depfile", "deps")
    assert "stale" not in run("make")
    os.utime(root / header, (time.time() + 100,) * 2)
    assert "stale" in run("make")
    (root / header).unlink()
    assert "stale" in run("make")


@pytest.mark.parametrize("command", ["port in --in-place", "scan in", "compare in hip"])
def test_an_exclude_that_matches_nothing_is_named(cuport, tree, command):
    tree({"in/vendor/a.cu": "", "hip/vendor/a.cu": ""})
    excludes = ["--exclude=vendor", "--exclude=vend*", "--exclude=vendored"]
    said = cuport(*command.split(), *excludes).stderr
    assert said.count("matches nothing") == 1 and "'vendored' matches nothing" in said
