"""Tensor cores, split barriers and NVIDIA-only headers: what is reported, what is rewritten, and
which instructions result. The recorded suites `wmma`, `ptx_matrix` and `async` check the values."""

import os
import re
import struct
import subprocess

import pytest
import toolchain
from recorded import build, records
from simulator import Device, Fault, Program

CASES = toolchain.ROOT / "testdata" / "tensor"


def port(tmp_path, text, *options, **environment):
    """The exit status, the ported text, and each finding's line and rule."""
    source = tmp_path / "input.cu"
    source.write_text(text)
    command = [toolchain.cuport(), "port", *options, source]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    found = re.findall(r"input.cu:(\d+):\d+: \w+: .*?\[([\w-]+)\]", done.stderr)
    return done.returncode, done.stdout, [(int(line), rule) for line, rule in found]


def with_fragments(*types):
    lines = "".join(f"wmma::fragment<wmma::matrix_a, 16, 16, 16, {t}, Layout> a;\n" for t in types)
    return f"#include <mma.h>\nusing namespace nvcuda; using Byte = signed char;\n{lines}"


def with_mma(types):
    text = f"mma.sync.aligned.m16n8k8.row.col.{types} %0, %0, %0, %0;"
    return f'__device__ void product(int a) {{\nasm("{text}" : "+r"(a));\n}}\n'


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (with_fragments("half", "__nv_bfloat16"), [], []),
        (with_fragments("half"), ["--arch", "gfx942,gfx1101"], []),
        (with_fragments("half", "Byte", "double"), [], [(4, "slow-matrix")]),
        (with_fragments("wmma::precision::tf32"), [], [(3, "slow-matrix")]),
        (with_fragments("half", "half"), ["--arch", "gfx90a,gfx1030"], [(3, "slow-matrix")]),
        (with_fragments("half"), ["--warp", "native"], [(3, "unsupported-name")]),
        (with_fragments("wmma::experimental::precision::s4"), [], [(3, "unsupported-name")]),
        (with_mma("f32.f16.f16.f32"), [], []),
        (with_mma("f32.f16.f16.f32"), ["--arch", "gfx906"], [(2, "slow-matrix")]),
        (with_mma("f32.tf32.tf32.f32"), [], [(2, "slow-matrix")]),
        (with_mma("f32.f16.f16.f32"), ["--warp", "native"], [(2, "inline-ptx")]),
    ],
)
def test_slow_and_missing_forms_are_named(text, options, expected, tmp_path):
    assert port(tmp_path, text, *options)[2] == expected


@pytest.mark.parametrize(
    ("suite", "instructions"),
    [
        ("wmma", r"wmma\.\w+"),
        ("ptx_matrix", r"w?mma\.[\w.]+|(?:ld|st|mov)matrix|cp\.async\.\w+|cvt\.rna"),
    ],
)
def test_nvcc_gets_the_native_instructions(suite, instructions, tmp_path):
    source = records.source(suite)
    found = set(re.findall(instructions, build.ptx(build.port(source, tmp_path))))
    if suite == "wmma":
        assert found == {"wmma.load", "wmma.mma", "wmma.store"}
        return
    forms = re.findall(r'MMA_\d+\("([\w.]+)"', source.read_text())
    assert len(forms) == 20
    assert found >= {f"mma.sync.aligned.{form}" for form in forms}
    assert found >= {"ldmatrix", "stmatrix", "movmatrix", "cvt.rna", "cp.async.ca", "cp.async.cg"}
    assert found >= {"cp.async.commit_group", "cp.async.wait_group"}


def test_a_gemms_fragments_stay_arranged_for_the_matrix_units():
    command = [toolchain.ROOT / "tools" / "bench-wmma", "--gpu", "gfx942"]
    counts = dict(re.findall(r"gfx942 +(\w+) +([\d.]+)", build.run(command).decode()))
    # Changing the sums' layout alone would take 24 for each product.
    assert float(counts["tiles_2"]) < 24


def run_kernel(tmp_path, case, *flags):
    ported = build.port(CASES / case, tmp_path)
    device = Device(Program(build.assembly(ported, "gfx90a", [*build.ported_flags(), *flags])))
    out = device.memory.allocate(bytes(1024))
    device.launch("kernel", (64, 1, 1), struct.pack("<Q", out))
    return struct.unpack("<f", device.memory.read(out, 4))[0]


def test_without_the_matrix_units_denormal_halves_count(tmp_path):
    assert run_kernel(tmp_path, "denormal.cu", "-DCUPORT_NO_MATRIX_UNITS") == 16 * 2.0**-20


