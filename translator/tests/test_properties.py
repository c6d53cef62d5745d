"""Seeded properties of a port, for both targets. Each test ports all its inputs as one tree."""

import json
import random
import re
import subprocess
from typing import NamedTuple

import pytest
import toolchain

PATHS = sorted((toolchain.ROOT / "testdata" / "cases").glob("*.cu"))
PATHS += sorted((toolchain.ROOT / "testdata" / "rules").glob("*.cu"))
INPUTS = [path.read_bytes().replace(b"\r", b"") for path in PATHS]
TARGETS = {"hip": [], "neutral": ["--target=neutral", "--launch=macro"]}
MARK = b"\xef\xbb\xbf"
PIECE = re.compile(
    rb"""//(?:\\\n|.)*|/\*[\s\S]*?\*/|R"(\w*)\([\s\S]*?\)\1"|"(?:\\[\s\S]|[^"\n])*"
    |\d[\w.']*|'(?:\\.|[^'\n])*'|\w+|\\\n|[\s\S]""",
    re.VERBOSE,
)


class Port(NamedTuple):
    texts: list
    messages: bytes

    def findings(self):
        return re.findall(rb"^in/(\d+)\.cu:[\d:]+ (\w+): .* \[([\w-]+)\]$", self.messages, re.M)


def run(root, *arguments):
    done = subprocess.run([toolchain.cuport(), *arguments], cwd=root, capture_output=True)
    assert done.returncode in (0, 1), re.findall(rb"cuport: error: .*", done.stderr) or done.stderr
    return done


def port_all(root, texts, *options):
    (root / "in").mkdir(parents=True)
    for index, text in enumerate(texts):
        (root / "in" / f"{index}.cu").write_bytes(text)
    messages = run(root, "port", "in", "-o", "out", *options).stderr
    return Port([(root / f"out/{index}.cu").read_bytes() for index in range(len(texts))], messages)


@pytest.fixture(scope="module", params=TARGETS)
def target(request):
    return TARGETS[request.param]


@pytest.fixture(scope="module")
def plain(tmp_path_factory, target):
    port = port_all(tmp_path_factory.mktemp("plain"), INPUTS, *target, "-j1")
    assert sum(a != b for a, b in zip(port.texts, INPUTS, strict=True)) > len(INPUTS) * 0.8
    assert len(port.findings()) > 20
    return port


def pieces(text):
    return [match[0] for match in PIECE.finditer(text)]


def is_comment(piece):
    return piece.startswith((b"//", b"/*"))


def loosen(text, chance):
    """Other blanks, comments and line breaks between the words of the code."""
    fillers = [b" ", b"\t ", b" /* cudaMalloc \xb5 <<< */ "]
    # These comments speak of lines.
    breaks = [] if b"cuport:" in text else [b"\n", b" // cudaFree( \xe9\n"]
    loose, line = [], b""
    for piece in pieces(text):
        line = b"" if piece == b"\n" else line + piece
        in_directive = line.removeprefix(MARK).lstrip().startswith(b"#")
        if piece == b" " and line.strip():
            piece = chance.choice(fillers if in_directive else fillers + breaks)
        elif piece in (b",", b";") and not in_directive:
            piece += chance.choice([b"", *fillers])
        loose.append(piece)
    return b"".join(loose)


def words(text):
    return [piece for piece in pieces(text) if piece.strip(b" \t\n\\") and not is_comment(piece)]


def definitions_apart(text):
    """A pasted name is defined above the line that uses it, wherever that line starts."""
    definition = re.compile(rb"^#define (?:\w+ (?:cuport::|gpu_)|cuda\w+ hip)\w+$", re.M)
    return words(definition.sub(b"", text)), definition.findall(text)


def test_the_number_of_jobs_does_not_change_the_result(tmp_path, target, plain):
    assert port_all(tmp_path, INPUTS, *target, "-j5") == plain


def test_line_ends_do_not_change_the_result(tmp_path, target, plain):
    windows = port_all(tmp_path, [text.replace(b"\n", b"\r\n") for text in INPUTS], *target)
    assert windows.texts == [text.replace(b"\n", b"\r\n") for text in plain.texts]
    assert windows.messages == plain.messages


