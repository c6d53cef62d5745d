"""What `port` and `scan` say of a whole run: counts, reasons, the route, and the closing line."""

import json

import pytest
import toolchain

DATA = toolchain.ROOT / "testdata"
EASY = "void f() { cudaFree(0); }\n"
BLOCKED = "void b() { cuCtxResetPersistingL2Cache(); }\n"
REWRITE = '__device__ void f(int n) { asm("mov.u32 %0, %%laneid;" : "=r"(n)); }\n'
MAKEFILE = "a: a.cu\n\tnvcc -o a a.cu\n"


def scan(cuport, format="json"):
    text = cuport("scan", ".", f"--format={format}", "--fail-on=never").stdout
    return json.loads(text) if format in ("json", "sarif") else text


def test_the_summary_adds_up_and_says_that_nothing_was_compiled(cuport, tree):
    tree({"my src/a.cu": EASY, "my src/b.c": "int b;\n", "my src/Makefile": MAKEFILE})
    summary, closing = cuport("port", "-j", "1", "my src", "-oout").stderr.splitlines()
    assert "2 source files, 1 changed by the port; 1 build file, 1 changed; 0 errors" in summary
    assert "nothing was compiled" in closing
    assert closing.endswith(": cuport port --mend 'my src' -oout")
    closing = cuport("scan", "my src", "--format", "text", "-Iinc").stdout.splitlines()[-1]
    assert closing.startswith("Nothing was compiled")
    assert closing.endswith(": cuport scan --mend 'my src' -Iinc")
    assert scan(cuport)["compiled"] is False


@pytest.mark.parametrize(
    ("files", "name", "command"),
    [
        ({"a.cu": EASY, "Makefile": MAKEFILE}, "build", "cuport build -- make"),
        ({"a.cu": REWRITE, "CMakeLists.txt": ""}, "build", "cuport build -- cmake"),
        ({"a.cu": BLOCKED, "Makefile": MAKEFILE}, "tree", "cuport port"),
        ({"a.cu": EASY, "Makefile": "", "setup.py": "CUDAExtension()"}, "tree", "cuport port"),
        ({"a.cu": REWRITE}, "tree", "cuport port"),
        ({"a.cu": EASY}, "shim", "cuport shim"),
    ],
)
def test_scan_recommends_a_route(cuport, tree, files, name, command):
    tree(files)
    route = scan(cuport)["route"]
    assert route["name"] == name and route["command"].startswith(command)
    assert f"Recommended route: {route['reason']}: `{route['command']}`" in scan(cuport, "text")


def test_a_tree_without_cuda_has_no_route(cuport, tree):
    tree({"a.c": "int a;\n", "Makefile": ""})
    assert scan(cuport)["route"] is None


def test_a_library_that_only_a_conditional_names_is_not_needed(cuport, tree):
    tests = "#ifdef CUBLAS_VER_MAJOR\n#elif 1 && \\\n  defined(CUFFT_FORWARD)\n#endif\n"
    tree({"a.cu": tests + "#include <curand.h>\n" + EASY})
    report = scan(cuport)
    assert "cufft" in [library["name"] for library in report["libraries"]]
    assert report["rocm_libraries"] == ["HIP", "hipRAND"]


def test_each_format_gives_an_edit_s_reason(cuport, tree):
    tree({"a.cu": EASY + "void g() { cuCtxResetPersistingL2Cache(); cudaFree(0); }\n"})
    report = scan(cuport)
    (file,) = report["files"]
    *plain, flagged = file["edits"]
    reason = f"Its line has a finding: {file['findings'][0]['message']}."
    assert (flagged["class"], flagged["reason"]) == ("review", reason)
    assert all("reason" not in edit for edit in plain)
    assert [(each["reason"], each["line"]) for each in report["reasons"]] == [(reason, 2)]
    assert f"**review** at `a.cu:2`: `{reason}`" in scan(cuport, "markdown")
    note = scan(cuport, "sarif")["runs"][0]["results"][-1]
    assert f"[Line 2](1), review: {reason}" in note["message"]["text"]
    (related,) = note["relatedLocations"]
    assert (related["id"], related["message"]["text"]) == (1, reason)


@pytest.mark.parametrize("target", ["hip", "neutral"])
def test_every_edit_that_is_not_mechanical_has_a_reason(cuport, target):
    options = ["--format=json", "--fail-on=never", f"--target={target}"]
    report = json.loads(cuport("scan", "cases", "rules", "builds", *options, cwd=DATA).stdout)
    assert len(report["reasons"]) > 50
    assert [each for each in report["reasons"] if not each["reason"]] == []
