"""Reads and writes the .map format of docs/mappings.md.

Which kinds and attributes exist is the translator's business: it refuses any other.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import toolchain

MAPPINGS = toolchain.ROOT / "mappings"


class BadRow(ValueError):
    pass


@dataclass
class Row:
    cuda: str
    kind: str
    hip: str
    attributes: dict[str, str] = field(default_factory=dict)
    note: str = ""
    library: str = ""
    place: str = ""

    @property
    def target(self) -> str | None:
        """The name after porting, or None where HIP has none."""
        return {"=": self.cuda, "-": None}.get(self.hip, self.hip)

    @property
    def needs(self) -> list[str]:
        return [header for header in self.attributes.get("needs", "").split(",") if header]

    @property
    def is_conditional(self) -> bool:
        return "args" in self.attributes or "when" in self.attributes

    def takes(self, count: int) -> bool:
        """Whether this is an args= row for calls with that many arguments."""
        first, _, last = self.attributes.get("args", "").partition("-")
        return bool(first) and int(first) <= count <= int(last or first)

    def __str__(self) -> str:
        words = [f"{key}={value}" if value else key for key, value in self.attributes.items()]
        if self.note:
            words += ["|", self.note]
        return f"{self.cuda:<43} {self.kind:<9} {self.hip:<43} {' '.join(words)}".rstrip()


def _attributes(words: list[str]) -> dict[str, str]:
    return dict(word.partition("=")[::2] for word in words)


def parse(text: str, origin: str) -> Iterator[Row]:
    library, default_note = "", ""
    defaults: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        place = f"{origin}:{number}"
        columns, _, note = (part.strip() for part in line.partition("|"))
        match columns.split():
            case []:
                defaults, default_note = {}, ""
            case [first, *_] if first.startswith("#") or first == "@format":
                pass
            case ["@library", name]:
                library = name
            case ["@with", *words]:
                defaults, default_note = _attributes(words), note
            case [cuda, kind, hip, *words]:
                attributes = defaults | _attributes(words)
                yield Row(cuda, kind, hip, attributes, note or default_note, library, place)
            case _:
                raise BadRow(f"{place}: expected a CUDA name, a kind and a HIP name")


def read_all(folder: Path = MAPPINGS) -> list[Row]:
    paths = sorted(folder.glob("*.map"))
    every = (row for path in paths for row in parse(path.read_text("utf-8"), path.name))
    # These two kinds only say things about a name, and port nothing.
    return [row for row in every if row.kind not in ("hazard", "member")]


class Table:
    """Rows by CUDA name. Fields stand apart; headers, prefixes and PTX are no identifiers."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.by_name: dict[str, list[Row]] = {}
        self.fields: dict[str, Row] = {}
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        if row.kind == "field":
            self.fields[row.cuda] = row
        elif row.kind not in ("header", "prefix", "implied", "ptx"):
            self.by_name.setdefault(row.cuda, []).append(row)

    def row(self, name: str, count: int = -1) -> Row | None:
        """The row for a call with that many arguments, else the one with no condition."""
        rows = self.by_name.get(name, [])
        fitting = [row for row in rows if row.takes(count)]
        return next(iter(fitting or [row for row in rows if not row.is_conditional]), None)

    def target(self, name: str) -> str | None:
        row = self.row(name)
        return row.target if row else None
