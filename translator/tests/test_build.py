"""`cuport build`: untouched projects, built by their own build systems."""

import re
import shutil
import subprocess

import pytest
import toolchain

CUPORT = toolchain.cuport()
PROJECTS = toolchain.ROOT / "testdata/untouched"


@pytest.fixture
def build(run):
    """Runs a shell script through `cuport build`, which needs no linker flags of the user's."""

    def start(script, status=0):
        return run(CUPORT, "build", "--", "sh", "-ec", script, status=status, LDFLAGS="")

    return start


@pytest.mark.parametrize(
    "project, configure, command, program",
    [
        ("make", "true", "make", "app"),
        ("cmake", "cmake -B b", "cmake --build b", "b/app"),
        ("findcuda", "cmake -B b -G Ninja", "ninja -C b", "b/app"),
        ("autoconf", "autoconf; ./configure", "make", "app"),
        ("meson", "meson setup b --cross-file cross.ini", "ninja -C b", "b/app"),
    ],
    ids=lambda value: value.split()[0],
)
def test_project_builds_for_amd(build, run, tmp_path, project, configure, command, program):
    shutil.copytree(PROJECTS / project, tmp_path, dirs_exist_ok=True)
    assert "cuport:" not in build(configure)
    printed = build(command)
    assert re.search(r"cuport: compiled \d files? for gfx90a", printed)
    assert "warning:" not in printed
    assert b"_Z4workPf.kd" in (tmp_path / program).read_bytes()
    needed = run("readelf", "--dynamic", program)
    assert "libamdhip64" in needed and "libcud" not in needed
    for source in (PROJECTS / project).iterdir():
        assert (tmp_path / source.name).read_bytes() == source.read_bytes()


@pytest.mark.parametrize("compiler", ["g++", toolchain.clang()])
def test_host_compiler_reads_a_full_port(build, run, tree, compiler):
    """A shim could not tell the project's cudaFree from CUDA's."""
    root = tree(
        {
            "inc/pool.h": "#include <cuda_runtime_api.h>\nnamespace own { void cudaFree(int); }\n"
            "inline void release(void *p) { cudaFree(p); own::cudaFree(1); }\n",
            "a.cpp": "#define QUOTE(x) #x\n#include QUOTE(pool.h)\nvoid f() { release(0); }\n",
        }
    )
    build(f"{compiler} -std=c++17 -Wall -Werror -Iinc -I/usr/local/cuda/include -MMD -c a.cpp")
    assert re.findall(r" U (.*)", run("nm", "-C", "a.o")) == ["own::cudaFree(int)", "hipFree"]
    assert (root / "a.d").read_text().split() == ["a.o:", "a.cpp", "inc/pool.h"]


def test_nvcc_lists_own_headers_alone(build, tree):
    root = tree({"own.h": "#include <vector>\n", "a.cu": '#include "own.h"\n'})
    build("nvcc -MMD -c a.cu")
    assert (root / "a.d").read_text().split() == ["a.o:", "a.cu", "own.h"]


def test_cmake_finds_a_native_gpu_on_any_machine(build, tree):
    cmake = "cmake_minimum_required(VERSION 3.24)\nset(CMAKE_CUDA_ARCHITECTURES native)\n"
    tree({"CMakeLists.txt": cmake + "project(a CUDA)\nadd_library(a a.cu)\n", "a.cu": ""})
    assert "Generating done" in build("cmake -B b")


def test_pkg_config_knows_the_libraries_and_they_stay_shared(build, run, tree):
    tree({"a.c": "#include <cuda_runtime.h>\nint main(void) { return cudaFree(0); }\n"})
    build("cc a.c -Wl,-Bstatic $(pkg-config --cflags --libs cudart-13.0 cublas) -Wl,-Bdynamic")
    assert " U hipFree" in run("nm", "a.out")


def test_gccs_link_time_objects_survive_nvccs_link(build, run, tree):
    tree({"entry.c": "int entry(void) { return 7; }\n"})
    build("gcc -fPIC -flto -c entry.c; nvcc -shared entry.o -o libentry.so")
    assert " T entry" in run("nm", "--dynamic", "libentry.so")


