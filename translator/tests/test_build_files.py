"""Makefiles and CMake files in a port: the text, the findings, and real builds of the result.

Each file in testdata/builds/files lies beside its .ported and .findings, as in test_expected.py.
"""

import json
import os
import re
import shutil

import pytest
import toolchain

TESTDATA = toolchain.ROOT / "testdata"
FILES = TESTDATA / "builds" / "files"
NAMES = ["Makefile", "left-over.mk", "CMakeLists.txt", "left-over.cmake"]


@pytest.mark.parametrize("name", NAMES)
def test_port_is_as_expected(cuport, name):
    done = cuport("port", name, cwd=FILES, status=int(name.startswith("left-over")))
    findings = "".join(re.findall(r"^[^ :]+:(\d+:\d+: .*\n)", done.stderr, re.M))
    for suffix, text in {".ported": done.stdout, ".findings": findings}.items():
        expected = FILES / (name + suffix)
        if os.environ.get("CUPORT_UPDATE") and text:
            expected.write_text(text)
        assert text == (expected.read_text() if expected.exists() else "")


@pytest.mark.parametrize("target", ["hip", "neutral"])
def test_second_port_changes_nothing(cuport, tmp_path, target):
    cuport("port", FILES, "-o", "once", "--target", target, "--fail-on", "never")
    cuport("port", "once", "-o", "twice", "--target", target, "--fail-on", "never")
    for name in [*NAMES, "cuport/hip.cmake"]:
        assert (tmp_path / "twice" / name).read_text() == (tmp_path / "once" / name).read_text()


@pytest.mark.parametrize("name", ["Makefile", "CMakeLists.txt"])
def test_line_ends_stay(cuport, tree, name):
    root = tree({f"in/{name}": (FILES / name).read_bytes().replace(b"\n", b"\r\n")})
    cuport("port", "in", "-o", "out")
    expected = (FILES / f"{name}.ported").read_bytes().replace(b"\n", b"\r\n")
    assert (root / "out" / name).read_bytes() == expected


@pytest.mark.parametrize("target", ["hip", "neutral"])
def test_cut_off_files_are_survived(cuport, tree, target):
    texts = {name: (FILES / name).read_bytes() for name in NAMES}
    tree(
        {
            f"in/{end}/{name}": text[:end]
            for name, text in texts.items()
            for end in range(0, len(text), 7)
        }
    )
    cuport("port", "in", "-o", "out", "--target", target, "--fail-on", "never")


def test_other_builds_are_left_alone(cuport, tree):
    files = {
        "in/Makefile": "CFLAGS = -G -t 4 -arch x86_64 # not nvcc\nCUDA_PATH = ./cuda\n"
        "X = -I$(CUDA_PATH)/include\ncount:\n\tls -l cuda | wc -l\n",
        "in/both/Makefile": "ifdef AMD\nCC = hipcc\nelse\nCC = nvcc\nendif\n",
        "in/meson.build": "project('a', 'cuda')\n",
    }
    root = tree(files)
    warned = re.findall(r"^(\S+):\d+:\d+: warning", cuport("port", "in", "-o", "out").stderr, re.M)
    assert warned == ["in/both/Makefile", "in/meson.build"]
    for name, text in files.items():
        assert (root / name.replace("in/", "out/")).read_text() == text


def test_flags_of_a_sub_make_that_never_names_nvcc(cuport, tree):
    tree({"makefile": "CFLAGS = -std=c++20 --x cu\n%.o: %.c\n\t$(NVCC) $(CFLAGS) -c $<\n"})
    ported = cuport("port", "makefile").stdout
    assert ported == "CFLAGS = -std=c++20 -x hip\n%.o: %.c\n\t$(NVCC) $(CFLAGS) -c $<\n"


def test_renames_reach_build_files(cuport, tree):
    root = tree(
        {
            "in/Makefile": "OBJ = $(SRC:.cu=.o) cuda/cuda_io.o\n%.o: %.cu cuda/io.cuh\n"
            "\tnvcc -DUSE_CUDA -Icuda -c $< -lcudart\n",
            "in/CMakeLists.txt": "add_subdirectory(cuda)\nadd_library(a a.cu)\n"
            "set(CMAKE_CUDA_STANDARD 17)\n",
        }
    )
    cuport("port", "in", "-o", "out", "--ext", "cu=hip", "--rename", "Cuda=Gpu")
    assert (
        (root / "out/Makefile")
        .read_text()
        .endswith(
            "OBJ = $(SRC:.hip=.o) gpu/gpu_io.o\n%.o: %.hip gpu/io.cuh\n"
            "\thipcc $(CUPORT_FLAGS) -DUSE_GPU -Igpu -c $< -lamdhip64\n"
        )
    )
    assert (root / "out/CMakeLists.txt").read_text() == (
        "add_subdirectory(gpu)\nadd_library(a a.hip)\nset(CMAKE_HIP_STANDARD 17)\n"
    )


