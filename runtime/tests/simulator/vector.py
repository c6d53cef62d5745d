"""Decodes a vector ALU instruction: a table row, wrapped in what its encoding adds.

That is signs on sources, op_sel, clamp, SDWA's parts of registers and DPP's choice of lanes. Packed
instructions run a row twice, and the mixed ones choose each source's format.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from . import crosslane, float_ops, integer_ops
from .assembly import Fault, Instruction
from .floats import Direction, Rounding
from .memory import Lanes
from .operands import (
    Reader,
    Writer,
    bit_field,
    reader,
    register,
    scalar_reader,
    split_half,
    split_signs,
    width,
    with_signs,
    writer,
)
from .values import Op, encoder, typed
from .wave import M0, Step, Wave, to_lanes, to_mask

OPS = integer_ops.OPS | float_ops.OPS

# SDWA's names for the parts of a register, as offset and width.
_PARTS = {"DWORD": (0, 32), "WORD_0": (0, 16), "WORD_1": (16, 16)}
_PARTS |= {f"BYTE_{n}": (8 * n, 8) for n in range(4)}
_UNUSED = ("UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE")


def _row(name: str) -> Op:
    if name not in OPS:
        raise Fault("unknown opcode")
    return OPS[name]


def _source_bits(text: str, kind: str, part: str) -> Reader:
    signed = text.startswith("sext(")
    text, negate, absolute = split_signs(text[5:-1] if signed else text)
    read = reader(text, kind)
    if part != "DWORD":
        read = bit_field(read, *_PARTS[part], signed)
    return with_signs(read, kind, negate, absolute)


def _mask_reader(text: str) -> Reader:
    read = scalar_reader(text, "b64")
    return lambda wave: to_lanes(read(wave))


def _mask_writer(text: str) -> Writer:
    _, first, words = register(text, is_vector=False)
    return lambda wave, lanes, enabled: wave.set_scalar(first, words, to_mask(lanes & enabled))


def _part_writer(text: str, part: str, unused: str) -> Writer:
    write, old = writer(text), reader(text, "b32")
    offset, bits = _PARTS[part]
    if unused not in _UNUSED:
        raise Fault(f"unknown modifier {unused}")
    field = (1 << bits) - 1 << offset
    sign = 1 << offset + bits - 1 if unused == "UNUSED_SEXT" else 0
    kept = ~field if unused == "UNUSED_PRESERVE" else 0

    def write_part(wave: Wave, values: Lanes, enabled: Lanes) -> None:
        placed = ((values.astype(np.int64) << offset & field) ^ sign) - sign
        write(wave, placed | old(wave).astype(np.int64) & kept, enabled)

    return write_part


def _result_writer(instruction: Instruction, op: Op, to_high_half: bool) -> Writer:
    text, kind, modifiers = instruction.operands[0], op.results[0], instruction.modifiers
    if kind == "mask":
        return _mask_writer(text)
    whole, half = split_half(text)
    if half is not None:
        write = _part_writer(whole, f"WORD_{half}", "UNUSED_PRESERVE")
    elif "dst_sel" in modifiers:
        write = _part_writer(text, modifiers.pop("dst_sel"), modifiers.pop("dst_unused"))
    elif width(kind) == 16 and (op.keeps_high or instruction.is_rdna):
        write = _part_writer(text, f"WORD_{to_high_half:d}", "UNUSED_PRESERVE")
    else:
        write = writer(text)
    encode = encoder(kind, instruction.take_flag("clamp"), op.flushes)
    return lambda wave, values, enabled: write(wave, encode(wave, values), enabled)


def _source_texts(instruction: Instruction, op: Op) -> list[str]:
    texts = instruction.operands[len(op.results) :]
    if op.implicit:
        texts.append(instruction.operands[0] if op.implicit == "destination" else op.implicit)
    if len(texts) != len(op.sources):
        raise Fault("wrong number of operands")
    return texts


def _plain(instruction: Instruction, op: Op) -> Step:
    high_halves = instruction.take_list("op_sel")
    enabled: Reader | None = None
    reads = []
    for n, (text, kind) in enumerate(zip(_source_texts(instruction, op), op.sources, strict=True)):
        if kind == "mask":
            reads.append(_mask_reader(text))
            continue
        is_high = high_halves[n] and ".h" not in text  # which says the same
        if is_high and width(kind) != 16:
            raise Fault("unknown modifier op_sel")
        part = instruction.modifiers.pop(f"src{n}_sel", "WORD_1" if is_high else "DWORD")
        read = _source_bits(text, kind, part)
        if n == 0 and instruction.opcode.endswith("_dpp"):
            read, enabled = crosslane.dpp(instruction, read)
        reads.append(typed(read, kind, op.flushes))
    write = _result_writer(instruction, op, any(high_halves[len(reads) :]))
    write_flags = _mask_writer(instruction.operands[1]) if len(op.results) == 2 else None

    def step(wave: Wave) -> None:
        result = op.apply(wave, [read(wave) for read in reads])
        lanes = enabled(wave) if enabled else wave.active
        if write_flags:
            result, flags = result
            write_flags(wave, flags, lanes)
        write(wave, result, lanes)

    return step


def _half_reader(text: str, kind: str, high: int) -> Reader:
    """One half of a packed operand. A constant fills only the low half."""
    if width(kind) == 16:
        return bit_field(reader(text, kind), 16 * high, 16)
    read = reader(text, "b64" if "[" in text else kind)
    return lambda wave: read(wave).astype(np.uint64) >> 32 * high & 0xFFFFFFFF


def _packed_half(
    instruction: Instruction, op: Op, highs: list[int], negations: list[int], clamp: bool
) -> Reader:
    reads = [
        typed(with_signs(_half_reader(text, kind, highs[n]), kind, bool(negations[n]), False), kind)
        for n, (text, kind) in enumerate(
            zip(_source_texts(instruction, op), op.sources, strict=True)
        )
    ]
    encode = encoder(op.results[0], clamp)
    return lambda wave: encode(wave, op.apply(wave, [read(wave) for read in reads]))


def _join(instruction: Instruction, low: Reader, high: Reader, bits: int) -> Step:
    write = writer(instruction.operands[0])
    return lambda wave: write(wave, low(wave) | high(wave) << bits, wave.active)


def _packed(instruction: Instruction, op: Op) -> Step:
    take, clamp = instruction.take_list, instruction.take_flag("clamp")
    low = _packed_half(instruction, op, take("op_sel"), take("neg_lo"), clamp)
    high = _packed_half(instruction, op, take("op_sel_hi", 1), take("neg_hi"), clamp)
    return _join(instruction, low, high, width(op.results[0]))


def _packed_move(instruction: Instruction) -> Step:
    highs = instruction.take_list("op_sel")
    low, high = (_half_reader(instruction.operands[1 + n], "b32", highs[n]) for n in (0, 1))
    return _join(instruction, low, high, 32)


def _mixed_fma(instruction: Instruction) -> Step:
    """Computes in single precision; the forms that give a half round a second time."""
    highs, is_half = instruction.take_list("op_sel"), instruction.take_list("op_sel_hi")
    reads = []
    for n, text in enumerate(instruction.operands[1:]):
        kind, part = ("f16", f"WORD_{highs[n]}") if is_half[n] else ("f32", "DWORD")
        reads.append(typed(_source_bits(text, kind, part), kind))
    last = OPS["fma_" + instruction.opcode[-3:]]
    write = _result_writer(instruction, last, "mixhi" in instruction.opcode)

    def step(wave: Wave) -> None:
        single = OPS["fma_f32"].apply(wave, [read(wave) for read in reads])
        rounding = Rounding(last.results[0], Direction(wave.mode >> 2 & 3))
        write(wave, rounding.narrow(single), wave.active)

    return step


def _indexed_move(wave: Wave, operands: list[str], roles: str, index: int) -> None:
    moved = [
        f"v{int(text[1:]) + index}" if role in roles else text
        for text, role in zip(operands, ("DST", "SRC0"), strict=True)
    ]
    _plain(Instruction("v_mov_b32", moved, {}), OPS["mov_b32"])(wave)


def _move_relative(roles: str) -> Callable[[Instruction], Step]:
    """gfx1100's way to index an array held in registers."""
    return lambda given: lambda wave: _indexed_move(wave, given.operands, roles, wave.scalars[M0])


