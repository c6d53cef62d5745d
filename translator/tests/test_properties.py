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
        assert words(ported) == words(expected), path.name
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
