"""A small project of each build system, ported and then built with no cuport.

The sources in testdata/builds/ported fail to compile unless the right flags reach them.
"""

import json
import re
import shutil
import sys

import pytest
import toolchain

PROJECTS = toolchain.ROOT / "testdata" / "builds" / "ported"
GPU_CODE = b"amdgcn-amd-amdhsa--gfx90a"
NEEDS_17 = "static_assert(__cplusplus >= 201703L);\n__global__ void fill(int *v) { *v = 1; }\n"
PROGRAM = NEEDS_17 + "int main() {}\n"


def port(cuport, name):
    done = cuport("port", PROJECTS / name, "-o", "out")
    return re.findall(r"\[([a-z-]+)\]$", done.stderr, re.M)


def build_with_cmake(run, source, *settings):
    run("cmake", "-S", source, "-B", "build", "-G", "Ninja", *settings)
    run("ninja", "-C", "build", "-j1")


def test_make(cuport, run, tmp_path):
    assert port(cuport, "make") == []
    run("make", cwd="out")
    program = (tmp_path / "out/app").read_bytes()
    assert GPU_CODE in program and b"libomp.so" in program


@pytest.mark.parametrize(
    "link",
    [
        "nvcc $^ -o $@ $(LDFLAGS)",
        "g++ $^ -o $@ -lcudart $(LDFLAGS)",
        "g++ $^ -o $@ $(addprefix -l,$(LIBRARIES)) $(LDFLAGS)",
    ],
)
def test_make_links_the_tracer_that_nvtx_3_did_without(cuport, run, tree, link):
    makefile = f"LIBRARIES = cudart\napp: a.o\n\t{link}\na.o: src/a.cu\n\tnvcc -c $<\n"
    root = tree(
        {
            "in/traced/Makefile": makefile,
            "in/traced/src/a.cu": '#include <nvtx3/nvToolsExt.h>\nint main() { nvtxMarkA("a"); }\n',
            "in/plain/Makefile": makefile,
            "in/plain/src/a.cu": "int main() {}\n",
        }
    )
    cuport("port", "in", "-o", "out")
    run("make", cwd="out/traced")
    assert "libroctx64" in run("readelf", "--dynamic", "out/traced/app")
    assert "roctx" not in (root / "out/plain/Makefile").read_text()
    assert cuport("port", "out", "--diff").stdout == ""


@pytest.mark.parametrize(
    "recipe",
    [
        "nvcc -std=c++11 plain.c a.cu -o $@",
        "nvcc $(FLAGS) $^ -o $@",
        "nvcc $(FLAGS) -c $(CUDA_SOURCES) $(C_SOURCES) && nvcc a.o plain.o -o $@",
        "nvcc $(FLAGS) -c $(C_SOURCES) && nvcc $(FLAGS) $(CUDA_SOURCES) plain.o -o $@",
    ],
)
def test_make_keeps_the_standard_from_c_files(cuport, run, tree, recipe):
    lists = "FLAGS = -std=c++14\nCUDA_SOURCES = a.cu\nC_SOURCES = $(wildcard *.c)\n"
    tree(
        {
            "in/Makefile": f"{lists}app: $(C_SOURCES) a.cu\n\t{recipe} $(LDFLAGS)\n",
            "in/plain.c": "int class(void) { return 0; }\n",
            "in/a.cu": PROGRAM,
        }
    )
    cuport("port", "in", "-o", "out")
    run("make", cwd="out")
    assert " T class" in run("nm", "out/app")
    assert cuport("port", "out", "--diff").stdout == ""


def test_cmake_raises_a_standard_that_both_a_flag_and_a_property_give(cuport, run, tree):
    cmake = "cmake_minimum_required(VERSION 3.8)\nproject(app CXX CUDA)\n"
    cmake += 'set(CMAKE_CXX_STANDARD 11)\nset(CMAKE_CUDA_FLAGS "-std=c++11")\nadd_library(a a.cu)\n'
    root = tree({"in/CMakeLists.txt": cmake, "in/a.cu": NEEDS_17})
    cuport("port", "in", "-o", "out")
    build_with_cmake(run, "out")
    assert GPU_CODE in (root / "build/liba.a").read_bytes()