def _move(instruction: Instruction) -> Step:
    """v_mov_b32, which clang also uses to index an array held in registers."""
    plain = _plain(instruction, OPS["mov_b32"])

    def step(wave: Wave) -> None:
        if not wave.indexed_operands:
            return plain(wave)
        index = wave.scalars[M0] & 0xFF
        return _indexed_move(wave, instruction.operands, wave.indexed_operands, index)

    return step


def _swap(instruction: Instruction) -> Step:
    move = OPS["mov" + instruction.opcode.removeprefix("v_swap")]
    reads = [reader(text, "b32") for text in instruction.operands]
    writes = [
        _result_writer(replace(instruction, operands=[text]), move, False)
        for text in reversed(instruction.operands)
    ]

    def step(wave: Wave) -> None:
        for write, values in zip(writes, [read(wave).copy() for read in reads], strict=True):
            write(wave, values, wave.active)

    return step


def _mixed_sign_dot(instruction: Instruction) -> Step:
    a_is_signed, b_is_signed, *_ = map(bool, instruction.take_list("neg_lo"))
    bits = int(instruction.opcode[-1])
    return _plain(instruction, integer_ops.mixed_sign_dot(bits, a_is_signed, b_is_signed))


def dual(first: Step, result: str, second: Step) -> Step:
    """Two instructions issued as one: the second does not see the result of the first."""
    index = register(result, is_vector=True).first

    def step(wave: Wave) -> None:
        old = wave.vectors[index].copy()
        first(wave)
        new, wave.vectors[index] = wave.vectors[index].copy(), old
        second(wave)
        wave.vectors[index] = new

    return step


_SPECIAL: dict[str, Callable[[Instruction], Step]] = {
    "mov_b32": _move,
    "movrels_b32": _move_relative("SRC0"),
    "movreld_b32": _move_relative("DST"),
    **dict.fromkeys(("swap_b32", "swap_b16"), _swap),
    **dict.fromkeys(("dot4_i32_iu8", "dot8_i32_iu4"), _mixed_sign_dot),
    "pk_mov_b32": _packed_move,
    **dict.fromkeys(("fma_mix_f32", "fma_mixlo_f16", "fma_mixhi_f16"), _mixed_fma),
}


def decode(instruction: Instruction) -> Step:
    name = re.sub(r"^v_|(_(e32|e64|sdwa|dpp))+$", "", instruction.opcode)
    if name in _SPECIAL:
        return _SPECIAL[name](instruction)
    if name.startswith("pk_"):
        return _packed(instruction, _row(name[3:]))
    return _plain(instruction, _row(name))
