"""Ports a whole tree with each tool. cuport is always run; hipify-perl is slow, so it is given only
the files that it has not seen before."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

import toolchain

from corpus import store

SOURCE_SUFFIX = re.compile(r"\.(c|cc|cpp|cxx|cu|cuh|h|hh|hpp|hxx|inl|inc|tpp)", re.I)
FINDING = re.compile(r"^(.+?):(\d+):\d+: error: (.*) \[([^\]\s]+)\]$", re.M)
HIPIFY_BATCH = 100


class BenchmarkError(RuntimeError):
    pass


@dataclass(frozen=True)
class Finding:
    """An error that cuport reported, at a line of the original."""

    file: str
    line: int
    text: str
    rule: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text} [{self.rule}]"


@dataclass(frozen=True)
class Port:
    tree: Path
    version: str
    flags: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    hip_flags: tuple[str, ...] = ()


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True)
    if done.returncode:
        raise BenchmarkError(f"{shlex.join(command[:4])} failed:\n{os.fsdecode(done.stderr)}")
    return os.fsdecode(done.stdout or done.stderr).strip()


def sources(root: Path) -> list[Path]:
    """The C, C++ and CUDA files under a folder."""
    return sorted(
        path
        for path in root.rglob("*")
        if SOURCE_SUFFIX.fullmatch(path.suffix) and path.is_file() and not path.is_symlink()
    )


def copy_tree(root: Path, copy: Path) -> None:
    """Links are kept, and those into the tree lead into the copy."""
    shutil.copytree(root, copy, symlinks=True, copy_function=shutil.copy)
    for link in copy.rglob("*"):
        if link.is_symlink() and (target := link.readlink()).is_relative_to(root):
            link.unlink()
            link.symlink_to(os.path.relpath(copy / target.relative_to(root), link.parent))


def with_cuport(root: Path, tree: Path, options: list[str], cuport: str | None = None) -> Port:
    cuport = cuport or toolchain.cuport()
    command = [cuport, "port", str(root), "-o", str(tree), *options]
    done = subprocess.run(command, capture_output=True)
    log = os.fsdecode(done.stderr)
    tree.with_suffix(".log").write_bytes(done.stderr)
    if done.returncode not in (0, 1):
        raise BenchmarkError(f"{shlex.join(command)}: status {done.returncode}\n{log[-2000:]}")
    findings = tuple(
        Finding(os.path.relpath(root / file, root), int(line), text, rule)
        for file, line, text, rule in FINDING.findall(log)
    )
    flags = tuple(shlex.split(output_of(cuport, "cflags")))
    # An older cuport, measured for comparison, has no --hip.
    has_hip = "--hip" in output_of(cuport, "cflags", "--help")
    hip_flags = tuple(shlex.split(output_of(cuport, "cflags", "--hip"))) if has_hip else flags
    return Port(tree, output_of(cuport, "--version"), flags, findings, hip_flags)


def _hipify(batch: list[tuple[Path, Path]]) -> None:
    """Fills each cache entry from its source."""
    with tempfile.TemporaryDirectory() as scratch:
        copies = {Path(scratch, entry.name): entry for entry, _ in batch}
        for entry, source in batch:
            shutil.copyfile(source, Path(scratch, entry.name))
        output_of(toolchain.hipify_perl(), "-quiet-warnings", "-inplace", *map(str, copies))
        for copy, entry in copies.items():
            store.write(entry, copy.read_bytes())


def with_hipify(root: Path, tree: Path, included: set[str], pool: Executor) -> Port:
    """`included` names files to port whatever their suffix."""
    folder = store.FOLDER / "hipify-perl" / store.digest(toolchain.hipify_perl())
    paths = {*sources(root), *((root / name).resolve() for name in included)}
    entries = {p: folder / (store.digest(p) + p.suffix) for p in paths if p.is_relative_to(root)}
    new = list({entry: path for path, entry in entries.items() if not entry.exists()}.items())
    list(pool.map(_hipify, (new[i : i + HIPIFY_BATCH] for i in range(0, len(new), HIPIFY_BATCH))))
    copy_tree(root, tree)
    for path, entry in entries.items():
        (tree / path.relative_to(root)).unlink()
        shutil.copyfile(entry, tree / path.relative_to(root))
    return Port(tree, hipify_version())


def hipify_version() -> str:
    done = subprocess.run([toolchain.hipify_perl(), "-version"], capture_output=True, text=True)
    return (done.stdout + done.stderr).strip().splitlines()[0]
