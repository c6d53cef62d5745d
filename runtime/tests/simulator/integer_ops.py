"""The vector instructions on integers and bits, one row each, and all integer comparisons."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from .memory import Lanes
from .values import Op, uniform
from .wave import LANES

RELATIONS = {name: getattr(operator, name) for name in ("lt", "le", "gt", "ge", "eq", "ne")}
_WORD = 0xFFFFFFFF


def _u64(values: Lanes) -> Lanes:
    return values.astype(np.uint64)


def _bits(word: Lanes) -> Lanes:
    return parts(word, 1)


def _count_bits(word: Lanes) -> Lanes:
    return np.asarray(_bits(word).sum(axis=1))


def _first_set(bits: Lanes) -> Lanes:
    return np.where(bits.any(axis=1), bits.argmax(axis=1), -1)


def parts(word: Lanes, bits: int, signed: bool = False) -> Lanes:
    """Each word's bits, bytes or halves, in a second axis."""
    sign = 1 << bits - 1 if signed else 0
    return np.asarray(((word[:, None] >> np.arange(0, 32, bits) & (1 << bits) - 1) ^ sign) - sign)


def _extract(word: Lanes, offset: Lanes, bits: Lanes, signed: bool) -> Lanes:
    size = 1 << (bits & 31)
    sign = size >> 1 if signed else 0
    return np.asarray(((word >> (offset & 31) & size - 1) ^ sign) - sign)


def _permute(high: Lanes, low: Lanes, selectors: Lanes) -> Lanes:
    data = np.hstack([parts(low, 8), parts(high, 8)])
    choices = np.hstack([data, (data[:, 1::2] >> 7) * 0xFF, np.tile([0, 0xFF], (64, 1))])
    chosen = np.take_along_axis(choices, np.minimum(parts(selectors, 8), 13), axis=1)
    return np.asarray((chosen << np.arange(0, 32, 8)).sum(axis=1))


def _average_bytes(a: Lanes, b: Lanes, round_up: Lanes) -> Lanes:
    averages = parts(a, 8) + parts(b, 8) + (parts(round_up, 8) & 1) >> 1
    return np.asarray((averages << np.arange(0, 32, 8)).sum(axis=1))


def _with_carry(total: Lanes) -> tuple[Lanes, Lanes]:
    return total, total >> 32 != 0


