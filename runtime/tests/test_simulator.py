"""The simulator's instructions, against values worked out from the ISA manual."""

from pathlib import Path

import numpy as np
import pytest
from simulator import Fault, Program
from simulator.launch import decode
from simulator.memory import Memory
from simulator.operands import reader
from simulator.wave import LANES, Wave

KEEP_DENORMALS = 0xF0


def run(text, gpu="gfx90a", **registers):
    """Runs straight-line code, with | between instructions. v9 is the lane number."""
    program = Program(text.replace(" | ", "\n"))
    program.gpu = gpu
    memory = Memory()
    memory.start_block(512, 16, 64)
    wave = Wave(memory, 0, 64, 32 if gpu == "gfx1100" else 64)
    wave.mode, wave.vectors[9] = KEEP_DENORMALS, LANES
    for name, value in registers.items():
        wave.vectors[int(name[1:])] = value
    with np.errstate(all="ignore"):
        for index in range(len(program.code)):
            decode(program.instruction(index), program)(wave)
    return wave


def lanes(wave, register):
    return reader(register, "b64" if "[" in register else "b32")(wave).tolist()[: wave.size]


VALUES = [
    (gpu, row)
    for gpu, name in (("gfx90a", "instructions.txt"), ("gfx1100", "instructions_gfx1100.txt"))
    for row in Path(__file__).with_name(name).read_text().splitlines()[1:]
]


@pytest.mark.parametrize(("gpu", "row"), VALUES)
def test_value(gpu, row):
    code, start, end = row.split(" # ")
    wave = run(code, gpu, **{f"v{n}": int(word, 16) for n, word in enumerate(start.split())})
    assert lanes(wave, "v0") == [int(end, 16)] * wave.size


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("v_mbcnt_lo_u32_b32 v0, -1, 0 | v_mbcnt_hi_u32_b32 v0, -1, v0", lambda n: n),
        ("v_mov_b32_dpp v0, v9 quad_perm:[1,0,3,2]", lambda n: n ^ 1),
        ("v_mov_b32_dpp v0, v9 row_shr:2", lambda n: n - 2 if n % 16 >= 2 else 99),
        ("v_mov_b32_dpp v0, v9 row_shl:2 bound_ctrl:1", lambda n: n + 2 if n % 16 < 14 else 0),
        ("v_mov_b32_dpp v0, v9 row_ror:1", lambda n: n - 1 if n % 16 else n + 15),
        (
            "v_mov_b32_dpp v0, v9 row_bcast:15 row_mask:0xa",
            lambda n: n // 16 * 16 - 1 if n & 16 else 99,
        ),
        ("v_mov_b32_dpp v0, v9 row_bcast:31", lambda n: 31 if n >= 32 else 99),
        ("v_mov_b32_dpp v0, v9 row_mirror bank_mask:0x1", lambda n: n ^ 15 if n % 16 < 4 else 99),
        ("s_mov_b64 exec, 6 | v_mov_b32_dpp v0, v9 wave_shr:1", lambda n: 1 if n == 2 else 99),
        ("ds_swizzle_b32 v0, v9 offset:swizzle(SWAP,16)", lambda n: n ^ 16),
        ("ds_swizzle_b32 v0, v9 offset:swizzle(BROADCAST,32,15)", lambda n: n & 32 | 15),
        ('ds_swizzle_b32 v0, v9 offset:swizzle(BITMASK_PERM,"01ppi")', lambda n: n & 39 ^ 9),
        ("v_lshlrev_b32 v1, 2, v9 | ds_bpermute_b32 v0, v1, v9 offset:4", lambda n: (n + 1) % 64),
        ("v_lshlrev_b32 v1, 2, v9 | ds_permute_b32 v0, v1, v9 offset:4", lambda n: (n - 1) % 64),
        ("s_mov_b64 exec, 1 | ds_bpermute_b32 v0, v9, v9 offset:20", lambda n: 99 if n else 0),
        (
            "s_mov_b64 exec, 12 | v_readfirstlane_b32 s0, v9 | v_writelane_b32 v0, s0, 7",
            lambda n: 2 if n == 7 else 99,
        ),
        (
            "v_cmp_gt_u32 vcc, 3, v9 | s_and_saveexec_b64 s[0:1], vcc | v_mov_b32 v0, 1",
            lambda n: 1 if n < 3 else 99,
        ),
    ],
)
def test_lanes(code, expected):
    assert lanes(run(code, v0=99), "v0") == [expected(lane) for lane in range(64)]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("v_lshlrev_b32 v1, 2, v9 | ds_bpermute_b32 v0, v1, v9 offset:4", lambda n: (n + 1) % 32),
        ("v_readlane_b32 s0, v9, 35 | v_mov_b32 v0, s0", lambda n: 3),
        ("v_mov_b32_dpp v0, v9 row_share:3", lambda n: n & 16 | 3),
        ("v_mov_b32_dpp v0, v9 row_xmask:5", lambda n: n ^ 5),
        ("v_mov_b32_dpp v0, v9 dpp8:[7,6,5,4,3,2,1,0]", lambda n: n ^ 7),
        ("v_permlanex16_b32 v0, v9, 0x76543210, 0xfedcba98", lambda n: n ^ 16),
        ("v_permlane16_b32 v0, v9, 0x89abcdef, 0x1234567", lambda n: n ^ 15),
        ("s_mov_b32 exec_lo, 1 | v_permlanex16_b32 v0, v9, 1, 0", lambda n: 99),
        (
            "s_mov_b32 exec_lo, 1 | v_permlanex16_b32 v0, v9, 1, 0 op_sel:[1,0]",
            lambda n: 99 if n else 17,
        ),
    ],
)
def test_32_lanes(code, expected):
    assert lanes(run(code, "gfx1100", v0=99), "v0") == [expected(lane) for lane in range(32)]


