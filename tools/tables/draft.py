"""Drafts rows for the public names that have none. A draft is a guess by spelling: review it."""

import re
from collections.abc import Iterator

from tables.compare import Comparison
from tables.library import Library
from tables.names import Declared, Name
from tables.rows import Row, Table

FAMILY = {"device": "function", "macro": "constant"}


def without_row(library: Library, cuda: Declared, table: Table) -> list[Name]:
    return [name for name in library.public_names(cuda) if name.name not in table.by_name]


def _folded(spelling: str, kind: str) -> tuple[str, str]:
    """Drops what the two vendors vary freely: letter case, inner underscores and a type's _t."""
    return re.sub("(?<=[^_])_(t$)?", "", spelling).lower(), FAMILY.get(kind, kind)


def twins(library: Library, names: list[Name], hip: Declared) -> Iterator[tuple[Name, Name | None]]:
    by_fold = {_folded(twin.name, twin.kind): twin for twin in hip.names.values()}
    for name in names:
        spellings = library.spellings(name.name)
        exact = [hip.names.get(spelling) for spelling in spellings]
        exact = [twin for twin in exact if twin and (twin.kind == "type") == (name.kind == "type")]
        folded = [by_fold.get(_folded(spelling, name.kind)) for spelling in spellings]
        yield name, next(filter(None, exact + folded), None)


def draft(library: Library, comparison: Comparison) -> list[Row]:
    """The new rows, which are also added to the comparison's table."""
    names = without_row(library, comparison.cuda, comparison.table)
    drafts = []
    for name, twin in twins(library, names, comparison.hip):
        target = "-" if not twin else "=" if twin.name == name.name else twin.name
        drafts.append((name, twin, Row(name.name, name.kind, target, library=library.name)))
        comparison.table.add(drafts[-1][2])
    for name, twin, row in drafts:
        if twin:
            row.attributes |= dict.fromkeys(comparison.marks(name, twin), "")
            remarks = [how for _, how in comparison.unmet_calls(name)]
            remarks += [f"no member {path}" for path in comparison.absent_fields(name, twin)]
            if remarks:
                row.attributes["warn"] = "api-difference"
            remarks += ["deprecated in HIP"] * twin.is_deprecated
            row.note = "REVIEW: " + "; ".join(remarks) if remarks else ""
    return [row for _, _, row in drafts]
