"""IEEE arithmetic with one rounding, in any of the four directions.

Halves and singles are computed in double precision and rounded to odd, which a second rounding
cannot spoil. Doubles use the host's fma, or exact fractions where that cannot serve.
"""

import ctypes
import ctypes.util
import math
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .memory import Lanes

_libm = ctypes.CDLL(ctypes.util.find_library("m"))
_libm.fma.argtypes = [ctypes.c_double] * 3
_libm.fma.restype = ctypes.c_double
_host_fma = np.frompyfunc(_libm.fma, 3, 1)

FORMATS: dict[str, np.dtype[Any]] = {f"f{8 * size}": np.dtype(f"f{size}") for size in (2, 4, 8)}


class Direction(IntEnum):
    """Numbered as in the MODE register."""

    NEAREST = 0
    UP = 1
    DOWN = 2
    ZERO = 3


def wide(values: Lanes) -> Lanes:
    return values.astype(np.float64)


def bits_of(values: Lanes) -> Lanes:
    return values.view(f"u{values.itemsize}")


def quiet_bit(values: Lanes) -> int:
    return 1 << int(np.finfo(values.dtype).nmant) - 1


def is_signalling(values: Lanes) -> Lanes:
    return np.asarray(np.isnan(values) & (bits_of(values) & quiet_bit(values) == 0))


def is_tiny(values: Lanes) -> Lanes:
    """Denormal or zero."""
    return np.asarray(abs(values) < np.finfo(values.dtype).tiny)


def flush(values: Lanes) -> Lanes:
    return np.where(is_tiny(values), values * 0, values)


class Rounding(NamedTuple):
    kind: str
    direction: Direction

    def narrow(self, values: Lanes) -> Lanes:
        """Rounds doubles to this format."""
        nearest = values.astype(FORMATS[self.kind])
        if self.direction == Direction.NEAREST:
            return nearest
        return self._direct(nearest, np.sign(values - wide(nearest)))

    def fma(self, a: Lanes, b: Lanes, c: Lanes, scale: Lanes | None = None) -> Lanes:
        """(a * b + c) * 2 ** scale."""
        a, b, c = wide(a), wide(b), wide(c)
        if self.direction == Direction.DOWN:  # mirrored, which makes x - x come out as -0
            return -Rounding(self.kind, Direction.UP).fma(-a, b, -c, scale)
        if self.kind != "f64":
            odd = _sum_to_odd(a * b, c)
            return self.narrow(odd if scale is None else np.ldexp(odd, scale))
        nearest = wide(_host_fma(a, b, c))
        if scale is None and self.direction == Direction.NEAREST:
            return nearest
        return self._exact_fma(nearest, a, b, c, np.zeros(len(a), int) if scale is None else scale)

    def add(self, a: Lanes, b: Lanes) -> Lanes:
        if self.direction == Direction.NEAREST:
            return self.narrow(wide(a) + wide(b))  # rounding twice is harmless for a sum
        return self.fma(a, np.ones(len(a)), b)

    def multiply(self, a: Lanes, b: Lanes) -> Lanes:
        product = wide(a) * wide(b)
        if self.kind != "f64" or self.direction == Direction.NEAREST:
            return self.narrow(product)
        return self.fma(a, b, np.copysign(0, product))

    def ldexp(self, a: Lanes, exponent: Lanes) -> Lanes:
        limit = 2200 if self.kind == "f64" else 400
        exponent = np.clip(exponent, -limit, limit)
        if self.direction == Direction.NEAREST:
            return self.narrow(np.ldexp(wide(a), exponent))
        return self.fma(a, np.ones(len(a)), np.copysign(0, a), exponent)

    def _direct(self, nearest: Lanes, error_sign: Lanes) -> Lanes:
        """Steps from the nearest value to its neighbour where the direction asks for that."""
        if self.direction == Direction.NEAREST:
            return nearest
        way = {Direction.UP: 1, Direction.DOWN: -1}.get(self.direction, -np.sign(nearest))
        neighbour = np.nextafter(nearest, (error_sign * np.inf).astype(nearest.dtype))
        return np.where((error_sign == way) & (error_sign != 0), neighbour, nearest)

    def _exact_fma(self, nearest: Lanes, a: Lanes, b: Lanes, c: Lanes, scale: Lanes) -> Lanes:
        error_sign = np.zeros(len(a))
        wanted = (scale != 0) | (self.direction != Direction.NEAREST)
        for n in np.flatnonzero(np.isfinite(a) & np.isfinite(b) & np.isfinite(c) & wanted):
            exact = (Fraction(a[n]) * Fraction(b[n]) + Fraction(c[n])) * Fraction(2) ** int(
                scale[n]
            )
            if exact:
                nearest[n] = value = _nearest_double(exact)
                error_sign[n] = (exact > value) - (exact < value)
        return self._direct(nearest, error_sign)


def _nearest_double(exact: Fraction) -> float:
    try:
        return float(exact)
    except OverflowError:
        return math.inf if exact > 0 else -math.inf


def _sum_to_odd(a: Lanes, b: Lanes) -> Lanes:
    total = a + b
    b_part: Lanes = total - a
    error = (a - (total - b_part)) + (b - b_part)
    inexact_and_even = (abs(error) > 0) & (bits_of(total) & 1 == 0)
    return np.where(inexact_and_even, np.nextafter(total, error * np.inf), total)
