"""Branches, calls, barriers, clocks and the hardware registers."""

import re
from collections.abc import Callable
from dataclasses import replace

from .assembly import CODE_BASE, Fault, Instruction, Program, code_address
from .operands import register, scalar_reader
from .wave import EXEC, M0, VCC, State, Step, Wave

CONDITIONS: dict[str, Callable[[Wave], bool]] = {
    "s_branch": lambda wave: True,
    "s_cbranch_scc0": lambda wave: not wave.scc,
    "s_cbranch_scc1": lambda wave: wave.scc,
    "s_cbranch_vccz": lambda wave: wave.mask(VCC) == 0,
    "s_cbranch_vccnz": lambda wave: wave.mask(VCC) != 0,
    "s_cbranch_execz": lambda wave: wave.mask(EXEC) == 0,
    "s_cbranch_execnz": lambda wave: wave.mask(EXEC) != 0,
}

# These order memory or tune timing, neither of which is modelled.
_NO_EFFECT = "s_waitcnt s_nop v_nop s_setprio buffer_wbinvl1 buffer_wbinvl1_vol buffer_wbl2"
_NO_EFFECT += " buffer_invl2 buffer_inv s_dcache_wb s_dcache_inv buffer_gl0_inv buffer_gl1_inv"
_NO_EFFECT += " s_clause s_delay_alu s_waitcnt_depctr s_waitcnt_vscnt s_set_inst_prefetch_distance"


def branch(instruction: Instruction, program: Program) -> Step:
    taken, target = CONDITIONS[instruction.opcode], program.index(instruction.operands[0])

    def step(wave: Wave) -> None:
        if taken(wave):
            wave.pc = target

    return step


def _no_effect(instruction: Instruction) -> Step:
    instruction.modifiers.clear()
    return lambda wave: None


def _enter(state: State) -> Callable[[Instruction], Step]:
    def step(wave: Wave) -> None:
        wave.state = state

    return lambda instruction: step


def _trap(instruction: Instruction) -> Step:
    raise Fault("trap")


def _give(value: Callable[[Wave], int]) -> Callable[[Instruction], Step]:
    def decode(instruction: Instruction) -> Step:
        _, first, words = register(instruction.operands[0], is_vector=False)
        return lambda wave: wave.set_scalar(first, words, value(wave))

    return decode


_get_pc = _give(lambda wave: code_address(wave.pc))


def _jump(instruction: Instruction) -> Step:
    read = scalar_reader(instruction.operands[-1], "b64")
    link = _get_pc(instruction) if instruction.opcode == "s_swappc_b64" else None

    def step(wave: Wave) -> None:
        target = read(wave)
        if link:
            link(wave)
        wave.pc = (target - CODE_BASE) // 4

    return step


def _sleep(instruction: Instruction) -> Step:
    cycles = 64 * int(instruction.operands[0], 0)

    def step(wave: Wave) -> None:
        wave.clock += cycles

    return step


_HARDWARE_REGISTERS: dict[str, Callable[[Wave], int]] = {
    "MODE": lambda wave: wave.mode,
    "SHADER_CYCLES": lambda wave: wave.clock,
    **dict.fromkeys(("HW_ID", "HW_ID1", "XCC_ID"), lambda wave: 0),
}
_get_real_time = _give(lambda wave: wave.clock // 16)


def _send_message(instruction: Instruction) -> Step:
    if instruction.operands[-1] == "sendmsg(MSG_RTN_GET_REALTIME)":
        return _get_real_time(instruction)
    if instruction.operands[-1] == "sendmsg(MSG_DEALLOC_VGPRS)":
        return _no_effect(instruction)
    raise Fault("unknown message")


def _hardware_field(text: str) -> tuple[str, int, int]:
    """The register's name, and the field's offset and mask."""
    found = re.fullmatch(r"hwreg\(HW_REG_(\w+)(?:, (\d+), (\d+))?\)", text)
    if not found or found[1] not in _HARDWARE_REGISTERS:
        raise Fault(f"unknown operand {text}")
    offset = int(found[2] or 0)
    return found[1], offset, (1 << int(found[3] or 32)) - 1 << offset


def _get_register(instruction: Instruction) -> Step:
    name, offset, mask = _hardware_field(instruction.operands[1])
    return _give(lambda wave: (_HARDWARE_REGISTERS[name](wave) & mask) >> offset)(instruction)


def _set_register(instruction: Instruction) -> Step:
    name, offset, mask = _hardware_field(instruction.operands[0])
    read = scalar_reader(instruction.operands[1], "b32")

    def step(wave: Wave) -> None:
        mode = wave.mode & ~mask | read(wave) << offset & mask
        if name != "MODE" or (mode ^ wave.mode) >> 8:
            raise Fault("only MODE's rounding and denormal fields may change")
        wave.mode = mode

    return step


def _set_mode(offset: int) -> Callable[[Instruction], Step]:
    field = f"hwreg(HW_REG_MODE, {offset}, 4)"
    return lambda given: _set_register(replace(given, operands=[field, *given.operands]))


def _index_registers(instruction: Instruction) -> Step:
    index, roles = instruction.operands or ("m0", "")
    read = scalar_reader(index, "b32")

    def step(wave: Wave) -> None:
        wave.scalars[M0], wave.indexed_operands = read(wave), roles

    return step


DECODERS: dict[str, Callable[[Instruction], Step]] = {
    **dict.fromkeys(_NO_EFFECT.split(), _no_effect),
    "s_endpgm": _enter(State.ENDED),
    "s_barrier": _enter(State.AT_BARRIER),
    "s_trap": _trap,
    "s_getpc_b64": _get_pc,
    "s_setpc_b64": _jump,
    "s_swappc_b64": _jump,
    "s_sleep": _sleep,
    "s_memtime": _give(lambda wave: wave.clock),
    "s_memrealtime": _get_real_time,
    "s_sendmsg": _send_message,
    "s_sendmsg_rtn_b64": _send_message,
    "s_round_mode": _set_mode(0),
    "s_denorm_mode": _set_mode(4),
    "s_getreg_b32": _get_register,
    "s_setreg_b32": _set_register,
    "s_setreg_imm32_b32": _set_register,
    "s_set_gpr_idx_on": _index_registers,
    "s_set_gpr_idx_off": _index_registers,
}