@pytest.mark.parametrize(
    "makefile",
    [
        "$(foreach n,60 70,$(eval GPUS += -gencode arch=compute_$(n),code=sm_$(n)))\n"
        "app:\n\tnvcc $(GPUS) a.cu -o app $(LDFLAGS)\n",
        "quiet = echo $(1) && $(2)\nC = nvcc\n"
        "app:\n\t$(call quiet,NVCC,$(C) -arch=sm_60 a.cu -o app $(LDFLAGS))\n",
        "ifeq ($(wildcard /usr/local/cuda/include/cuda.h),)\n$(error no headers)\nendif\n"
        "include make.inc\napp:\n\t$(GPU_CC) a.cu -o app $(LDFLAGS)\n",
        "LIBS = -L$(shell dirname `which nvcc`)/../lib64 -lcudart\n"
        "app:\n\tnvcc -c a.cu\n\tg++ a.o $(LIBS) -o app $(LDFLAGS)\n",
        "OWN = .\napp:\n\tnvcc -c a.cu\n\tg++ a.o -L$(OWN) -lcudart -o app $(LDFLAGS)\n",
        "WRAP = nice -n1\nC = nvcc\napp:\n\t$(WRAP) $(C) -arch=sm_60 -c a.cu\n"
        "\t$(SILENT)$(C) -arch=sm_60 a.o -o app $(LDFLAGS)\n",
        "app:\n\tnvcc -c a.cu\n"
        "\tg++ a.o -Wl,-Bstatic -l:libcudart_static.a -Wl,-Bdynamic -o app $(LDFLAGS)\n",
    ],
    ids=["eval", "call", "fragment", "which", "own-folder", "wrapped", "static"],
)
def test_make_finds_nvcc_wherever_it_stands(cuport, run, tree, makefile):
    files = {"Makefile": makefile, "make.inc": "GPU_CC = nvcc\n", "a.cu": PROGRAM}
    root = tree({f"in/{name}": text for name, text in files.items()})
    cuport("port", "in", "-o", "out")
    run("make", cwd="out")
    assert GPU_CODE in (root / "out/app").read_bytes()
    assert "nvcc" not in (root / "out/Makefile").read_text()
    assert cuport("port", "out", "--diff").stdout == ""


def test_cmake_probes_find_rocm(cuport, run, tree):
    cmake = """cmake_minimum_required(VERSION 3.18)
project(app CUDA C CXX)
find_package(CUDAToolkit)
include(CheckIncludeFile)
include(CheckLibraryExists)
check_include_file(cuda.h HEADER)
check_library_exists(cudart cudaMalloc "" LIBRARY)
get_property(enabled GLOBAL PROPERTY ENABLED_LANGUAGES)
find_program(COMPILER nvcc)
execute_process(COMMAND ${COMPILER} --version OUTPUT_VARIABLE version)
function(add_program name)
  add_executable(${name} a.cu)
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} ${CUDAToolkit_LIBRARY_DIR}/libcudart.so)
endfunction()
if(HEADER AND LIBRARY AND "CUDA" IN_LIST enabled AND version MATCHES "release 13"
   AND EXISTS /opt/cuda-9.0/include/cuda.h)
  add_program(app -Xcompiler=-Wall --expt-relaxed-constexpr)
endif()
"""
    root = tree({"in/CMakeLists.txt": cmake, "in/a.cu": PROGRAM})
    cuport("port", "in", "-o", "out")
    assert "CXX compiler identification is GNU" in run("cmake", "-S", "out", "-B", "b", "-GNinja")
    run("ninja", "-C", "b")
    assert GPU_CODE in (root / "b/app").read_bytes()
    assert cuport("port", "out", "--diff").stdout == ""