def test_neutral_makefile_serves_both_vendors(cuport, run, tmp_path):
    def commands(folder, *settings):
        for name in ("main.cu", "host.cu", "table.c"):
            (tmp_path / folder / name).touch()
        return run("make", "-n", "DEBUG=1", *settings, cwd=folder)

    shutil.copytree(FILES, tmp_path / "cuda")
    cuport("port", "cuda", "-o", "hip", status=1)
    cuport("port", "cuda", "-o", "neutral", "--target", "neutral", status=1)
    assert commands("neutral") == commands("cuda")
    assert commands("neutral", "GPU_VENDOR=amd") == commands("hip")


def test_compiler_that_is_expanded_early_gets_a_gpu(cuport, run, tree):
    tree({"in/Makefile": "CC := nvcc\nARCH = sm_70\na:\n\t$(CC) -arch=$(ARCH) a.cu\n"})
    cuport("port", "in", "-o", "out")
    for settings, gpu in ([], "gfx90a"), (["ARCH=gfx942"], "gfx942"):
        assert set(re.findall(r"arch=(\S*)", run("make", "-n", *settings, cwd="out"))) == {gpu}


def test_own_vendor_variable_is_no_sign_of_a_port(cuport, tree):
    tree({"Makefile": "GPU_VENDOR = any\nCC = nvcc\n"})
    assert "CC = hipcc" in cuport("port", "Makefile").stdout


def test_cmake_keeps_blocks_whole_and_host_flags_for_the_host(cuport, run, tree):
    root = tree(
        {
            "in/CMakeLists.txt": "cmake_minimum_required(VERSION 3.21)\nproject(a NONE)\n"
            "if(CUDAToolkit_FOUND)\nendif(CUDAToolkit_FOUND)\n"
            "add_compile_options(-Xcompiler=-O0,-ffast-math)\n"
            "enable_language(C)\nadd_library(a a.c)\n",
            "in/a.c": "",
        }
    )
    cuport("port", "in", "-o", "out", "--target", "neutral")
    run("cmake", "-S", "out", "-B", "build", "-G", "Ninja", "-DGPU_VENDOR=amd")
    assert "-Xarch_host -O0 -Xarch_host -ffast-math" in (root / "build/build.ninja").read_text()


def test_library_program_builds_with_make_and_cmake(cuport, run, tmp_path):
    cuport("port", TESTDATA / "cases/build-files", "-o", "out")
    run("make", cwd="out")
    run("cmake", "-S", "out", "-B", "build", "-G", "Ninja")
    run("ninja", "-C", "build")
    for program in ("out/app", "build/app"):
        assert b"libhipfft.so" in (tmp_path / program).read_bytes()


def test_neutral_cmake_project_with_separable_library(cuport, run, tree):
    root = tree(
        {
            "in/CMakeLists.txt": "cmake_minimum_required(VERSION 3.21)\nproject(app CUDA)\n"
            "find_package(CUDAToolkit REQUIRED)\n"
            "add_subdirectory(lib)\nadd_executable(app main.cu)\ntarget_link_libraries(app twice)\n"
            "set_property(TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION ON)\n",
            "in/lib/CMakeLists.txt": "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\n"
            "file(GLOB all *.cu)\nadd_library(twice ${all})\n",
            "in/lib/twice.cu": "__device__ int twice(int x) { return 2 * x; }\n",
            "in/main.cu": "__device__ int twice(int);\n"
            "__global__ void k(int *p) { *p = twice(*p); }\n"
            "int main() { k<<<1, 1>>>(nullptr); }\n",
        }
    )
    cuport("port", "in", "-o", "out", "--target", "neutral")
    run(
        "cmake", "-S", "out", "-B", "build", "-G", "Ninja", "-DGPU_VENDOR=amd", CUPORT_ARCH="gfx942"
    )
    run("ninja", "-C", "build")
    assert b"amdgcn-amd-amdhsa--gfx942" in (root / "build/app").read_bytes()


@pytest.mark.parametrize("target", ["hip", "neutral"])
@pytest.mark.parametrize(
    "name, added, ported",
    [
        ("Makefile", "new.o: new.cu\n\tnvcc -arch=sm_80 -c $<\n", "\thipcc $(CUPORT_FLAGS) --off"),
        ("Makefile", "COMMON += -G\n", "COMMON += -g -Xarch_device -O0\n"),
        ("CMakeLists.txt", "target_link_libraries(app CUDA::cusparse)\n", "app roc::hipsparse"),
    ],
)
def test_new_lines_of_a_ported_file_are_ported(cuport, tmp_path, target, name, added, ported):
    cuport("port", FILES / name, "-o", name, "--target", target)
    before = (tmp_path / name).read_text()
    (tmp_path / name).write_text(before + added)
    after = cuport("port", name, "--target", target).stdout
    assert after.startswith(before) and ported in after[len(before) :]


