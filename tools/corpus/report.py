"""The results of a run, and their summary as text. The JSON file is these records as they are."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

ERROR_LINE = re.compile(r"\b(?:error|fatal) *(?:#\S+)?: (.*)")
QUOTED = re.compile(r"""'[^']*'( \(aka '[^']*'\))?|"[^"]*\"""")
SUGGESTION = re.compile(r"; did you mean .*")
EXAMPLES = 4


@dataclass
class Result:
    passed: bool
    command: str  # of the compile that failed
    errors: str
    findings: list[str] = field(default_factory=list)  # errors in files that the case reads
    false_alarms: list[str] = field(default_factory=list)


@dataclass
class Record:
    libraries: list[str]
    results: dict[str, Result] = field(default_factory=dict)  # by tool


@dataclass
class Run:
    corpus: str
    compiled_with: str
    all_admitted: bool = True  # by nvcc, whose reading also tells which libraries a case uses
    left_out: dict[str, Result] = field(default_factory=dict)
    cases: dict[str, Record] = field(default_factory=dict)
    tools: dict[str, str] = field(default_factory=dict)  # with their versions
    compiles: int = 0  # that the cache could not answer
    regressions: list[str] = field(default_factory=list)
    silent_failures: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)

    def judge(self) -> None:
        """Fills the three lists of cases that count against cuport."""
        for name, record in self.cases.items():
            ours, peers = record.results["cuport"], record.results.get("hipify-perl")
            if peers and peers.passed and not ours.passed:
                self.regressions.append(name)
            if not ours.passed and not ours.findings:
                self.silent_failures.append(name)
            if ours.false_alarms:
                self.false_alarms.append(name)


def first_error(errors: str) -> str:
    found = ERROR_LINE.search(errors)
    return SUGGESTION.sub("", found[1]) if found else errors.strip().partition("\n")[0]


def cause(error: str) -> str:
    """An error without the names in it, but for a missing header's, which is the cause."""
    return error if error.endswith("file not found") else QUOTED.sub("_", error)


def _by_cause(results: dict[str, Result]) -> Iterator[str]:
    groups: dict[str, list[str]] = defaultdict(list)
    for name, result in results.items():
        if not result.passed:
            error = first_error(result.errors)
            detail = QUOTED.search(error) if cause(error) != error else None
            groups[cause(error)].append(f"{name} {detail[0]}" if detail else name)
    for text, names in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])):
        yield f"{len(names):5}  {text}"
        yield from (f"         {name}" for name in names)


def _score(records: list[Record], tool: str) -> str:
    return f"{sum(record.results[tool].passed for record in records)} of {len(records)}"


def _table(run: Run) -> Iterator[str]:
    records = list(run.cases.values())
    if not run.all_admitted:
        yield f"cuport: {_score(records, 'cuport')} compile; nvcc was asked only about failures"
        return
    plain = [record for record in records if not record.libraries]
    with_library = [record for record in records if record.libraries]
    yield f"{'':14}{'compile':14}{'no library':14}{'library':14}version"
    for tool, version in run.tools.items():
        scores = "".join(f"{_score(group, tool):14}" for group in (records, plain, with_library))
        yield f"{tool:14}{scores}{version}"


def _against_cuport(run: Run) -> Iterator[str]:
    def error(name: str) -> str:
        return first_error(run.cases[name].results["cuport"].errors)

    if "hipify-perl" in run.tools:
        yield f"\nPass after hipify-perl, fail after cuport: {len(run.regressions)}"
        for name in run.regressions:
            libraries = ", ".join(run.cases[name].libraries) or "no library"
            yield f"  {name} ({libraries}): {error(name)}"
    yield f"\nFail with no error finding in a file that they read: {len(run.silent_failures)}"
    yield from (f"  {name}: {error(name)}" for name in run.silent_failures)
    if run.compiled_with.startswith("nvcc"):
        return  # findings are about AMD, so nvcc cannot show one to be false
    yield f"\nPass with an error finding in a line that they compile: {len(run.false_alarms)}"
    for name in run.false_alarms:
        alarms = run.cases[name].results["cuport"].false_alarms
        yield f"  {name}: {len(alarms)}"
        yield from (f"    {alarm}" for alarm in alarms[:EXAMPLES])


def summary(run: Run) -> Iterator[str]:
    """The details first, so that the table is what stays on the screen."""
    yield f"Left out: {len(run.left_out)}"
    yield from _by_cause(run.left_out)
    for tool in run.tools:
        yield f"\nFirst errors after {tool}:"
        yield from _by_cause({name: record.results[tool] for name, record in run.cases.items()})
    if "cuport" in run.tools:
        yield from _against_cuport(run)
    yield f"\n{run.corpus}, {run.compiled_with}; {run.compiles} compiles not from the cache"
    yield from _table(run)