def test_autoconfs_probes_find_rocm(cuport, run, tree):
    configure = """AC_INIT([app], [1])
top=/usr/local/cuda
AC_CHECK_FILE([$top/include/cuda.h], [], [exit 3])
CPPFLAGS="-I$top/include"
LIBS="-lcudart"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <cuda_runtime.h>]], [[cudaFree(0);]])], [], [exit 4])
"""
    tree({"in/configure.ac": configure})
    cuport("port", "in", "-o", "out")
    run("autoconf", cwd="out")
    assert "hip_runtime.h... yes" in run("./configure", cwd="out")


def test_cmake_language(cuport, run, tmp_path):
    assert port(cuport, "cmake") == []
    build_with_cmake(run, "out")
    assert GPU_CODE in (tmp_path / "build/libplugin.so").read_bytes()
    assert GPU_CODE in (tmp_path / "build/shape.fatbin").read_bytes()
    assert " T entry" in run("nm", "-D", "build/libplugin.so")
    needed = run("readelf", "--dynamic", "build/libplugin.so")
    assert "libroctx64" in needed and "libhipsparse" in needed
    package = (tmp_path / "build/parts-config.cmake").read_text()
    assert "find_dependency(hip)" in package and " hipblas " in package


def test_findcuda(cuport, run, tmp_path):
    assert port(cuport, "findcuda") == []
    build_with_cmake(run, "out")
    assert GPU_CODE in (tmp_path / "build/app").read_bytes()
    (tmp_path / "out/work.h").write_text("")
    assert "work.cu" in run("ninja", "-C", "build", "-n")


def test_autotools(cuport, run, tmp_path):
    assert port(cuport, "autotools") == []
    run("autoreconf", "--install", cwd="out")
    run("./configure", cwd="out")
    run("make", cwd="out")
    assert GPU_CODE in (tmp_path / "out/app").read_bytes()


@pytest.mark.parametrize("name", ["make", "cmake", "findcuda", "autotools", "torch"])
def test_second_port_changes_nothing(cuport, name):
    port(cuport, name)
    assert cuport("port", "out", "--diff").stdout == ""


def test_every_adapted_edit_has_a_reason(cuport):
    files = json.loads(cuport("scan", PROJECTS, "--format", "json", "--fail-on", "never").stdout)[
        "files"
    ]
    builds = [file for file in files if not re.search(r"\.(cu|cuh|c|cpp|h)$", file["path"])]
    edits = [edit for file in builds for edit in file["edits"]]
    adapted = [edit for edit in edits if edit["class"] != "mechanical"]
    assert adapted and all(edit["reason"] for edit in adapted)


@pytest.mark.parametrize("system", ["make", "cmake"])
def test_shim_with_a_switch(cuport, run, tree, system):
    sources = {
        "in/src/work.cu": "__global__ void work() {}\n"
        "int start() { work<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n",
        "in/src/main.cpp": "#include <cuda_runtime.h>\nint start();\n"
        "int main() { return start() + cudaFree(0); }\n",
    }
    builds = {
        "make": "app: work.o src/main.cpp\n"
        "\tg++ $^ -I/usr/local/cuda/include -L/usr/local/cuda/lib64 -lcudart $(LDFLAGS) -o $@\n"
        "work.o: src/work.cu\n\tnvcc -arch=sm_80 -c $<\n",
        "cmake": "cmake_minimum_required(VERSION 3.10)\nproject(app CXX)\n"
        "find_package(CUDA REQUIRED)\ncuda_add_executable(app src/work.cu src/main.cpp)\n",
    }
    root = tree(
        sources | {"in/Makefile" if system == "make" else "in/CMakeLists.txt": builds[system]}
    )
    before = run("make", "-n", cwd="in") if system == "make" else None
    shim = ["shim", "in", "-o", "in/amd/shim.h", "--switch"]
    cuport(*shim, "--check", status=1)
    cuport(*shim)
    cuport(*shim, "--check")
    assert all((root / name).read_text() == text for name, text in sources.items())
    if system == "make":
        assert run("make", "-n", cwd="in") == before
        run("make", "GPU_VENDOR=amd", cwd="in")
    else:
        build_with_cmake(run, "in", "-DGPU_VENDOR=amd")
    assert GPU_CODE in (root / ("in/app" if system == "make" else "build/app")).read_bytes()


