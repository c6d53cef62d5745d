"""Runs hipify-perl as a black box over a list of names, to find twins that the tables miss."""

import subprocess
import tempfile
from collections.abc import Iterator

import toolchain

from tables.names import Declared, Name
from tables.rows import Table


def translations(names: list[str]) -> dict[str, str]:
    """The names that hipify-perl changes, and what it makes of them."""
    with tempfile.NamedTemporaryFile("w", suffix=".cu") as source:
        source.writelines(f"@{number} {name}\n" for number, name in enumerate(names))
        source.flush()
        command = ["perl", toolchain.hipify_perl(), "-quiet-warnings", source.name]
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    lines = [line[1:].partition(" ") for line in output.splitlines() if line.startswith("@")]
    return {names[int(number)]: new for number, _, new in lines if new != names[int(number)]}


def disagreements(names: list[Name], hip: Declared, table: Table) -> Iterator[str]:
    """A line for each name that the peer maps to something in ROCm, and the table does not."""
    for name, theirs in translations([name.name for name in names]).items():
        row = table.row(name)
        if theirs in hip.names and (not row or row.target != theirs):
            ours = f"{row.hip} {row.note}".strip() if row else "no row"
            yield f"{name}: hipify-perl has {theirs}; here: {ours}"