def test_a_wait_that_cannot_end_is_reported_and_traps(tmp_path):
    assert port(tmp_path, (CASES / "deadlock.cu").read_text())[2] == [(13, "split-barrier")]
    with pytest.raises(Fault, match="s_trap"):
        run_kernel(tmp_path, "deadlock.cu", "-DCUPORT_BARRIER_PATIENCE=0")


def with_barrier(statement):
    return (
        "#include <cuda/barrier>\nusing Barrier = cuda::barrier<cuda::thread_scope_block>;\n"
        "__device__ void leave(Barrier &b) { b.arrive_and_drop(); }\n"
        "__device__ void work(Barrier &b, int n) {\n"
        f"{statement}\n}}\n"
    )


OPENED = "{ const bool cuport_taken = bool(threadIdx.x); if (cuport_taken)"


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("if (threadIdx.x) leave(b);", "if (threadIdx.x) leave(b); R"),
        ("while (n--) if (threadIdx.x) leave(b);", "while (n--) { if (threadIdx.x) leave(b); R }"),
        (
            "if (threadIdx.x) { leave(b); return; }",
            OPENED + " { leave(b);  } R if (cuport_taken) return; }",
        ),
        (
            "if (threadIdx.x) leave(b); else if (threadIdx.y) b.arrive();",
            OPENED + " leave(b); R if (!cuport_taken) { if (threadIdx.y) b.arrive(); R } R }",
        ),
        (
            "if (threadIdx.x) for (;;) { leave(b); break; }",
            "if (threadIdx.x) for (;;) { leave(b); break; } R",
        ),
        ("if (n) leave(b);", "if (n) leave(b);"),
        ("if (threadIdx.x) n++;", "if (threadIdx.x) n++;"),
    ],
)
def test_an_arrival_is_closed_before_what_follows(cuda, hip, tmp_path):
    status, text, findings = port(tmp_path, with_barrier(cuda))
    assert (status, findings) == (0, [])
    assert text.splitlines()[-2] == hip.replace("R", "cuport::rejoin();")
    assert port(tmp_path, text)[1] == text


def test_a_gpu_with_32_lanes_needs_no_such_care(tmp_path):
    statement = "if (threadIdx.x) { b.arrive(); } else { b.arrive_and_wait(); }"
    _, text, findings = port(tmp_path, with_barrier(statement), "--arch", "gfx1100")
    assert (statement in text, findings) == (True, [])
    assert port(tmp_path, with_barrier(statement))[2] == [(5, "split-barrier")]


def test_a_threads_own_pipeline_waits_for_nobody(tmp_path):
    text = (
        "#include <cuda/pipeline>\n__device__ void work() {\nauto pipe = cuda::make_pipeline();\n"
        "if (threadIdx.x) { pipe.producer_commit(); pipe.consumer_wait(); }\n}\n"
    )
    status, ported, findings = port(tmp_path, text)
    assert (status, findings, "rejoin" in ported) == (0, [], False)


@pytest.mark.parametrize(
    "header",
    [
        "cutlass/gemm/device/gemm.h",
        "cute/tensor.hpp",
        "cudnn_frontend.h",
        "NvInferRuntime.h",
        "optix_stubs.h",
        "npps_support_functions.h",
        "rmm/device_uvector.hpp",
    ],
)
def test_a_library_for_nvidia_only_is_an_error(header, tmp_path):
    text = f"#include <{header}>\n__global__ void kernel() {{}}\n"
    status, _, findings = port(tmp_path, text)
    assert (status, findings) == (1, [(1, "unsupported-header")])


def test_libhipcxx_serves_the_parts_that_it_has(tmp_path):
    text = "#include <cuda/std/variant>\ncuda::std::variant<int> a;\n"
    rocm = {"ROCM_PATH": str(tmp_path)}
    assert port(tmp_path, text, **rocm)[2] == [(1, "unsupported-header")]
    for header in ("hip/std/version", "cuda/std/variant"):
        (tmp_path / "include" / header).parent.mkdir(parents=True)
        (tmp_path / "include" / header).touch()
    status, ported, findings = port(tmp_path, text, **rocm)
    assert (status, findings) == (0, [])
    assert "#include <cuda/std/variant>" in ported
    assert port(tmp_path, "#include <cuda/std/mdspan>\n", **rocm)[0] == 1


def test_stream_ref_asks_its_stream_and_throws(tmp_path):
    program = tmp_path / "stream_ref"
    flags = [*toolchain.hip_host_flags(), f"-I{toolchain.RUNTIME}", "-Wall", "-Werror"]
    ported = build.port(CASES / "stream_ref.cpp", tmp_path)
    build.run([toolchain.program("g++"), *flags, "-o", program, ported])
    assert build.run([program]).decode() == "ready 0, priority 7, equal 1, ready 1, threw broken\n"