@pytest.fixture(scope="module")
def loose(tmp_path_factory, target):
    """The folder, the loosened inputs and their port."""
    chance = random.Random(1)
    root, texts = tmp_path_factory.mktemp("loose"), [loosen(text, chance) for text in INPUTS]
    return root, texts, port_all(root, texts, *target)


def test_layout_and_comments_do_not_change_the_result(plain, loose):
    _, _, port = loose
    for path, ported, expected in zip(PATHS, port.texts, plain.texts, strict=True):
        assert definitions_apart(ported) == definitions_apart(expected), path.name
    assert set(port.findings()) == set(plain.findings())


def test_a_second_port_changes_nothing(target, loose):
    root, _, _ = loose
    assert run(root, "port", "out", "--diff", *target).stdout.decode(errors="replace") == ""


def apply_edits(text, edits):
    mark = MARK if text.startswith(MARK) else b""
    lines = text.removeprefix(mark).decode(errors="surrogateescape").split("\n")
    for edit in reversed(edits):
        first, last = edit["line"] - 1, edit["end_line"] - 1
        before, after = lines[first][: edit["column"] - 1], lines[last][edit["end_column"] - 1 :]
        lines[first : last + 1] = [before + edit["text"] + after]
    return mark + "\n".join(lines).encode(errors="surrogateescape")


def test_bytes_outside_the_reported_edits_are_unchanged(target, loose):
    root, texts, port = loose
    files = json.loads(run(root, "scan", "in", "--format=json", *target).stdout)["files"]
    edits = {file["path"]: file["edits"] for file in files}
    for index, (text, ported) in enumerate(zip(texts, port.texts, strict=True)):
        rebuilt = apply_edits(text, edits.get(f"in/{index}.cu", []))
        # A report cannot hold the bytes that are not UTF-8 in a stretch that an edit repeats.
        assert rebuilt.decode(errors="replace") == ported.decode(errors="replace"), PATHS[
            index
        ].name
        assert "\ufffd".encode() not in ported
        assert set(re.findall(rb"^//.*", text, re.M)) <= set(ported.split(b"\n"))


DECLARATIONS = [
    "template <int @> int f#() { return @ + 1; }",
    "template <class T, class @ = T> @ f#(const @ &a) { return @(a); }",
    "int f#(float *@) { return @[0]; }",
    "int f#() { unsigned long a = 0, *b, @ = 2; return a * @; }",
    "int f#(Unknown<int> &all) { for (auto &@ : all) return @; }",
    "int f#(Pair p) { auto [a, @] = p; return @; }",
    "struct S# { int get() { return @; } int @; }; int f#(S# s) { return s.@; }",
    "struct S# { static int @(int); int g(); }; int S#::g() { return @(1) + S#::@(2); }",
    "namespace n# { enum { a, @ }; int f() { return @; } } int f#() { return n#::@; }",
    "enum class E# { @ }; E# f#() { return E#::@; }",
    "int f#(int (*@)(int)) { return @(1); }",
    "int f#() { typedef struct { int a; } @; @ v; return v.a; }",
    "int f#() { using @ = int; return @(1); }",
    "auto f# = [@ = 1](int a) { return a + @; };",
    "void f#(int a) { if (a) goto @; a++; @: return; }",
    "#define F#(@) (@ + 1)",
    "#define F#(a) do { int @ = a; use(@); } while (0)",
    "#ifdef OFF#\nint f#(third::Party @) { return @.size(); }\n#endif",
]


@pytest.mark.parametrize(
    "name", ["warpSize", "cudaError", "cudaFree", "cuCtxResetPersistingL2Cache"]
)
def test_an_own_name_survives_wherever_it_is_declared(tmp_path, target, name):
    chance = random.Random(name)
    picks = [[each] for each in DECLARATIONS] + [chance.sample(DECLARATIONS, 4) for _ in range(8)]
    texts = [
        "".join(
            re.sub(r"(?<=\w)#", str(number), each).replace("@", name) + "\n"
            for number, each in enumerate(pick)
        ).encode()
        for pick in picks
    ]
    # The last file declares nothing, and shows that the name is one that a port would touch.
    port = port_all(tmp_path, [*texts, f"__device__ int n = {name};\n".encode()], *target)
    assert port.texts[:-1] == texts
    last = str(len(texts)).encode()
    assert {file for file, _, _ in port.findings()} <= {last}
    assert name.encode() not in words(port.texts[-1]) or port.findings()


