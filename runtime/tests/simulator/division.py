"""The helper instructions of division and of argument reduction.

The ISA manual's pseudo-code leaves out that v_div_fmas scales down as well as up, and by the
factor that v_div_scale used. Without that no quotient near the ends of the range would be right.
"""

import math
from fractions import Fraction

import numpy as np

from .floats import Rounding, bits_of, is_tiny, wide
from .memory import Lanes


def _exponent(values: Lanes) -> Lanes:
    """The biased exponent field."""
    return (bits_of(abs(values)) >> np.finfo(values.dtype).nmant).astype(np.int64)


def _step(values: Lanes) -> int:
    return 128 if values.itemsize == 8 else 64


def scale(value: Lanes, denominator: Lanes, numerator: Lanes) -> tuple[Lanes, Lanes]:
    """Scales one side so that no step of the refinement meets a denormal; flags a lopsided pair."""
    up, double = _step(value), value.itemsize == 8
    if_denominator, if_numerator = up * (value == denominator), up * (value == numerator)
    tiny_reciprocal, tiny_quotient = is_tiny(1 / denominator), is_tiny(numerator / denominator)
    huge_quotient = _exponent(numerator) - _exponent(denominator) >= (768 if double else 96)
    cases, shifts, flags = zip(
        (huge_quotient, if_denominator, True),
        (is_tiny(denominator), up, False),
        (tiny_reciprocal & tiny_quotient, -if_denominator, True),
        (tiny_reciprocal, -up, False),
        (tiny_quotient, if_numerator, True),
        (_exponent(numerator) <= (53 if double else 23), up, False),
        strict=True,
    )
    scaled = np.ldexp(value, np.select(cases, shifts, 0))
    zero = (numerator == 0) | (denominator == 0)
    return np.where(zero, np.nan, scaled), np.select(cases, flags, False) & ~zero


def fmas(rounding: Rounding, a: Lanes, b: Lanes, quotient: Lanes, flagged: Lanes) -> Lanes:
    return rounding.fma(a, b, quotient, np.where(abs(quotient) >= 1, 1, -1) * _step(a) * flagged)


def fix_up(quotient: Lanes, denominator: Lanes, numerator: Lanes) -> Lanes:
    """Gives the quotient its sign, and the results of the cases that refinement cannot reach."""
    true = numerator / denominator
    special = ~np.isfinite(numerator) | ~np.isfinite(denominator) | (denominator == 0)
    info = np.finfo(quotient.dtype)
    underflow = _exponent(numerator) - _exponent(denominator) < info.minexp - info.nmant - 1
    size = np.where(np.isnan(quotient), np.inf, abs(quotient))
    return np.where(special | underflow | (numerator == 0), true, np.copysign(size, true))


def _arctan_of_inverse(n: int, one: int) -> int:
    return sum((-1) ** k * (one // n ** (2 * k + 1) // (2 * k + 1)) for k in range(300))


_ONE = 1 << 1300
_PI = 16 * _arctan_of_inverse(5, _ONE) - 4 * _arctan_of_inverse(239, _ONE)  # Machin's formula
_TWO_OVER_PI = Fraction((_ONE << 1202) // _PI, 1 << 1201)


def two_over_pi(values: Lanes, segments: Lanes) -> Lanes:
    """The 53 bits of 2/pi that matter to each value's reduction."""

    def segment(exponent: int, number: int) -> float:
        shift = 53 * (number & 31) + max(exponent - 1077, 0) + 53
        bits = math.floor(_TWO_OVER_PI * (1 << shift)) % (1 << 53)
        return math.ldexp(bits, 128 * (exponent >= 1968) - shift)

    return wide(np.array(list(map(segment, _exponent(values).tolist(), segments.tolist()))))