def test_usual_place_leads_to_the_stand_in(build):
    printed = build(
        "test -x /usr/local/cuda-8.0/bin/nvcc; /usr/local/cuda-8.0/bin/nvcc --version;"
        f"{toolchain.nvcc()} --list-gpu-code;"
        "grep -h 'define CUDA_VERSION' /usr/local/cuda/include/cuda.h $CUDA_HOME/include/cuda.h"
    )
    assert "standing in for nvcc" in printed and printed.count("sm_") == 1
    assert printed.count("#define CUDA_VERSION 13000") == 2


def test_nvidias_libraries_are_replaced(build, run, tree):
    root = tree({"a.c": "int main(void) {}\n", "nvidia/libcudart.so": "no library\n"})
    printed = build(
        f"gcc -Wl,--no-as-needed a.c -Lnvidia -lcudart {root}/nvidia/libcudart.so -lnppig"
    )
    assert "-lnppig is left out" in printed
    assert "libamdhip64" in run("readelf", "--dynamic", "a.out")


def test_a_library_with_no_twin_stops_only_its_own_target(build, tree):
    root = tree(
        {
            "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(two C CXX)\n"
            "find_package(CUDAToolkit REQUIRED)\n"
            "add_executable(plain plain.c)\ntarget_link_libraries(plain CUDA::nppc)\n"
            "add_executable(decode decode.c)\ntarget_link_libraries(decode CUDA::nvjpeg)\n",
            "plain.c": "int main(void) {}\n",
            "decode.c": "#include <nvjpeg.h>\nint main(void) {}\n",
        }
    )
    printed = build("cmake -B b && cmake --build b -- -k", status=2)
    assert re.search(r"decode.c:1:\d+: error: .*nvjpeg.h.*\[unsupported", printed)
    assert (root / "b/plain").exists() and not (root / "b/decode").exists()


def test_nvidias_header_is_an_error(build, tree):
    root = tree({"a.c": "#include <nvml.h>\n"})
    tree({f"nvidia/{name}.h": "" for name in ("nvml", "cuda_runtime_api", "driver_types")})
    assert "nvml.h: this header of NVIDIA's was read" in build(
        "gcc -Invidia -c a.c -o a.o", status=2
    )
    assert not (root / "a.o").exists()


def test_object_of_an_earlier_build_is_named_as_the_cause(build, run, tree):
    tree(
        {
            "a.c": "void __cudaRegisterFatBinary(void);\n"
            "int main(void) { __cudaRegisterFatBinary(); }\n"
        }
    )
    run("gcc", "-c", "a.c")
    assert "compiled for NVIDIA's GPUs" in build("gcc a.o -lcudart", status=1)


def test_unported_call_is_not_linked_in_silence(build):
    assert "code that was not ported calls CUDA" in build(f"gcc {PROJECTS}/probe.c -lcudart")


def test_build_for_the_cpu_alone_is_told(build, run, tree):
    tree({"a.c": "int main(void) { return 0; }\n"})
    assert "compiled 1 file, and none for the GPU" in build("cc a.c -o wrapped")
    run("cc", "a.c", "-o", "plain")
    run("cmp", "plain", "wrapped")


def test_toolkit_outside_the_build_says_what_to_do(build, run, tree):
    tree({"a.c": "#include <cuda_runtime_api.h>\n"})
    toolkit = build("echo $CUDA_HOME").strip()
    assert "Run it as: cuport build" in run("gcc", f"-I{toolkit}/include", "-c", "a.c", status=1)


def test_status_and_signals_are_the_commands(build, run, rocm):
    build("exit 7", status=7)
    assert "no-such-command: cannot run" in run(CUPORT, "build", "no-such-command", status=127)
    script = "trap 'exit 9' TERM; echo ready; sleep 600 & wait"
    command = [CUPORT, "build", "--", "sh", "-c", script]
    with subprocess.Popen(command, env=rocm, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
    assert process.returncode == 9


@pytest.mark.parametrize(
    "line, variables, message",
    [
        ("--", {}, "needs a command"),
        ("--no-such-option -- true", {}, "Unknown option"),
        ("-- true", {"HIPCXX": "no-such-compiler"}, "Install ROCm"),
        ("-- true", {"ROCM_PATH": "nowhere"}, "set ROCM_PATH"),
        ("-- true", {"CUPORT_CACHE": "two words"}, "set CUPORT_CACHE"),
    ],
)
def test_bad_set_up(run, line, variables, message):
    assert message in run(CUPORT, "build", *line.split(), status=2, **variables)
