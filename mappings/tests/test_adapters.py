"""The runtime's parts for the host API: run against a mock HIP, and compiled for both vendors."""

import re
import subprocess
from pathlib import Path

import pytest
import toolchain
from tables import library, rows

HERE = Path(__file__).parent
HOST_PARTS = ["api", "graph", "driver", "errors", "peer_copy", "profiler", "gl_interop"]
HOST_PARTS += ["pageable_copy", "allocation", "contexts", "module_launch", "texture_reference"]
HOST_PARTS += ["graph_symbols", "launch_config"]
INCLUDES = "".join(f"#include <cuport/{part}.h>\n" for part in HOST_PARTS)
STRICT = ["-Wall", "-Wextra", "-Werror", f"-I{toolchain.RUNTIME}"]
HOST = [*STRICT, *toolchain.hip_host_flags(), "-fsanitize=address,undefined"]
ROWS = rows.read_all()

DEVICE_CODE = """
#include <cuport/qualifiers.h>
#include <cuport/surface.h>
__device__ CUPORT_INLINE_HINT int twice(int x) { return 2 * x; }
void CUPORT_CALLBACK done(void *) {}
__global__ void CUPORT_MAXNREG(32) shift(const CUPORT_GRID_CONSTANT int x, cudaSurfaceObject_t s) {
  float u = surf1Dread<float>(s, twice(x)), v = surf2Dread<float>(s, x, 1, cudaBoundaryModeTrap);
  float w = surf3Dread<float>(s, x, 2, 3), y, z;
  surf2Dread(&y, s, x, 4, cudaBoundaryModeZero);
  surf3Dread(&z, s, x, 5, 6, cudaBoundaryModeZero);
  surf1Dwrite(u - v, s, x, cudaBoundaryModeTrap);
  surf2Dwrite(w - y, s, x, 7, cudaBoundaryModeTrap);
  surf3Dwrite(z, s, x, 8, 9, cudaBoundaryModeTrap);
}
"""
HIP_FORMS = """
#include <hip/hip_runtime.h>
__global__ void shift(const int x, hipSurfaceObject_t s) {
  float u, v, w, y, z;
  surf1Dread(&u, s, 2 * x), surf2Dread(&v, s, x, 1), surf3Dread(&w, s, x, 2, 3);
  surf2Dread(&y, s, x, 4), surf3Dread(&z, s, x, 5, 6);
  surf1Dwrite(u - v, s, x), surf2Dwrite(w - y, s, x, 7), surf3Dwrite(z, s, x, 8, 9);
}
"""


def run(*command, source=""):
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def mock(tmp_path_factory):
    built = tmp_path_factory.mktemp("mock") / "mock_hip.o"
    run(toolchain.program("c++"), *HOST, "-c", HERE / "mock_hip.cpp", "-o", built)
    return built


@pytest.mark.parametrize("language", [["c", "-std=c99"], ["c++", "-std=c++11"]], ids=["c", "c++"])
def test_adapters_make_the_right_hip_calls(mock, tmp_path, language):
    program = tmp_path / "adapters"
    sources = ["-x", *language, HERE / "adapters.c", "-x", "none", mock]
    run(toolchain.program("cc"), *HOST, *sources, "-lstdc++", "-o", program)
    assert run(program) == ""


def test_without_hip_each_adapter_is_cudas_own_name():
    parts = {f"cuport/{part}.h" for part in HOST_PARTS}
    adapted = [row for row in ROWS if parts.intersection(row.needs) and row.kind != "header"]
    adapted = [row for row in adapted if row.hip.lower().startswith("cuport")]
    assert len(adapted) > 100
    source = INCLUDES + "\n".join(row.hip for row in adapted)
    expanded = run(toolchain.program("cc"), *STRICT, "-E", "-P", "-", source=source).split()

    def plain(name):
        return re.sub(r"(_v\d|_st|WithFlags)+$", "", name)

    assert list(map(plain, expanded)) == [plain(row.cuda) for row in adapted]


@pytest.mark.parametrize(
    "name, enumeration", [("runtime", "cudaError"), ("driver", "cudaError_enum")]
)
def test_a_switch_over_every_error_code_compiles_for_amd(name, enumeration):
    table, codes = rows.Table(ROWS), library.load(name).read_cuda().names.values()
    by_value = {code.value: code.name for code in codes if code.enumeration == enumeration}
    assert len(by_value) > 90
    cases = "".join(f"case {table.target(code)}:\n" for code in by_value.values())
    source = f"{INCLUDES}int known(hipError_t e) {{ switch (e) {{ {cases} return 1; }} return 0; }}"
    run(toolchain.clang(), *HOST, "-Wno-switch", "-x", "c++", "-fsyntax-only", "-", source=source)


def instructions(source):
    command = [
        *toolchain.hip_compiler(),
        *STRICT,
        "--cuda-device-only",
        "-O2",
        "-S",
        "-o",
        "-",
        "-",
    ]
    return re.findall(r"(?m)^\t(?:s|v|image)_.*", run(*command, source=INCLUDES + source))


def test_surface_overloads_compile_to_what_hips_own_forms_do():
    expected = instructions(HIP_FORMS)
    assert any("image_store" in line for line in expected)
    assert instructions(DEVICE_CODE.replace("cuda", "hip")) == expected


def test_the_parts_compile_with_nvcc(tmp_path):
    (tmp_path / "parts.cu").write_text(INCLUDES + DEVICE_CODE)
    command = [toolchain.nvcc(), f"-I{toolchain.RUNTIME}", "-ptx", tmp_path / "parts.cu", "-o", "-"]
    assert ".maxnreg 32" in run(*command)