def test_broken_code_is_ported_without_a_crash(tmp_path, target):
    chance = random.Random(bool(target))
    sources = [re.findall(rb"\w+|\s+|.", text) for text in INPUTS]
    noise = [
        *b"( ) { } < > << >>> , ; :: ## \" ' /* \\ \n#if \n#else \n#endif \n#define".split(b" ")
    ]

    def damage(tokens):
        tokens = list(tokens)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(tokens))
            tokens[at : at + chance.randint(0, 3)] = [chance.choice(noise + tokens[:at])]
        return b"".join(tokens[: chance.choice([len(tokens), chance.randrange(len(tokens)) + 1])])

    ported, _ = port_all(tmp_path, [damage(chance.choice(sources)) for _ in range(250)], *target)
    assert sum(b"hip" in text or b"gpu" in text for text in ported) > 100


def test_a_call_after_a_block_in_a_fragment_declares_nothing(tmp_path):
    (ported,), _ = port_all(tmp_path, [b"for (;;) { f(); }\ncudaDeviceSynchronize();\n"])
    assert ported.endswith(b"}\nhipDeviceSynchronize();\n")


# Words that a rule might be tempted to read a meaning into.
TEMPTING = [b"round", b"pad", b"log", b"tile", b"aligned", b"total", b"uniform", b"block", b"x"]
LANGUAGE = set(b"main int long short char const operator volatile constexpr".split())
DECLARED = re.compile(
    rb"\b(?:int|unsigned|float|double|bool|auto|size_t|void|[a-z]+[234]) "
    rb"[*&]*([a-z]\w*)(?=[ ,;)\[({])"
)


def own_names(text, foreign):
    """Variables and functions that the file declares, and that no pasting or text may hide."""
    code = pieces(text)
    quoted = b" ".join(piece for piece in code if piece.startswith((b'"', b'R"')))
    pasted = b" ".join(line for line in text.split(b"\n") if b"##" in line)
    hidden = set(re.findall(rb"\w+", quoted + b" " + pasted))
    members = set(re.findall(rb"(?:\.|->|::)\s*(\w+)", text))
    declared = DECLARED.findall(b"".join(piece for piece in code if not is_comment(piece)))
    return sorted(set(declared) - hidden - members - foreign)


def renamed(text, names):
    return b"".join(names.get(piece, piece) for piece in pieces(text))


def test_renaming_own_identifiers_changes_no_edit_and_no_finding(tmp_path, target, plain):
    chance = random.Random(2)
    rows = b"".join(path.read_bytes() for path in toolchain.ROOT.glob("mappings/*.map"))
    foreign = set(re.findall(rb"^\w+|(?<=::)\w+", rows, re.M)) | LANGUAGE
    tables = [
        {
            name: chance.choice(TEMPTING) + b"_%dq" % number
            for number, name in enumerate(own_names(text, foreign))
        }
        for text in INPUTS
    ]
    assert sum(map(len, tables)) > 250
    port = port_all(tmp_path, list(map(renamed, INPUTS, tables)), *target)
    for path, table, ported, expected in zip(PATHS, tables, port.texts, plain.texts, strict=True):
        back = renamed(ported, {new: old for old, new in table.items()})
        assert back.split(b"\n") == expected.split(b"\n"), path.name
    assert port.findings() == plain.findings()


