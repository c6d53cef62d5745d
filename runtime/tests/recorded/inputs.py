"""The input that every kernel of every suite gets, laid out as recorded.h reads it.

Even threads get pairs of edge values, in an order that shows each one early; odd threads get random
ones. Changing anything here makes every record stale.
"""

import hashlib
import struct
from collections.abc import Callable

THREADS, OPERANDS = 512, 4


def _numbers(text: str) -> list[int]:
    return [int(word, 16) for word in text.split()]


_WORDS = _numbers("""0 1 2 1f 20 ff 8000 ffff 800000 7fffffff 80000000 80000001 ffffffff
    7f80ff01 80007fff 807f0080""")
_LONGS = _numbers("""0 1 2 3f 40 7fffffff 80000000 ffffffff 100000000 1000001 20000000000001
    7fffffffffffffff 8000000000000000 8000008000000001 ffffffff00000000 ffffffffffffffff""")

# Zeros, the ends of the denormals, ties, values at 1, integer limits, the largest, specials.
_SINGLES = _numbers("""0 80000000 1 807fffff 800000 3f000000 3f800000 bf800001 3fc00000 c0200000
    4f000000 df000000 7f7fffff 7f800000 ff800000 7fc00000""")
_HALVES = _numbers("0 8000 1 83ff 400 3800 3c00 bc01 3e00 c100 5bf8 f800 7bff 7c00 fc00 7e00")
_BFLOATS = _numbers("0 8000 1 807f 80 3f00 3f80 bf81 3fc0 c020 4f00 df00 7f7f 7f80 ff80 7fc0")
_DOUBLES = _numbers("""0 8000000000000000 1 800fffffffffffff 10000000000000 3fe0000000000000
    3ff0000000000000 bff0000000000001 3ff8000000000000 c004000000000000 41e0000000000000
    c3e0000000000000 7fefffffffffffff 7ff0000000000000 fff0000000000000 7ff8000000000000""")


def _random(*key: object) -> int:
    """64 bits that are the same under every Python."""
    return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:8], "little")


def _integer(bits: int) -> Callable[[int, int], int]:
    """Half of them are shortened, so that small counts and positions come up."""
    return lambda value, choice: value >> 64 - bits >> (choice // 2 % bits if choice % 2 else 0)


def _real(bits: int, fraction_bits: int) -> Callable[[int, int], int]:
    """Finite, and three in four of them between 1/32 and 2048."""
    bias = (1 << bits - fraction_bits - 2) - 1

    def make(value: int, choice: int) -> int:
        exponent = bias - 5 + choice // 4 % 16 if choice % 4 else choice // 4 % (2 * bias + 1)
        return value >> 63 << bits - 1 | exponent << fraction_bits | value % (1 << fraction_bits)

    return make


def _table(name: str, edges: list[int], make: Callable[[int, int], int]) -> list[int]:
    def entry(operand: int, thread: int) -> int:
        if thread % 2:
            return make(_random(name, operand, thread), _random(name, thread, operand, "choice"))
        lap, place = divmod(thread // 2, 16)
        return edges[(place * (1, 7, 5, 11)[operand] + lap * (0, 3, 7, 5)[operand] + operand) % 16]

    return [entry(operand, thread) for operand in range(OPERANDS) for thread in range(THREADS)]


def _pairs(name: str, edges: list[int], fraction_bits: int) -> list[int]:
    low = _table(name, edges, _real(16, fraction_bits))
    high = _table(name + " high", edges[5:] + edges[:5], _real(16, fraction_bits))
    return [a | b << 16 for a, b in zip(low, high, strict=True)]


def _split(values: list[int]) -> list[int]:
    return [value & 0xFFFFFFFF for value in values] + [value >> 32 for value in values]


def input_bytes() -> bytes:
    words = [
        *_table("u32", _WORDS, _integer(32)),
        *_table("f32", _SINGLES, _real(32, 23)),
        *_pairs("f16", _HALVES, 10),
        *_pairs("bf16", _BFLOATS, 7),
        *_split(_table("u64", _LONGS, _integer(64))),
        *_split(_table("f64", _DOUBLES, _real(64, 52))),
    ]
    return struct.pack(f"<{len(words)}I", *words)
