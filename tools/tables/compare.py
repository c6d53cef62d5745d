"""Finds how a CUDA name and its HIP twin differ, and so which marks their row must carry.

Types are compared after CUDA's names are replaced through the table and HIP's typedefs expanded.
A difference counts if a call that was right for CUDA could fail to compile, or lose bits.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tables.names import Declared, Name, Signature
from tables.rows import Row, Table

WORD = re.compile(r"[A-Za-z_]\w*")
INTEGERS = {
    **dict.fromkeys(["bool", "char", "signed char", "unsigned char", "int8_t", "uint8_t"], 1),
    **dict.fromkeys(["short", "unsigned short", "int16_t", "uint16_t"], 2),
    **dict.fromkeys(["int", "unsigned int", "int32_t", "uint32_t"], 4),
    **dict.fromkeys(["long", "unsigned long", "int64_t", "uint64_t", "size_t"], 8),
    **dict.fromkeys(["long long", "unsigned long long"], 8),
}
STANDARD = {
    "size_t": "unsigned long",
    "uint64_t": "unsigned long",
    "int64_t": "long",
    "uint32_t": "unsigned int",
    "int32_t": "int",
    "uint8_t": "unsigned char",
    "int8_t": "signed char",
}
# The runtime's classes that stand as a parameter, and take every type that CUDA's overloads take.
CONVERTING = re.compile(r"cuportblasCompute|cuportSymbol")
PADDING = re.compile(r"reserved|^_*pad\d*$", re.IGNORECASE)


@dataclass
class Comparison:
    cuda: Declared
    hip: Declared
    table: Table

    def __post_init__(self) -> None:
        self._enumerations = {name.enumeration for name in self.hip.names.values()} - {""}

    def _expanded(self, text: str) -> str:
        def expand(match: re.Match[str]) -> str:
            name = self.hip.names.get(word := match[0]) or self.hip.names.get(f"cuport::{word}")
            if name and name.underlying not in ("", word):
                return self._expanded(name.underlying)
            return STANDARD.get(word, word)

        return WORD.sub(expand, text)

    def _ported(self, text: str) -> str:
        def port(match: re.Match[str]) -> str:
            name = self.cuda.names.get(word := match[0])
            if target := self.table.target(word):
                return target.rpartition("::")[2]  # Types are spelt without their namespace.
            if name and name.underlying not in ("", word):
                return self._ported(name.underlying)
            return word

        return WORD.sub(port, text)

    def converts(self, given: str, wanted: str) -> bool:
        """Whether a value of one HIP type can be passed as the other."""
        if CONVERTING.fullmatch(wanted):
            return True
        given, wanted = (
            self._expanded(text).removesuffix(" &").removesuffix(" const")
            for text in (given, wanted)
        )
        if wanted in INTEGERS:
            size = 4 if given in self._enumerations else INTEGERS.get(given, 99)
            return size <= INTEGERS[wanted]
        if not given.endswith("*"):
            return given == wanted or (given, wanted) == ("float", "double")
        pointee = given.removesuffix(" *")
        to_void = ["void const *"] if pointee.endswith("const") else ["void const *", "void *"]
        return wanted in (given, f"{pointee} const *", *to_void)

    def _accepts(self, ours: Signature, theirs: Signature, count: int, cast: int) -> bool:
        if not theirs.takes(count):
            return theirs.is_variadic and theirs.required <= count
        pairs = enumerate(zip(ours.parameters[:count], theirs.parameters, strict=False), 1)
        if theirs.is_template or ours.result.startswith("typename "):
            return True  # Which types a template takes, or is confined to, is not known here.
        return all(
            place == cast or self.converts(self._ported(given), wanted)
            for place, (given, wanted) in pairs
        )

    def _lacks_part(self, name: Name) -> bool:
        """Whether the name takes overloads from a part of the runtime that was not read."""
        needs = [header for row in self.table.by_name[name.name] for header in row.needs]
        return any(part.startswith("cuport/") and part not in self.hip.includes for part in needs)

    def unmet_calls(self, name: Name) -> Iterator[tuple[Row, str]]:
        """Each form of a CUDA function that its row's HIP function would not take."""
        for ours in name.signatures:
            for count in range(ours.required, len(ours.parameters) + 1):
                row = self.table.row(name.name, count)
                twin = self.hip.names.get(row.target or "") if row else None
                if not (row and twin and twin.signatures) or self._lacks_part(name):
                    continue
                cast = int(row.attributes.get("kernel") or row.attributes.get("untyped") or 0)
                if not any(self._accepts(ours, other, count, cast) for other in twin.signatures):
                    yield row, f"{count} arguments of {ours}; HIP has {twin.signatures[0]}"

    def _ported_fields(self, name: Name) -> list[str]:
        def port(member: str) -> str:
            row = self.table.fields.get(member)
            return row.target or member if row else member

        paths = self.cuda.fields_of(name.name)
        return [".".join(map(port, path.split("."))) for path in paths]

    def absent_fields(self, name: Name, twin: Name) -> list[str]:
        theirs = self.hip.fields_of(twin.name)
        absent = [path for path in self._ported_fields(name) if theirs and path not in theirs]
        outermost = [path for path in absent if path.rpartition(".")[0] not in absent]
        return [path for path in outermost if not PADDING.search(path.rpartition(".")[2])]

    def _reordered(self, name: Name, twin: Name) -> bool:
        """Whether an initialiser by position would fill another member."""
        ours = [path for path in self._ported_fields(name) if "." not in path]
        theirs = [path for path in self.hip.fields_of(twin.name) if "." not in path]
        # HIP may keep CUDA's name of a renamed member too, in a union with its own.
        renamed = {row.cuda: row.target for row in self.table.fields.values() if row.hip != "="}
        theirs = [path for path in theirs if renamed.get(path) not in theirs]
        return any(
            path in theirs and theirs.index(path) != place and not PADDING.search(path)
            for place, path in enumerate(ours)
        )

    def _renumbered(self, name: Name, twin: Name | None) -> bool:
        if not twin or name.value is None or twin.value is None:
            return False
        return (name.value - twin.value) % 2**32 != 0

    @cached_property
    def _renumbered_enumerations(self) -> set[str]:
        """Those in which a third or more of the ported constants have another number."""
        members = defaultdict(list)
        for name in self.cuda.names.values():
            if name.enumeration and (
                twin := self.hip.names.get(self.table.target(name.name) or "")
            ):
                members[name.enumeration].append(self._renumbered(name, twin))
        return {enumeration for enumeration, each in members.items() if 3 * sum(each) >= len(each)}

    def marks(self, name: Name, twin: Name) -> dict[str, str]:
        """The marks that the row of a constant or a type needs, each with its reason."""
        marks = {}
        if self._renumbered(name, twin):
            marks["value"] = f"{name.value} in CUDA, {twin.value} in HIP"
        if name.kind == "type" and {name.name, name.underlying} & self._renumbered_enumerations:
            marks["value"] = "its constants have other numbers"
        if name.is_tag and twin.kind == "type" and not twin.is_tag:
            marks["typedef"] = f"{twin.name} is no tag"
        if self._reordered(name, twin):
            marks["order"] = f"HIP has {', '.join(self.hip.fields_of(twin.name))}"
        return marks

    def unmarked(self, names: list[Name]) -> Iterator[str]:
        """A line for each difference that the table passes over in silence."""
        for name in names:
            for row, how in self.unmet_calls(name):
                if "warn" not in row.attributes:
                    yield f"{row.place}: {name.name} needs an adapter, args= or warn=: {how}"
            for row in self.table.by_name.get(name.name, []):
                if twin := self.hip.names.get(row.target or ""):
                    yield from self._unmarked_in(row, name, twin)

    def _unmarked_in(self, row: Row, name: Name, twin: Name) -> Iterator[str]:
        for mark, reason in self.marks(name, twin).items():
            if mark not in row.attributes:
                yield f"{row.place}: {name.name} needs '{mark}': {reason}"
        for path in self.absent_fields(name, twin):
            if path.rpartition(".")[2] not in self.table.fields and "warn" not in row.attributes:
                yield f"{row.place}: {name.name} needs warn=, or a field row for {path}"
