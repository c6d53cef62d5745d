"""Replays testdata/fuzz/TARGET/ through the fuzz targets: a sample, and what once broke each."""

import os
import runpy
import subprocess
from pathlib import Path

import pytest
import toolchain

DRIVER = runpy.run_path(str(toolchain.ROOT / "tools/fuzz"))
REPLAY = Path(toolchain.cuport()).resolve().parent / "translator/fuzz/replay"


@pytest.mark.parametrize("target", DRIVER["TARGETS"])
def test_kept_inputs_pass(target, tmp_path):
    inputs = sorted((toolchain.ROOT / "testdata/fuzz" / target).iterdir())
    variables = os.environ | {"CUPORT_FUZZ": target}
    done = subprocess.run([REPLAY, *inputs], cwd=tmp_path, env=variables, capture_output=True)
    assert done.returncode == 0, done.stderr.decode("latin-1")


@pytest.mark.parametrize("target", DRIVER["TARGETS"])
def test_driver_finds_seeds_and_words(target):
    assert list(DRIVER["seeds"](target))
    assert all(list(DRIVER["texts"](f"translator/{each}")) for each in DRIVER["CODE"][target])
    assert DRIVER["dictionary"](target).count("\n") > 20
