#!/usr/bin/env python3
"""Writes the C source that builds the runtime, the findings' texts and the like into cuport."""

import sys
from pathlib import Path

PATTERNS = ["runtime/cuport/**/*.h", "docs/findings.md"]
PATTERNS += ["mappings/*.list", "translator/review/page/*"]
PATTERNS += ["mappings/builds/*", "runtime/cuport/*.cmake", "runtime/cuport/*.sh"]
ESCAPES = {b: f"\\{b:03o}" for b in range(256) if not 32 <= b < 127 or chr(b) in '"\\?'}


def literal(data: bytes) -> str:
    return '"' + data.decode("latin-1").translate(ESCAPES) + '"'


def main(root: Path, output: Path) -> None:
    lines = ['#include "base/embedded.h"', "const EmbeddedFile embedded_files[] = {"]
    for path in sorted(path for pattern in PATTERNS for path in root.glob(pattern)):
        data = path.read_bytes()
        lines.append(f"{{{literal(bytes(path.relative_to(root)))}, {literal(data)}, {len(data)}}},")
    text = "\n".join([*lines, "{0}};", ""])
    # This runs at every build; an untouched output spares the compile and the link.
    if not output.exists() or output.read_text() != text:
        output.write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
