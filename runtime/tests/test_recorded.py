"""Every suite in testdata/recorded gives, ported and simulated, what an NVIDIA GPU gave."""

import re
from concurrent.futures import ProcessPoolExecutor

import pytest
from recorded import build, hardware, records, simulated

# -O0, which nvcc's -G becomes, brings calls, scratch and spills. What a compiler makes of undefined
# code changes with its version.
MORE_TARGETS = {
    "warp_functions": ["gfx90a-O0"],
    "memory": ["gfx1100-O0"],
    "unset_values_no_flags": ["gfx90a-rocm6"],
    "lenient": [f"{gpu}-rocm6" for gpu in simulated.GPUS],
}
CHECKS = [
    (suite, target)
    for suite in records.suite_names()
    for target in (*simulated.GPUS, "nvcc", *MORE_TARGETS.get(suite, []))
]


@pytest.fixture(scope="module")
def jobs(request, tmp_path_factory):
    """Starts the work of all selected tests, two at a time."""
    selected = [
        item.callspec.params
        for item in request.session.items
        if item.module is request.module and "jobs" in item.fixturenames
    ]
    folder = tmp_path_factory.mktemp("ported")
    with ProcessPoolExecutor(2) as pool:
        yield {
            (job["suite"], job["target"]): pool.submit(simulated.check, **job, folder=folder)
            for job in selected
        }


@pytest.mark.parametrize(("suite", "target"), CHECKS)
def test_suite(suite, target, jobs):
    if problems := jobs[suite, target].result():
        pytest.fail("\n".join(problems), pytrace=False)


def test_records_say_where_they_come_from():
    for suite in records.suite_names():
        command, machine = (records.SUITES / f"{suite}.txt").read_text().splitlines()[:2]
        assert command.endswith(f"record {suite}")
        assert re.match(r"# NVIDIA .*, nvcc \d", machine)


def test_the_program_for_a_real_amd_gpu_links(tmp_path):
    program = hardware.link_for_amd("plain_arithmetic", tmp_path, "gfx90a")
    assert b"amdgcn-amd-amdhsa--gfx90a" in program.read_bytes()


def test_a_failed_command_shows_what_it_said():
    with pytest.raises(build.Failed, match="no-such-file"):
        build.assembly(records.source("no-such-file"), "gfx90a", [])


def test_record_text_comes_back_as_it_was():
    rows = {"a.0": [0, 0, 0, 255, 1], "a.1": [7] * 5}
    assert records.spell(rows) == "a.0 0*3 ff 1\na.1 7*5\n"
    assert records.parse("# note\n" + records.spell(rows)) == rows


@pytest.mark.parametrize(
    ("got", "units", "expected"),
    [
        ({"a.0": [1, 5]}, 0, []),
        ({"a.0": [1, 7]}, 2, []),
        ({"a.0": [1, 8]}, 2, ["a.0: 1 of 2 differ: thread 1 has 8 for 5"]),
        ({"a.0": [1]}, 0, ["a.0: not recorded, or for another block"]),
        ({}, 0, ["a.0: recorded, but not computed"]),
    ],
)
def test_comparison(got, units, expected):
    assert records.differences({"a.0": [1, 5]}, got, {"a": units}) == expected
