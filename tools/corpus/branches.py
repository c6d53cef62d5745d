"""Tells whether a line of the CUDA source is compiled by the ported build.

The ported unit is preprocessed for the host and for the device, with directives kept. A line counts
as compiled when anything in its innermost #if branch comes out, which also covers the later lines
of a macro's definition or arguments. The original's lines are matched to the port's by a diff.
"""

import difflib
import os
import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

from corpus.builds import Builder
from corpus.cases import Case, Unit
from corpus.ports import BenchmarkError, Finding

LINE_MARKER = re.compile(r'# (\d+) "(.*)"[ \d]*')
CONDITIONAL = re.compile(rb"\s*#\s*(if|el|endif)")


def _preprocessed(builder: Builder, unit: Unit) -> str:
    """Both passes' output, one after the other."""
    command = [w for w in builder.compiler.command(unit) if w not in ("-c", "-fsyntax-only")]
    sides = [["--cuda-host-only"], ["--cuda-device-only"]] if unit.language == "cu" else [[]]
    text = ""
    for side in sides:
        done = subprocess.run(
            [*command, "-E", "-dD", "-dI", *side, "-o", "-"],
            cwd=builder.tree / unit.folder,
            capture_output=True,
        )
        if done.returncode:
            raise BenchmarkError(f"cannot preprocess {unit.source}:\n{os.fsdecode(done.stderr)}")
        text += os.fsdecode(done.stdout)
    return text


def _lines_that_come_out(builder: Builder, case: Case) -> dict[str, set[int]]:
    @cache
    def real_name(path: str, unit: Unit) -> str:
        return os.path.relpath((builder.tree / unit.folder / path).resolve(), builder.tree)

    lines: dict[str, set[int]] = defaultdict(set)
    for unit in case.units:
        file, number = "", 0
        for line in _preprocessed(builder, unit).split("\n"):
            if marker := LINE_MARKER.fullmatch(line):
                file, number = real_name(marker[2], unit), int(marker[1])
                continue
            if line.strip():
                lines[file].add(number)
            number += 1
    return lines


def _branches(lines: list[bytes]) -> list[set[int]]:
    """For each line, the branches around it, each named by the line that opens it."""
    around: list[set[int]] = []
    opened: list[int] = []
    for index, line in enumerate(lines):
        word = match[1] if (match := CONDITIONAL.match(line)) else None
        if word in (b"el", b"endif"):
            opened = opened[:-1]
        around.append(set(opened))
        if word in (b"if", b"el"):
            opened.append(index)
    return around


def _ported_index(original: list[bytes], ported: list[bytes], index: int) -> int:
    matcher = difflib.SequenceMatcher(None, original, ported)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        if start <= index < end:
            return min(new_start + index - start, max(new_end - 1, 0))
    return len(ported) - 1


def compiled(findings: list[Finding], root: Path, builder: Builder, case: Case) -> list[Finding]:
    """Those of the findings whose lines the case's build compiles."""
    come_out = _lines_that_come_out(builder, case)

    def is_compiled(finding: Finding) -> bool:
        original = (root / finding.file).read_bytes().split(b"\n")
        ported = (builder.tree / finding.file).read_bytes().split(b"\n")
        around = _branches(ported)
        taken = {b for n in come_out[finding.file] if n <= len(around) for b in around[n - 1]}
        return around[_ported_index(original, ported, finding.line - 1)] <= taken

    return [finding for finding in findings if finding.file in come_out and is_compiled(finding)]