def _mad_u64(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    total = _u64(a) * _u64(b) + c
    return total, total < c


def _mad_i64(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    return a * b + c, a.astype(object) * b + c < 0


def _sum_of_differences(bits: int) -> Callable[..., Any]:
    return lambda a, b, c: abs(parts(a, bits) - parts(b, bits)).sum(axis=1) + c


def _dot(bits: int, signed: bool) -> Callable[..., Any]:
    return lambda a, b, c: (parts(a, bits, signed) * parts(b, bits, signed)).sum(axis=1) + c


def mixed_sign_dot(bits: int, a_is_signed: bool, b_is_signed: bool) -> Op:
    def dot(a: Lanes, b: Lanes, c: Lanes) -> Any:
        return (parts(a, bits, a_is_signed) * parts(b, bits, b_is_signed)).sum(axis=1) + c

    return Op("i32 = u32 u32 i32", dot)


def _pack(low: int, high: int) -> Callable[[Lanes, Lanes], Lanes]:
    return lambda a, b: np.clip(a, low, high) & 0xFFFF | np.clip(b, low, high) << 16


_U1, _U2, _U3 = (uniform("u32", count) for count in (1, 2, 3))
_CARRY_OUT, _CARRY_THROUGH = "u32 mask = u32 u32", "u32 mask = u32 u32 mask"

OPS = {
    "mov_b32": Op(_U1, lambda a: a),
    "mov_b64": Op("u64 = u64", lambda a: a),
    "cndmask_b32": Op(_U2 + " mask", lambda a, b, take_b: np.where(take_b, b, a)),
    "not_b32": Op(_U1, operator.invert),
    "and_b32": Op(_U2, operator.and_),
    "or_b32": Op(_U2, operator.or_),
    "xor_b32": Op(_U2, operator.xor),
    "xnor_b32": Op(_U2, lambda a, b: ~(a ^ b)),
    "mov_b16": Op("u16 = u16", lambda a: a),
    "cndmask_b16": Op("u16 = u16 u16 mask", lambda a, b, take_b: np.where(take_b, b, a)),
    "not_b16": Op("u16 = u16", operator.invert),
    "and_b16": Op("u16 = u16 u16", operator.and_),
    "or_b16": Op("u16 = u16 u16", operator.or_),
    "xor_b16": Op("u16 = u16 u16", operator.xor),
    "cvt_u32_u16": Op("u32 = u16", lambda a: a),
    "cvt_i32_i16": Op("i32 = i16", lambda a: a),
    "xor3_b32": Op(_U3, lambda a, b, c: a ^ b ^ c),
    "or3_b32": Op(_U3, lambda a, b, c: a | b | c),
    "and_or_b32": Op(_U3, lambda a, b, c: a & b | c),
    "xad_u32": Op(_U3, lambda a, b, c: (a ^ b) + c),
    "add3_u32": Op(_U3, lambda a, b, c: a + b + c),
    "lshl_or_b32": Op(_U3, lambda a, n, c: a << (n & 31) | c),
    "lshl_add_u32": Op(_U3, lambda a, n, c: (a << (n & 31)) + c),
    "lshl_add_u64": Op("u64 = u64 u32 u64", lambda a, n, c: (a << _u64(n & 7)) + c),
    "add_lshl_u32": Op(_U3, lambda a, b, n: a + b << (n & 31)),
    "lshlrev_b16": Op("u16 = u16 u16", lambda n, a: a << (n & 15)),
    "lshrrev_b16": Op("u16 = u16 u16", lambda n, a: a >> (n & 15)),
    "ashrrev_i16": Op("i16 = u16 i16", lambda n, a: a >> (n & 15)),
    "lshlrev_b32": Op(_U2, lambda n, a: a << (n & 31)),
    "lshrrev_b32": Op(_U2, lambda n, a: a >> (n & 31)),
    "ashrrev_i32": Op("i32 = u32 i32", lambda n, a: a >> (n & 31)),
    "lshlrev_b64": Op("u64 = u32 u64", lambda n, a: a << _u64(n & 63)),
    "lshrrev_b64": Op("u64 = u32 u64", lambda n, a: a >> _u64(n & 63)),
    "ashrrev_i64": Op("i64 = u32 i64", lambda n, a: a >> (n & 63)),
    "alignbit_b32": Op(_U3, lambda high, low, n: (high << 32 | low) >> (n & 31)),
    "alignbyte_b32": Op(_U3, lambda high, low, n: (high << 32 | low) >> 8 * (n & 3)),
    "bfe_u32": Op(_U3, lambda a, offset, bits: _extract(a, offset, bits, False)),
    "bfe_i32": Op("i32 = i32 u32 u32", lambda a, offset, bits: _extract(a, offset, bits, True)),
    "bfi_b32": Op(_U3, lambda mask, a, b: mask & a | ~mask & b),
    "bfm_b32": Op(_U2, lambda bits, offset: (1 << (bits & 31)) - 1 << (offset & 31)),
    "bfrev_b32": Op(_U1, lambda a: (_bits(a)[:, ::-1] << np.arange(32)).sum(axis=1)),
    "bcnt_u32_b32": Op(_U2, lambda a, b: _count_bits(a) + b),
    "ffbl_b32": Op(_U1, lambda a: _first_set(_bits(a))),
    "ffbh_u32": Op(_U1, lambda a: _first_set(_bits(a)[:, ::-1])),
    "ffbh_i32": Op("i32 = i32", lambda a: _first_set(_bits(a ^ a >> 31)[:, ::-1])),
    "mbcnt_lo_u32_b32": Op(_U2, lambda a, b: _count_bits(a & (1 << LANES) - 1) + b),
    "mbcnt_hi_u32_b32": Op(_U2, lambda a, b: _count_bits(a & (1 << LANES) - 1 >> 32) + b),
    "perm_b32": Op(_U3, _permute),
    "add_co_u32": Op(_CARRY_OUT, lambda a, b: _with_carry(a + b)),
    "sub_co_u32": Op(_CARRY_OUT, lambda a, b: _with_carry(a - b)),
    "subrev_co_u32": Op(_CARRY_OUT, lambda a, b: _with_carry(b - a)),
    "addc_co_u32": Op(_CARRY_THROUGH, lambda a, b, c: _with_carry(a + b + c)),
    "subb_co_u32": Op(_CARRY_THROUGH, lambda a, b, c: _with_carry(a - b - c)),
    "subbrev_co_u32": Op(_CARRY_THROUGH, lambda a, b, c: _with_carry(b - a - c)),
    "mul_lo_u16": Op("u16 = u16 u16", operator.mul),
    "mul_lo_u32": Op(_U2, operator.mul),
    "mul_hi_u32": Op(_U2, lambda a, b: a * b >> 32 & _WORD),
    "mul_hi_i32": Op("i32 = i32 i32", lambda a, b: a * b >> 32),
    "mad_u64_u32": Op("u64 mask = u32 u32 u64", _mad_u64),
    "mad_i64_i32": Op("i64 mask = i32 i32 i64", _mad_i64),
    "sad_u8": Op(_U3, _sum_of_differences(8)),
    "sad_u16": Op(_U3, _sum_of_differences(16)),
    "sad_u32": Op(_U3, _sum_of_differences(32)),
    "lerp_u8": Op(_U3, _average_bytes),
    "cvt_pk_u16_u32": Op(_U2, _pack(0, 0xFFFF)),
    "cvt_pk_i16_i32": Op("u32 = i32 i32", _pack(-0x8000, 0x7FFF)),
}
for _name in ("accvgpr_read_b32", "accvgpr_write_b32", "accvgpr_mov_b32"):
    OPS[_name] = OPS["mov_b32"]


def _mad(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return np.asarray(a * b + c)


def _ordered(rank: int) -> Callable[..., Any]:
    return lambda a, b, c: np.sort([a, b, c], axis=0)[rank]


def _add_rows_by_sign(s: str) -> None:
    for kind in (s + "16", s + "32"):
        two, three = uniform(kind, 2), uniform(kind, 3)
        OPS[f"add_{kind}"] = Op(two, operator.add, keeps_high=kind == "i16")
        OPS[f"sub_{kind}"] = Op(two, operator.sub, keeps_high=kind == "i16")
        OPS[f"subrev_{kind}"] = Op(two, lambda a, b: b - a)
        OPS[f"min_{kind}"] = Op(two, np.minimum)
        OPS[f"max_{kind}"] = Op(two, np.maximum)
        OPS[f"minmax_{kind}"] = Op(three, lambda a, b, c: np.maximum(np.minimum(a, b), c))
        OPS[f"maxmin_{kind}"] = Op(three, lambda a, b, c: np.minimum(np.maximum(a, b), c))
        for rank, name in enumerate(("min3", "med3", "max3")):
            OPS[f"{name}_{kind}"] = Op(three, _ordered(rank), keeps_high=True)
    for kind in (s + "16", s + "32", s + "64"):
        for name, relation in RELATIONS.items():
            OPS[f"cmp_{name}_{kind}"] = Op(f"mask = {kind} {kind}", relation)
    OPS[f"mad_{s}16"] = Op(uniform(s + "16", 3), _mad, keeps_high=True)
    OPS[f"mad_legacy_{s}16"] = Op(uniform(s + "16", 3), _mad)
    OPS[f"mad_{s}32_{s}16"] = Op(f"{s}32 = {s}16 {s}16 {s}32", _mad)
    OPS[f"mad_{s}32_{s}24"] = Op(f"{s}32 = {s}24 {s}24 {s}32", _mad)
    OPS[f"mul_{s}32_{s}24"] = Op(f"{s}32 = {s}24 {s}24", operator.mul)
    OPS[f"mul_hi_{s}32_{s}24"] = Op(f"{s}32 = {s}24 {s}24", lambda a, b: a * b >> 32)
    for bits in (4, 8, 16):
        signature, dot = f"{s}32 = u32 u32 {s}32", _dot(bits, s == "i")
        OPS[f"dot{32 // bits}_{s}32_{s}{bits}"] = Op(signature, dot)
        OPS[f"dot{32 // bits}c_{s}32_{s}{bits}"] = Op(signature, dot, implicit="destination")


_add_rows_by_sign("u")
_add_rows_by_sign("i")
