"""How --mend judges: what it reports, what it takes back, and what it remembers."""

import json
import os

import pytest
import rocm_prefix

WRONG_PASS = """#pragma once
#ifdef __CUDA_ARCH__
#define ADD(cell) atomicAdd(&(cell), 1)
#else
#define ADD(cell) ((cell) += 1)
#endif
inline void add(int *cell) { ADD(*cell); }
"""
KERNEL = "__global__ void fill(int *v) { *v = 1; }\n"


@pytest.fixture
def mend(cuport, rocm):
    def run(*arguments, **options):
        return cuport(*arguments, "--mend", env=rocm, **options)

    return run


def errors(done):
    lines = [line for line in done.stderr.splitlines() if ": error: " in line]
    return [(*line.split(":")[:2], line.rpartition("[")[2][:-1]) for line in lines]


def test_a_header_is_mended_once_and_every_writer_sees_it(mend, tree):
    user = '#include "add.h"\n' + KERNEL
    folder = tree({"src/add.h": WRONG_PASS, "src/a.cu": user, "src/b.cu": user})
    done = mend("port", "src", "-o", "out")
    assert "2 of 2 translation units compile for gfx90a, after 1 mend\n" in done.stderr
    assert (folder / "out/add.h").read_text().count("(host, device)") == 1
    assert "\n+__attribute__((host, device))\n" in mend("port", "src", "--diff").stdout
    report = json.loads(mend("scan", "src", "--format", "json").stdout)
    reasons = [edit.get("reason", "") for file in report["files"] for edit in file["edits"]]
    assert sum("device's pass" in reason for reason in reasons) == 1
    mend("port", "src", "--in-place", "--force")
    assert mend("port", "src", "--diff").stdout == ""


def test_what_is_left_is_told_once_at_its_cuda_line(mend, tree):
    tree(
        {
            "bad.h": "inline int bad() { return nowhere + nowhere; }\n"
            "inline int worse() { return nowhere; }\n",
            "a.cu": '#include "bad.h"\n' + KERNEL,
            "b.cu": '#include "bad.h"\n' + KERNEL,
            "c.cu": "#include <optional>\n"
            "__global__ void get(std::optional<int> a, int *i) {\n  *i = a.value();\n}\n",
            "code.cu": KERNEL + "__global__ void big(int *v) {\n"
            "  __shared__ int a[1 << 15];\n  a[*v] = 1;\n  *v = a[v[1]];\n"
            '  asm volatile("pmevent 1;"); // cuport: skip\n}\n',
            "link.cu": "__device__ int far(int);\n__global__ void f(int *v) { *v = far(*v); }\n",
            "named.cu": "void f() { cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n",
            "third.cu": KERNEL + "#include <no/such_library.h>\n",
            "unused.cuh": KERNEL,
        }
    )
    done = mend("port", ".", "--diff", "--disable", "shared-memory-size", status=1)
    assert errors(done) == [
        ("bad.h", "1", "compile-error"),
        ("c.cu", "3", "compile-error"),
        ("code.cu", "2", "compile-error"),
        ("code.cu", "6", "compile-error"),
        ("link.cu", "2", "compile-error"),
        ("named.cu", "1", "unsupported-name"),
        ("third.cu", "2", "missing-header"),
    ]
    assert "not judged: third.cu\ncuport: not judged: unused.cuh\n" in done.stderr


def test_a_mend_that_brings_an_error_is_taken_back(mend, cuport, tree):
    tree(
        {
            "a.cu": "#include <cstdlib>\nint shell() { return system(0); }\n"
            "__global__ void f(int *v) { *v = shell(); }\n",
            "b.cu": "// cuport: off\nint one() { return 1; }\n// cuport: on\n"
            "__global__ void f(int *v) { *v = one(); }\n",
        }
    )
    done = mend("port", ".", "--diff", status=1)
    assert errors(done) == [("a.cu", "3", "compile-error"), ("b.cu", "4", "compile-error")]
    assert done.stdout == cuport("port", ".", "--diff").stdout


def test_a_functor_that_a_library_calls_as_a_constant(mend, tree, tmp_path):
    tree(
        {
            "lib/apply.h": "template <class F> int apply(const F &f, const int v) { return f(v); }",
            "a.cu": "#include <apply.h>\n"
            "struct Twice { int operator()(int &v) { return 2 * v; } };\n"
            "int four() { return apply(Twice(), 2); }\n",
        }
    )
    ported = mend("port", "a.cu", "-Ilib", "--exclude", "lib").stdout
    assert "int operator()(int const &v) const { return 2 * v; }" in ported


