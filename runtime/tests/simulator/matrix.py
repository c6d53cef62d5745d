"""The matrix instructions on halves and bfloat16: D = A * B + C, over a whole wavefront.

They ignore EXEC: every lane is read and written. Sums are taken in double precision and rounded
once, which the hardware does not promise, so only exact sums can be compared bit for bit.
"""

import re

import numpy as np

from .assembly import Fault, Instruction
from .floats import bits_of, flush, wide
from .memory import Lanes
from .operands import Reader, find_register, reader, register
from .wave import LANES, Step, Wave

# gfx90a's v_mfma_f32_4x4x4bf16_1k is gfx942's v_mfma_f32_4x4x4_16b_bf16.
_MFMA = re.compile(r"v_mfma_f32_(\d+)x\d+x(\d+)_?(?:\d+b_)?(b?f16)(?:_1k)?(?:_e64)?")
_WMMA = re.compile(r"v_wmma_(f32|b?f16)_16x16x16_(b?f16)")

# For each value of blgp, the lane whose B each lane takes.
_B_LANES = [
    LANES,
    LANES & 31,
    LANES | 32,
    LANES + 16 & 63,
    *(LANES & 15 | 16 * n for n in range(4)),
]


def _values(bits: Lanes, kind: str) -> Lanes:
    if kind == "f16":
        return bits.astype(np.uint16).view(np.float16)
    return (bits.astype(np.uint32) << (16 if kind == "bf16" else 0)).view(np.float32)


def _bits(values: Lanes, kind: str) -> Lanes:
    if kind == "f16":
        return bits_of(values.astype(np.float16)).astype(np.uint32)
    single = bits_of(values.astype(np.float32))
    return single + 0x7FFF + (single >> 16 & 1) >> 16 if kind == "bf16" else single


def _words(text: str, count: int) -> Reader:
    """Reads an operand as [register, lane]; a constant fills them all."""
    found = find_register(text)
    if not found:
        read = reader(text, "f32")
        return lambda wave: np.tile(read(wave), (count, 1))
    if not found.is_vector or found.words != count:
        raise Fault(f"{text} is not {count} vector registers")
    first = found.first
    return lambda wave: wave.vectors[first : first + count]


def _factor(text: str, kind: str, elements: int) -> Reader:
    """Reads A or B as [lane, element]."""
    read = _words(text, elements // 2)
    return lambda wave: _values(read(wave).T.copy().view(np.uint16), kind)


def _mfma(instruction: Instruction, size: int, depth: int, kind: str) -> Step:
    """One instruction multiplies several blocks, each size x depth by depth x size."""
    result, a, b, c = instruction.operands
    _, first, words = register(result, is_vector=True)
    blocks = 64 * words // size**2
    per_lane = size * depth * blocks // 64
    read_a, read_b, read_c = (
        _factor(a, kind, per_lane),
        _factor(b, kind, per_lane),
        _words(c, words),
    )

    block, row, k = np.ogrid[:blocks, :size, :depth]
    lanes, elements = (k // per_lane * blocks + block) * size + row, k % per_lane
    # Each run of 2 ** cbsz blocks shares the A of its block number abid.
    run, chosen = 1 << instruction.take_number("cbsz"), instruction.take_number("abid")
    if run > blocks or chosen >= run:
        raise Fault("cbsz or abid is out of range")
    a_lanes = lanes[np.arange(blocks) // run * run + chosen]
    b_lanes = _B_LANES[instruction.take_number("blgp")][lanes]

    # Four rows of D lie in four registers; such bands fill the lanes, then the next registers.
    band, across = (block * size + row) // 4, 64 // size
    places = band // across * 4 + row % 4, band % across * size + np.arange(size)

    def denormals(values: Lanes) -> Lanes:
        return flush(values) if instruction.gpu == "gfx90a" else values

    def step(wave: Wave) -> None:
        left = wide(denormals(read_a(wave)))[a_lanes, elements]
        right = wide(denormals(read_b(wave)))[b_lanes, elements]
        total = np.einsum("bik,bjk->bij", left, right) + _values(read_c(wave)[places], "f32")
        wave.vectors[first : first + words][places] = bits_of(denormals(total.astype(np.float32)))

    return step


def _wmma(instruction: Instruction, result_kind: str, kind: str) -> Step:
    """Lane n has row n of A and column n of B. Lane n + 16 must repeat them, though in any order
    of k, as rocWMMA does. Register r has rows 2r and 2r + 1 of D; a 16-bit D fills the half of it
    that op_sel chooses."""
    result, a, b, c = instruction.operands
    first, read_old = register(result, is_vector=True).first, _words(result, 8)
    factors = _factor(a, kind, 16), _factor(b, kind, 16)
    if result_kind != "f32" and c != "0" and not find_register(c):
        raise Fault(f"unknown operand {c}")
    read_c = _words(c, 8)
    shift = 16 * instruction.take_list("op_sel")[2]
    kept = 0 if result_kind == "f32" else 0xFFFF0000 >> shift

    def step(wave: Wave) -> None:
        left, right = (wide(read(wave)[:32]).reshape(2, 16, 16) for read in factors)
        products, repeated = np.sort(np.einsum("hik,hjk->hijk", left, right))
        if not np.array_equal(products, repeated, equal_nan=True):
            raise Fault("lanes 16 to 31 do not repeat lanes 0 to 15")
        addend = _values(read_c(wave)[:, :32] >> shift, result_kind).reshape(16, 16)
        bits = _bits(products.sum(axis=2) + addend, result_kind).reshape(8, 32) << shift
        wave.vectors[first : first + 8, :32] = read_old(wave)[:, :32] & kept | bits

    return step


def decode(instruction: Instruction) -> Step:
    if found := _MFMA.fullmatch(instruction.opcode):
        return _mfma(instruction, int(found[1]), int(found[2]), found[3])
    if found := _WMMA.fullmatch(instruction.opcode):
        return _wmma(instruction, found[1], found[2])
    raise Fault("unknown opcode")
