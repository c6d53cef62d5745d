"""The state of one wavefront: registers, EXEC, SCC, MODE and the program counter."""

from collections.abc import Callable
from enum import Enum

import numpy as np

from .memory import JUNK, Lanes, Memory

LANES = np.arange(64)
VCC, M0, EXEC, NULL = 106, 124, 126, 128
_JUNK_WORD = JUNK * 0x01010101


class State(Enum):
    RUNNING = 0
    AT_BARRIER = 1
    ENDED = 2


def to_lanes(mask: int) -> Lanes:
    packed = np.frombuffer(mask.to_bytes(8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool)


def to_mask(lanes: Lanes) -> int:
    return int.from_bytes(np.packbits(lanes, bitorder="little").tobytes(), "little")


class Wave:
    def __init__(
        self, memory: Memory, first_thread: int, thread_count: int, size: int = 64
    ) -> None:
        self.memory = memory
        self.size = size
        self.threads = first_thread + LANES
        self.scalars = [_JUNK_WORD] * (NULL + 2)
        self.vectors = np.full((512, 64), _JUNK_WORD, np.uint32)  # a0 follows v255
        self.active = min(thread_count, size) > LANES  # EXEC, lane by lane
        self.set_scalar(EXEC, 2, to_mask(self.active))
        self.scc = False
        self.mode = 0
        self.pc = 0
        self.clock = 0
        self.state = State.RUNNING
        self.indexed_operands = ""  # as s_set_gpr_idx_on names them

    def scalar(self, first: int, count: int) -> int:
        low = self.scalars[first]
        return low if count == 1 else low | self.scalars[first + 1] << 32

    def mask(self, first: int) -> int:
        """A bit for each lane. With 32 lanes, vcc_hi is a register like any other."""
        return self.scalar(first, self.size // 32)

    def set_scalar(self, first: int, count: int, value: int) -> None:
        for n in range(count):
            self.scalars[first + n] = value >> 32 * n & 0xFFFFFFFF
        if EXEC <= first < NULL:
            self.active = to_lanes(self.mask(EXEC))


Step = Callable[[Wave], None]
