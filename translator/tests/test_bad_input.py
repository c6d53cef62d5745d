"""One bad file never stops the rest, whichever command reads it."""

import json
import os
import subprocess

import pytest

CUDA = "#include <cuda_runtime.h>\nint f() { return cudaDeviceReset(); }\n"
HIP = "#include <hip/hip_runtime.h>\nint f() { return hipDeviceReset(); }\n"
NEEDS_A_PARSE = "int f(int warpSize) { return %s warpSize; }\n"
DOUBLING = "#define M0\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
TOO_DEEP = "nest more than 1000 deep"
REFUSED = {
    "utf-16.cu": (CUDA.encode("utf-16"), "is UTF-16"),
    "binary.cu": (b"\x7fELF\x02\x01\x01\0\0cudaFree", "is binary"),
    "brackets.cu": ("int n = " + "([{" * 2000 + "cudaSuccess", TOO_DEEP),
    "condition.cu": ("#if " + "(" * 5000 + "__CUDA_ARCH__\n#endif\n", TOO_DEEP),
    "conditionals.cu": ("#if __CUDACC__\n" * 5000, TOO_DEEP),
    "large.cu": (CUDA + " " * (17 << 20), "larger than 16 MB"),
    "parser.cu": (NEEDS_A_PARSE % ("!" * 200_000), "nests too deep to parse"),
}
# Each is ported as far as it is code: `cudaSuccess` is, and `cudaFree` is not.
OPENING = "#include <cuda_runtime.h>\nint n = cudaSuccess;\n"
ODD = {
    "comment.cu": OPENING + "/* cudaFree",
    "string.cu": OPENING + "char *s = \"cudaFree\nint m = cudaSuccess; char c = '",
    "raw.cu": OPENING + 'char *s = R"x(\ncudaFree',
    "directives.cu": OPENING + '#endif\n#else\n#include "\n#include <\n#if\n#define \\',
    "closers.cu": OPENING + ")]}>" * 2000,
    "templates.cu": OPENING + "A<" * 2000 + "int" + ">" * 2000 + " a;",
    "line.cu": OPENING + "int m = 0" + " + cudaSuccess" * 10_000 + ";",
    "macros.cu": OPENING + DOUBLING + "#define A B\n#define B A\n#if M60 A\n#endif\n",
    "includes.cu": OPENING
    + "".join(
        f'#include "{name}"\n' for name in ["pipe", "/dev/zero", "cycle.h", "loop/x.h", "loop", "."]
    )
    + NEEDS_A_PARSE % "",
    "cycle.h": OPENING + '#include "includes.cu"\n#include "cycle.h"\n',
    "new\nline\x1b[2J.cu": OPENING,
    "\udcff\udcfe.cu": OPENING,
    "-rf.cu": OPENING,
    "\"a\" 'b' \\ $(c) %s.cu": OPENING,
    "n" * 252 + ".cu": OPENING,
    "d/" * 40 + "deep.cu": OPENING,
}


def ported(text):
    return text.replace("cuda_runtime.h", "hip/hip_runtime.h").replace("cudaSuccess", "hipSuccess")


@pytest.fixture
def odd(tree):
    """The odd files in `in`, and their ports in `hip`, each among links and a FIFO."""
    root = tree({f"in/{name}": text for name, text in ODD.items()} | {"away/x.cu": CUDA})
    tree({f"hip/{name}": ported(text) for name, text in ODD.items()})
    for side in (root / "in", root / "hip"):
        os.mkfifo(side / "pipe")
        links = {"loop": "loop", "up": "..", "away.cu": "../away/x.cu", "zero.h": "/dev/zero"}
        for name, target in links.items():
            (side / name).symlink_to(target)
    return root


def assert_ported(folder):
    assert {name: (folder / name).read_text() for name in ODD} == {
        name: ported(text) for name, text in ODD.items()
    }
    assert (folder / "away.cu").is_symlink() and (folder / "away.cu").read_text() == CUDA


@pytest.mark.parametrize(("folder", "option"), [("out", "-oout"), ("in", "--in-place")])
def test_odd_files_are_ported(cuport, odd, folder, option):
    cuport("port", "in", option)
    assert_ported(odd / folder)


def test_a_patch_of_odd_files_applies(cuport, odd):
    patch = cuport("port", "in", "--diff").stdout
    subprocess.run(["git", "apply"], input=os.fsencode(patch), cwd=odd, check=True)
    assert_ported(odd / "in")


