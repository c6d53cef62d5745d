"""Runs clang for bench-builds, and compiles the same preprocessed text only once.

A build through `cuport cc` and one of the ported tree give clang the same code under other paths
and line numbers. Where the two preprocess alike and have the same flags for code generation, the
second gets the first one's object. Each run adds a line to $BENCH_LOG: the CPU seconds that it
took here, and those that clang takes for it without this script.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

PREPROCESS = ["-E", "-P", "-w", "-D__LINE__=0", '-D__FILE__=""', "-D__builtin_LINE()=0"]
PREPROCESS += ['-D__TIME__=""', '-D__DATE__=""']
PATH_FLAGS = {"-o", "-I", "-isystem", "-ivfsoverlay", "-include", "-x"}
# Other warning flags can decide whether a compile passes.
HARMLESS = ("-I", "-D", "-U", "-Wno-unused-command-line-argument")


def cpu_s() -> float:
    return sum(os.times()[:4])


def timed(command: list[str]) -> tuple[int, float]:
    before = cpu_s()
    return subprocess.call(command), cpu_s() - before


def key(command: list[str]) -> str | None:
    """None for what is no plain compile to a named object, or does not preprocess."""
    if "-c" not in command or "-o" not in command or any(w.startswith("-M") for w in command):
        return None
    at = command.index("-o")
    rest = [word for word in command[:at] + command[at + 2 :] if word != "-c"]
    done = subprocess.run([*rest, *PREPROCESS], capture_output=True)
    flags = {
        word
        for before, word in zip(command, command[1:], strict=False)
        if not {before, word} & PATH_FLAGS and not word.startswith(HARMLESS)
    }
    digest = hashlib.sha256(repr([command[0], *sorted(flags)]).encode() + done.stdout)
    return digest.hexdigest() if done.returncode == 0 else None


def compile_once(command: list[str], store: Path) -> tuple[int, float]:
    name = key(command)
    if not name:
        return timed(command)
    output, stored = Path(command[command.index("-o") + 1]), store / name
    if stored.exists():
        cost, _, content = stored.read_bytes().partition(b"\n")
        output.write_bytes(content)
        return 0, float(cost)
    status, cost_s = timed(command)
    if status == 0:
        partial = stored.with_suffix(f".{os.getpid()}")
        partial.write_bytes(f"{cost_s}\n".encode() + output.read_bytes())
        partial.replace(stored)
    return status, cost_s


def main(store: str, *command: str) -> int:
    status, cost_s = compile_once(list(command), Path(store))
    with open(os.environ["BENCH_LOG"], "a") as log:
        print(cpu_s(), cost_s, file=log)
    return status


if __name__ == "__main__":
    os._exit(main(*sys.argv[1:]))  # the interpreter's own shutdown would count as cuport's time
