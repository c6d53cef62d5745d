"""The two programs in testdata/answers print, ported, what they print on an NVIDIA GPU. And the
method can fail: a plain rename prints other values, and a lock between warps hangs."""

import re
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest
import toolchain
from recorded import build, simulated, whole_program
from simulator import Device, Hang, Program

TESTDATA = toolchain.ROOT / "testdata"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return whole_program.fake_library(tmp_path_factory.mktemp("fake"))


def answers(name):
    return (TESTDATA / "answers" / f"{name}.txt").read_text().splitlines()


def printed_on(gpus, source, library, flags):
    with ThreadPoolExecutor(2) as pool:
        program = pool.submit(whole_program.link, source, library, flags)
        assemblies = list(pool.map(lambda gpu: build.assembly(source, gpu, flags), gpus))
    return [whole_program.run(program.result(), assembly) for assembly in assemblies]


@pytest.mark.parametrize("name", ["scalars", "warps"])
def test_ported_program_prints_the_answers(name, library, tmp_path):
    ported = build.port(TESTDATA / "answers" / f"{name}.cu", tmp_path)
    for printed in printed_on(simulated.GPUS, ported, library, build.ported_flags()):
        assert printed == answers(name)


# What a person adds to a plain rename to make it compile. Cases with no HIP spelling are left out.
BY_HAND = """
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
#define __shfl_sync(mask, ...) __shfl(__VA_ARGS__)
#define __shfl_up_sync(mask, ...) __shfl_up(__VA_ARGS__)
#define __ballot_sync(mask, vote) __ballot(vote)
#define __any_sync(mask, vote) __any(vote)
"""
NO_SPELLING = {
    "scalars": [r"X\((add_up|bytewise)\w+, .*\)"],
    "warps": [
        r"^#include <(coop|cub).*|^namespace cg.*",
        r"^KERNEL\(rank_among_active\)(.*\n)*(?=static bool show)",
        r"&&\s+SHOW\((rank_among_active|match|cub_sum|tile_sum), 64\)",
    ],
}


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("warps", {"broadcast", "broadcast_2d", "vote", "any_upper", "warp_index"}),
        (
            "scalars",
            {"mixed_min", "half_to_int_nearest", "half_not_equal_nan", "unfused_bits"}
            | {"popc_is_signed", "host_float_max", "host_size_min"},
        ),
    ],
)
def test_a_plain_rename_prints_wrong_values(name, wrong, library, tmp_path):
    text = (TESTDATA / "answers" / f"{name}.cu").read_text()
    for pattern in NO_SPELLING[name]:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    renamed = tmp_path / "renamed.cu"
    renamed.write_text(BY_HAND + text.replace("<cuda_", "<hip/hip_").replace("cuda", "hip"))
    [printed] = printed_on(["gfx90a"], renamed, library, build.COMMON_FLAGS)
    assert not wrong - {line.split()[0] for line in printed if line not in answers(name)}


def test_the_leader_lock_hangs_only_where_two_warps_share_a_wavefront():
    source = TESTDATA / "cases" / "leader-lock.cu"
    device = Device(Program(build.assembly(source, "gfx90a", ["-include", "hip/hip_runtime.h"])))
    [kernel] = device.program.kernels
    lock, count = device.memory.allocate(bytes(4)), device.memory.allocate(bytes(4))
    arguments = struct.pack("<2Q", lock, count)
    device.launch(kernel, (32, 1, 1), arguments, step_limit=5000)
    assert device.memory.read(count, 4) == struct.pack("<i", 1)
    with pytest.raises(Hang):
        device.launch(kernel, (64, 1, 1), arguments, step_limit=5000)