def test_flags_come_from_the_makefile_and_the_command_line(mend, tree):
    tree(
        {
            "Makefile": "size ?= 4\nFLAGS = -DSIZE=$(size) -Iinclude/deep -rdc=true\n"
            "ifdef DEBUG\nFLAGS += -DBROKEN\nendif\n"
            "debug: FLAGS += -DBROKEN\na.o: FLAGS += -DFIRST=0\n",
            "include/deep/own.h": "__device__ int far(int);\n",
            "a.cu": "#include <own.h>\n#ifdef BROKEN\n#error\n#endif\n"
            "__global__ void f(int *v) { v[FIRST + SIZE] = far(GIVEN); }\n",
        }
    )
    assert "1 of 1 translation units" in mend("scan", ".", "-DGIVEN=1").stderr


def test_code_under_the_builds_switch_for_cuda_is_judged(mend, tree):
    cmake = 'option(APP_USE_CUDA "" OFF)\nif(APP_USE_CUDA)\nadd_definitions(-DON_GPU)\nendif()\n'
    tree({"CMakeLists.txt": cmake, "a.cu": f"{KERNEL}#ifdef ON_GPU\nint n = absent;\n#endif\n"})
    assert errors(mend("port", "a.cu", status=1)) == [("a.cu", "3", "compile-error")]


def test_a_default_that_needs_a_missing_header_is_turned_off(mend, tree):
    makefile = "PLOTS = 1\nifeq ($(PLOTS),1)\nFLAGS += -DPLOTS\nendif\n"
    source = f"#ifdef PLOTS\n#include <absent/plots.h>\n#endif\n{KERNEL}"
    tree({"Makefile": makefile, "a.cu": source, "b.cu": source, "c.cu": source})
    assert "3 of 3 translation units compile" in mend("scan", ".").stderr
    assert errors(mend("port", "a.cu", "-DPLOTS", status=1)) == [("a.cu", "2", "missing-header")]


def test_a_header_that_is_missing_anyway_leaves_the_defaults_on(mend, tree):
    makefile = "ifndef SINGLE\nFLAGS += -DREAL=double\nendif\n"
    tree({"Makefile": makefile, "a.cu": f"REAL sum;\n#include <absent/plots.h>\n{KERNEL}"})
    assert errors(mend("port", "a.cu", status=1)) == [("a.cu", "2", "missing-header")]


def test_cudas_names_in_a_macro_of_the_build_are_judged_as_ported(mend, tree):
    source = "void f(void **p) { ALLOCATE(p, 4); RELEASE(*p); }\n" + KERNEL
    tree({"Makefile": "FLAGS = -DALLOCATE=cudaMalloc\n", "a.cu": source})
    assert "1 of 1 translation units compile" in mend("scan", ".", "-DRELEASE=cudaFree").stderr


@pytest.mark.parametrize(("compiler", "status"), [("g++", 0), ("nvcc", 0), ("nvcc -x cu", 1)])
def test_compile_commands_tell_host_code_and_its_standard(mend, tree, compiler, status):
    entry = {"directory": ".", "file": "a.cpp", "command": f"{compiler} -std=c++20 -c a.cpp"}
    source = "#include <cuda_runtime.h>\n#ifndef __CUDA_ARCH__\nconstinit int gpu = 0;\n#endif\n"
    source += "struct Use { int *chosen = &gpu; };\n"
    tree({"compile_commands.json": json.dumps([entry]), "a.cpp": source})
    done = mend("port", "a.cpp", "-p", ".", status=status)
    assert f"{1 - status} of 1 translation units compile" in done.stderr


def test_one_file_is_judged_with_its_headers_ported(mend, tree):
    tree({"add.h": WRONG_PASS, "api.h": "void check(cudaError_t);\n"})
    assert "hip_runtime" in mend("port", "-", stdin='#include "api.h"\n' + KERNEL).stdout
    done = mend("port", "-", stdin='#include "add.h"\n' + KERNEL, status=1)
    assert "(in add.h)" in done.stderr
    assert "--follow-includes" in done.stderr


