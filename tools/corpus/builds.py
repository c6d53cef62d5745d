"""Compiles cases in one tree, and never compiles the same thing twice.

A stored result is found by the compiler, the command and the source's content. It holds while
every file that the compile read is unchanged, every header that it missed is still missing, and
nothing has appeared that could hide a header. The tree's own path is part of none of these.
"""

import json
import os
import re
import shlex
import subprocess
import time
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from corpus import store
from corpus.cases import Case, Unit
from corpus.compilers import Compiler
from corpus.precompiled import Precompiled

MISSING_HEADER = re.compile(r"fatal error: (?:'(.+)' file not found|(.+): No such file)")
INTERRUPTED = re.compile(r"Killed|Terminated|Interrupt|No space left|out of memory|^timeout:", re.M)


@dataclass(frozen=True)
class Outcome:
    """What came of a case. `read` has the tree's files by relative path, others by absolute."""

    passed: bool
    read: frozenset[str]
    command: str = ""
    errors: str = ""

    @property
    def own_files(self) -> set[str]:
        return {name for name in self.read if not os.path.isabs(name)}


@cache
def _version(compiler: str) -> str:
    return subprocess.run([compiler, "--version"], capture_output=True, text=True).stdout


class Builder:
    def __init__(self, tree: Path, compiler: Compiler, shortcut: Precompiled | None = None) -> None:
        self.tree = tree
        self.compiler = compiler
        self.shortcut = shortcut
        self.compiled = 0
        self._started = time.time()
        self._digest = cache(lambda name: store.digest(tree / name))

    def build(self, case: Case) -> Outcome:
        """Stops at the first unit that fails."""
        read: set[str] = set()
        for unit in case.units:
            entry = self._recall(unit) or self._compile(unit)
            read.update(name for name, digest in entry["files"].items() if digest)
            if not entry["passed"]:
                move = shlex.join(["cd", str(self.tree / unit.folder)])
                command = shlex.join([*self.compiler.command(unit), "-o", "/dev/null"])
                return Outcome(False, frozenset(read), f"{move} && {command}", entry["errors"])
        return Outcome(True, frozenset(read))

    def _name(self, unit: Unit, path: str) -> str:
        """A path as the compiler wrote it, in the form that `Outcome.read` has."""
        return os.path.normpath(os.path.join(self.tree, unit.folder, path)).removeprefix(
            f"{self.tree}/"
        )

    def _slot(self, unit: Unit, compiler: Compiler, by_shortcut: bool) -> Path:
        command = [word.replace(str(self.tree), "") for word in compiler.command(unit)]
        command += ["(precompiled)"] * by_shortcut
        source = self._digest(self._name(unit, unit.source))
        key = store.key(_version(command[0]), unit.folder, command, source)
        return store.FOLDER / "compiles" / key

    def _stored(
        self, unit: Unit, compiler: Compiler, by_shortcut: bool = False
    ) -> dict[str, Any] | None:
        for path in self._slot(unit, compiler, by_shortcut).glob("*.json"):
            entry: dict[str, Any] = json.loads(path.read_bytes())
            files = entry["files"]
            unchanged = all(self._digest(name) == digest for name, digest in files.items())
            if unchanged and entry["rivals"] == self._rivals(unit, set(files)):
                return entry
        return None

    def _recall(self, unit: Unit) -> dict[str, Any] | None:
        """What passed a full compile would pass a quick one."""
        if self.compiler.quick:
            full = self._stored(unit, replace(self.compiler, quick=False))
            if full and full["passed"]:
                return full
        if self.shortcut and (entry := self._stored(unit, self.compiler, by_shortcut=True)):
            return entry
        return self._stored(unit, self.compiler)

    def _search_path(self, unit: Unit) -> set[str]:
        return {self._name(unit, w[2:]) for w in self.compiler.command(unit) if w.startswith("-I")}

    def _rivals(self, unit: Unit, files: set[str]) -> list[str]:
        """What lies on the project's search path under a name that an include may have used."""
        own = {os.path.dirname(name) for name in files if not os.path.isabs(name)}
        parts = {part for name in files for part in name.split("/")[-3:]}
        return sorted(
            os.path.join(folder, name)
            for folder in own | self._search_path(unit)
            if (self.tree / folder).is_dir()
            for name in parts.intersection(os.listdir(self.tree / folder))
        )

    def _missed(self, unit: Unit, errors: str, read: set[str]) -> set[str]:
        """The places where a header that was not found might turn up."""
        folders = self._search_path(unit) | {
            str(folder) for name in read for folder in Path(name).parents
        }
        return {
            os.path.normpath(os.path.join(folder, by_clang or by_gcc))
            for by_clang, by_gcc in MISSING_HEADER.findall(errors)
            for folder in folders
        }

    def _changed_meanwhile(self, name: str) -> bool:
        path = self.tree / name
        return path.exists() and path.stat().st_ctime > self._started

    def _compile(self, unit: Unit) -> dict[str, Any]:
        self.compiled += 1
        folder, shortcut = self.tree / unit.folder, self.shortcut if unit.language == "cu" else None
        if shortcut:
            status, errors, headers = shortcut.check(self.compiler, unit, folder)
        else:
            status, errors, headers = self.compiler.run(self.compiler.command(unit), folder)
        read = {self._name(unit, path) for path in {unit.source, *headers}}
        files = read | self._missed(unit, errors, read)
        entry = {
            "passed": status == 0,
            "errors": errors.replace(f"{self.tree}/", "") if status else "",
            "files": {name: self._digest(name) for name in sorted(files)},
            "rivals": self._rivals(unit, files),
        }
        repeatable = status == 0 or ("error" in errors and not INTERRUPTED.search(errors))
        if repeatable and not any(map(self._changed_meanwhile, read)):
            name = store.key(entry["files"], entry["rivals"]) + ".json"
            slot = self._slot(unit, self.compiler, by_shortcut=bool(shortcut))
            store.write(slot / name, json.dumps(entry).encode())
        return entry
