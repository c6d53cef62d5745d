"""`port --diff`: the patch gives exactly the port, whole or class by class."""

import os
import pty
import random
import shutil
import subprocess

import pytest
import toolchain

DATA = toolchain.ROOT / "testdata"
INPUTS = sorted([*(DATA / "cases").glob("*.cu"), *(DATA / "rules").glob("*.cu")])
APPLIERS = [["git", "apply", "--whitespace=nowarn"], ["patch", "-p1", "-s", "--binary"]]
MIXED = """\
#include <cuda_runtime.h>
void f(int *p) { cudaFree(p); }
__device__ int g(int v) { return __shfl_sync(~0u, v, 0); }
void h(int *n) { cudaRuntimeGetVersion(n); cudaFree(n); }
"""


def snapshot(root):
    return {
        str(path.relative_to(root)): os.readlink(path)
        if path.is_symlink()
        else (path.read_bytes(), path.stat().st_mode & 0o100)
        for path in root.rglob("*")
        if (path.is_symlink() or path.is_file()) and path.name != ".cuport-manifest"
    }


def run(folder, *arguments):
    done = subprocess.run([toolchain.cuport(), *arguments], cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def mangle(chance, text):
    lines = text.splitlines(keepends=True)
    if chance.random() < 0.3:
        lines = lines[: chance.randrange(1, len(lines) + 1)]
    ends = chance.choice([[b"\n"], [b"\r\n"], [b"\n", b"\r\n"]])
    text = b"".join(line.rstrip(b"\r\n") + chance.choice(ends) for line in lines)
    text = chance.choice([b"", b"", b"\xef\xbb\xbf", b"-- // \xb5\n"]) + text
    return text.rstrip() if chance.random() < 0.5 else text


def make_tree(root, seed):
    chance = random.Random(seed)
    names = ["cuda/a b {}.cu", 'q"\u00b5{}.cu', "deep/er/cuda_{}.cuh", "{}.cpp"]
    for index, path in enumerate(chance.sample(INPUTS, 24)):
        target = root / chance.choice(names).format(index)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(mangle(chance, path.read_bytes()))
        target.chmod(chance.choice([0o644, 0o755]))
    (root / "mixed.cu").write_text(MIXED)
    (root / "cuda data.bin").write_bytes(bytes(range(256)))
    (root / "empty.cu").write_bytes(b"")
    (root / "link.cu").symlink_to("mixed.cu")
    (root / "link.txt").symlink_to("mixed.cu")


@pytest.mark.parametrize(
    "seed, options",
    enumerate([[], ["--rename=cuda=amd", "--ext=cu=hip", "--launch=macro"], ["--target=neutral"]]),
)
def test_the_patch_gives_the_port(tmp_path, seed, options):
    source = tmp_path / "in"
    make_tree(source, seed)
    run(source, "port", ".", "-o", tmp_path / "out", *options)
    expected = snapshot(tmp_path / "out")
    assert expected != snapshot(source)
    for series in [[]], [["--only=mechanical"], ["--only=adapted"], ["--only=review"]]:
        patches = [run(source, "port", ".", "--diff", *only, *options) for only in series]
        for applier in APPLIERS:
            copy = shutil.copytree(source, tmp_path / f"{applier[0]}{len(series)}", symlinks=True)
            for patch in patches:
                subprocess.run(applier, input=patch, cwd=copy, check=True)
            assert snapshot(copy) == expected


def added(patch):
    return [line[1:] for line in patch.splitlines() if line[:1] == "+" and line[:3] != "+++"]


def test_each_edit_has_its_class(cuport, tree):
    tree({"a.cu": MIXED})

    def only(classes):
        return added(cuport("port", "a.cu", "--diff", "--only", classes).stdout)

    assert only("mechanical")[:2] == [
        "#include <hip/hip_runtime.h>",
        "void f(int *p) { hipFree(p); }",
    ]
    assert only("adapted") == [
        '#include "cuport/warp.h"',
        "__device__ int g(int v) { return cuport::shfl_sync(~0u, v, 0); }",
    ]
    assert only("review") == ["void h(int *n) { hipRuntimeGetVersion(n); hipFree(n); }"]
    assert only("adapted,review") == only("adapted") + only("review")


def test_a_later_patch_extends_the_neutral_header(cuport, tree):
    root = tree({"a.cu": "void f() { cudaFree(0); }\n"})
    cuport("port", ".", "--in-place", "--target=neutral")
    tree({"b.cu": "void g() { cudaDeviceReset(); }\n"})
    patch = cuport("port", ".", "--diff", "--target=neutral").stdout
    subprocess.run(APPLIERS[0], input=patch.encode(), cwd=root, check=True)
    assert "gpuDeviceReset hipDeviceReset" in (root / "gpu_port.h").read_text()
    assert cuport("port", ".", "--diff", "--target=neutral").stdout == ""


def test_paths_count_from_the_top_of_the_repository(cuport, tree):
    root = tree({"src/gpu/a.cu": "void f() { cudaFree(0); }\n"})
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    patch = cuport("port", "gpu", "--diff", cwd=root / "src").stdout
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=root / "src", check=True)
    assert "hipFree" in (root / "src/gpu/a.cu").read_text()


def test_a_terminal_gets_the_changed_words_in_colour(tree):
    root = tree({"a.cu": "void f() { cudaFree(0); } // \033[2J\n"})
    reader, terminal = pty.openpty()
    command = [toolchain.cuport(), "port", "a.cu", "--diff"]
    subprocess.run(
        command, cwd=root, stdout=terminal, check=True, env={**os.environ, "NO_COLOR": ""}
    )
    shown = os.read(reader, 4096)
    assert b"\033[32m+void f() { \033[7mhipFree\033[27m(0); } // ?[2J" in shown


@pytest.mark.parametrize(
    "options, message",
    [
        (["--only=review"], "--only needs --diff"),
        (["--diff", "--only=easy"], "not 'easy'"),
        (["--diff", "--in-place"], "exclude each other"),
        (["--diff", "--color=blue"], "not 'blue'"),
    ],
)
def test_bad_usage(cuport, tree, options, message):
    tree({"a.cu": ""})
    assert message in cuport("port", "a.cu", *options, status=2).stderr
