"""Reads what each kernel costs from clang's assembly for an AMD GPU."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from corpus.ports import output_of

FUNCTION = re.compile(r"^([\w.$]+): +; @.*?\n(.*?)^\.Lfunc_end(.*?)(?=^\S+: +; @|\Z)", re.M | re.S)
INSTRUCTION = re.compile(r"^\t[a-z]", re.M)
CALLEE = re.compile(r"([\w.$]+)@(?:gotpc)?rel32@lo")
OCCUPANCY = re.compile(r"^; Occupancy: (\d+)$", re.M)
QUOTED_INCLUDE = re.compile(r'#\s*include\s*"(.+)"')

# These are AMD's code on both sides, and would only pull every mean towards 1.
LIBRARIES = ("rocprim::", "thrust::", "hipcub::")


@dataclass(frozen=True)
class Cost:
    instructions: int  # with those of the functions that it calls
    occupancy: int | None  # wavefronts for each SIMD, where the compiler can tell


def _reached(name: str, bodies: dict[str, str]) -> list[str]:
    reached = [name]
    for caller in reached:
        callees = dict.fromkeys(CALLEE.findall(bodies[caller]))
        reached += [callee for callee in callees if callee in bodies and callee not in reached]
    return reached


def costs(assembly: str) -> dict[str, Cost]:
    """By the kernel's name without its parameters, whose types a port may change."""
    functions = FUNCTION.findall(assembly)
    bodies = {name: body for name, body, _ in functions}
    notes = {name: OCCUPANCY.search(after) for name, _, after in functions}
    symbols = re.findall(r"\.amdhsa_kernel (\S+)", assembly)
    names = output_of("c++filt", "--no-params", *symbols).splitlines() if symbols else []
    overloads = Counter(names)
    return {
        name if overloads[name] == 1 else symbol: Cost(
            sum(len(INSTRUCTION.findall(bodies[part])) for part in _reached(symbol, bodies)),
            int(found[1]) if (found := notes[symbol]) else None,
        )
        for symbol, name in zip(symbols, names, strict=True)
        if not name.startswith(LIBRARIES)
    }


def may_define_one(source: Path, search_path: list[Path]) -> bool:
    """Whether __global__ appears in the source, or in a header that it includes by quotes."""
    files = [source.resolve()]
    for file in files:
        text = file.read_text("latin-1") if file.is_file() else ""
        if "__global__" in text:
            return True
        for name in QUOTED_INCLUDE.findall(text):
            places = {(folder / name).resolve() for folder in (file.parent, *search_path)}
            files += places.difference(files)
    return False