def test_odd_files_are_reviewed(cuport, odd):
    summary = json.loads(cuport("scan", "in", "--format=json").stdout)["summary"]
    assert summary["files_by_status"]["mechanical"] == len(ODD)
    assert "\x1b" not in cuport("scan", "in").stdout
    assert "#define cudaSuccess hipSuccess" in cuport("shim", "in").stdout
    merged = cuport("unify", "in", "hip", "-o", "one").stdout
    assert merged.startswith(f"{len(ODD)} equal, 0 differing, 0 unpaired")
    assert all("gpuSuccess" in (odd / "one" / name).read_text() for name in ODD)


def test_odd_files_can_be_named(cuport, odd):
    assert cuport("port", "--", "-rf.cu", cwd=odd / "in").stdout == ported(OPENING)
    assert "pipe: cannot read: it is not a regular" in cuport("port", "in/pipe", status=2).stderr
    assert "loop: cannot read: Too many levels" in cuport("port", "in/loop", status=2).stderr


def refusals(done):
    opening = "cuport: error: "
    lines = [line for line in done.stderr.splitlines() if line.startswith(opening)]
    return dict(line.removeprefix(opening).split(": ", 1) for line in lines)


def has(name, text):
    return lambda root, _: text in (root / name).read_text()


def prints(text):
    return lambda _, done: text in done.stdout


COMMANDS = {
    "port in -o out -j1": has("out/z.cu", HIP),
    "port in --in-place": has("in/z.cu", HIP),
    "port in --diff": prints("+++ b/in/z.cu"),
    "scan in": prints("CUDA is in 2 of 2 files"),
    "shim in": prints("#define cudaDeviceReset hipDeviceReset"),
    "compare in hip": prints("2 equal"),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_bad_files_are_refused_and_the_rest_is_done(cuport, tree, command):
    root = tree({"in/a.cu": CUDA, "in/z.cu": CUDA, "hip/a.cu": HIP, "hip/z.cu": HIP})
    tree({f"in/{name}": content for name, (content, _) in REFUSED.items()})
    done = cuport(*command.split(), status=2)
    said = refusals(done)
    assert sorted(said) == sorted(f"in/{name}" for name in REFUSED)
    assert all(cause in said[f"in/{name}"] for name, (_, cause) in REFUSED.items()), said
    assert COMMANDS[command](root, done)
    if "-o" in command.split():
        for name in REFUSED:
            assert (root / "out" / name).read_bytes() == (root / "in" / name).read_bytes()


@pytest.mark.parametrize("command", ["hipify a.cu", "check a.cu", "cc -c a.cu"])
def test_the_commands_for_builds_refuse_a_bad_file_too(cuport, tree, rocm, command):
    tree({"a.cu": REFUSED["brackets.cu"][0]})
    assert TOO_DEEP in refusals(cuport(*command.split(), status=2, env=rocm))["a.cu"]


def test_an_exponential_macro_meets_a_limit(cuport, tree):
    root = tree({"in/bad.cu": DOUBLING + NEEDS_A_PARSE % "M60", "in/z.cu": CUDA})
    assert "limit" in refusals(cuport("port", "in", "-o", "out", status=2))["in/bad.cu"]
    assert (root / "out/z.cu").read_text() == HIP


def test_a_twin_that_crashes_the_lexer_is_refused(cuport, tree):
    spliced = "hip" + "\\\n" * 200_000 + "Free(0);\n"
    tree({"in/a.cu": CUDA, "in/z.cu": CUDA, "hip/a.cu": spliced, "hip/z.cu": HIP})
    done = cuport("compare", "in", "hip", status=2)
    assert list(refusals(done)) == ["hip/a.cu"] and done.stdout.startswith("1 equal")


def test_a_huge_file_is_refused_unread(cuport, tree):
    root = tree({"in/huge.h": "", "in/z.cu": '#include "huge.h"\n' + CUDA})
    os.truncate(root / "in/huge.h", 5 << 30)
    done = cuport("scan", "in", status=2)
    assert "larger than 256 MB" in refusals(done)["in/huge.h"]
    assert done.stdout.startswith("CUDA is in 1 of 1 file")


def test_endless_standard_input_is_refused(cuport):
    with subprocess.Popen(["yes", "cudaFree(0);"], stdout=subprocess.PIPE) as endless:
        done = cuport("port", "-", status=2, preexec_fn=lambda: os.dup2(endless.stdout.fileno(), 0))
    assert "standard input: is larger than 16 MB" in done.stderr