@pytest.mark.parametrize(
    ("modifiers", "a_block", "b_lane"),
    [
        ("", lambda block: block, lambda n: n),
        ("cbsz:2 abid:1", lambda block: block & 12 | 1, lambda n: n),
        ("cbsz:4 abid:9 blgp:3", lambda block: 9, lambda n: (n + 16) % 64),
        ("blgp:6", lambda block: block, lambda n: 32 + n % 16),
    ],
)
def test_small_matrix_blocks_ignore_exec(modifiers, a_block, b_lane):
    """Each lane's A and B are its number and three zeros, so each product names two lanes."""
    code = f"s_mov_b64 exec, 1 | v_mfma_f32_4x4x4f16 a[0:3], v[0:1], v[0:1], 1.0 {modifiers}"
    wave = run(code, v0=LANES.astype(np.float16).view(np.uint16), v1=0)
    assert wave.vectors[256:260].view(np.float32).tolist() == [
        [(4 * a_block(n // 4) + row) * b_lane(n) + 1 for n in range(64)] for row in range(4)
    ]


@pytest.mark.parametrize(("gpu", "expected"), [("gfx90a", 0), ("gfx942", 0x33800000)])
def test_only_gfx90a_flushes_denormal_factors(gpu, expected):
    wave = run("v_mfma_f32_4x4x4f16 a[0:3], v[0:1], v[2:3], 0", gpu, v0=1, v1=0, v2=0x3C00, v3=0)
    assert lanes(wave, "a0") == [expected] * 64


def halves(low, high):
    return np.float16(low).view(np.uint16) | np.float16(high).view(np.uint16).astype(int) << 16


@pytest.mark.parametrize(
    ("gpu", "code", "size", "row_of"),
    [
        ("gfx90a", "v_mfma_f32_16x16x16f16 v[16:19]", 16, lambda r, n: n // 16 * 4 + r),
        (
            "gfx942",
            "v_mfma_f32_32x32x8_f16 v[16:31]",
            32,
            lambda r, n: r // 4 * 8 + n // 32 * 4 + r % 4,
        ),
    ],
)
def test_where_a_large_product_lies(gpu, code, size, row_of):
    """A[i][k] is i and B[k][j] is j + 1 where k % 4 is 1, and the rest is zero."""
    index = LANES % size
    factors = {"v0": halves(0, index), "v1": 0, "v2": halves(0, index + 1), "v3": 0}
    wave, words = run(f"{code}, v[0:1], v[2:3], 0", gpu, **factors), size * size // 64
    assert wave.vectors[16 : 16 + words].view(np.float32).tolist() == [
        [64 // size * row_of(r, n) * (n % size + 1) for n in range(64)] for r in range(words)
    ]


def test_where_a_wmma_product_lies():
    factors = {f"v{n}": 0 for n in range(16)}
    factors |= {"v3": halves(0, LANES % 16), "v11": halves(0, LANES % 16 + 1)}
    code = "s_mov_b32 exec_lo, 1 | v_wmma_f32_16x16x16_f16 v[16:23], v[0:7], v[8:15], 1.0"
    assert run(code, "gfx1100", **factors).vectors[16:24, :32].view(np.float32).tolist() == [
        [(2 * r + n // 16) * (n % 16 + 1) + 1 for n in range(32)] for r in range(8)
    ]


def test_wmma_needs_its_factors_in_both_halves_of_the_wavefront():
    with pytest.raises(Fault, match="do not repeat"):
        run("v_wmma_f32_16x16x16_f16 v[16:23], v[8:15], v[0:7], v[16:23]", "gfx1100")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]", "unknown opcode"),
        ("s_sendmsg 1", "unknown message"),
        ("image_load v0, v1, s[0:7]", "unknown opcode"),
        ("ds_ordered_count v0, v1", "unknown opcode"),
        ("v_add_f32_e64 v0, v1, v2 mul:2", "unknown modifier mul"),
        ("v_mov_b32 v0, ttmp0", "unknown operand"),
        ("global_load_dword v0, v[2:3], off", "bad address"),
        ("ds_read_b32 v0, v9 offset:500", "bad address"),
        ("scratch_load_dword v0, off, off offset:16", "bad address"),
        ("s_trap 2", "trap"),
    ],
)
def test_fault(code, message):
    with pytest.raises(Fault, match=message):
        run(code)