def test_a_second_run_compiles_only_what_changed(cuport, tree, tmp_path, rocm):
    log = tmp_path / "log"
    launcher = tree({"spy": f'#!/bin/sh\necho "$*" >> {log}\nexec "$@"\n'}) / "spy"
    launcher.chmod(0o755)
    spied = rocm_prefix.environment(tmp_path / "rocm", [str(launcher)])
    tree({"src/a.cu": '#include "n.h"\n' + KERNEL, "src/b.cu": KERNEL, "src/n.h": "int n;\n"})

    def compiled(status=0):
        log.write_text("")
        cuport("port", "--mend", "src", "--diff", env=spied, status=status)
        return sorted(name for name in ("a.cu", "b.cu") if name in log.read_text())

    assert compiled() == ["a.cu", "b.cu"]
    assert compiled() == []
    tree({"src/n.h": "int n = nowhere;\n"})
    assert compiled(status=1) == ["a.cu"]
    assert compiled(status=1) == []


def test_a_compiler_that_crashes_gives_no_verdict(cuport, tree, tmp_path):
    folder = tree({"a.cu": KERNEL, "cc": '#!/bin/sh\n[ "$1" = --version ] || kill -SEGV $$\n'})
    (folder / "cc").chmod(0o755)
    variables = os.environ | {"HIPCXX": str(folder / "cc"), "CUPORT_CACHE": str(tmp_path / "cache")}
    done = cuport("port", "--mend", "a.cu", env=variables, status=1)
    assert errors(done) == [("a.cu", "1", "not-judged")]


def test_without_rocm_nothing_is_written(cuport, tree, tmp_path):
    tree({"a.cu": KERNEL})
    bare = {"PATH": str(tmp_path), "ROCM_PATH": str(tmp_path)}
    done = cuport("port", "--mend", "a.cu", "-o", "a.hip", env=bare, status=2)
    assert "--mend needs ROCm" in done.stderr
    assert not (tmp_path / "a.hip").exists()


def test_sources_are_judged_with_gnus_extensions_as_gcc_compiles_them(mend, tree):
    tree({"in/a.cu": "typeof(1) count;\n"})
    assert "1 of 1 translation units compile" in mend("port", "in", "-o", "out").stderr


def test_a_header_that_is_not_configured_yet_is_read_with_its_options_off(mend, tree):
    template = "#cmakedefine FAST\n#cmakedefine01 WIDE\n#define LEVEL @LEVEL@\n"
    template += '#cmakedefine APP_USE_CUDA\n#cmakedefine DATA "@DATA@"\n'
    check = '#if !defined DATA || !APP_USE_CUDA\n#error "the build needs these"\n#endif\n'
    check += '#if defined FAST || WIDE != 0 || LEVEL != 0\n#error "an option is on"\n#endif\n'
    source = f"#include <app/config.h>\n{check}static_assert(WIDE + LEVEL == 0);\n{KERNEL}"
    root = tree({"in/cmake/config.h.in": template, "in/a.cu": source, "made/app/config.h": ""})
    assert "1 of 1 translation units compile" in mend("port", "in", "-o", "out").stderr
    assert not list(root.glob("out/**/config.h"))
    assert "'WIDE'" in mend("port", "in", "-o", "real", "-I", "made", status=1).stderr


@pytest.mark.parametrize(
    ("header", "cmake"),
    [
        ("parts.h", "include_directories(${PROJECT_SOURCE_DIR}/lib)"),
        ("parts.h", 'target_include_directories(app PUBLIC "lib")'),
        ("parts.cuh", ""),
    ],
)
def test_a_header_in_angle_brackets_is_found_in_the_tree(mend, tree, header, cmake):
    files = {f"in/lib/{header}": KERNEL, "in/a.cu": f"#include <{header}>\n"}
    tree(files | {"in/CMakeLists.txt": cmake})
    assert "1 of 1 translation units compile" in mend("port", "in", "-o", "out").stderr


def test_a_bundled_library_is_not_mixed_with_the_systems(mend, tree):
    assert os.path.exists("/usr/include/glm/glm.hpp")
    tree(
        {
            "bundled/glm/glm.hpp": "#pragma once\nnamespace glm { struct vec3 {}; }\n",
            "src/a.cu": '#include "glm/glm.hpp"\n#include <glm/glm.hpp>\n' + KERNEL,
        }
    )
    assert "1 of 1 translation units compile" in mend("scan", ".").stderr
