"""Starts a kernel as the hardware would, and runs its wavefronts in turn until all have ended."""

import math
import struct
from collections.abc import Callable, Sequence

import numpy as np

from . import access, control, crosslane, matrix, rdna, scalar, vector
from .assembly import Fault, Instruction, Program
from .memory import Memory
from .wave import State, Step, Wave

Shape = tuple[int, int, int]

# Long enough that a missing barrier shows, short enough that waiting for another wavefront ends.
_TURN = 400
_STEP_LIMIT = 2_000_000
_DYNAMIC_STACK = 4096
_LDS_GRANULE = 512
_SCALAR_LOAD_SLACK = bytes(64)  # clang widens scalar loads past the end of what it needs
_MODE_FIELDS = {
    "float_round_mode_32": 0,
    "float_round_mode_16_64": 2,
    "float_denorm_mode_32": 4,
    "float_denorm_mode_16_64": 6,
    "dx10_clamp": 8,
    "ieee_mode": 9,
}
_NAMED = control.DECODERS | crosslane.DECODERS
_BY_PREFIX: dict[tuple[str, ...], Callable[[Instruction], Step]] = {
    ("v_mfma_", "v_wmma_"): matrix.decode,
    ("v_",): vector.decode,
    ("s_load_dword",): access.decode_scalar_load,
    ("s_",): scalar.decode,
    ("ds_",): access.decode_shared,
    ("global_", "flat_", "scratch_", "buffer_"): access.decode_vector,
}


class Hang(Fault):
    """The kernel was still running at the step limit."""


def decode(instruction: Instruction, program: Program) -> Step:
    if instruction.is_rdna:
        instruction = rdna.in_gfx9_terms(instruction)
    opcode = instruction.opcode
    families = (decoder for prefixes, decoder in _BY_PREFIX.items() if opcode.startswith(prefixes))
    if opcode in control.CONDITIONS:
        step = control.branch(instruction, program)
    elif decoder := _NAMED.get(opcode) or next(families, None):
        step = decoder(instruction)
    else:
        raise Fault("unknown opcode")
    if instruction.modifiers:
        raise Fault(f"unknown modifier {', '.join(instruction.modifiers)}")
    if instruction.partner:
        return vector.dual(step, instruction.operands[0], decode(instruction.partner, program))
    return step


class Device:
    """A GPU with one program loaded. Global memory lasts from one launch to the next."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.memory = Memory()
        self.memory.allocate(bytes(program.data) + _SCALAR_LOAD_SLACK)
        self._steps: dict[int, Step] = {}

    def launch(
        self, kernel: str, block: Shape, arguments: bytes, step_limit: int = _STEP_LIMIT
    ) -> None:
        """Runs one block. The arguments are laid out as in a C structure."""
        waves = self._start(kernel, block, arguments)
        steps = 0
        with np.errstate(all="ignore"):
            while waves := [wave for wave in waves if wave.state != State.ENDED]:
                if all(wave.state == State.AT_BARRIER for wave in waves):
                    for wave in waves:
                        wave.state = State.RUNNING
                steps += sum(self._take_turn(kernel, wave) for wave in waves)
                if steps > step_limit:
                    raise Hang(f"{kernel}: still running after {step_limit} steps")

    def _take_turn(self, kernel: str, wave: Wave) -> int:
        for count in range(_TURN):
            if wave.state != State.RUNNING:
                return count
            index = wave.pc
            if not 0 <= index < len(self.program.code):
                raise Fault(f"{kernel}: jumped out of the code")
            wave.pc += 1
            wave.clock += 4
            try:
                if index not in self._steps:
                    self._steps[index] = decode(self.program.instruction(index), self.program)
                self._steps[index](wave)
            except Fault as fault:
                raise Fault(f"{kernel}: {fault}: {self.program.code[index]}") from None
        return _TURN

    def _start(self, kernel: str, block: Shape, arguments: bytes) -> list[Wave]:
        descriptor, threads = self.program.kernels[kernel], math.prod(block)
        shared = descriptor["group_segment_fixed_size"]
        private = descriptor["private_segment_fixed_size"]
        private += _DYNAMIC_STACK * descriptor.get("uses_dynamic_stack", 0)
        lanes = threads + -threads % 64  # a call saves registers in unused lanes too
        self.memory.start_block(shared + -shared % _LDS_GRANULE, private + -private % 16, lanes)
        scalars = self._initial_scalars(descriptor, block, arguments)
        size = 32 if descriptor.get("wavefront_size32") else 64
        waves = [Wave(self.memory, n, threads - n, size) for n in range(0, threads, size)]
        for wave in waves:
            wave.pc = self.program.index(kernel)
            wave.mode = sum(descriptor[name] << bit for name, bit in _MODE_FIELDS.items())
            wave.scalars[: len(scalars)] = scalars
            rows, x = divmod(wave.threads, block[0])
            z, y = divmod(rows, block[1])
            given = (1 << 10 * (descriptor["system_vgpr_workitem_id"] + 1)) - 1
            wave.vectors[0] = (x | y << 10 | z << 20) & given
        return waves

    def _initial_scalars(
        self, descriptor: dict[str, int], block: Shape, arguments: bytes
    ) -> list[int]:
        kernarg = self.memory.allocate(_with_hidden_arguments(arguments, block))
        packet = struct.pack("<6H3I", 0, 3, *block, 0, *block).ljust(64, b"\0")
        in_order: Sequence[tuple[str, int, int]] = (
            ("user_sgpr_private_segment_buffer", 4, 0),
            ("user_sgpr_dispatch_ptr", 2, self.memory.allocate(packet)),
            ("user_sgpr_queue_ptr", 2, 0),
            ("user_sgpr_kernarg_segment_ptr", 2, kernarg),
            ("user_sgpr_dispatch_id", 2, 0),
            ("user_sgpr_flat_scratch_init", 2, 0),
            ("user_sgpr_private_segment_size", 1, descriptor["private_segment_fixed_size"]),
        )
        given = [
            value >> 32 * n & 0xFFFFFFFF
            for name, words, value in in_order
            if descriptor.get(name)
            for n in range(words)
        ]
        # After these and any padding come the block's index and the offset of its scratch: zeros.
        zeros = [f"system_sgpr_workgroup_id_{axis}" for axis in "xyz"]
        zeros.append("system_sgpr_private_segment_wavefront_offset")
        count = descriptor["user_sgpr_count"] + sum(descriptor.get(name, 0) for name in zeros)
        return given + [0] * (count - len(given))


def _with_hidden_arguments(arguments: bytes, block: Shape) -> bytes:
    """Code object 5 puts the grid's and the block's shape after the kernel's own arguments."""
    hidden = struct.pack("<3I3H46xH", 1, 1, 1, *block, 3).ljust(256, b"\0")
    return arguments + bytes(-len(arguments) % 8) + hidden + _SCALAR_LOAD_SLACK
