"""The vector instructions on floats, one row each: arithmetic, conversions and comparisons.

The approximate instructions are coarse, within what the manual allows, rather than correctly
rounded, so that code which takes them for exact fails here too.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from . import division
from .floats import FORMATS, Direction, Rounding, bits_of, flush, is_signalling, is_tiny, wide
from .integer_ops import RELATIONS, parts
from .memory import Lanes
from .values import Op, limits, uniform

Unary = Callable[[Lanes], Lanes]
Binary = Callable[[Lanes, Lanes], Lanes]


def _extreme(smaller: bool) -> Binary:
    """As in IEEE mode: -0 is below +0, a quiet NaN loses and a signalling one wins."""

    def choose(a: Lanes, b: Lanes) -> Lanes:
        a_is_smaller = (a < b) | (a == b) & np.signbit(a)
        chosen = np.where(np.isnan(b) | ~np.isnan(a) & (a_is_smaller == smaller), a, b)
        return np.where(is_signalling(a) | is_signalling(b), a + b, chosen)

    return choose


_min, _max = _extreme(True), _extreme(False)


def _median(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    largest = _max(_max(a, b), c)
    cases = [np.isnan(a) | np.isnan(b) | np.isnan(c), largest == a, largest == b]
    return np.select(cases, [_min(_min(a, b), c), _max(b, c), _max(a, c)], _max(a, b))


def _fraction(a: Lanes) -> Lanes:
    return np.asarray(np.minimum(a - np.floor(a), 1 - np.finfo(a.dtype).epsneg))


def _classify(kind: str) -> Binary:
    """Takes the value's bits, since a denormal counts as one in any mode."""

    def test(bits: Lanes, wanted: Lanes) -> Lanes:
        a = bits.astype(f"u{FORMATS[kind].itemsize}").view(FORMATS[kind])
        size = np.select([a == 0, is_tiny(a), np.isfinite(a)], [0, 1, 2], 3)
        signed = np.where(np.signbit(a), 5 - size, 6 + size)
        return np.asarray(wanted >> np.where(np.isnan(a), ~is_signalling(a), signed) & 1 == 1)

    return test


def _approximate(kind: str, name: str) -> Unary:
    """Reciprocals alone are nearest: clang's division needs that of a divisor that is all ones."""
    function, coarse = _APPROXIMATE[name], not name.startswith("rcp")

    def coarse_double(a: Lanes) -> Lanes:
        mantissa, exponent = np.frexp(function(a))
        return np.asarray(np.ldexp(wide(mantissa.astype(np.float32)), exponent))

    rounding = Rounding(kind, Direction.ZERO if coarse and kind == "f32" else Direction.NEAREST)
    return (
        coarse_double if coarse and kind == "f64" else lambda a: rounding.narrow(function(wide(a)))
    )


def _sine_of_turns(turns: Lanes) -> Lanes:
    reduced = turns - np.rint(turns)
    folded = np.where(abs(reduced) > 0.25, np.copysign(0.5, reduced) - reduced, reduced)
    return np.asarray(np.sin(2 * np.pi * np.where(turns == 0, turns, folded)))


_APPROXIMATE: dict[str, Unary] = {
    "rcp": lambda a: 1 / a,
    "rcp_iflag": lambda a: 1 / a,
    "rsq": lambda a: 1 / np.sqrt(a),
    "sqrt": np.sqrt,
    "exp": lambda a: np.where(a >= 128, np.inf, np.exp2(a)),
    "log": np.log2,
    "sin": _sine_of_turns,
    "cos": lambda a: _sine_of_turns(a - np.rint(a) + 0.25),
}
_TO_INTEGRAL: dict[str, Unary] = {
    "trunc": np.trunc,
    "floor": np.floor,
    "ceil": np.ceil,
    "rndne": np.rint,
}
_COMPARISONS: dict[str, Binary] = {
    **{name: relation for name, relation in RELATIONS.items() if name != "ne"},
    "lg": lambda a, b: (a < b) | (a > b),
}


def _negated(compare: Binary) -> Binary:
    return lambda a, b: ~compare(a, b)


def _to_integer(kind: str, integral: Unary = np.trunc) -> Unary:
    return lambda a: np.asarray(np.nan_to_num(integral(wide(a))).clip(*limits(kind)), np.int64)


def _convert(rounding: Rounding, a: Lanes) -> Lanes:
    return rounding.narrow(wide(a) * 1)  # the product quiets a signalling NaN


