"""The text of a record, and the comparison of two sets of values."""

from itertools import groupby
from pathlib import Path

import toolchain

SUITES = toolchain.ROOT / "testdata" / "recorded"

# Each thread's word, under the name "kernel.row".
Rows = dict[str, list[int]]


def suite_names() -> list[str]:
    return sorted(path.stem for path in SUITES.glob("*.cu"))


def source(suite: str) -> Path:
    return SUITES / f"{suite}.cu"


def parse(text: str) -> Rows:
    rows: Rows = {}
    for line in text.splitlines():
        if line and not line.startswith("#"):
            name, *runs = line.split()
            rows[name] = []
            for word, _, count in (run.partition("*") for run in runs):
                rows[name] += [int(word, 16)] * int(count or 1)
    return rows


def read(suite: str) -> Rows:
    return parse((SUITES / f"{suite}.txt").read_text())


def spell(rows: Rows) -> str:
    def runs(words: list[int]) -> list[str]:
        counted = ((word, len(list(run))) for word, run in groupby(words))
        return [f"{word:x}*{count}" if count > 1 else f"{word:x}" for word, count in counted]

    return "".join(" ".join([name, *runs(words)]) + "\n" for name, words in rows.items())


def differences(recorded: Rows, got: Rows, tolerances: dict[str, int]) -> list[str]:
    """A line for each row that differs by more than its kernel's tolerance."""
    lines = [f"{name}: recorded, but not computed" for name in recorded if name not in got]
    for name, words in got.items():
        if len(recorded.get(name, [])) != len(words):
            lines.append(f"{name}: not recorded, or for another block")
            continue
        units = tolerances[name.partition(".")[0]]
        wrong = [
            f"thread {thread} has {word:x} for {wanted:x}"
            for thread, (word, wanted) in enumerate(zip(words, recorded[name], strict=True))
            if abs(word - wanted) > units
        ]
        if wrong:
            lines.append(f"{name}: {len(wrong)} of {len(words)} differ: " + ", ".join(wrong[:4]))
    return lines
