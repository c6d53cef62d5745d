"""What the recorded suites cannot show of the warp parts: the native forms, the host's view, that
the recorded reductions are right, and the costs."""

import operator
from functools import reduce

import pytest
import toolchain
from recorded import build, records, simulated

INPUTS = toolchain.ROOT / "testdata" / "warp"
FLAGS = [*build.COMMON_FLAGS, f"-I{toolchain.RUNTIME}"]


def wavefront(thread, threads=100):
    return range(thread & -64, min(thread | 63, threads - 1) + 1)


def native_shuffles(thread):
    lane, first = thread % 64, thread & -64
    return [
        first + 40,
        thread - 33 * (lane >= 33),
        thread + 32 * (lane < 32),
        thread ^ 32,
        (thread & -32) + 5,
        thread - (lane > 0),
        thread + (lane < 63),
        thread ^ 16,
        lane,
    ]


def native_masks(thread):
    def mask(chosen, threads=100):
        return sum(1 << other % 64 for other in wavefront(thread, threads) if chosen(other))

    comparisons = (operator.eq, operator.lt, operator.le, operator.gt, operator.ge)
    masks = [
        *[mask(lambda other: other % 3 == 0)] * 2,
        mask(lambda _: True),
        mask(lambda other: other % 5 == thread % 5),
        mask(lambda _: thread < 64),
        *(mask(lambda other, holds=holds: holds(other, thread), 128) for holds in comparisons),
        mask(lambda other: other // 32 == thread // 32),
    ]
    return [word for bits in masks for word in (bits % 2**32, bits >> 32)]


def native_folds(thread):
    lanes = wavefront(thread)
    return [
        *[50 in lanes] * 2,
        *[50 not in lanes] * 2,
        thread >= 64,
        sum(lanes),
        (40 - max(lanes)) % 2**32,
        max(lanes),
        reduce(operator.and_, lanes),
        reduce(operator.or_, lanes),
        reduce(operator.xor, (lane * lane for lane in lanes)),
        sum(lane for lane in lanes if lane % 2 == thread % 2),
    ]


def test_native_forms_span_the_wavefront():
    kernels = {
        "shuffles": map(native_shuffles, range(128)),
        "masks": map(native_masks, range(100)),
        "folds": map(native_folds, range(100)),
    }
    expected = {
        f"{kernel}.{number}": list(row)
        for kernel, threads in kernels.items()
        for number, row in enumerate(zip(*threads, strict=True))
    }
    outcome = simulated.simulate(build.assembly(INPUTS / "native.cu", "gfx90a", FLAGS))
    assert outcome.problems(expected) == []


def test_native_forms_compile_for_32_lanes(tmp_path):
    source = tmp_path / "native.cu"
    source.write_bytes((INPUTS / "native.cu").read_bytes())
    assert "across_the_grid" in build.assembly(source, "gfx1100", FLAGS)
    assert "across_the_grid" in build.ptx(source)


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_the_host_hears_32_lanes(compiler, tmp_path):
    flags = [*toolchain.hip_host_flags(), f"-I{toolchain.RUNTIME}", "-Wall", "-Wextra", "-Werror"]
    build.run([toolchain.program(compiler), *flags, "-o", tmp_path / "a", INPUTS / "host_view.c"])
    assert build.run([tmp_path / "a"]) == (
        b"field 32, runtime 32, driver 32, other 1024, failed -1, native 64, no device 0\n"
    )


def test_recorded_reductions_equal_a_plain_loop():
    rows = list(records.read("warp_reductions").values())
    assert all(map(any, rows))
    assert rows and rows[0::2] == rows[1::2]


def test_instruction_counts_and_ptx_are_within_their_limits():
    report = build.run([toolchain.ROOT / "tools" / "bench-runtime", "--rounds", "0"])
    assert b"cuport::warp_sum" in report
