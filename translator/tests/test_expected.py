"""Each source in testdata/cases and testdata/rules lies beside what its port must give.

NAME.ported is the text. NAME.findings, if there are any, has their first lines. A line
`// options: ...` in the input adds options. With CUPORT_UPDATE=1 the files are rewritten, to be
reviewed. A .cu file's expected text must compile for gfx90a, with each supported release of ROCm,
unless it has an error finding.
"""

import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import toolchain

TESTDATA = toolchain.ROOT / "testdata"
SOURCES = sorted(
    path
    for folder in ("cases", "rules")
    for path in (TESTDATA / folder).rglob("*")
    if path.suffix in {".cu", ".cuh", ".h", ".inl", ".cpp", ".c"}
)
FIRST_LINE = re.compile(rb"^[^ :]+:(\d+:\d+: (?:error|warning): .*\n)", re.M)


def name(path):
    return str(path.relative_to(TESTDATA))


def beside(path, suffix):
    return path.with_name(path.name + suffix)


def expected_findings(path):
    return beside(path, ".findings").read_bytes() if beside(path, ".findings").exists() else b""


def port(path):
    options = re.search(r"// options: (.*)", path.read_text(errors="replace"))
    command = [toolchain.cuport(), "port", path.name, *shlex.split(options[1] if options else "")]
    return subprocess.run(command, cwd=path.parent, capture_output=True)


@pytest.fixture(scope="module")
def ported(tmp_path_factory):
    """A copy of the inputs in which each source is replaced by its expected port."""
    root = tmp_path_factory.mktemp("ported")
    for path in SOURCES:
        (root / name(path)).parent.mkdir(parents=True, exist_ok=True)
        if beside(path, ".ported").exists():
            shutil.copyfile(beside(path, ".ported"), root / name(path))
    return root


@pytest.mark.parametrize("path", SOURCES, ids=name)
def test_port_is_as_expected(path):
    done = port(path)
    findings = b"".join(FIRST_LINE.findall(done.stderr))
    if os.environ.get("CUPORT_UPDATE"):
        beside(path, ".ported").write_bytes(done.stdout)
        beside(path, ".findings").unlink(missing_ok=True)
        if findings:
            beside(path, ".findings").write_bytes(findings)
    assert done.returncode == int(b": error: " in findings), done.stderr.decode(errors="replace")
    assert findings.splitlines() == expected_findings(path).splitlines()
    assert done.stdout.split(b"\n") == beside(path, ".ported").read_bytes().split(b"\n")


@pytest.mark.parametrize("path", SOURCES, ids=name)
def test_second_port_changes_nothing(path, ported):
    output = ported / name(path)
    assert port(output).stdout.split(b"\n") == output.read_bytes().split(b"\n")


def builds(path):
    return path.suffix in {".cu", ".cpp"} and b": error: " not in expected_findings(path)


@pytest.fixture(scope="module")
def compiles(request, ported):
    """The compiles of the selected tests, started together so that every core is used."""
    flags = shlex.split(subprocess.check_output([toolchain.cuport(), "cflags"], text=True))

    def compile_for_amd(path, release):
        source = ported / name(path)
        command = [*toolchain.hip_compiler(release=release), "-std=c++17", *flags, "-c", source]
        command += ["-I", source.parent / "include", "-o", os.devnull]
        return subprocess.run(command, capture_output=True, text=True, errors="replace")

    selected = [
        (item.callspec.params["path"], item.callspec.params["release"])
        for item in request.session.items
        if item.originalname == "test_expected_text_compiles"
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield {case: pool.submit(compile_for_amd, *case) for case in selected}


@pytest.mark.parametrize("release", toolchain.RELEASES)
@pytest.mark.parametrize("path", filter(builds, SOURCES), ids=name)
def test_expected_text_compiles(path, release, compiles):
    done = compiles[path, release].result()
    assert done.returncode == 0, done.stderr
