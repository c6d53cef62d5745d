#!/usr/bin/python3
"""Records the suites in testdata/recorded on an NVIDIA GPU, or checks their ports."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from recorded import build, hardware, records


def record(suite: str, folder: Path, options: argparse.Namespace) -> list[str]:
    text = hardware.record(suite, folder)
    options.output.mkdir(parents=True, exist_ok=True)
    (options.output / f"{suite}.txt").write_text(text)
    return []


def amd(suite: str, folder: Path, options: argparse.Namespace) -> list[str]:
    return hardware.differences_on_amd(suite, folder, options.gpu or "native")


def simulate(suite: str, folder: Path, options: argparse.Namespace) -> list[str]:
    from recorded import simulated  # needs NumPy, which the other commands do without

    ported = build.port(records.source(suite), folder)
    gpu = options.gpu or simulated.GPUS[0]
    outcome = simulated.simulate(build.assembly(ported, gpu, build.ported_flags()))
    if options.print:
        sys.stdout.write(records.spell(outcome.rows))
        return outcome.faults
    return outcome.problems(records.read(suite))


COMMANDS = {command.__name__: command for command in (record, amd, simulate)}


def check(suite: str, options: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        try:
            problems = COMMANDS[options.command](suite, Path(folder), options)
        except (build.Failed, OSError) as error:
            problems = [str(error)]
    print("\n  ".join([f"{suite}: {'FAILED' if problems else 'ok'}", *problems]), file=sys.stderr)
    return not problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("suites", nargs="*", metavar="NAME", help="all, if none is named")
    parser.add_argument("-o", "--output", type=Path, default=records.SUITES, help="for records")
    parser.add_argument("--gpu", help="the AMD GPU to compile for")
    parser.add_argument("--print", action="store_true", help="show the simulated values")
    options = parser.parse_intermixed_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        suites = options.suites or records.suite_names()
        return 0 if all(list(pool.map(lambda suite: check(suite, options), suites))) else 1


if __name__ == "__main__":
    sys.exit(main())
