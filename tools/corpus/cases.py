"""Finds what to compile: the programs of a folder, or its .cu files one by one.

A program's sources and flags are read from a dry run of its Makefile. All paths in a case are
relative, so the same case describes the original tree and every ported copy of it.
"""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

LANGUAGES = {".cu": "cu", ".c": "c", ".cc": "c++", ".cpp": "c++", ".cxx": "c++"}
OLDEST_GPU = 75  # CUDA 13 compiles for nothing older

# nvcc's options that take a value, with the spelling under which they are read.
VALUE_OPTIONS = {
    spelling: spellings[0]
    for spellings in (
        ("-I", "--include-path", "-isystem"),
        ("-D", "--define-macro"),
        ("-U", "--undefine-macro"),
        ("-std", "--std"),
        ("-x", "--x"),
        ("-arch", "--gpu-architecture", "-gencode", "--generate-code"),
        ("-rdc", "--relocatable-device-code"),
        ("-o", "--output-file", "-MF", "-MT"),
        ("-Xcompiler", "--compiler-options", "-Xptxas", "-Xlinker"),
    )
    for spelling in spellings
}
DIALECT = re.compile(r"--?(expt-)?(relaxed-constexpr|extended-lambda)")


@dataclass(frozen=True)
class Unit:
    """One source file as nvcc is asked to compile it."""

    folder: str  # the working folder, from the root
    source: str
    language: str
    flags: tuple[str, ...]  # -I, -D, -U and -std, which every compiler takes
    dialect: tuple[str, ...] = ()  # what only nvcc takes
    gpu: int = OLDEST_GPU
    relocatable: bool = False

    def search_path(self, folder: Path) -> list[Path]:
        return [folder / flag[2:] for flag in self.flags if flag.startswith("-I")]


@dataclass(frozen=True)
class Case:
    name: str
    units: tuple[Unit, ...]


def _options(words: list[str]) -> Iterator[tuple[str, str]]:
    """nvcc's arguments as (option, value); a file has no option, and a switch no value."""
    rest = iter(words)
    for word in rest:
        name, equals, value = word.partition("=")
        if name in VALUE_OPTIONS:
            yield VALUE_OPTIONS[name], value if equals else next(rest, "")
        elif word.startswith(("-I", "-D", "-U")):
            yield word[:2], word[2:]
        else:
            yield (word, "") if word.startswith("-") else ("", word)


def _portable(path: str, folder: Path, root: Path) -> str:
    """An absolute path into the tree would lead a ported copy back to the original."""
    return os.path.relpath(path, folder) if Path(path).is_relative_to(root) else path


def _units(words: list[str], folder: Path, root: Path) -> Iterator[Unit]:
    options = [(name, _portable(value, folder, root)) for name, value in _options(words)]
    last = dict(options)
    gpus = [int(n) for name, value in options if name == "-arch" for n in re.findall(r"\d+", value)]
    for name, source in options:
        if name or Path(source).suffix not in LANGUAGES:
            continue
        language = last.get("-x", LANGUAGES[Path(source).suffix])
        flags = [name + value for name, value in options if name in ("-I", "-D", "-U")]
        if "-std" in last and language != "c":
            flags.append("-std=" + last["-std"])
        yield Unit(
            os.path.relpath(folder, root),
            source,
            language,
            tuple(flags),
            tuple(filter(DIALECT.fullmatch, last)),
            max([OLDEST_GPU, *gpus]),
            "-dc" in last or "--device-c" in last or last.get("-rdc") == "true",
        )


def _commands(line: str) -> Iterator[list[str]]:
    """The simple commands of one shell line."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=";&|()")
    lexer.whitespace_split = True
    command: list[str] = []
    for word in [*lexer, ";"]:
        if not word or word.strip(";&|()"):
            command.append(word)
        elif command:
            yield command
            command = []


def _dry_run(program: Path, root: Path, compiler: str) -> Iterator[Unit]:
    printed = subprocess.run(
        ["make", "--dry-run", "--always-make", "--keep-going", "--print-directory"],
        cwd=program,
        env={**os.environ, "LC_ALL": "C", "MAKEFLAGS": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    ).stdout
    folders = [program]
    for line in os.fsdecode(printed).replace("\\\n", " ").splitlines():
        if moved := re.fullmatch(r"make\S*: (Entering|Leaving) directory '(.*)'", line):
            folders = [*folders, Path(moved[2])] if moved[1] == "Entering" else folders[:-1]
        elif compiler in line:
            folder = folders[-1]
            for name, *words in _commands(line):
                if name == "cd" and words:
                    folder = folder / words[0]
                elif Path(name).name == compiler:
                    yield from _units(words, folder, root)


def units(program: Path, root: Path, compiler: str = "nvcc") -> tuple[Unit, ...]:
    """What the program's Makefile gives to nvcc, or to hipcc, which takes C++ for HIP too."""
    found = dict.fromkeys(_dry_run(program, root, compiler))
    if compiler == "hipcc":
        return tuple(u if u.language == "c" else replace(u, language="cu") for u in found)
    return tuple(found)


def _chosen(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def programs(root: Path, patterns: list[str]) -> list[Case]:
    return [
        Case(folder.name, units(folder, root))
        for folder in sorted(root.iterdir())
        if folder.is_dir() and _chosen(folder.name, patterns)
    ]


def files(root: Path, patterns: list[str], includes: list[Path]) -> list[Case]:
    """Each .cu file as a case of its own."""
    cases = []
    for path in sorted(root.rglob("*.cu")):
        name = path.relative_to(root)
        if _chosen(str(name), patterns):
            flags = ["-I" + _portable(str(folder), path.parent, root) for folder in includes]
            unit = Unit(str(name.parent), path.name, "cu", (*flags, "-std=c++17"))
            cases.append(Case(str(name), (unit,)))
    return cases
