"""gfx1100's instructions under gfx9's names, which the tables use.

Most were only renamed. Where the meaning differs too, the decoder asks Instruction.is_rdna.
"""

import re
from dataclasses import replace

from .assembly import Instruction

_DWORDS = {"b32": "dword", **{f"b{32 * n}": f"dwordx{n}" for n in (2, 3, 4, 8, 16)}}
_TRANSFERRED = {"u8": "ubyte", "i8": "sbyte", "b8": "byte", **_DWORDS}
_TRANSFERRED |= {"u16": "ushort", "i16": "sshort", "b16": "short"}
_TRANSFER = re.compile(r"((?:global|flat|scratch|s)_(?:load|store))(_d16|_d16_hi)?_([bui]\d+)")

# Patterns for the start of an opcode, applied in order.
_RENAMES = {
    r"(\w+_atomic)_(min|max)_i\d+": r"\1_s\2",
    r"(\w+_atomic)_(min|max)_u\d+": r"\1_u\2",
    r"(\w+_atomic_\w+)_[bu]\d+": r"\1",
    r"ds_load": "ds_read",
    r"ds_storexchg": "ds_wrxchg",
    r"ds_store": "ds_write",
    r"(ds_\w+)_2addr_stride64": r"\g<1>2st64",
    r"(ds_\w+)_2addr": r"\g<1>2",
    r"s_(and|or)_not1": r"s_\1n2",
    r"s_(and|or)_not0": r"s_\1n1",
    r"s_ctz_i32": "s_ff1_i32",
    r"s_clz_i32_u": "s_flbit_i32_b",
    r"s_cls_i32": "s_flbit_i32",
    r"v_dual_dot2acc": "v_dot2c",
    r"v_dot2acc": "v_dot2c",
    r"v_dual_": "v_",
    r"v_(add|sub|subrev)_nc": r"v_\1",
    r"v_add_co_ci": "v_addc_co",
    r"v_sub(rev)?_co_ci": r"v_subb\1_co",
    r"v_ctz_i32_b32": "v_ffbl_b32",
    r"v_clz_i32_u32": "v_ffbh_u32",
    r"v_cls_i32": "v_ffbh_i32",
    r"v_cvt_pk_rtz": "v_cvt_pkrtz",
    r"v_cvt_floor": "v_cvt_flr",
    r"v_cvt_nearest": "v_cvt_rpi",
}
_PATTERNS = [(re.compile("^" + pattern), name) for pattern, name in _RENAMES.items()]


def _opcode(opcode: str) -> str:
    if (found := _TRANSFER.fullmatch(opcode)) and found[3] in _TRANSFERRED:
        return f"{found[1]}_{_TRANSFERRED[found[3]]}{found[2] or ''}"
    for pattern, name in _PATTERNS:
        opcode = pattern.sub(name, opcode)
    return opcode


def in_gfx9_terms(instruction: Instruction) -> Instruction:
    opcode, operands = instruction.opcode, instruction.operands
    if opcode.startswith("v_cmpx_"):
        opcode, operands = opcode.replace("cmpx", "cmp"), ["exec_lo", *operands]
    elif opcode == "v_dual_cndmask_b32":
        operands = [*operands, "vcc_lo"]
    elif opcode.startswith("ds_cmpstore"):  # takes the new value before the expected one
        opcode, operands = opcode.replace("cmpstore", "cmpst"), [*operands[:-2], *operands[:-3:-1]]
    return replace(instruction, opcode=_opcode(opcode), operands=operands)
