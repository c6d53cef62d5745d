"""The coverage page counts each name once, under what becomes of it."""

import subprocess

import toolchain

TOOL = toolchain.ROOT / "tools" / "write-coverage"
TABLE = """\
@library first
cuOld    function  cuportOld  args=1 needs=cuport/old.h
cuOld    function  hipOld     warn=rule | why
cuNone   function  -          | why
first.h  header    cuport/first.h
@library second
cuKept   type      =
"""


def write(folder):
    command = [TOOL, "--mappings", folder, "-o", folder / "page.md"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_counts(tmp_path):
    (tmp_path / "some.map").write_text(TABLE)
    assert write(tmp_path).returncode == 0
    assert (tmp_path / "page.md").read_text().splitlines()[-3:] == [
        "| first | 3 | 1 | 1 | 1 | 1 |",
        "| second | 1 | 1 | 0 | 0 | 0 |",
        "| **All** | 4 | 2 | 1 | 1 | 1 |",
    ]


def test_a_folder_without_tables_leaves_the_page(tmp_path):
    (tmp_path / "page.md").write_text("kept")
    assert f"{tmp_path}: no rows" in write(tmp_path).stderr
    assert (tmp_path / "page.md").read_text() == "kept"
