"""Measures one run of a command with all that it starts: wall time, CPU time and peak memory."""

import os
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

from corpus.ports import BenchmarkError

MEMORY = re.compile(r"^(?:Rss|Pss): +(\d+) kB", re.M)
SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.001, 0.05


@dataclass
class Cost:
    wall_s: float = 0
    cpu_s: float = 0
    rss_mb: float = 0  # counts a shared page once for each process
    pss_mb: float = 0  # divides it among them


def _family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(FileNotFoundError, ProcessLookupError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _family(int(child))


def _memory_mb(pid: int) -> list[float]:
    """RSS and PSS, both zero once the process has ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        if sizes := MEMORY.findall(Path(f"/proc/{pid}/smaps_rollup").read_text()):
            return [int(size) * 1024 / 1e6 for size in sizes]
    return [0, 0]


def _watch_memory(pid: int, cost: Cost, ended: Event) -> None:
    pause = SHORTEST_PAUSE_S
    while not ended.is_set():
        rss, pss = map(sum, zip(*map(_memory_mb, _family(pid)), strict=True))
        cost.rss_mb, cost.pss_mb = max(cost.rss_mb, rss), max(cost.pss_mb, pss)
        ended.wait(pause)
        pause = min(pause * 1.05, LONGEST_PAUSE_S)


def _start_on(cores: int, command: list[str], log: int) -> subprocess.Popen[bytes]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    finally:
        os.sched_setaffinity(0, allowed)


def measure(command: list[str], cores: int, worst_status: int, memory: bool) -> Cost:
    """Watching the memory slows a short run, so ask for it in a run of its own."""
    cost, ended = Cost(), Event()
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = _start_on(cores, command, log.fileno())
        watcher = Thread(target=_watch_memory, args=(process.pid, cost, ended), daemon=True)
        if memory:
            watcher.start()
        _, status, usage = os.wait4(process.pid, 0)
        cost.wall_s, cost.cpu_s = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if not 0 <= process.returncode <= worst_status:
            log.seek(0)
            said = os.fsdecode(log.read()[-2000:])
            raise BenchmarkError(f"{shlex.join(command)}: status {process.returncode}\n{said}")
    return cost
