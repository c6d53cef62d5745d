"""The simulator rounds once, in each direction: checked against exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from simulator.floats import FORMATS, Direction, Rounding


def operands(dtype, count=600):
    """Finite triples: any bits, and products that the addend nearly cancels or barely touches."""
    random = np.random.default_rng(1)
    values = np.frombuffer(random.bytes(3 * count * dtype.itemsize), dtype).reshape(3, -1).copy()
    values[:2, ::2] = random.uniform(-4, 4, (2, count // 2))
    values[2, ::4] = -values[0, ::4] * values[1, ::4]
    return values[:, np.isfinite(values).all(axis=0)]


def is_rounded(exact, result, direction):
    """Whether no other value of the format is a better answer."""
    if direction == Direction.ZERO:
        direction = Direction.DOWN if exact > 0 else Direction.UP
    below, above = (np.nextafter(result, type(result)(end)) for end in (-np.inf, np.inf))
    if direction == Direction.UP:
        return float(below) < exact <= float(result)
    if direction == Direction.DOWN:
        return float(result) <= exact < float(above)
    if not np.isfinite([below, result, above]).all():
        return abs(exact) > float(np.nextafter(np.finfo(result).max, type(result)(0)))
    error, *others = (abs(Fraction(float(value)) - exact) for value in (result, below, above))
    return error < min(others) or (error == min(others) and result.tobytes()[0] % 2 == 0)


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize("kind", FORMATS)
def test_one_rounding(kind, direction):
    rounding = Rounding(kind, direction)
    with np.errstate(all="ignore"):
        a, b, c = operands(FORMATS[kind])
        results = rounding.fma(a, b, c), rounding.add(a, c), rounding.multiply(a, b)
        for n in range(len(a)):
            x, y, z = (Fraction(float(values[n])) for values in (a, b, c))
            for exact, result in zip((x * y + z, x + z, x * y), results, strict=True):
                assert is_rounded(exact, result[n], direction), (a[n], b[n], c[n])


def test_fma_is_not_rounded_twice():
    """The sum is just over a tie in single precision, but exactly a tie in double."""
    a, c = np.float32([1 + 2**-12]), np.float32([2**-80])
    assert Rounding("f32", Direction.NEAREST).fma(a, a, c) == np.float32(1 + 2**-11 + 2**-23)
