"""What a row of the vector tables is, and how register bits become its values and back.

Integers of up to 32 bits are held in int64, so a row computes the true result and wrapping or
clamping is done here. Floats keep their own format, with denormals handled as MODE says.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .floats import FORMATS, Direction, Rounding, bits_of, flush
from .memory import Lanes
from .operands import Reader, width
from .wave import Wave

_ALLOW_INPUT_DENORMALS, _ALLOW_OUTPUT_DENORMALS = 1, 2


@dataclass(frozen=True)
class Op:
    signature: str  # the types of results and sources: "u32 mask = u32 u32"
    compute: Callable[..., Any]
    rounds: bool = False  # compute takes a Rounding first
    flushes: bool = False  # no denormals, whatever MODE says
    keeps_high: bool = False  # a 16-bit result leaves the rest of its register
    implicit: str = ""  # a last source that the text omits: "vcc" or "destination"

    @property
    def results(self) -> list[str]:
        return self.signature.partition("=")[0].split()

    @property
    def sources(self) -> list[str]:
        return self.signature.partition("=")[2].split()

    def apply(self, wave: Wave, values: list[Lanes]) -> Any:
        if not self.rounds:
            return self.compute(*values)
        kind = self.signature[:3]
        return self.compute(Rounding(kind, Direction(_mode_field(wave, kind, 0))), *values)


def uniform(kind: str, count: int) -> str:
    """The signature of an operation on `count` values of one type."""
    return f"{kind} =" + f" {kind}" * count


def _mode_field(wave: Wave, kind: str, first_bit: int) -> int:
    return wave.mode >> first_bit + (0 if kind == "f32" else 2) & 3


def typed(read: Reader, kind: str, flushes: bool = False) -> Reader:
    """Makes a reader of bits into a reader of values."""
    bits = width(kind)
    if kind in FORMATS:
        unsigned, real = np.dtype(f"u{bits // 8}"), FORMATS[kind]

        def read_float(wave: Wave) -> Lanes:
            values = read(wave).astype(unsigned).view(real)
            kept = _mode_field(wave, kind, 4) & _ALLOW_INPUT_DENORMALS and not flushes
            return values if kept else flush(values)

        return read_float
    if bits == 64:
        return (lambda wave: read(wave).view(np.int64)) if kind == "i64" else read
    if kind[0] == "i":
        return lambda wave: read(wave).astype(np.int64) << 64 - bits >> 64 - bits
    if bits == 32:
        return lambda wave: read(wave).astype(np.int64)
    return lambda wave: read(wave).astype(np.int64) & (1 << bits) - 1


def limits(kind: str) -> tuple[int, int]:
    low = -(1 << width(kind) - 1) if kind[0] == "i" else 0
    return low, low + (1 << width(kind)) - 1


def encoder(kind: str, clamp: bool, flushes: bool = False) -> Callable[[Wave, Lanes], Lanes]:
    """The function from results to their bits."""
    if kind in FORMATS:

        def encode_float(wave: Wave, values: Lanes) -> Lanes:
            if flushes or not _mode_field(wave, kind, 4) & _ALLOW_OUTPUT_DENORMALS:
                values = flush(values)
            if clamp:  # NaN becomes 0
                values = np.where(values > 0, np.minimum(values, 1), 0)
            bits = bits_of(values.astype(FORMATS[kind]))
            return bits if kind == "f64" else bits.astype(np.int64)

        return encode_float
    low, high = limits(kind)
    if clamp:
        return lambda wave, values: np.clip(values, low, high) & high - low
    if width(kind) == 16:
        return lambda wave, values: values & 0xFFFF
    return lambda wave, values: values
