"""Turns an operand's text into a function that reads or writes its bits.

A type is named as in opcodes: b, u, i or f, and a width. What a constant means depends on it.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from .assembly import Fault
from .memory import PRIVATE_BASE, SHARED_BASE, Lanes
from .wave import EXEC, M0, NULL, VCC, Wave

Reader = Callable[[Wave], Lanes]
Writer = Callable[[Wave, Lanes, Lanes], None]

_REGISTER = re.compile(r"([sva])(?:(\d+)|\[(\d+):(\d+)\])")
_PAIRS = {"flat_scratch": 102, "vcc": VCC, "exec": EXEC}
_APERTURES = {"src_shared_base": SHARED_BASE, "src_private_base": PRIVATE_BASE}
_SIGNS = re.compile(r"(-(?=[|a-z])|neg\()?(\||abs\()?([^|()]+)[|)]*")


class Register(NamedTuple):
    is_vector: bool
    first: int
    words: int


def width(kind: str) -> int:
    return int(kind[1:])


@cache
def find_register(text: str) -> Register | None:
    if found := _REGISTER.fullmatch(text):
        first, last = int(found[2] or found[3]), int(found[2] or found[4])
        return Register(found[1] != "s", first + 256 * (found[1] == "a"), last - first + 1)
    for name, first in _PAIRS.items():
        if text in (name, name + "_lo", name + "_hi"):
            return Register(False, first + text.endswith("_hi"), 1 + (text == name))
    return {"m0": Register(False, M0, 1), "null": Register(False, NULL, 2)}.get(text)


def register(text: str, is_vector: bool) -> Register:
    found = find_register(text)
    if not found or found.is_vector != is_vector:
        raise Fault(f"unknown operand {text}")
    return found


def split_half(text: str) -> tuple[str, int | None]:
    """gfx1100 names the halves of v1 as v1.l and v1.h. Gives the register, and 0 or 1."""
    return (text[:-2], int(text[-1] == "h")) if text.endswith((".l", ".h")) else (text, None)


def _constant(text: str, kind: str) -> int:
    bits = 64 if width(kind) == 64 else 32
    if text in _APERTURES and bits == 64:
        return _APERTURES[text]
    if re.fullmatch(r"-?\d+\.\d+", text):
        as_float = np.dtype("f2" if kind == "f16" else f"f{bits // 8}")
        return int.from_bytes(np.array(float(text), as_float).tobytes(), "little")
    if not re.fullmatch(r"-?\d+|0x[0-9a-f]+", text):
        raise Fault(f"unknown operand {text}")
    if kind == "f64" and text.startswith("0x") and len(text) <= 10:
        return int(text, 0) << 32  # a literal gives a double's high word
    return int(text, 0) & (1 << bits) - 1


def scalar_reader(text: str, kind: str) -> Callable[[Wave], int]:
    if text == "src_scc":
        return lambda wave: int(wave.scc)
    if text == "null" or not find_register(text):
        value = 0 if text == "null" else _constant(text, kind)
        return lambda wave: value
    _, first, words = register(text, is_vector=False)
    return lambda wave: wave.scalar(first, words)


def reader(text: str, kind: str) -> Reader:
    """Reads any operand as 64 lanes of uint32, or of uint64 for a 64-bit type."""
    whole, half = split_half(text)
    if half is not None:
        return bit_field(reader(whole, "b32"), 16 * half, 16)
    found, wide = find_register(text), width(kind) == 64
    if not found or not found.is_vector:
        read, dtype = scalar_reader(text, kind), np.uint64 if wide else np.uint32
        return lambda wave: np.full(64, read(wave), dtype)
    if found.words != 1 + wide:
        raise Fault(f"{text} is no {kind}")
    first = found.first
    if wide:
        return lambda wave: wave.vectors[first : first + 2].T.copy().view(np.uint64)[:, 0]
    return lambda wave: np.asarray(wave.vectors[first])


def writer(text: str) -> Writer:
    """Writes the low bits of integers to the enabled lanes of one or two vector registers."""
    _, first, words = register(text, is_vector=True)

    def write(wave: Wave, bits: Lanes, enabled: Lanes) -> None:
        np.copyto(wave.vectors[first], bits, "unsafe", enabled)
        if words == 2:
            np.copyto(wave.vectors[first + 1], bits >> 32, "unsafe", enabled)

    return write


def split_signs(text: str) -> tuple[str, bool, bool]:
    """The bare operand of a form such as -|v1|, whether it is negated, and whether absolute."""
    found = _SIGNS.fullmatch(text)
    if not found:
        raise Fault(f"unknown operand {text}")
    return found[3], bool(found[1]), bool(found[2])


def with_signs(read: Reader, kind: str, negate: bool, absolute: bool) -> Reader:
    if not negate and not absolute:
        return read
    sign = 1 << width(kind) - 1
    keep, flip = sign - 1 if absolute else 2 * sign - 1, sign if negate else 0
    return lambda wave: read(wave) & keep ^ flip


def bit_field(read: Reader, offset: int, bits: int, signed: bool = False) -> Reader:
    mask, sign = (1 << bits) - 1, 1 << bits - 1 if signed else 0
    return lambda wave: ((read(wave) >> offset & mask) ^ sign) - sign