def test_stand_ins_for_the_sdk(cuport, run):
    assert port(cuport, "sdk") == ["sdk-stand-in"]
    run("hipcc", "--offload-arch=gfx90a", "--cuda-device-only", "-fsyntax-only", "out/samples.cu")
    run("g++", "-std=c++11", "-O1", *toolchain.hip_host_flags(), "out/values.cpp", "-o", "values")
    said = run("./values", status=1)
    assert "cutStopTimer(0)" in said and "number" not in said


def test_projects_own_helper_is_ported(cuport, tree):
    root = tree({"in/a.cu": "#include <helper_cuda.h>\n", "in/include/helper_cuda.h": ""})
    cuport("port", "in", "-o", "out")
    assert "#include <helper_cuda.h>" in (root / "out/a.cu").read_text()


# What setup.py sees of a ROCm PyTorch, which CI does not install.
FAKE_TORCH = {
    "fake/setuptools.py": "import json\n"
    "def setup(**given): print(json.dumps(given['ext_modules']))\n",
    "fake/torch/utils/cpp_extension.py": "CUDA_HOME, ROCM_HOME = None, '/opt/rocm'\n"
    "BuildExtension = CppExtension = None\n"
    "def CUDAExtension(name, sources, **options): return options\n",
}


def test_pytorch_extension(cuport, run, tree):
    root = tree(FAKE_TORCH)
    shutil.copytree(PROJECTS / "torch", root / "in")
    shutil.copy(root / "in/ops.cu", root / "in/more.cu")
    done = cuport("port", "in", "-o", "out")
    assert re.findall(r"\[([a-z-]+)\]$", done.stderr, re.M) == ["pytorch-names"]
    ported = (root / "out/ops.cu").read_text()
    for name in ("<c10/cuda/CUDAGuard.h>", "at::cuda::getCurrentCUDAStream", "C10_CUDA_KERNEL"):
        assert name in ported
    (module,) = json.loads(run(sys.executable, "out/setup.py", PYTHONPATH=str(root / "fake")))
    flags = module["extra_compile_args"]["nvcc"]
    assert module["libraries"] == ["hipblas"]
    assert {"-fno-strict-return", "-U__HIP_NO_HALF_OPERATORS__", "-gline-tables-only"} <= {*flags}
    (root / "empty.hip").touch()
    run("hipcc", "--offload-arch=gfx90a", "-###", *flags, "-c", "empty.hip")
    assert not [flag for flag in flags if not flag or "compute_" in flag]


@pytest.mark.parametrize(("header", "line"), [("c10/cuda/CUDAGuard.h", "  #"), ("cuda.h", "#  ")])
def test_pytorchs_hipify_can_follow_each_include(cuport, tree, header, line):
    source = '#if 1\n#  include "a.h"\n#  include <vector>\n#endif\n'
    root = tree({"in/a.h": f"#include <{header}>\n", "in/a.cpp": source})
    cuport("port", "in", "-o", "out")
    assert (root / "out/a.cpp").read_text() == source.replace("#  ", line, 1)


@pytest.mark.parametrize(
    ("kind", "macro"), [("CUDAExtension", "__NVCC__"), ("setup", "__CUDACC__")]
)
def test_pytorchs_hipify_cannot_send_amd_down_nvidias_branch(cuport, tree, kind, macro):
    split = "#if defined(@)\n#define WARP 32\n#elif defined(__HIP__)\n#define WARP 64\n#endif\n"
    root = tree({"in/a.h": split.replace("@", "__CUDACC__"), "in/setup.py": f"{kind}()\n"})
    cuport("port", "in", "-o", "out")
    assert (root / "out/a.h").read_text() == split.replace("@", macro)
