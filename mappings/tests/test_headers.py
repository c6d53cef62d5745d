"""Holds every table against the real headers of CUDA and ROCm, and against the runtime."""

import subprocess
from functools import cache

import pytest
import toolchain
from tables import draft, headers, library, rows
from tables.compare import Comparison

ROWS = rows.read_all()
TABLE = rows.Table(ROWS)
LIBRARIES = [library.load(name) for name in library.known()]
# These headers are no part of CUDA or of ROCm, and have tests of their own.
ELSEWHERE = ("pytorch", "sdk")
HEADER_ROWS = [
    row for row in ROWS if row.kind == "header" and row.target and row.library not in ELSEWHERE
]
NAME_ROWS = [row for rows_of in TABLE.by_name.values() for row in rows_of if row.target]
CLANG_KEYWORDS = {"__noinline__", "void"}
NEEDED = sorted({header for row in ROWS for header in row.needs})


@cache
def everything():
    """One parse of all that ported code may include. The include graph tells the rest."""
    included = [header for each in LIBRARIES for header in each.hip_headers]
    included += [row.target for row in HEADER_ROWS if row.target.startswith("cuport/")]
    flags = [flag for each in LIBRARIES for flag in each.hip_flags]
    return headers.read_hip(list(dict.fromkeys(NEEDED + included)), flags)


@cache
def in_sight(needs, library_name):
    """The headers that a file sees which includes the library and gets what the row needs."""
    supplied = ["__clang_hip_runtime_wrapper.h", *needs]
    if library_name not in ("runtime", "driver", "device"):
        supplied += [row.target for row in HEADER_ROWS if row.library == library_name]
    return everything().reachable(supplied)


def exists(row, name):
    found = everything().find(name)
    if not found or not row.needs:
        return bool(found) or name in CLANG_KEYWORDS
    return bool(in_sight(tuple(row.needs), row.library).intersection(found.headers))


def test_every_hip_header_exists():
    wanted = sorted({*NEEDED, *(row.target for row in HEADER_ROWS)})
    probes = "".join(f'#if !__has_include(<{name}>)\n"{name}"\n#endif\n' for name in wanted)
    command = [toolchain.clang(), *toolchain.hip_host_flags(), f"-I{toolchain.RUNTIME}"]
    absent = subprocess.check_output([*command, "-E", "-P", "-xc++", "-"], input=probes, text=True)
    assert absent.split() == []


def test_every_hip_name_is_declared_by_what_its_row_needs():
    names = [(row, row.target) for row in NAME_ROWS if row.kind != "macro"]
    # An inner namespace may have a row of its own, for code that has opened the outer one.
    names = [
        (row, name) for row, name in names if row.kind != "namespace" or not row.is_conditional
    ]
    names += [(row, row.attributes["native"]) for row in NAME_ROWS if "native" in row.attributes]
    assert len(names) > 2000
    assert [f"{row.place}: {name}" for row, name in names if not exists(row, name)] == []


def test_every_renamed_field_is_a_member_of_something():
    paths = [path for name in everything().names.values() for path in name.fields]
    members = {member for path in paths for member in path.split(".")}
    kept = [row for row in TABLE.fields.values() if row.target]
    assert kept
    assert [row.place for row in kept if row.target not in members] == []


@pytest.mark.parametrize("each", LIBRARIES, ids=lambda each: each.name)
def test_every_public_cuda_name_has_a_row(each):
    cuda = each.read_cuda()
    assert each.public_names(cuda), cuda.errors[:3]
    assert [name.name for name in draft.without_row(each, cuda, TABLE)] == []


@pytest.mark.parametrize("each", LIBRARIES, ids=lambda each: each.name)
def test_differences_in_signature_value_and_order_are_marked(each):
    cuda = each.read_cuda()
    assert list(Comparison(cuda, everything(), TABLE).unmarked(each.own_names(cuda))) == []


def test_the_list_of_names_that_hip_spells_alike_is_current():
    written = subprocess.check_output(toolchain.ROOT / "tools" / "write-hip-spells", text=True)
    assert written == (toolchain.ROOT / "mappings" / "hip_spells.list").read_text()