# Each file means something only with what its headers say.
LINKED = {
    "names.cuh": "#include <cub/cub.cuh>\nusing namespace cub;\n#define PRIMITIVES cub\n",
    "types.cuh": "#include <cuda_fp16.h>\nusing Cell = int4;\ntypedef __half Real;\n",
    "calls.h": "#include <cuda_runtime.h>\n#define CALL(what) cuda##what\n",
    "sync.cuh": '#include "types.cuh"\n__device__ inline void meet() { __syncthreads(); }\n',
    "sums.cu": '#include "names.cuh"\n__device__ WarpReduce<int>::TempStorage *a;\n'
    "__device__ PRIMITIVES::WarpScan<int>::TempStorage *b;\n",
    "cells.cu": '#include "sync.cuh"\n__global__ void k(Cell *p, int n) {\n  Cell one{1};\n'
    "  if (threadIdx.x < n) { meet(); *p = one; }\n}\n",
    "host.cpp": '#include "calls.h"\n'
    "void f(void **p) { CALL(ThreadSynchronize()); CALL(Free(*p)); }\n",
    "lanes.cu": '#include "sync.cuh"\n#include "calls.h"\n'
    "__device__ int f(int v) { return __shfl_down_sync(~0u, v, 1) % warpSize; }\n",
}


@pytest.mark.parametrize("seed", range(4))
def test_any_order_and_any_parts_give_what_one_run_gives(tmp_path, seed):
    def contents(folder):
        return {name: (tmp_path / folder / name).read_text() for name in LINKED}

    for folder in "whole", "parts":
        (tmp_path / folder).mkdir()
        for name, text in LINKED.items():
            (tmp_path / folder / name).write_text(text)
    run(tmp_path / "whole", "port", ".", "--in-place")
    assert [name for name, text in contents("whole").items() if text == LINKED[name]] == []
    chance = random.Random(seed)
    left = chance.sample(sorted(LINKED), len(LINKED))
    while left:
        count = chance.randint(1, 3)
        run(tmp_path / "parts", "port", *left[:count], "--in-place")
        del left[:count]
    assert contents("parts") == contents("whole")


# Look-alikes of what the rules rewrite. `@` stands for a name that the CUDA beside them also uses.
PLAIN_CPP = [
    "std::vector<int> list#() { std::vector<int> @{7}; return @; }",
    "bool positive#(int @) { return @ > 0; }",
    "struct Point# { int x, y; }; Point# point#() { Point# @ = {1}; return @; }",
    "struct Own# { using Value = std::vector<int>; int f() { Value @{3}; return @[0]; } };",
    "struct Sum# {}; inline Sum# operator+(Sum# @, Sum#) { return @; }",
    "struct Extent# { int x; }; int size#(Extent# gridDim) { Extent# @ = gridDim; return @.x; }",
    "unsigned bit#(unsigned @) { return (1 << @) - 1; }",
    "unsigned whole#(float @) { return (unsigned)@; }",
    "std::vector<std::vector<std::vector<int>>> nested#(int @) { return {{{@}}}; }",
    "int pick#(int @) { switch (@) { case 1: return 2; default: return @ % 32; } }",
    "namespace own# { template <class T> T min(T @, T b) { return @ < b ? @ : b; } }",
    "struct Half# { operator float() const; }; float real#(Half# @) { return (float)@; }",
]
CUDA_BESIDE = [
    "struct Theirs# { using Value = int4; };",
    "__global__ void fill#(int4 *out) { int4 @{1}; *out = @; }",
    "__global__ void test#(int *@) { if (@ > 0) *@ = 1 << (threadIdx.x % warpSize); }",
    "void start#(cudaStream_t @) { cudaStreamSynchronize(@); }",
    "__device__ dim3 grid#() { dim3 @ = gridDim; return @; }",
]


def test_plain_cpp_beside_cuda_comes_out_as_it_went_in(tmp_path, target):
    chance = random.Random(3)
    files = []
    for _ in range(20):
        picks = chance.sample(PLAIN_CPP, 6) + chance.sample(CUDA_BESIDE, 3)
        chance.shuffle(picks)
        name = chance.choice(["stops", "balance", "lane", "mask"])
        lines = [each.replace("#", str(at)).replace("@", name) for at, each in enumerate(picks)]
        files.append(dict(zip(lines, picks, strict=True)))
    texts = ["\n".join(["#include <vector>", *lines, ""]).encode() for lines in files]
    port = port_all(tmp_path, texts, *target)
    for lines, text, ported in zip(files, texts, port.texts, strict=True):
        assert ported != text
        changed = set(lines) - set(ported.decode().split("\n"))
        assert [line for line in changed if lines[line] in PLAIN_CPP] == []
