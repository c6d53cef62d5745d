"""Moving values between lanes: DPP, the ds permutes and swizzles, and single-lane access.

A lane that EXEC disables gives nothing: DPP treats it as out of range, and ds reads zero.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .assembly import Fault, Instruction
from .memory import Lanes
from .operands import Reader, reader, register, scalar_reader, writer
from .wave import LANES, Step, Wave

_ROW, _COLUMN = LANES & 48, LANES & 15

# For each lane, the lane that it reads; -1 where there is none.
_DPP_PATTERNS: dict[str, Callable[[int], Lanes]] = {
    "row_shl": lambda n: np.where(_COLUMN + n < 16, LANES + n, -1),
    "row_shr": lambda n: np.where(n <= _COLUMN, LANES - n, -1),
    "row_ror": lambda n: _ROW | _COLUMN - n & 15,
    "wave_shl": lambda n: np.where(LANES < 63, LANES + 1, -1),
    "wave_shr": lambda n: LANES - 1,
    "wave_rol": lambda n: LANES + 1 & 63,
    "wave_ror": lambda n: LANES - 1 & 63,
    "row_mirror": lambda n: LANES ^ 15,
    "row_half_mirror": lambda n: LANES ^ 7,
    "row_bcast": lambda n: LANES // (n + 1) * (n + 1) - 1,
    "row_newbcast": lambda n: _ROW | n,
    "row_share": lambda n: _ROW | n,
    "row_xmask": lambda n: LANES ^ n,
}


def _quad(choices: list[int]) -> Lanes:
    return np.asarray(LANES & ~3 | np.array(choices)[LANES & 3])


def _gather(wave: Wave, values: Lanes, sources: Lanes) -> Lanes:
    return np.where((sources >= 0) & wave.active[sources], values[sources], 0).astype(values.dtype)


def _dpp_sources(instruction: Instruction) -> Lanes:
    if "quad_perm" in instruction.modifiers:
        return _quad(instruction.take_list("quad_perm"))
    if "dpp8" in instruction.modifiers:
        return np.asarray(LANES & ~7 | np.array(instruction.take_list("dpp8"))[LANES & 7])
    for name, pattern in _DPP_PATTERNS.items():
        if name in instruction.modifiers:
            return pattern(int(instruction.modifiers.pop(name) or 0))
    raise Fault("unknown DPP pattern")


def dpp(instruction: Instruction, read: Reader) -> tuple[Reader, Reader]:
    """The first source as DPP moves it, and the lanes that are then written."""
    zero_fills = instruction.take_flag("bound_ctrl") or "dpp8" in instruction.modifiers
    sources = _dpp_sources(instruction)
    rows, banks = instruction.take_number("row_mask", 15), instruction.take_number("bank_mask", 15)
    unmasked = (rows >> LANES // 16) & (banks >> LANES // 4 % 4) & 1 == 1

    def enabled(wave: Wave) -> Lanes:
        has_source = _gather(wave, wave.active, sources)
        return np.asarray(wave.active & unmasked & (has_source | zero_fills))

    return lambda wave: _gather(wave, read(wave), sources), enabled


def _swizzle_sources(offset: str) -> Lanes:
    name, *arguments = offset.removeprefix("swizzle(").removesuffix(")").split(",")
    if name == "BITMASK_PERM":  # per bit of the lane: 0, 1, preserve or invert
        letters = arguments[0].strip('"')
        keep = int(letters.translate(str.maketrans("01pi", "0011")), 2)
        flip = int(letters.translate(str.maketrans("01pi", "0101")), 2)
        return np.asarray(LANES & (32 | keep) ^ flip)
    patterns: dict[str, Callable[..., Any]] = {
        "0": lambda: LANES & 32,
        "QUAD_PERM": lambda *choices: _quad(list(choices)),
        "SWAP": lambda size: LANES ^ size,
        "REVERSE": lambda size: LANES ^ size - 1,
        "BROADCAST": lambda size, lane: LANES & -size | lane,
    }
    if name not in patterns:
        raise Fault(f"unknown swizzle {offset}")
    return np.asarray(patterns[name](*map(int, arguments)))


def _swizzle(instruction: Instruction) -> Step:
    write, read = writer(instruction.operands[0]), reader(instruction.operands[1], "b32")
    sources = _swizzle_sources(instruction.modifiers.pop("offset", "0"))
    return lambda wave: write(wave, _gather(wave, read(wave), sources), wave.active)


def _scatter(wave: Wave, values: Lanes, targets: Lanes) -> Lanes:
    result = np.zeros(64, np.uint32)
    result[targets[wave.active]] = values[wave.active]  # the highest lane wins
    return result


def _permute(instruction: Instruction) -> Step:
    result, address, data = instruction.operands
    write, read_address, read = writer(result), reader(address, "b32"), reader(data, "b32")
    offset = instruction.take_number("offset")
    move = _gather if instruction.opcode == "ds_bpermute_b32" else _scatter

    def step(wave: Wave) -> None:
        lanes = (read_address(wave) + offset) // 4 % wave.size
        write(wave, move(wave, read(wave), lanes), wave.active)

    return step


def _permute_rows(instruction: Instruction) -> Step:
    """Each lane reads the lane that its four bits of two scalars name, in its row or the other."""
    result, source, *selectors = instruction.operands
    write, read = writer(result), reader(source, "b32")
    low, high = (reader(text, "b32") for text in selectors)
    row = _ROW ^ 16 * (instruction.opcode == "v_permlanex16_b32")
    reads_inactive, zero_fills, *_ = map(bool, instruction.take_list("op_sel"))

    def step(wave: Wave) -> None:
        sources = row | np.where(_COLUMN < 8, low(wave), high(wave)) >> 4 * (LANES & 7) & 15
        has_source = wave.active[sources] | reads_inactive
        write(wave, read(wave)[sources] * has_source, wave.active & (has_source | zero_fills))

    return step


def _read_lane(instruction: Instruction) -> Step:
    result, source, *lane = instruction.operands
    first, read = register(result, is_vector=False).first, reader(source, "b32")
    choose = scalar_reader(lane[0], "b32") if lane else lambda wave: int(wave.active.argmax())
    return lambda wave: wave.set_scalar(first, 1, int(read(wave)[choose(wave) % wave.size]))


def _write_lane(instruction: Instruction) -> Step:
    result, source, lane = instruction.operands
    write, read, choose = writer(result), reader(source, "b32"), scalar_reader(lane, "b32")
    return lambda wave: write(wave, read(wave), np.equal(LANES, choose(wave) % wave.size))


DECODERS = {
    "ds_swizzle_b32": _swizzle,
    "ds_bpermute_b32": _permute,
    "ds_permute_b32": _permute,
    "v_permlane16_b32": _permute_rows,
    "v_permlanex16_b32": _permute_rows,
    "v_readlane_b32": _read_lane,
    "v_readfirstlane_b32": _read_lane,
    "v_writelane_b32": _write_lane,
}
