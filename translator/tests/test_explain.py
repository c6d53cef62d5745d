"""Mapping files, `explain`, and how a finding is printed."""

import re

import toolchain


def test_a_finding_has_its_line_a_caret_and_advice(cuport, tree):
    tree({"my.map": "oldCall function - | Call newCall.\n", "a.cu": "\n\t/* é */ oldCall();\r\n"})
    assert cuport("port", "a.cu", "--map", "my.map", status=1).stderr == (
        "a.cu:2:11: error: 'oldCall' has no HIP equivalent [unsupported-name]\n"
        "    2 | \t/* é */ oldCall();\n"
        "      | \t        ^~~~~~~\n"
        "      = Call newCall.\n"
    )


def test_a_map_file_adds_and_overrides_rows(cuport, tree):
    rows = "cudaEventCreate function myEvent needs=my/event.h\nold.h header new.h\n"
    tree({"my.map": rows, "a.cpp": "#include <old.h>\nint n = cudaEventCreate(&e, 1);\n"})
    assert cuport("port", "a.cpp", "--map", "my.map").stdout == (
        "#include <my/event.h>\n#include <new.h>\nint n = myEvent(&e, 1);\n"
    )


def test_a_row_that_differs_is_a_warning(cuport, tree):
    tree({"my.map": "oldCall function newCall differs | Pass a pointer.\n", "a.cu": "oldCall(1);"})
    assert "[api-difference]" in cuport("port", "a.cu", "--map", "my.map").stderr


def test_a_bad_map_file_stops_the_run(cuport, tree):
    root = tree({"bad.map": "a type b\nc tipe d\n", "wide.map": "a type b".encode("utf-16")})
    for name, message in [
        ("bad.map", "bad.map:2: unknown kind 'tipe'"),
        ("wide.map", "wide.map: holds NUL bytes"),
        ("missing.map", "missing.map"),
    ]:
        assert message in cuport("port", ".", "--map", name, "-o", "out", status=2).stderr
    assert not (root / "out").exists()


def test_explain_prints_rows_and_rules(cuport):
    assert cuport("explain", "cudaMalloc").stdout.startswith("cudaMalloc  function  hipMalloc")
    assert "No HIP equivalent. " in cuport("explain", "cuCtxResetPersistingL2Cache").stdout
    assert "##" in cuport("explain", "pasted-name").stdout
    assert "did you mean cudaMalloc?" in cuport("explain", "hipMalloc", status=2).stderr


def test_every_rule_that_reports_is_explained(cuport):
    sources = (toolchain.ROOT / "translator").rglob("*.c")
    code = "".join(path.read_text() for path in sources if not path.stem.endswith("_test"))
    rules = set(re.findall(r'SEVERITY_\w+,\s+"([a-z0-9-]+)"', code))
    for findings in (toolchain.ROOT / "testdata").rglob("*.findings"):
        rules |= set(re.findall(r"\[([a-z0-9-]+)\]$", findings.read_text(), re.M))
    assert len(rules) > 5
    cuport("explain", *rules)


def test_native_names_bring_their_part(cuport):
    source = "int n = CUB_PTX_WARP_THREADS;\n"
    assert '#include "cuport/' in cuport("port", "-", "--warp=native", stdin=source).stdout


def test_a_pasted_library_prefix_is_ported(cuport):
    source = "#define SCALE(T) cublas##T##scal\nauto s = SCALE(S), d = SCALE(D);\n"
    assert "hipblas##T##scal" in cuport("port", "-", stdin=source).stdout
