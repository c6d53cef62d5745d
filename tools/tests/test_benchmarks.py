"""The benchmarks, on tiny corpora and the real compilers.

A script stands in for cuport, so that each test decides what the port holds and what it reports.
Most sources are plain C, which compiles in milliseconds.
"""

import json
import subprocess
import sys

import pytest
import toolchain
from corpus import cases, libraries, meter, precompiled, report, store
from corpus.builds import Builder, Outcome
from corpus.compilers import Compiler

STAND_IN = """#!/bin/sh
[ "$1" = port ] || exit 0
cp -r "$2" "$4"
[ -d "$2" ] || exit 0
find "$4" -type f -name '*.[ch]*' | xargs sed -i -e 's/^.. BREAK/broken;!/' -e '1i // 1\\n// 2'
cd "$2" && grep -rn FINDING . | sed -E "s|^./([^:]*:[0-9]+):.*|$2/\\1:1: error: no twin [rule]|" >&2
exit 1
"""
MAKEFILE = "all:\n\tnvcc -I../common -c main.c\n"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    stand_in = write(tmp_path, {"stand-in": STAND_IN}) / "stand-in"
    stand_in.chmod(0o755)
    (tmp_path / "cache").mkdir()
    for name in ("rocm-6", "rocm-7", "cuda"):
        (tmp_path / "cache" / name).symlink_to(toolchain.CACHE / name)
    monkeypatch.setenv("CUPORT", str(stand_in))
    monkeypatch.setenv("CUPORT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "FOLDER", tmp_path / "cache" / "corpus")


def tool(name, *args):
    command = [sys.executable, toolchain.ROOT / "tools" / name, *args]
    return subprocess.run(command, capture_output=True, text=True)


def results(name, root, *args):
    done = tool(name, root, "--json", root.with_suffix(".json"), *args)
    assert done.returncode == 0, done.stderr
    return json.loads(root.with_suffix(".json").read_text())


def test_sources_and_flags_come_from_the_makefile(tmp_path):
    makefile = (
        "all:\n"
        f"\tnvcc -I {tmp_path}/common -DTEXT='\"a b\"' --std c++14 -arch=sm_90 -O3 \\\n"
        "\t  -Xcompiler -DHOST -dc a.cu b.c -o skipped.cu\n"
        "\tg++ -c host.cpp\n"
        "\tcd lib && /opt/bin/nvcc -x cu -c d.cpp\n"
        "\t$(MAKE) -C sub\n"
        "\tnvcc a.o b.o -o main\n"
    )
    write(tmp_path, {"p/Makefile": makefile, "p/sub/Makefile": "all:\n\tnvcc e.cpp\n"})
    flags = ("-I../common", '-DTEXT="a b"')
    assert cases.programs(tmp_path, ["p"])[0].units == (
        cases.Unit("p", "a.cu", "cu", (*flags, "-std=c++14"), (), 90, True),
        cases.Unit("p", "b.c", "c", flags, (), 90, True),
        cases.Unit("p/lib", "d.cpp", "cu", ()),
        cases.Unit("p/sub", "e.cpp", "c++", ()),
    )


@pytest.mark.parametrize("arch", ["gfx90a", None])
def test_a_result_is_reused_until_what_it_read_changes(tmp_path, arch):
    case = cases.Case("p", (cases.Unit("p", "main.c", "c", ("-I../common",)),))

    def build(tree, files):
        builder = Builder(write(tmp_path / tree, files), Compiler(arch))
        return builder.build(case).passed, builder.compiled

    main, header = {"p/main.c": '#include "value.h"\n'}, {"common/value.h": "int value;\n"}
    assert build("a", main) == (False, 1)
    assert build("a", {}) == (False, 0)
    assert build("a", header) == (True, 1)
    assert build("b", main | header | {"p/unread.h": ""}) == (True, 0)
    assert build("b", {"common/value.h": "#error changed\n"}) == (False, 1)
    assert build("b", header) == (True, 0)
    assert build("b", {"p/value.h": "#error hides the other\n"}) == (False, 1)


def test_a_header_of_the_device_pass_alone_is_a_dependency(tmp_path):
    source = '#ifdef __HIP_DEVICE_COMPILE__\n#include "device.h"\n#endif\n'
    write(tmp_path, {"k.cu": source, "device.h": ""})
    builder = Builder(tmp_path, Compiler("gfx90a", quick=True))
    outcome = builder.build(cases.files(tmp_path, ["*"], [])[0])
    assert outcome.passed and outcome.own_files == {"k.cu", "device.h"}


def test_corpus_run_sorts_programs_and_checks_findings(tmp_path):
    sources = {
        "good": "int a;\n#if 0\nint b; // FINDING\n#else\nint c;\n#endif\n",
        "alarm": "#if 1\n#define TWO \\\n  2 /* FINDING */\n#endif\nint a;\n",
        "silent": "// BREAK\n",
        "honest": '// BREAK\n#include "shared.h"\n',
        "rejected": "#include <absent.h>\n",
        "unchosen": "",
    }
    root = write(tmp_path / "corpus", {"common/shared.h": "// FINDING\n"})
    for name, text in sources.items():
        write(root / name, {"main.c": text, "Makefile": MAKEFILE})
    write(tmp_path, {"list": "silent\nrejected\n"})
    options = ["--only", "[a-h]*", "--list", tmp_path / "list"]
    run = results("bench-corpus", root, *options, "--keep", tmp_path / "kept")

    assert list(run["left_out"]) == ["common", "rejected"]
    assert list(run["cases"]) == ["alarm", "good", "honest", "silent"]
    assert run["regressions"] == ["honest", "silent"]
    assert run["silent_failures"] == ["silent"]
    assert run["false_alarms"] == ["alarm"]
    failure = run["cases"]["silent"]["results"]["cuport"]
    again = subprocess.run(["sh", "-c", failure["command"]], capture_output=True, text=True)
    assert again.returncode == 1 and again.stderr == failure["errors"]
    assert run["compiles"] > 0
    assert results("bench-corpus", root, *options)["compiles"] == 0


def test_per_file_run_compiles_what_hipify_ported(tmp_path):
    source = '#include "api.def"\n__global__ void k() {}\nint main() { return cudaFree(0); }\n'
    files = {"a/b/k.cu": source, "common/api.def": "#include <cuda_runtime.h>\n"}
    root = write(tmp_path / "corpus", files)
    run = results("bench-corpus", root, "--per-file", "-I", "common")
    after = run["cases"]["a/b/k.cu"]["results"]
    assert after["hipify-perl"]["passed"]
    assert report.first_error(after["cuport"]["errors"]) == "'cuda_runtime.h' file not found"


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("/* a */\n#include <stdio.h> // b\n#include <chrono>\n", True),
        ('#include "guarded.h"\n#define N 1\n', True),
        ("#define NDEBUG\n", False),
        ("#include <hip/hip_fp16.h>\n", False),
        ("#include <own.h>\n", False),
        ("#if 0\n", False),
    ],
)
def test_the_runtime_is_precompiled_only_where_it_comes_first(tmp_path, opening, expected):
    runtime = "#include <hip/hip_runtime.h>\n"
    headers = {"guarded.h": f"#ifndef G\n#define G\n{runtime}#endif\n", "include/own.h": "int a;\n"}
    write(tmp_path, {"k.cu": opening + runtime, **headers})
    assert precompiled.starts_with_runtime(tmp_path / "k.cu", [tmp_path / "include"]) == expected


