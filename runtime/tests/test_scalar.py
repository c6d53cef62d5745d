"""What recorded values cannot show of the arithmetic, memory and atomic parts: host code, living
beside a program's own definitions, and the instructions that are emitted."""

import math
import re
import struct

import pytest
import toolchain
from recorded import build, records, whole_program
from simulator import Device, Fault, Program
from tables import draft, library, rows

INPUTS = toolchain.ROOT / "testdata" / "scalar"
RUNTIME = [f"-I{toolchain.RUNTIME}"]
ROWS = rows.read_all()


def test_every_device_function_of_the_runtime_is_in_a_suite():
    texts = (records.source(suite).read_text() for suite in records.suite_names())
    used = set(re.findall(r"\w+", re.sub(r"//.*", "", "".join(texts))))
    ours = [row for row in ROWS if row.kind == "device" and row.hip.startswith("cuport::")]
    covered = {row.hip for row in ours if row.cuda.rpartition("::")[2] in used}
    assert len(covered) > 400
    untested = [row for row in ours if row.hip not in covered]
    assert [row.cuda for row in untested if row.hip.rpartition("::")[2] not in used] == []


def test_every_public_name_of_the_half_headers_has_a_row():
    private = r"^_*(CUDA_|CPP_VERSION|NV_|internal|local_)|^operator|_TO_C?U[SI]$"
    headers = ["cuda_fp16.h", "cuda_bf16.h"]
    halves = library.Library("halves", headers, [], [], private=private, device=True)
    declared = halves.read_cuda()
    assert len(halves.public_names(declared)) > 300
    assert [name.name for name in draft.without_row(halves, declared, rows.Table(ROWS))] == []


def agree(wanted, got):
    """Floats may differ in their last bits, as library maths does."""
    (label, _, number), (other_label, _, other) = wanted.rpartition(" "), got.rpartition(" ")
    tolerance = {"real4": 1e-6, "real8": 1e-14}.get(label.rpartition(",")[2])
    if not tolerance:
        return wanted == got
    both_nan = math.isnan(float(number)) and math.isnan(float(other))
    close = math.isclose(float(number), float(other), rel_tol=tolerance)
    return label == other_label and (both_nan or close)


def test_host_code_prints_what_it_prints_under_nvcc(tmp_path):
    source, original = INPUTS / "host_functions.cu", tmp_path / "original"
    build.run([toolchain.nvcc(), "-o", original, source])
    library = whole_program.fake_library(tmp_path)
    ported = whole_program.link(build.port(source, tmp_path), library, build.ported_flags())
    wanted, got = (build.run([program]).decode().splitlines() for program in (original, ported))
    assert len(wanted) > 1000
    assert [pair for pair in zip(wanted, got, strict=True) if not agree(*pair)] == []


@pytest.mark.parametrize("release", toolchain.RELEASES)
def test_own_definitions_stay_in_use(tmp_path, release):
    ported = build.port(INPUTS / "own_definitions.cu", tmp_path)
    compiler = toolchain.hip_compiler(release=release)
    build.run([*compiler, *build.ported_flags(), "-fsyntax-only", ported])


def test_parts_may_follow_a_programs_macros(tmp_path):
    tables = r"(scalar|simd|memory|atomics|fp16|bf16)\.map"
    parts = sorted({part for row in ROWS if re.match(tables, row.place) for part in row.needs})
    source = tmp_path / "macros.hip"
    source.write_text(
        "#include <hip/hip_runtime.h>\n#include <hip/hip_bf16.h>\n#include <hip/hip_fp16.h>\n"
        "#include <math.h>\n#define N 1\n#define T float\n#define PI 3\n#define max fmaxf\n"
        "#define min(a, b) 41\n#define umin(a, b) 1\n#define rsqrt rsqrtf\n#define sqrt sqrtf\n"
        + "".join(f"#include <{part}>\n" for part in parts)
        + 'static_assert(min(0, 0) + umin(0, 0) == 42, "the macros are back");\n'
    )
    build.run([*toolchain.hip_compiler(), *RUNTIME, "-Werror", "-fsyntax-only", source])