@pytest.mark.parametrize("name", ["Makefile", "CMakeLists.txt"])
def test_bare_carriage_returns_are_refused(cuport, tree, name):
    text = (FILES / name).read_bytes().replace(b"\n", b"\r")
    root = tree({f"in/{name}": text})
    assert "carriage return" in cuport("port", "in", "-o", "out", status=1).stderr
    assert (root / "out" / name).read_bytes() == text


def test_each_unported_kind_is_named_once(cuport, tree):
    texts = {
        "pyx": 'cdef extern from "cuda_runtime.h":\n    int cudaFree(void *)\n',
        "cu.in": "__global__ void @NAME@() {}\n",
        "F90": "module m\n  use cudafor\nend module\n",
        "py": 'kernel = "__global__ void k() {}"\n',
        "sh": "nvcc -o app app.cu\n",
    }
    files = {f"in/{stem}.{suffix}": text for stem in "bc" for suffix, text in texts.items()}
    root = tree(files | {f"in/a.{suffix}": "nothing\n" for suffix in texts})
    said = cuport("port", "in", "-o", "out").stderr
    named = re.findall(r"^in/(\S+?):.* warning: .*\[unported-file\]$", said, re.M)
    assert sorted(named) == sorted(f"b.{suffix}" for suffix in texts)
    for name, text in files.items():
        assert (root / name.replace("in/", "out/")).read_text() == text


def test_one_cause_is_one_warning(cuport, tree):
    tree({f"in/{n}/Makefile": "a:\n\tnvcc -maxrregcount=8 a.cu\n" * 3 for n in range(3)})
    assert cuport("port", "in", "-o", "out").stderr.count("[build-flag]") == 1


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "setup.py",
            'flags = ["-G"] if torch.version.hip is None else []\nCUDAExtension("a", [])\n',
        ),
        ("configure.ac", "AC_INIT(a, 1)\nAC_PATH_PROGS(CC, hipcc nvcc)\n"),
        ("a-config.cmake.in", "find_dependency(CUDAToolkit)\nfind_dependency(hip)\n"),
    ],
)
def test_build_with_a_hip_side_is_left_alone(cuport, tree, name, text):
    tree({name: text})
    done = cuport("port", name)
    assert done.stdout == text and "builds for HIP already" in done.stderr


def test_host_compilers_find_hip_however_the_toolkit_was_found(cuport, run, tree):
    tree(
        {
            "in/Makefile": "TOP := $(shell dirname $(shell dirname $(shell which nvcc)))\n"
            "app: a.o\n\t$(CC) $^ -L$(TOP)/lib64 -lcudart\n",
            "in/a.c": "",
        }
    )
    cuport("port", "in", "-o", "out")
    compile_line, link_line = run("make", "-n", cwd="out", ROCM_PATH="/amd").splitlines()
    assert "-D__HIP_PLATFORM_AMD__ -I/amd/include" in compile_line
    assert "-L/amd/lib -lamdhip64" in link_line


def test_compile_commands_give_each_file_its_headers(cuport, tree, tmp_path):
    use = "#include <own.h>\nint f() { return cudaFree(0); }\n"
    entries = [
        {
            "directory": f"{tmp_path}/build",
            "file": "../a.cu",
            "command": "nvcc -optix-ir -optf a.rsp ../a.cu",
        },
        {"directory": str(tmp_path), "file": "b.cu", "arguments": ["c++", "-I", "two", "-Werror"]},
    ]
    tree(
        {
            "a.cu": use,
            "b.cu": use,
            "one/own.h": "int cudaFree(int);\n",
            "two/own.h": "",
            "build/a.rsp": "-I../one",
            "build/compile_commands.json": json.dumps(entries),
        }
    )
    cuport("port", "a.cu", "b.cu", "-p", "build", "-o", "out")
    assert "cudaFree" in (tmp_path / "out/a.cu").read_text()
    assert "hipFree" in (tmp_path / "out/b.cu").read_text()


@pytest.mark.parametrize(
    "text, message",
    [("", "db.json:1: "), ("{}", "db.json: is not a list"), ("[{}]", "db.json: entry 1: it lacks")],
)
def test_bad_compile_commands(cuport, tree, text, message):
    tree({"a.cu": "", "db.json": text})
    assert message in cuport("port", "a.cu", "-p", "db.json", status=2).stderr


