"""Seeded properties of a port. Each test ports all its inputs as one tree."""

import random
import re
import subprocess

import pytest
import toolchain

INPUTS = sorted((toolchain.ROOT / "testdata" / "cases").glob("*.cu"))
INPUTS += sorted((toolchain.ROOT / "testdata" / "rules").glob("*.cu"))


def port_all(root, texts):
    """The ported texts, and the run's stderr."""
    (root / "in").mkdir(parents=True)
    for index, text in enumerate(texts):
        (root / "in" / f"{index}.cu").write_bytes(text)
    command = [toolchain.cuport(), "port", "in", "-o", "out"]
    done = subprocess.run(command, cwd=root, capture_output=True)
    assert done.returncode in (0, 1), done.stderr.decode(errors="replace")[-4000:]
    return [(root / "out" / f"{index}.cu").read_bytes() for index in range(len(texts))], done.stderr


def test_line_ends_do_not_change_the_result(tmp_path):
    texts = [path.read_bytes().replace(b"\r", b"") for path in INPUTS]
    unix, _ = port_all(tmp_path / "unix", texts)
    windows, _ = port_all(tmp_path / "windows", [text.replace(b"\n", b"\r\n") for text in texts])
    assert windows == [text.replace(b"\n", b"\r\n") for text in unix]


def words(text):
    return re.findall(rb"\w+|\S", re.sub(rb"/\*~.*?~\*/", b" ", text))


def test_layout_and_comments_do_not_change_the_result(tmp_path):
    chance = random.Random(1)
    fillers = [b" ", b"\t ", b" /*~ cudaMalloc \xb5 ~*/ "]

    def loosen(line):
        if b'"' in line or b"/" in line or line.startswith(b"#"):
            return line
        return re.sub(rb" ", lambda _: chance.choice(fillers), line)

    texts = [path.read_bytes() for path in INPUTS]
    loose = [b"\n".join(map(loosen, text.split(b"\n"))) for text in texts]
    expected, _ = port_all(tmp_path / "plain", texts)
    ported, _ = port_all(tmp_path / "loose", loose)
    assert list(map(words, ported)) == list(map(words, expected))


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
def test_an_own_name_survives_wherever_it_is_declared(tmp_path, name):
    chance = random.Random(name)
    picks = [[each] for each in DECLARATIONS] + [chance.sample(DECLARATIONS, 4) for _ in range(8)]
    texts = [
        "".join(
            re.sub(r"(?<=\w)#", str(number), each).replace("@", name) + "\n"
            for number, each in enumerate(pick)
        ).encode()
        for pick in picks
    ]
    ported, stderr = port_all(tmp_path, texts)
    assert ported == texts
    assert stderr.endswith(b"0 errors, 0 warnings\n"), stderr.decode()


@pytest.mark.parametrize("seed", range(2))
def test_broken_code_is_ported_without_a_crash(tmp_path, seed):
    chance = random.Random(seed)
    pieces = [re.findall(rb"\w+|\s+|.", path.read_bytes()) for path in INPUTS]
    noise = [
        *b"( ) { } < > << >>> , ; :: ## \" ' /* \\ \n#if \n#else \n#endif \n#define".split(b" ")
    ]

    def damage(tokens):
        tokens = list(tokens)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(tokens))
            tokens[at : at + chance.randint(0, 3)] = [chance.choice(noise + tokens[:at])]
        return b"".join(tokens[: chance.choice([len(tokens), chance.randrange(len(tokens)) + 1])])

    ported, _ = port_all(tmp_path, [damage(chance.choice(pieces)) for _ in range(250)])
    assert sum(b"hip" in text for text in ported) > 100


def test_a_call_after_a_block_in_a_fragment_declares_nothing(tmp_path):
    (ported,), _ = port_all(tmp_path, [b"for (;;) { f(); }\ncudaDeviceSynchronize();\n"])
    assert ported.endswith(b"}\nhipDeviceSynchronize();\n")