KERNELS = """
#include <cuport/atomics.h>
#include <cuport/control.h>
#include <cuport/dot.h>
#include <cuport/memory.h>
#include <cuport/nearest.h>
using namespace cuport;
#define KERNEL(name, Type, ...) \\
  extern "C" __global__ void name(Type *all) { Type *p = all + threadIdx.x; __VA_ARGS__; }
KERNEL(cached, int, p[1] = ldca(p))
KERNEL(coherent, int, p[1] = ldcg(p) + ldcg(p))
KERNEL(fresh, float2, p[1] = ldcv(p) + ldcv(p))
KERNEL(fresh_quad, int4, p[1] = ldcv(p) + ldcv(p))
KERNEL(unfused, float, p[0] = fadd_rn(fmul_rn(p[0], p[1]), p[2]))
KERNEL(dot, int, p[0] = dp4a(p[0], p[1], p[2]))
KERNEL(highest, int, atomicMax(all, p[1]))
KERNEL(stop, int, if (*p) trap())
"""
BYPASS = {"gfx90a": "glc", "gfx942": "sc1", "gfx1100": "glc"}


@pytest.fixture(scope="module", params=BYPASS)
def compiled(request, tmp_path_factory):
    source = tmp_path_factory.mktemp("kernels") / "kernels.hip"
    source.write_text(KERNELS)
    return request.param, build.assembly(source, request.param, [*RUNTIME, "-ffast-math"])


def instructions(assembly, kernel, pattern):
    body = assembly.split(f"\n{kernel}:")[1].split("s_endpgm")[0]
    return re.findall(rf"^\s+({pattern}.*)", body, re.MULTILINE)


@pytest.mark.parametrize("kernel", ["coherent", "fresh", "fresh_quad"])
def test_each_uncached_load_happens_and_passes_by_the_cache(compiled, kernel):
    gpu, assembly = compiled
    load = "(?:global|flat)_load"
    assert [BYPASS[gpu] in line for line in instructions(assembly, kernel, load)] == [True, True]
    assert [BYPASS[gpu] in line for line in instructions(assembly, "cached", load)] == [False]


def test_even_fast_maths_does_not_fuse(compiled):
    found = instructions(compiled[1], "unfused", r"v_\w+_f32")
    assert [line.split("_")[1] for line in found] == ["mul", "add"]


def test_only_gfx90a_swaps_a_maximum_in(compiled):
    gpu, assembly = compiled
    found = instructions(assembly, "highest", "(?:global|flat)_atomic")
    assert found
    assert {"cmpswap" in line for line in found} == {gpu == "gfx90a"}


@pytest.mark.parametrize(("gpu", "release"), [("gfx90a", 7), ("gfx1100", 6)])
def test_each_fetch_keeps_its_image_instructions(gpu, release, tmp_path):
    source = INPUTS / "textures.cu"
    assembly = build.assembly(build.port(source, tmp_path), gpu, build.ported_flags(), release)
    kernels = re.findall(r"(?m)^FETCH\((\w+)", source.read_text())
    assert len(kernels) > 20
    for kernel in kernels:
        found = instructions(assembly, kernel, "image_")
        assert len(found) == (4 if kernel.startswith("gather") else 1), kernel
        if "layer" in kernel:
            assert re.search(r" da\b|_ARRAY|_CUBE", found[0]), kernel
            assert "_mip" not in found[0], kernel
        if gpu == "gfx1100" and kernel.startswith(("level", "slope")):
            assert re.match(r"image_sample_(l|d) ", found[0]), kernel


def test_dp4a_is_one_instruction(compiled):
    assert len(instructions(compiled[1], "dot", "v_dot4")) == 1


@pytest.mark.parametrize("compiled", ["gfx90a"], indirect=True)
def test_trap_stops_the_kernel(compiled):
    device = Device(Program(compiled[1]))

    def launch(flag):
        cell = device.memory.allocate(struct.pack("<i", flag))
        device.launch("stop", (1, 1, 1), struct.pack("<Q", cell))

    launch(0)
    with pytest.raises(Fault, match="trap"):
        launch(1)