def test_precompiled_headers_hide_no_failure(tmp_path):
    runtime = "#include <hip/hip_runtime.h>\n"
    programs = {
        "good": (runtime + "__global__ void k(int *p) { *p = N; }\n", "-DN=1"),
        "assembly": (runtime + '__global__ void k() { asm("bar.sync 0;"); }\n', ""),
        "macro": (runtime, "-Dsqrt=1"),
    }
    for name, (source, flags) in programs.items():
        write(tmp_path / name, {"k.cu": source, "Makefile": f"all:\n\tnvcc {flags} k.cu\n"})
    builder = Builder(tmp_path, Compiler("gfx90a"), precompiled.Precompiled(tmp_path / "pch"))
    passed = {c.name: builder.build(c).passed for c in cases.programs(tmp_path, list(programs))}
    assert passed == {"assembly": False, "good": True, "macro": False}


def test_nvcc_can_be_asked_about_failures_only(tmp_path):
    sources = {"good": "int a;\n", "broken": "// BREAK\n", "rejected": "#include <absent.h>\n"}
    for name, text in sources.items():
        write(tmp_path / "corpus" / name, {"main.c": text, "Makefile": MAKEFILE})
    run = results("bench-corpus", tmp_path / "corpus", "--tools", "cuport", "--admit", "failures")
    assert list(run["left_out"]) == ["rejected"]
    assert set(run["cases"]) == {"good", "broken"} and run["silent_failures"] == ["broken"]


def test_keep_refuses_a_folder_of_the_users(tmp_path):
    write(tmp_path, {"corpus/p/Makefile": MAKEFILE, "mine/cuport/notes": "precious"})
    done = tool("bench-corpus", tmp_path / "corpus", "--keep", tmp_path / "mine")
    assert done.returncode == 2 and "not empty" in done.stderr
    assert (tmp_path / "mine/cuport/notes").exists()


def test_libraries_are_those_included_and_reached(tmp_path):
    write(tmp_path, {"k.cu": "#include <thrust/sort.h>\n#if 0\n#include <cufft.h>\n#endif\n"})
    read = frozenset({"k.cu", "/cuda/thrust/sort.h", "/cuda/cub/cub.cuh"})
    assert libraries.used(tmp_path, Outcome(True, read)) == ["Thrust"]


def test_errors_that_differ_in_names_have_one_cause():
    first = report.first_error("k.cu:1:2: error: unknown type name 'a'; did you mean 'b'?\n")
    assert report.cause(first) == report.cause("unknown type name 'c'") == "unknown type name _"


def test_memory_is_summed_over_processes():
    hold = "import os, time; child = os.fork(); block = b'x' * 50_000_000; time.sleep(1); "
    command = [sys.executable, "-c", hold + "child and os.wait()"]
    assert meter.measure(command, 2, 0, memory=True).pss_mb > 100


def test_speed_run_has_the_legs_asked_for(tmp_path):
    root = write(tmp_path / "corpus", {"k.cu": "int a;\n", "sub/k.h": "int b;\n"})
    skips = ["--skip", "*x10:hipify-perl:*", "--skip", "file-x10:*", "--skip", "tree:hipify*:j1"]
    figures = results("bench-speed", root, "--runs", "1", *skips)
    assert list(figures) == [
        *("file:cuport:j1", "file:hipify-perl:j1", "file:cp:j1"),
        *("tree:cuport:j1", "tree:cuport:j2", "tree:hipify-perl:j2", "tree:cp:j1"),
        *("tree-x10:cuport:j1", "tree-x10:cuport:j2", "tree-x10:cp:j1"),
    ]
    assert figures["tree:hipify-perl:j2"]["rss_mb"] > 0
