"""A tree with a HIP port of its own still builds for AMD, and means the same."""

import re
import subprocess

import pytest
import toolchain

OWN_PORTS = toolchain.ROOT / "testdata" / "own-ports"
SHUFFLE = "__device__ inline int next(int v) { return __shfl_down(v, 1) + warpSize; }\n"


def device_code(source):
    command = [*toolchain.hip_compiler(), "--cuda-device-only", "-O1", "-S", "-o-", "-DUSE_ROCM"]
    # What the project's own build supplies.
    first = ["-include", "hip/hip_runtime.h", "-DcudaStream_t=hipStream_t"]
    text = subprocess.check_output([*command, *first, source.name], cwd=source.parent, text=True)
    return re.sub(r"__hip_cuid_\w+", "", text)


@pytest.mark.parametrize(
    ("folder", "switch"),
    [
        ("own-64-lane-port", "APP_USE_HIP"),
        ("opt-in-before-include", "__HIPCC__"),
        ("version-test-and-own-shim", "BUILD_HIP"),
    ],
)
def test_what_builds_for_amd_is_left_alone(cuport, tmp_path, folder, switch):
    said = cuport("port", OWN_PORTS / folder, "-o", "out").stderr
    assert said.count(f"a HIP port of its own, which `{switch}` turns on") == 1
    for path in (OWN_PORTS / folder).iterdir():
        assert (tmp_path / "out" / path.name).read_bytes() == path.read_bytes()


def test_the_projects_alias_stays_and_the_device_code_is_the_same(cuport, tmp_path):
    source = OWN_PORTS / "namespace-alias" / "namespace-alias-cub.cu"
    cuport("port", source.parent, "-o", "out")
    ported = tmp_path / "out" / source.name
    assert "namespace cub = hipcub;" in ported.read_text()
    assert device_code(ported) == device_code(source)


def test_two_warp_widths_in_one_unit_are_reported(cuport, tree):
    hip = '#include <hip/hip_runtime.h>\n#include "old.cuh"\n__device__ int lanes = warpSize;\n'
    tree({"in/old.cuh": f"#include <cuda_runtime.h>\n{SHUFFLE}", "in/new.hip": hip})
    assert "[mixed-warp-width]" in cuport("port", "in", "-o", "out").stderr
    assert "warp-width" not in cuport("port", "in", "-o", "native", "--warp=native").stderr


def test_the_build_of_another_project_in_the_tree_turns_no_switch_on(cuport, tree):
    split = "#ifdef USE_ROCM\n#include <hip/hip_bf16.h>\ntypedef __hip_bfloat16 __nv_bfloat16;\n"
    root = tree(
        {
            "in/app/a.cu": f"{split}#else\n#include <cuda_runtime.h>\n#endif\ncudaStream_t s;\n",
            "in/app/Makefile": "a: a.cu\n\tnvcc a.cu\n",
            "in/extension/setup.py": "from torch.utils.cpp_extension import CUDAExtension\n",
        }
    )
    assert "port of its own" not in cuport("port", "in", "-o", "out").stderr
    assert "cuda_runtime.h" not in (root / "out/app/a.cu").read_text()


@pytest.mark.parametrize(("condition", "status"), [("WITH_NPP", 0), ("WITH_NPP OR USE_HIP", 1)])
def test_a_source_that_the_amd_build_leaves_out_has_no_error(cuport, tree, condition, status):
    shim = "#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#define cudaFree hipFree\n#endif\n"
    listing = f"if({condition})\n  list(APPEND sources extra.cu)\nendif()\n"
    tree(
        {
            "in/gpu.h": shim,
            "in/extra.cu": '#include "gpu.h"\n#include <npp.h>\n',
            "in/CMakeLists.txt": f"option(USE_HIP AMD)\n{listing}",
        }
    )
    assert "[unsupported-header]" in cuport("port", "in", "-o", "out", status=status).stderr


@pytest.mark.parametrize(("on_amd", "count"), [("(1024 / warpSize)", 1), ("16", 0)])
def test_an_array_that_rocm_7_cannot_size_is_named(cuport, tree, on_amd, count):
    warps = f"#ifdef __HIPCC__\n#define WARPS {on_amd}\n#else\n#define WARPS 32\n#endif\n"
    tree({"a.cu": warps + "__global__ void k() { __shared__ float sums[WARPS]; }\n"})
    assert cuport("port", "a.cu").stderr.count("[constant-warp-size]") == count
