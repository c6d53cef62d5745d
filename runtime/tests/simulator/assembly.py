"""Reads clang's assembly text into instructions, a data image, symbols and kernel descriptors.

Nothing is encoded: every instruction counts as four bytes, and the relocations that clang writes
after s_getpc_b64 are worked out for that layout.
"""

import codecs
import re
from dataclasses import dataclass

# Data lies above code and across a 4 GiB boundary from it, so that a lost carry shows.
CODE_BASE = 0x7000_F000_0000
DATA_BASE = 0x7001_0000_0000

_WORD = re.compile(r"(,\s*)?((?:[^\s,\[(]|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\))+)")
_LABEL = re.compile(r'("[^"]+"|[\w.$]+):')
_RELOCATION = re.compile(r"(.+)@(rel32|gotpcrel32)@(lo|hi)([+-]\d+)?")
_DISTANCE = re.compile(r"\(([\w.]+)-([\w.]+)\)(&4294967295|>>32)")
_SIZES = {".byte": 1, ".short": 2, ".long": 4, ".quad": 8}


class Fault(Exception):
    """The code did something wrong, or something that the simulator does not know."""


@dataclass
class Instruction:
    opcode: str
    operands: list[str]
    modifiers: dict[str, str]
    gpu: str = "gfx90a"
    partner: "Instruction | None" = None  # issued with this one: v_dual_a ... :: v_dual_b ...

    @property
    def is_rdna(self) -> bool:
        return self.gpu.startswith("gfx11")

    @classmethod
    def parse(cls, text: str, gpu: str) -> "Instruction":
        text, _, second = text.partition(" :: ")
        opcode, *rest = text.split(None, 1)
        instruction = cls(opcode, [], {}, gpu, cls.parse(second, gpu) if second else None)
        for comma, word in _WORD.findall("".join(rest)):
            if comma or not instruction.operands:
                instruction.operands.append(word)
            else:
                name, _, value = word.partition(":")
                instruction.modifiers[name] = value
        return instruction

    # A decoder takes each modifier that it understands; any that is left over is a fault.
    def take_flag(self, name: str) -> bool:
        return self.modifiers.pop(name, None) is not None

    def take_number(self, name: str, default: int = 0) -> int:
        return int(self.modifiers.pop(name, str(default)), 0)

    def take_list(self, name: str, default: int = 0) -> list[int]:
        """A modifier such as op_sel:[0,1], filled up to four entries."""
        given = [int(digit) for digit in re.findall(r"\d", self.modifiers.pop(name, ""))]
        return given + [default] * (4 - len(given))


def code_address(index: int) -> int:
    return CODE_BASE + 4 * index


class Program:
    def __init__(self, text: str) -> None:
        self.gpu = "gfx90a"
        self.code: list[str] = []
        self.data = bytearray()
        self.symbols: dict[str, int] = {}
        self.kernels: dict[str, dict[str, int]] = {}
        self._descriptor: dict[str, int] = {}
        self._pointers: list[tuple[int, int, str]] = []
        self._in_code = True
        text = text.partition("\t.amdgpu_metadata")[0]
        for line in text.splitlines():
            self._read(line.strip())
        for name in dict.fromkeys(re.findall(r"([\w.$]+)@gotpcrel32", text)):
            self._add_got_entry(name)
        for at, size, expression in self._pointers:
            self.data[at : at + size] = _little(self._evaluate(expression), size)

    def address(self, symbol: str) -> int:
        if symbol not in self.symbols:
            raise Fault(f"undefined symbol {symbol}")
        return self.symbols[symbol]

    def index(self, symbol: str) -> int:
        return (self.address(symbol) - CODE_BASE) // 4

    def instruction(self, index: int) -> Instruction:
        instruction = Instruction.parse(self.code[index], self.gpu)
        instruction.operands = [self._relocate(text, index) for text in instruction.operands]
        return instruction

    def _read(self, line: str) -> None:
        if label := _LABEL.match(line):
            here = code_address(len(self.code)) if self._in_code else DATA_BASE + len(self.data)
            self.symbols[label[1]] = here
        elif line.startswith("."):
            name, *rest = line.split(None, 1)
            self._directive(name, "".join(rest))
        elif text := line.partition(";")[0].strip():
            self.code.append(text)

    def _directive(self, name: str, rest: str) -> None:
        if name in (".text", ".data", ".bss", ".section"):
            self._in_code = name == ".text" or rest.startswith(".text")
        elif name == ".amdgcn_target":
            self.gpu = re.findall(r"gfx\w+", rest)[0]
        elif name == ".amdhsa_kernel":
            self._descriptor = self.kernels[rest] = {}
        elif name.startswith(".amdhsa_") and rest.isdigit():
            self._descriptor[name.removeprefix(".amdhsa_")] = int(rest)
        elif name in (".ascii", ".asciz"):
            text = codecs.decode(rest[1 : rest.rindex('"')], "unicode_escape")
            self.data += text.encode("latin-1") + (b"\0" if name == ".asciz" else b"")
        elif not self._in_code:
            self._add_data(name, rest.partition(";")[0].strip().split(","))

    def _add_data(self, name: str, arguments: list[str]) -> None:
        if name in _SIZES:
            self._pointers.append((len(self.data), _SIZES[name], arguments[0]))
            self.data += bytes(_SIZES[name])
        elif name == ".zero":
            count, fill = [*arguments, "0"][:2]
            self.data += bytes([int(fill)]) * int(count)
        elif name == ".p2align":
            self.data += bytes(-len(self.data) % (1 << int(arguments[0])))

    def _add_got_entry(self, symbol: str) -> None:
        self._add_data(".p2align", ["3"])
        self.symbols[symbol + "@got"] = DATA_BASE + len(self.data)
        self._add_data(".quad", [symbol if symbol in self.symbols else "0"])

    def _evaluate(self, expression: str) -> int:
        terms = expression.split("+")
        return sum(
            int(term, 0) if term[0] in "-0123456789" else self.address(term) for term in terms
        )

    def _relocate(self, operand: str, index: int) -> str:
        if found := _RELOCATION.fullmatch(operand):
            symbol, kind, half, addend = found.groups()
            target = self.address(symbol if kind == "rel32" else symbol + "@got") + int(addend or 0)
            # The literals stand 4 and 12 bytes after the address that s_getpc_b64 gave.
            if half == "lo":
                return hex(target - 4 - code_address(index) & 0xFFFFFFFF)
            return hex(target - 12 - code_address(index - 1) >> 32 & 0xFFFFFFFF)
        if found := _DISTANCE.fullmatch(operand):
            distance = self.address(found[1]) - self.address(found[2])
            return hex(distance >> (32 if found[3] == ">>32" else 0) & 0xFFFFFFFF)
        return operand


def _little(value: int, size: int) -> bytes:
    return (value % (1 << 8 * size)).to_bytes(size, "little")
