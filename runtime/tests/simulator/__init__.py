"""Runs the assembly that clang emits for gfx90a, gfx942 and gfx1100, for tests only.

One block runs at a time, as wavefronts with a real EXEC mask. Registers always have 64 lanes, of
which a 32-lane wavefront never enables the upper half. An instruction is decoded into a closure
when it is first reached, and an opcode or modifier that no table knows is a fault.
Memory is coherent at once: caches, wait counts and pipeline hazards are not modelled.
"""

from .assembly import Fault, Program
from .launch import Device, Hang

__all__ = ["Device", "Fault", "Hang", "Program"]