@pytest.mark.parametrize(
    ("written", "ported"),
    [
        ("nvcc -o=app -I=inc -D=FAST -O 2 a.cu", "-o app -Iinc -DFAST -O2 a.cu"),
        ("nvcc a.cu --output-file a.o --compile", "a.cu -o a.o -c"),
        ("nvcc a.cu -MT a.o b.o", "a.cu -MT a.o -x none b.o"),
        ("nvcc -c b.c --keep-dir $(STANDARD)", "-c b.c"),
        ("nvcc -c a.cu && gcc -I=/usr/include b.o", "gcc -I=/usr/include b.o"),
    ],
)
def test_forms_that_only_nvcc_takes(cuport, tree, written, ported):
    tree({"Makefile": f"STANDARD = -std=c++17\napp: a.cu\n\t{written}\n"})
    assert cuport("port", "Makefile").stdout.endswith(f" {ported}\n")


@pytest.mark.parametrize("form", ['{}="{}"', "{} '{}'", '"{}={}"'])
@pytest.mark.parametrize("name", ["Makefile", "CMakeLists.txt"])
def test_quotes_do_not_change_what_a_flag_becomes(cuport, tree, name, form):
    flags = {
        "--default-stream": "per-thread",
        "-rdc": "true",
        "-std": "c++11",
        "-arch": "sm_70",
        "-fmad": "false",
        "--ptxas-options": "-v",
        "-Xlinker": "-rpath,/opt/lib",
        "-Xcompiler": "-O2,-fPIC",
        "-Werror": "all-warnings",
    }

    def port(form):
        line = " ".join(form.format(*each) for each in flags.items())
        escaped = line.replace('"', '\\"')
        cmake = f'project(a CUDA)\nset(CMAKE_CUDA_FLAGS "{escaped}")\n'
        tree({name: f"a.o: a.cu\n\tnvcc {line} -c a.cu\n" if name == "Makefile" else cmake})
        done = cuport("port", name)
        assert "warning:" not in done.stderr
        return done.stdout

    ported = port(form)
    assert "-fgpu-default-stream=per-thread -fgpu-rdc -std=c++17" in ported
    assert ported == port("{}={}")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Makefile", "a.o: a.cu\n\tnvcc -Xptxas -warn-spills -c a.cu\n"),
        ("api.pyx", "cdef extern from 'app.h':\n    bint cudaEnabled()\n"),
        ("setup.py", "use_gpu = 'cuda' in settings\n"),
    ],
)
def test_what_changes_no_build_is_not_reported(cuport, tree, name, text):
    tree({f"in/{name}": text, "in/a.cu": "__global__ void k() {}\n"})
    assert "0 warnings" in cuport("port", "in", "-o", "out").stderr


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("Makefile", "NVCCFLAGS = $(SMS:%=-arch=sm_%)\n", "1:21: error: this flag of nvcc's"),
        ("Makefile", "sass:\n\tcuobjdump cuda.o\n", "2:2: warning: this tool of NVIDIA's"),
        ("Makefile", "-include absent site.conf\n", "1:17: error: site.conf builds CUDA"),
        ("Makefile", "LIBS = `pkg-config --libs cudart-11.8`\n", "1:27: error: pkg-config"),
        ("CMakeLists.txt", "pkg_check_modules(GPU cuda)\n", "1:23: error: pkg-config"),
        ("CMakeLists.txt", "check_include_file(cudnn.h CUDA_DNN)\n", "1:20: warning: this tests"),
        ("CMakeLists.txt", "try_compile(CUDA_OK b probe.cu)\n", "1:23: error: CMake's HIP"),
        (
            "CMakeLists.txt",
            'check_c_source_compiles("int main() { cudaFree(0); }" CUDA_OK)\n',
            "1:39: warning: this tests for cudaFree",
        ),
    ],
)
def test_what_stays_cudas_in_a_build_is_named(cuport, tree, name, text, said):
    tree({name: text, "site.conf": "NVCC = nvcc\n"})
    assert f"{name}:{said}" in cuport("port", ".", "--diff", "--fail-on", "never").stderr


def test_a_capital_c_is_cpp(cuport, tree):
    tree({"Makefile": "a.o:\n\tnvcc -std=c++11 -c a.C\n"})
    assert "-std=c++17 -c a.C" in cuport("port", "Makefile").stdout


def test_cmakes_own_folder_is_left_alone(cuport, tree):
    tree({"b/CMakeFiles/app.dir/flags.make": "CUDA_INCLUDES = -I/usr/local/cuda/include\n"})
    assert cuport("port", ".", "--diff").stdout == ""