def _unfused(rounding: Rounding, a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return rounding.add(flush(rounding.multiply(a, b)), c)


def _pack_halves(low: Lanes, high: Lanes) -> Lanes:
    return bits_of(low).astype(np.int64) | bits_of(high).astype(np.int64) << 16


def _pack_toward_zero(low: Lanes, high: Lanes) -> Lanes:
    rounding = Rounding("f16", Direction.ZERO)
    return _pack_halves(_convert(rounding, low), _convert(rounding, high))


def _dot_halves(rounding: Rounding, a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    left, right = (wide(parts(word, 16).astype(np.uint16).view(np.float16)) for word in (a, b))
    return rounding.narrow((left * right).sum(axis=1) + c)


def _byte_to_float(number: int) -> Unary:
    return lambda a: wide(a >> 8 * number & 0xFF)


OPS = {
    "pack_b32_f16": Op("u32 = f16 f16", _pack_halves),
    "cvt_pkrtz_f16_f32": Op("u32 = f32 f32", _pack_toward_zero),
    "cvt_flr_i32_f32": Op("i32 = f32", _to_integer("i32", np.floor)),
    "cvt_rpi_i32_f32": Op("i32 = f32", _to_integer("i32", lambda a: np.asarray(np.floor(a + 0.5)))),
    "dot2_f32_f16": Op("f32 = u32 u32 f32", _dot_halves, rounds=True),
    "dot2c_f32_f16": Op("f32 = u32 u32 f32", _dot_halves, rounds=True, implicit="destination"),
    "trig_preop_f64": Op("f64 = f64 u32", division.two_over_pi),
    **{f"cvt_f32_ubyte{n}": Op("f32 = u32", _byte_to_float(n)) for n in range(4)},
}


def _add_arithmetic(f: str, integer: str) -> None:
    one, two, three = (uniform(f, count) for count in (1, 2, 3))
    fma = Op(three, Rounding.fma, rounds=True, keeps_high=True)
    mad = Op(three, _unfused, rounds=True, flushes=True)
    rows = {
        "add": Op(two, Rounding.add, rounds=True),
        "sub": Op(two, lambda rounding, a, b: rounding.add(a, -b), rounds=True),
        "subrev": Op(two, lambda rounding, a, b: rounding.add(b, -a), rounds=True),
        "mul": Op(two, Rounding.multiply, rounds=True),
        "ldexp": Op(f"{f} = {f} {integer}", Rounding.ldexp, rounds=True),
        **dict.fromkeys(("fma", "fmaak", "fmamk"), fma),
        **dict.fromkeys(("mad", "madak", "madmk"), mad),
        "fmac": replace(fma, implicit="destination"),
        "mac": replace(mad, implicit="destination", keeps_high=True),
        "min": Op(two, _min),
        "max": Op(two, _max),
        "min3": Op(three, lambda a, b, c: _min(_min(a, b), c), keeps_high=True),
        "max3": Op(three, lambda a, b, c: _max(_max(a, b), c), keeps_high=True),
        "minmax": Op(three, lambda a, b, c: _max(_min(a, b), c)),
        "maxmin": Op(three, lambda a, b, c: _min(_max(a, b), c)),
        "med3": Op(three, _median, keeps_high=True),
        "fract": Op(one, _fraction),
        "frexp_mant": Op(one, lambda a: np.frexp(a)[0]),
        f"frexp_exp_{integer}": Op(f"{integer} = {f}", lambda a: np.frexp(a)[1] * np.isfinite(a)),
        "div_scale": Op(f"{f} mask = {f} {f} {f}", division.scale),
        "div_fmas": Op(three + " mask", division.fmas, rounds=True, implicit="vcc"),
        "div_fixup": Op(three, division.fix_up, keeps_high=True),
        **{name: Op(one, function) for name, function in _TO_INTEGRAL.items()},
    }
    for name in _APPROXIMATE:
        rows[name] = Op(one, _approximate(f, name), flushes=f == "f32")
    OPS.update({f"{name}_{f}": row for name, row in rows.items()})


def _add_comparisons(f: str) -> None:
    signature = f"mask = {f} {f}"
    for name, compare in _COMPARISONS.items():
        OPS[f"cmp_{name}_{f}"] = Op(signature, compare)
        OPS[f"cmp_n{name}_{f}"] = Op(signature, _negated(compare))
    OPS[f"cmp_u_{f}"] = Op(signature, lambda a, b: np.isnan(a) | np.isnan(b))
    OPS[f"cmp_o_{f}"] = Op(signature, _negated(OPS[f"cmp_u_{f}"].compute))
    OPS[f"cmp_class_{f}"] = Op(f"mask = b{f[1:]} u32", _classify(f))


def _add_conversions(f: str, integer: str) -> None:
    for kind in (integer, "u" + integer[1:]):
        OPS[f"cvt_{kind}_{f}"] = Op(f"{kind} = {f}", _to_integer(kind))
        OPS[f"cvt_{f}_{kind}"] = Op(f"{f} = {kind}", _convert, rounds=True)
    if f != "f32":
        OPS[f"cvt_{f}_f32"] = Op(f"{f} = f32", _convert, rounds=True)
        OPS[f"cvt_f32_{f}"] = Op(f"f32 = {f}", _convert, rounds=True)


for _kind, _integer in (("f16", "i16"), ("f32", "i32"), ("f64", "i32")):
    _add_arithmetic(_kind, _integer)
    _add_comparisons(_kind)
    _add_conversions(_kind, _integer)
