"""`cuport scan`: the inventory, its formats, and the ways to silence a finding."""

import json
from urllib.parse import unquote

import pytest

VERSION = "void v(int *n) { cudaRuntimeGetVersion(n); }\n"
BLOCKED = "void b() { cuCtxResetPersistingL2Cache(); }\n"
FILES = {
    "src/plain.c": "int x;\n",
    "src/notes.h": "// cudaMalloc, cudaMalloc and cublasCreate\n",
    "src/easy.cu": 'void f(void *p) { cudaFree(p); puts("cudaFree"); } // cudaMalloc\n',
    "src/blas.cu": "#include <cublas_v2.h>\nvoid g(cublasHandle_t h) { cublasDestroy(h); }\n",
    "src/a \u00b5.cu": "/* \u00b5 */ " + VERSION,
    "src/worst.cu": BLOCKED + BLOCKED.replace("cuCtx", "cudaCtx"),
}


def scan(cuport, *options, status=0):
    return json.loads(cuport("scan", "src", "--format=json", *options, status=status).stdout)


def found(report):
    return [(each["rule"], each["line"]) for file in report["files"] for each in file["findings"]]


def test_the_inventory(cuport, tree):
    root = tree(FILES)
    report = scan(cuport, status=1)
    assert [(file["path"], file["status"]) for file in report["files"]] == [
        ("src/worst.cu", "blocked"),
        ("src/a \u00b5.cu", "review"),
        ("src/blas.cu", "mechanical"),
        ("src/easy.cu", "mechanical"),
        ("src/notes.h", "unchanged"),
    ]
    names = {name["name"]: name for name in report["names"]}
    assert (sum(names["cudaMalloc"]["uses"].values()), names["cudaMalloc"]["in_comments"]) == (0, 3)
    assert (names["cudaFree"]["uses"]["mechanical"], names["cudaFree"]["in_comments"]) == (1, 0)
    assert names["cudaCtxResetPersistingL2Cache"]["uses"]["blocked"] == 1
    assert report["rocm_libraries"] == ["HIP", "hipBLAS"]
    assert (report["format"], report["summary"]["files"]) == (1, 6)
    assert report["files"][1]["findings"][0]["column"] == len("/* u */ void v(int *n) { c")
    assert len(list(root.rglob("*.*"))) == len(FILES)


def test_text_has_the_worst_first(cuport, tree):
    tree(FILES | {f"src/more{i}.cu": VERSION for i in range(100)})
    text = cuport("scan", "src", status=1).stdout
    assert text.startswith("CUDA is in 105 of 106 files: 1 blocked, 101 to review, 3 ported")
    assert text.index("src/worst.cu:1:12: error:") < text.index("[version-number] (and 100 more)")
    assert len(text.splitlines()) < 50


def apply_fix(text, fix):
    lines = text.split("\n")

    def offset(line, column):
        return sum(len(each) + 1 for each in lines[: line - 1]) + column - 1

    for each in reversed(fix["artifactChanges"][0]["replacements"]):
        region = each["deletedRegion"]
        begin = offset(region["startLine"], region["startColumn"])
        end = offset(region["endLine"], region["endColumn"])
        text = text[:begin] + each["insertedContent"]["text"] + text[end:]
    return text


