"""Global memory, LDS and scratch, as one array of bytes behind flat addresses.

Every access is checked: where hardware would read zeros or a neighbour's data, this is a fault.
LDS and scratch start as junk, so that nothing relies on zeros.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .assembly import DATA_BASE, Fault

Lanes = NDArray[Any]

SHARED_BASE = 0x1_0000 << 32
PRIVATE_BASE = 0x2_0000 << 32
JUNK = 0xCD
_GAP = 256


class Memory:
    def __init__(self) -> None:
        self.bytes = np.zeros(0, np.uint8)
        self._valid = np.zeros(0, bool)
        self._shared = self._private = self._shared_size = self._private_size = 0

    def allocate(self, content: bytes) -> int:
        """The address of a new copy of the content, with an invalid gap after it."""
        start = len(self.bytes)
        gap = _GAP + -len(content) % _GAP
        self.bytes = np.append(self.bytes, np.frombuffer(content + bytes(gap), np.uint8))
        self._valid = np.append(self._valid, np.arange(len(content) + gap) < len(content))
        return DATA_BASE + start

    def start_block(self, shared_size: int, private_size: int, threads: int) -> None:
        junk = bytes([JUNK])
        self._shared_size, self._private_size = shared_size, private_size
        self._shared = self.allocate(junk * shared_size) - DATA_BASE
        self._private = self.allocate(junk * private_size * threads) - DATA_BASE

    def read(self, address: int, size: int) -> bytes:
        places = self.locate(np.array([address]), np.array([0]), size)
        return bytes(self.bytes[places[0]])

    def locate(self, addresses: Lanes, threads: Lanes, size: int) -> Lanes:
        """For each thread's flat address, the indices of its `size` bytes."""
        aperture, offset = addresses >> 32 << 32, addresses & 0xFFFFFFFF
        shared, private = aperture == SHARED_BASE, aperture == PRIVATE_BASE
        start = np.where(shared, self._shared + offset, addresses - DATA_BASE)
        start = np.where(private, self._private + threads * self._private_size + offset, start)
        wrong = (start < 0) | (start > len(self.bytes) - size)
        wrong |= shared & (offset + size > self._shared_size)
        wrong |= private & (offset + size > self._private_size)
        places: Lanes = np.where(wrong, 0, start)[:, None] + np.arange(size)
        wrong |= ~self._valid[places].all(axis=1)
        if wrong.any():
            raise Fault(f"thread {threads[wrong][0]} touches bad address {addresses[wrong][0]:#x}")
        return places
