"""The scalar ALU: one row for each instruction, on Python's unbounded integers.

A row gives its result and, where it sets SCC, the function that tells from the unwrapped result.
"""

import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .assembly import Fault, Instruction
from .integer_ops import RELATIONS
from .operands import register, scalar_reader, width
from .wave import EXEC, M0, Step, Wave


class Row(NamedTuple):
    sources: str  # "scc" stands for that flag, which the text omits
    compute: Callable[..., Any]
    scc: Callable[..., Any] | None = None  # given the result's bits, the result and the sources


def _nonzero(bits: int, *_: int) -> bool:
    return bits != 0


def _carried(bits: int, result: int, *_: int) -> bool:
    return bits != result


def _overflowed(bits: int, result: int, *_: int) -> bool:
    return _signed(bits, 32) != result


def _signed(value: int, bits: int) -> int:
    sign = 1 << bits >> 1
    return ((value & (1 << bits) - 1) ^ sign) - sign


def _leading_zeros(value: int, bits: int) -> int:
    return bits - value.bit_length() if value else -1


_LOGIC: dict[str, Callable[[int, int], int]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "andn2": lambda a, b: a & ~b,
    "orn2": lambda a, b: a | ~b,
    "andn1": lambda a, b: ~a & b,
    "orn1": lambda a, b: ~a | b,
    "nand": lambda a, b: ~(a & b),
    "nor": lambda a, b: ~(a | b),
    "xnor": lambda a, b: ~(a ^ b),
}

ROWS = {
    "add_u32": Row("u32 u32", operator.add, _carried),
    "sub_u32": Row("u32 u32", operator.sub, _carried),
    "addc_u32": Row("u32 u32 scc", lambda a, b, c: a + b + c, _carried),
    "subb_u32": Row("u32 u32 scc", lambda a, b, c: a - b - c, _carried),
    "add_i32": Row("i32 i32", operator.add, _overflowed),
    "sub_i32": Row("i32 i32", operator.sub, _overflowed),
    "mul_i32": Row("i32 i32", operator.mul),
    "abs_i32": Row("i32", abs, _nonzero),
    "absdiff_i32": Row("i32 i32", lambda a, b: abs(_signed(a - b, 32)), _nonzero),
    "movk_i32": Row("i16", lambda a: a),
    "addk_i32": Row("i32 i16", operator.add, _overflowed),
    "mulk_i32": Row("i32 i16", operator.mul),
    "sext_i32_i8": Row("i8", lambda a: a),
    "sext_i32_i16": Row("i16", lambda a: a),
    "flbit_i32": Row("i32", lambda a: _leading_zeros(max(a, ~a), 32)),
    "flbit_i32_i64": Row("i64", lambda a: _leading_zeros(max(a, ~a), 64)),
    "pack_ll_b32_b16": Row("u16 u16", lambda a, b: a | b << 16),
    "pack_lh_b32_b16": Row("u16 u32", lambda a, b: a | b >> 16 << 16),
    "pack_hl_b32_b16": Row("u32 u16", lambda a, b: a >> 16 | b << 16),
    "pack_hh_b32_b16": Row("u32 u32", lambda a, b: a >> 16 | b >> 16 << 16),
}
_READ_THEIR_RESULT = ("addk", "mulk", "bitset")
_COMPARISONS: dict[str, Row] = {}


def _add_rows_by_width(n: int) -> None:
    u, i, last = f"u{n}", f"i{n}", n - 1

    def extract(a: int, field: int) -> int:
        return a >> (field & last) & (1 << (field >> 16 & 127)) - 1

    rows = {
        **{f"{name}_b": Row(f"{u} {u}", logic, _nonzero) for name, logic in _LOGIC.items()},
        "mov_b": Row(u, lambda a: a),
        "not_b": Row(u, operator.invert, _nonzero),
        "cselect_b": Row(f"{u} {u} scc", lambda a, b, scc: a if scc else b),
        "lshl_b": Row(f"{u} u32", lambda a, by: a << (by & last), _nonzero),
        "lshr_b": Row(f"{u} u32", lambda a, by: a >> (by & last), _nonzero),
        "ashr_i": Row(f"{i} u32", lambda a, by: a >> (by & last), _nonzero),
        "bfm_b": Row("u32 u32", lambda bits, by: (1 << (bits & last)) - 1 << (by & last)),
        "bfe_u": Row(f"{u} u32", extract, _nonzero),
        "bfe_i": Row(f"{i} u32", lambda a, f: _signed(extract(a, f), f >> 16 & 127), _nonzero),
        "brev_b": Row(u, lambda a: int(f"{a:0{n}b}"[::-1], 2)),
        "bcnt0_i32_b": Row(u, lambda a: n - a.bit_count(), _nonzero),
        "bcnt1_i32_b": Row(u, int.bit_count, _nonzero),
        "ff1_i32_b": Row(u, lambda a: (a & -a).bit_length() - 1),
        "flbit_i32_b": Row(u, lambda a: _leading_zeros(a, n)),
        "bitset0_b": Row(f"{u} u32", lambda a, bit: a & ~(1 << (bit & last))),
        "bitset1_b": Row(f"{u} u32", lambda a, bit: a | 1 << (bit & last)),
    }
    ROWS.update({f"{name}{n}": row for name, row in rows.items()})
    _COMPARISONS[f"bitcmp0_b{n}"] = Row(f"{u} u32", lambda a, bit: ~a >> (bit & last) & 1)
    _COMPARISONS[f"bitcmp1_b{n}"] = Row(f"{u} u32", lambda a, bit: a >> (bit & last) & 1)


