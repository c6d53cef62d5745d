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


def run(text, **registers):
    """Runs straight-line code, with | between instructions. v9 is the lane number."""
    program = Program(text.replace(" | ", "\n"))
    memory = Memory()
    memory.start_block(512, 16, 64)
    wave = Wave(memory, 0, 64)
    wave.mode, wave.vectors[9] = KEEP_DENORMALS, LANES
    for name, value in registers.items():
        wave.vectors[int(name[1:])] = value
    with np.errstate(all="ignore"):
        for index in range(len(program.code)):
            decode(program.instruction(index), program)(wave)
    return wave


def lanes(wave, register):
    return reader(register, "b64" if "[" in register else "b32")(wave).tolist()


VALUES = Path(__file__).with_name("instructions.txt").read_text().splitlines()[1:]


@pytest.mark.parametrize("row", VALUES)
def test_value(row):
    code, start, end = row.split(" # ")
    wave = run(code, **{f"v{n}": int(word, 16) for n, word in enumerate(start.split())})
    assert lanes(wave, "v0") == [int(end, 16)] * 64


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
    ("code", "message"),
    [
        ("v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]", "unknown opcode"),
        ("s_sendmsg 1", "unknown opcode"),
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
