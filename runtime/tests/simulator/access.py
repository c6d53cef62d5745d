"""Loads, stores and atomics. Each family's operands become a flat address; the rest is common."""

import re
from collections.abc import Callable

import numpy as np

from . import atomics
from .assembly import Fault, Instruction
from .memory import PRIVATE_BASE, SHARED_BASE, Lanes
from .operands import Reader, Register, reader, register, scalar_reader
from .wave import Step, Wave

_SIZES = {"byte": 1, "short": 2, "dword": 4, "dwordx2": 8, "dwordx3": 12, "dwordx4": 16}
_CACHE_HINTS = ("glc", "slc", "scc", "sc0", "sc1", "nt", "dlc")
_TRANSFER = re.compile(r"(load|store)_([us]?)(byte|short|dword(?:x[234])?)(_d16|_d16_hi)?")
_DS_TRANSFER = re.compile(r"(read|write)(2|2st64)?_([bui])(\d+)(_d16|_d16_hi)?")
_DS_NAMES = {"wrxchg": "swap", "cmpst": "cmpswap"}


def _places(wave: Wave, address: Reader, size: int) -> Lanes:
    return wave.memory.locate(address(wave)[wave.active], wave.threads[wave.active], size)


def _get_bytes(wave: Wave, source: Register) -> Lanes:
    words = wave.vectors[source.first : source.first + source.words, wave.active]
    return np.ascontiguousarray(words.T).view(np.uint8)


def _set_bytes(wave: Wave, target: Register, data: Lanes) -> None:
    words = np.ascontiguousarray(data).view(np.uint32)
    wave.vectors[target.first : target.first + target.words, wave.active] = words.T


def _load(
    instruction: Instruction, addresses: list[Reader], size: int, signed: bool, half: str | None
) -> Step:
    target = register(instruction.operands[0], is_vector=True)
    # With SRAM ECC, which gfx90a and gfx942 have, a d16 load zeroes the other half.
    keeps_other_half = instruction.is_rdna

    def step(wave: Wave) -> None:
        data = np.hstack([wave.memory.bytes[_places(wave, address, size)] for address in addresses])
        if size < 4:
            data = data.view(f"{'i' if signed else 'u'}{size}").astype(np.int32).view(np.uint8)
        if half:
            loaded, start = data[:, :2], 2 * half.endswith("hi")
            data = _get_bytes(wave, target) * keeps_other_half
            data[:, start : start + 2] = loaded
        _set_bytes(wave, target, data)

    return step


def _store(texts: list[str], addresses: list[Reader], size: int, half: str | None) -> Step:
    sources = [register(text, is_vector=True) for text in texts]
    start = 2 if half else 0

    def step(wave: Wave) -> None:
        for source, address in zip(sources, addresses, strict=True):
            data = _get_bytes(wave, source)[:, start : start + size]
            wave.memory.bytes[_places(wave, address, size)] = data

    return step


def _atomic(
    name: str, address: Reader, results: list[str], value: Register, expected: Register
) -> Step:
    update = atomics.find(name)
    targets = [register(text, is_vector=True) for text in results]

    def step(wave: Wave) -> None:
        places = _places(wave, address, 4 * value.words)
        operands = _get_bytes(wave, value), _get_bytes(wave, expected)
        old = atomics.apply(wave.memory, update, places, *operands)
        for target in targets:
            _set_bytes(wave, target, old)

    return step


def _term(text: str, kind: str) -> Reader:
    read = reader("0" if text == "off" else text, kind)
    return lambda wave: read(wave).astype(np.int64)


def _in_aperture(base: int, first: Reader, second: Reader, offset: int) -> Reader:
    return lambda wave: base + (first(wave) + second(wave) + offset & 0xFFFFFFFF)