def _add_rows_by_sign(s: str) -> None:
    two = f"{s}32 {s}32"
    ROWS[f"min_{s}32"] = Row(two, min, lambda bits, result, a, b: a < b)
    ROWS[f"max_{s}32"] = Row(two, max, lambda bits, result, a, b: a > b)
    ROWS[f"mul_hi_{s}32"] = Row(two, lambda a, b: a * b >> 32)
    for name, relation in RELATIONS.items():
        name = name.replace("ne", "lg")
        _COMPARISONS[f"cmp_{name}_{s}32"] = Row(two, relation)
        _COMPARISONS[f"cmp_{name}_{s}64"] = Row(f"{s}64 {s}64", relation)
        _COMPARISONS[f"cmpk_{name}_{s}32"] = Row(f"{s}32 {s}16", relation)


def _shift_and_add(by: int) -> Row:
    return Row("u32 u32", lambda a, b: (a << by) + b, _carried)


_add_rows_by_width(32)
_add_rows_by_width(64)
_add_rows_by_sign("u")
_add_rows_by_sign("i")
ROWS.update({f"lshl{by}_add_u32": _shift_and_add(by) for by in range(1, 5)})


def _source(text: str, kind: str) -> Callable[[Wave], int]:
    read, bits = scalar_reader(text, kind), width(kind)
    if kind[0] == "i":
        return lambda wave: _signed(read(wave), bits)
    return lambda wave: read(wave) & (1 << bits) - 1


def _sources(row: Row, texts: list[str]) -> list[Callable[[Wave], int]]:
    texts = texts + ["src_scc"] * row.sources.endswith("scc")
    kinds = row.sources.replace("scc", "u1").split()
    if len(texts) != len(kinds):
        raise Fault("wrong number of operands")
    return list(map(_source, texts, kinds))


def _arithmetic(name: str, operands: list[str]) -> Step:
    row = ROWS[name]
    _, first, words = register(operands[0], is_vector=False)
    reads = _sources(row, operands if name.startswith(_READ_THEIR_RESULT) else operands[1:])

    def step(wave: Wave) -> None:
        values = [read(wave) for read in reads]
        result = row.compute(*values)
        wave.set_scalar(first, words, result)
        if row.scc:
            wave.scc = row.scc(wave.scalar(first, words), result, *values)

    return step


def _comparison(row: Row, operands: list[str]) -> Step:
    left, right = _sources(row, operands)

    def step(wave: Wave) -> None:
        wave.scc = bool(row.compute(left(wave), right(wave)))

    return step


def _save_exec(logic: Callable[[int, int], int], operands: list[str]) -> Step:
    _, saved, words = register(operands[0], is_vector=False)
    read = scalar_reader(operands[1], f"b{32 * words}")

    def step(wave: Wave) -> None:
        old, source = wave.mask(EXEC), read(wave)
        wave.set_scalar(saved, words, old)
        wave.set_scalar(EXEC, words, logic(source, old))
        wave.scc = wave.mask(EXEC) != 0

    return step


def _move_relative(operands: list[str], to_relative: bool) -> Step:
    """Indexes an array held in scalar registers by M0."""
    _, target, words = register(operands[0], is_vector=False)

    def step(wave: Wave) -> None:
        index = wave.scalars[M0]
        if to_relative:
            value = scalar_reader(operands[1], f"b{32 * words}")(wave)
        else:
            value = wave.scalar(register(operands[1], is_vector=False).first + index, words)
        wave.set_scalar(target + index * to_relative, words, value)

    return step


def decode(instruction: Instruction) -> Step:
    name = instruction.opcode.removeprefix("s_")
    if name in ROWS:
        return _arithmetic(name, instruction.operands)
    if name.startswith(("movrels_", "movreld_")):
        return _move_relative(instruction.operands, name.startswith("movreld"))
    if name in _COMPARISONS:
        return _comparison(_COMPARISONS[name], instruction.operands)
    if (found := re.fullmatch(r"(\w+)_saveexec_b(?:32|64)", name)) and found[1] in _LOGIC:
        return _save_exec(_LOGIC[found[1]], instruction.operands)
    raise Fault("unknown opcode")
