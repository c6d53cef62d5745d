"""Fixtures for the tests that run the cuport program."""

import subprocess

import pytest
import rocm_prefix
import toolchain


@pytest.fixture
def cuport(tmp_path):
    """Runs cuport in the test's own folder, and checks the exit status."""

    def run(*arguments, status=0, stdin=None, **options):
        options.setdefault("cwd", tmp_path)
        done = subprocess.run(
            [toolchain.cuport(), *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=120,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def tree(tmp_path):
    """Writes files, given as {path: text or bytes}, into the test's own folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write


@pytest.fixture(scope="session")
def rocm(tmp_path_factory):
    """The environment of a user who has ROCm."""
    return rocm_prefix.environment(tmp_path_factory.mktemp("rocm"))


@pytest.fixture
def run(tmp_path, rocm):
    """Runs a build tool with ROCm at hand, and gives all that it printed."""

    def start(*command, status=0, cwd=".", **variables):
        done = subprocess.run(
            list(map(str, command)),
            cwd=tmp_path / cwd,
            env=rocm | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return start
