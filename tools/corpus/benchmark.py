"""One run of the corpus benchmark: keep the cases that nvcc accepts, port the tree with each tool,
compile the ported cases, and hold cuport's findings against what the compiler said."""

import sys
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

import toolchain

from corpus import branches, libraries, ports
from corpus.builds import Builder, Outcome
from corpus.cases import Case
from corpus.compilers import Compiler
from corpus.ports import Port
from corpus.precompiled import Precompiled
from corpus.report import Record, Result, Run


class Benchmark:
    def __init__(
        self, root: Path, compiler: Compiler, pool: Executor, shortcut: Precompiled | None = None
    ) -> None:
        self.root = root
        self.compiler = compiler
        self.pool = pool
        self.shortcut = shortcut
        self.accepted: dict[Case, Outcome] = {}
        mode = ", syntax only" if compiler.quick else ", precompiled" if shortcut else ""
        if compiler.arch:
            mode = f", ROCm {toolchain.RELEASE}{mode}"
        self.run = Run(str(root), (compiler.arch or "nvcc") + mode)

    def _build(self, label: str, builder: Builder, cases: list[Case]) -> dict[Case, Outcome]:
        outcomes = {}
        before = builder.compiled
        for case, outcome in zip(cases, self.pool.map(builder.build, cases), strict=True):
            outcomes[case] = outcome
            if sys.stderr.isatty():
                print(f"{label}: {len(outcomes)} of {len(cases)}", end="\033[K\r", file=sys.stderr)
        self.run.compiles += builder.compiled - before
        return outcomes

    def select(self, cases: list[Case]) -> None:
        """Where nvcc will also judge the ports, it judges the originals in the same way."""
        nvcc = Compiler(None, quick=True) if self.compiler.arch else self.compiler
        builder = Builder(self.root, nvcc)
        for case, outcome in self._build("nvcc", builder, cases).items():
            if "requires separate compilation" in outcome.errors:
                case = Case(case.name, tuple(replace(u, relocatable=True) for u in case.units))
                outcome = self._build("nvcc", builder, [case])[case]
            if case.units and outcome.passed:
                self.accepted[case] = outcome
                self.run.cases[case.name] = Record(libraries.used(self.root, outcome))
            else:
                errors = outcome.errors or "no Makefile that gives nvcc a source"
                self.run.left_out[case.name] = Result(False, outcome.command, errors)

    def select_by_port(self, cases: list[Case], port: Port) -> None:
        """Accepts every case whose port compiles, and asks nvcc only about the others."""
        self.run.all_admitted = False
        outcomes = self._build("cuport", self._builder(port), cases)
        for case, outcome in outcomes.items():
            if case.units and outcome.passed:
                self.accepted[case] = outcome
                self.run.cases[case.name] = Record([])
        self.select([case for case in cases if case not in self.accepted])

    def _builder(self, port: Port) -> Builder:
        compiler = replace(self.compiler, extra=port.flags, hip_extra=port.hip_flags)
        return Builder(port.tree, compiler, self.shortcut)

    def _measure(self, tool: str, port: Port) -> dict[Case, Outcome]:
        outcomes = self._build(tool, self._builder(port), list(self.accepted))
        self.run.tools[tool] = port.version
        for case, outcome in outcomes.items():
            result = Result(outcome.passed, outcome.command, outcome.errors)
            self.run.cases[case.name].results[tool] = result
        return outcomes

    def measure_hipify(self, tree: Path) -> None:
        own = {name for outcome in self.accepted.values() for name in outcome.own_files}
        self._measure("hipify-perl", ports.with_hipify(self.root, tree, own, self.pool))

    def measure_cuport(self, port: Port) -> None:
        outcomes = self._measure("cuport", port)
        list(self.pool.map(lambda case: self._audit(port, case, outcomes[case]), outcomes))

    def _audit(self, port: Port, case: Case, outcome: Outcome) -> None:
        # A failed compile stops early, so nvcc's reading of the original completes the list.
        names = outcome.own_files | self.accepted[case].own_files
        read = {(self.root / name).resolve() for name in names}
        findings = [finding for finding in port.findings if self.root / finding.file in read]
        result = self.run.cases[case.name].results["cuport"]
        result.findings = list(map(str, findings))
        if outcome.passed and findings and self.compiler.arch:
            alarms = branches.compiled(findings, self.root, self._builder(port), case)
            result.false_alarms = list(map(str, alarms))
