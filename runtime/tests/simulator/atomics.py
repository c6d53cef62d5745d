"""What each atomic does to a word of memory. Lanes take their turns from lowest to highest."""

import operator
from collections.abc import Callable

import numpy as np

from .assembly import Fault
from .float_ops import OPS
from .floats import FORMATS, Direction, Rounding
from .memory import Lanes, Memory

# Given the old bits, the operand's, the size in bytes and a compare-and-swap's expected bits.
Update = Callable[[int, int, int, int], int]


def _plain(function: Callable[[int, int], int]) -> Update:
    return lambda old, value, size, expected: function(old, value)


def _signed(choose: Callable[[int, int], int]) -> Update:
    def update(old: int, value: int, size: int, expected: int) -> int:
        sign = 1 << 8 * size - 1
        return choose(old ^ sign, value ^ sign) ^ sign

    return update


def _on_floats(kind: str, function: Callable[[Lanes, Lanes], Lanes]) -> Update:
    def update(old: int, value: int, size: int, expected: int) -> int:
        a, b = (np.frombuffer(n.to_bytes(size, "little"), FORMATS[kind]) for n in (old, value))
        return int.from_bytes(function(a, b).tobytes(), "little")

    return update


def _float_add(kind: str) -> Update:
    return _on_floats(kind, Rounding(kind, Direction.NEAREST).add)


def _add_bfloats(old: int, value: int, size: int, expected: int) -> int:
    def add(shift: int) -> int:
        total = _float_add("f32")(
            (old >> shift & 0xFFFF) << 16, (value >> shift & 0xFFFF) << 16, 4, 0
        )
        return total + 0x7FFF + (total >> 16 & 1) >> 16 << shift

    return add(0) | add(16)


_UPDATES: dict[str, Update] = {
    "swap": _plain(lambda old, value: value),
    "cmpswap": lambda old, value, size, expected: value if old == expected else old,
    "add": _plain(operator.add),
    "sub": _plain(operator.sub),
    "and": _plain(operator.and_),
    "or": _plain(operator.or_),
    "xor": _plain(operator.xor),
    "umin": _plain(min),
    "umax": _plain(max),
    "smin": _signed(min),
    "smax": _signed(max),
    "inc": _plain(lambda old, limit: 0 if old >= limit else old + 1),
    "dec": _plain(lambda old, limit: limit if old == 0 or old > limit else old - 1),
    "add_f32": _float_add("f32"),
    "add_f64": _float_add("f64"),
    "pk_add_f16": _float_add("f16"),
    "pk_add_bf16": _add_bfloats,
    **{
        f"{name}_{kind}": _on_floats(kind, OPS[f"{name}_{kind}"].compute)
        for name in ("min", "max")
        for kind in ("f32", "f64")
    },
}


def find(name: str) -> Update:
    if name not in _UPDATES:
        raise Fault("unknown opcode")
    return _UPDATES[name]


def apply(memory: Memory, update: Update, places: Lanes, values: Lanes, expected: Lanes) -> Lanes:
    """Updates each lane's bytes in turn, and returns what they held."""
    size = places.shape[1]
    old = np.empty(places.shape, np.uint8)
    for lane, place in enumerate(places):
        if place[0] % size:
            raise Fault("misaligned atomic")
        old[lane] = memory.bytes[place]
        was, value, wanted = (int.from_bytes(a[lane], "little") for a in (old, values, expected))
        new = update(was, value, size, wanted) % (1 << 8 * size)
        memory.bytes[place] = list(new.to_bytes(size, "little"))
    return old