def test_sarif_has_rules_relative_paths_and_fixes_that_give_the_port(cuport, tree):
    root = tree(FILES)
    log = json.loads(cuport("scan", root / "src", "--format=sarif", status=1).stdout)
    cuport("port", "src", "-o", "out/src", status=1)
    (run,) = log["runs"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    fixed = []
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"] and len(rule["help"]["text"]) > 40
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        assert uri.isascii() and " " not in uri and unquote(uri) in FILES
        if result["level"] == "note":
            ported = (root / "out" / unquote(uri)).read_text()
            assert apply_fix(FILES[unquote(uri)], result["fixes"][0]) == ported
            fixed.append(uri)
    assert len(fixed) >= 3
    (warning,) = [result for result in run["results"] if result["level"] == "warning"]
    assert "hipRuntimeGetVersion" in apply_fix(FILES["src/a \u00b5.cu"], warning["fixes"][0])


def test_sarif_keeps_odd_bytes_and_tells_copies_apart(cuport, tree):
    latin = b"/* \xb5\xb5 \xe9 */ #if __CUDA_ARCH\n#endif\n"
    tree({"src/\udcb5:#.cu": latin * 2, "src/{0}[a](1).cu": b"\0"})
    (run,) = json.loads(cuport("scan", "src", "--format=sarif", status=2).stdout)["runs"]
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert {place["artifactLocation"]["uri"] for place in places} == {"src/%B5%3A%23.cu"}
    assert places[0]["region"]["startColumn"] == latin.index(b"__CUDA") + 1
    assert places[0]["artifactLocation"]["uriBaseId"] in run["originalUriBaseIds"]
    assert len({result["partialFingerprints"]["cuport/v1"] for result in run["results"]}) == 2
    (notice,) = run["invocations"][0]["toolExecutionNotifications"]
    assert notice["message"]["text"].startswith("src/{{0}}[a] (1).cu: ")


def test_sarif_stays_within_githubs_limits(cuport, tree):
    guards = "#if __CUDA_ARCH\n#endif\n" * 50
    tree({f"src/{i}.h": guards for i in range(501)} | {"src/z.cu": BLOCKED})
    (run,) = json.loads(cuport("scan", "src", "--format=sarif", status=1).stdout)["runs"]
    assert [result["level"] for result in run["results"]] == ["error"] + ["warning"] * 24999
    (notice,) = run["invocations"][0]["toolExecutionNotifications"]
    assert "results do not fit" in notice["message"]["text"]


def test_markdown_fits_a_comment_and_keeps_names_as_text(cuport, tree):
    many = "".join(f"#ifdef __CUDA{'_' * i}ARCH\n#endif\n" for i in range(1, 200))
    tree({"src/`|@all<b>.cu": BLOCKED, "src/many.cu": many})
    text = cuport("scan", "src", "--format=markdown", status=1).stdout
    assert 50000 < len(text) < 65536 and "more entries do not fit" in text
    assert "| `` src/`\\|@all<b>.cu `` | blocked |" in text
    assert text.index("**error**") < text.index("**warning**")


def test_misspelt_guards(cuport, tree):
    wrong = ["__CUDA_ARCH", "__CUDAC__", "_CUDACC_", "__CUDA_CC__", "__CUDA_ACRH__", "__CUDA__"]
    right = ["__CUDACC__", "USE_CUDA", "__NVPTX__", "__CUDA_NO_HALF_OPERATORS__", "_CUDA_ARCH_H"]
    tree(
        {f"src/{i}.h": f"#ifdef {name}\n#endif\n" for i, name in enumerate(wrong)}
        | {
            "src/right.h": "".join(f"#ifndef {name}\n#endif\n" for name in right)
            + "#define _CUDA_ARCH_H\n#if defined(__clang__) && defined(__CUDA__)\n#endif\n"
        }
    )
    assert found(scan(cuport)) == [("misspelt-guard", 1)] * len(wrong)


@pytest.mark.parametrize("command", ["scan", "port"])
def test_fail_on_and_rule_switches(cuport, tree, command):
    tree({"warns.cu": VERSION, "fails.cu": BLOCKED})
    cuport(command, "warns.cu")
    cuport(command, "warns.cu", "--fail-on=warning", status=1)
    cuport(command, "warns.cu", "--fail-on=warning", "--disable=conditional,version-number")
    cuport(command, "warns.cu", "--error=version-number", status=1)
    cuport(command, "fails.cu", "--fail-on=never")
    assert "'typo' is no rule" in cuport(command, "warns.cu", "--disable=typo", status=2).stderr
    assert "not 'all'" in cuport(command, "warns.cu", "--fail-on=all", status=2).stderr


def test_a_comment_allows_one_rule_on_one_line(cuport, tree):
    guard = "#if __CUDA_ARCH"
    lines = [
        f"{guard} // cuport: allow misspelt-guard",
        guard,
        "/* cuport: allow conditional, misspelt-guard: it is meant */",
        guard,
        f"{guard} // cuport: allow conditional",
    ]
    tree({"src/a.cu": "\n".join(lines + ["#endif"] * 4)})
    assert found(scan(cuport)) == [("misspelt-guard", 2), ("misspelt-guard", 5)]


def test_a_baseline_survives_moved_lines_and_lets_new_findings_fail(cuport, tree):
    guard = "#if __CUDA_ARCH\n#endif\n"
    tree({"src/a b.cu": BLOCKED + guard})
    cuport("scan", "src", "--format=baseline", "-o", "known")
    options = ["--baseline=known", "--fail-on=warning"]
    moved = "// new\r\n" + guard + "  " + BLOCKED.replace(" {", "{")
    tree({"src/a b.cu": moved})
    assert scan(cuport, *options)["summary"]["in_baseline"] == 2
    tree({"src/a b.cu": moved + guard, "src/c.cu": guard})
    assert found(scan(cuport, *options, status=1)) == [("misspelt-guard", 5), ("misspelt-guard", 1)]


def test_a_version_1_baseline_is_read_for_ever(cuport, tree):
    known = "cuport-baseline 1\r\n# accepted\r\nsrc/a%20b.cu unsupported-name 44c705d1bd42333b\r\n"
    tree({"src/a b.cu": BLOCKED, "known": "\ufeff" + known})
    assert found(scan(cuport, "--baseline=known")) == []


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no baseline"),
        ("cuport-baseline 1\r# old line ends\r", "no baseline"),
        ("cuport-baseline 2\n", "later cuport"),
        ("cuport-baseline 1\n<<<<<<< HEAD\n", "known:2: expected"),
    ],
)
def test_a_bad_baseline_is_refused(cuport, tree, text, message):
    tree({"a.cu": "", "known": text})
    assert message in cuport("scan", "a.cu", "--baseline=known", status=2).stderr


def test_an_unreadable_file_is_named_and_the_rest_reported(cuport, tree):
    tree({"src/a.cu": b"\0\0\0", "src/b.cu": VERSION.encode()[:-1] + b" // \xb5\n"})
    report = scan(cuport, status=2)
    assert "src/a.cu" in report["failures"][0]
    assert report["files"][0]["findings"][0]["excerpt"].endswith("// \ufffd")


@pytest.mark.parametrize("output", ["a.cu", "Makefile", "known"])
def test_a_report_never_replaces_an_input(cuport, tree, output):
    files = {"a.cu": VERSION, "Makefile": "all:\n", "known": "cuport-baseline 1\n"}
    root = tree(files)
    (root / "link.cu").symlink_to("a.cu")
    done = cuport("scan", "link.cu", "Makefile", "--baseline=known", "-o", output, status=2)
    assert "would overwrite" in done.stderr
    assert (root / output).read_text() == files[output]