def _address(instruction: Instruction, family: str, vector: str, scalar: str) -> Reader:
    offset = instruction.take_number("offset")
    if family == "scratch":
        return _in_aperture(PRIVATE_BASE, _term(vector, "b32"), _term(scalar, "b32"), offset)
    if family == "buffer":  # only ever the stack, whose scalar offset counts all 64 lanes' bytes
        instruction.take_flag("offen")
        frame = _term(scalar, "b32")
        return _in_aperture(PRIVATE_BASE, _term(vector, "b32"), lambda w: frame(w) >> 6, offset)
    index, base = _term(vector, "b64" if scalar == "off" else "b32"), _term(scalar, "b64")
    return lambda wave: base(wave) + index(wave) + offset


def _vector_atomic(name: str, operands: list[str], address: Callable[[str], Reader]) -> Step:
    *results, vector, data = operands
    value = expected = register(data, is_vector=True)
    if name == "cmpswap":
        value = value._replace(words=value.words // 2)
        expected = value._replace(first=value.first + value.words)
    return _atomic(name, address(vector), results, value, expected)


def decode_vector(instruction: Instruction) -> Step:
    """The global, flat, scratch and buffer families."""
    family, _, action = instruction.opcode.partition("_")
    operands = list(instruction.operands)
    scalar = "off" if family == "flat" else operands.pop()
    for hint in _CACHE_HINTS:
        instruction.take_flag(hint)

    def address(vector: str) -> Reader:
        return _address(instruction, family, vector, scalar)

    if action.startswith("atomic_") and family in ("global", "flat"):
        return _vector_atomic(action[7:].removesuffix("_x2"), operands, address)
    found = _TRANSFER.fullmatch(action)
    if not found:
        raise Fault("unknown opcode")
    data, vector = operands[:2] if found[1] == "load" or family == "buffer" else operands[::-1]
    if found[1] == "load":
        return _load(instruction, [address(vector)], _SIZES[found[3]], found[2] == "s", found[4])
    return _store([data], [address(vector)], _SIZES[found[3]], found[4])


def _shared_address(text: str, offset: int) -> Reader:
    return _in_aperture(SHARED_BASE, _term(text, "b32"), _term("off", "b32"), offset)


def _shared_atomic(instruction: Instruction) -> Step:
    name, _, kind = instruction.opcode[3:].replace("_rtn", "").rpartition("_")
    if "f" in kind:
        name += "_" + kind
    elif name in ("min", "max"):
        name = ("s" if kind[0] == "i" else "u") + name
    returns = "_rtn" in instruction.opcode
    vector, *data = instruction.operands[returns:]
    address = _shared_address(vector, instruction.take_number("offset"))
    value, expected = register(data[-1], is_vector=True), register(data[0], is_vector=True)
    return _atomic(
        _DS_NAMES.get(name, name), address, instruction.operands[:returns], value, expected
    )


def decode_shared(instruction: Instruction) -> Step:
    found = _DS_TRANSFER.fullmatch(instruction.opcode[3:])
    if not found:
        return _shared_atomic(instruction)
    action, pair, kind, bits, half = found.groups()
    size, operands = int(bits) // 8, instruction.operands
    if pair:
        stride = size * (64 if pair == "2st64" else 1)
        offsets = [stride * instruction.take_number(name) for name in ("offset0", "offset1")]
    else:
        offsets = [instruction.take_number("offset")]
    addresses = [_shared_address(operands[action == "read"], offset) for offset in offsets]
    if action == "read":
        return _load(instruction, addresses, size, kind == "i", half)
    return _store(operands[1:], addresses, size, half)


def decode_scalar_load(instruction: Instruction) -> Step:
    result, base, index = instruction.operands
    _, first, words = register(result, is_vector=False)
    read_base, offset = scalar_reader(base, "b64"), instruction.take_number("offset")
    read_index = scalar_reader(index, "b32") if index[0] != "-" else lambda wave: int(index, 0)
    instruction.take_flag("glc")

    def step(wave: Wave) -> None:
        data = wave.memory.read(read_base(wave) + read_index(wave) + offset & ~3, 4 * words)
        wave.set_scalar(first, words, int.from_bytes(data, "little"))

    return step
