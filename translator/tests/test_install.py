"""Installs from the release tarball and from a clone, and uses each from outside the checkout."""

import os
import re
import shutil
import subprocess

import pytest
import toolchain

GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
UNOPTIMISED = ["-Dbuildtype=plain", "-Dtests=disabled"]


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """Of the working tree as it is, so that uncommitted work is what is tested."""
    origin, folder = tmp_path_factory.mktemp("origin"), tmp_path_factory.mktemp("clone")
    call(*GIT, "init", "-q", cwd=origin)
    call(*GIT, f"--git-dir={origin}/.git", "--work-tree=.", "add", ".", cwd=toolchain.ROOT)
    call(*GIT, "commit", "-qm", "All", cwd=origin)
    call(*GIT, "clone", "-q", origin.as_uri(), folder)
    call("meson", "setup", "build", "--prefix=/any/where", *UNOPTIMISED, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_tarball(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    call("meson", "dist", "-C", "build", "--no-tests", "--formats=gztar", cwd=clone)
    shutil.unpack_archive(next(clone.glob("build/meson-dist/*.tar.gz")), folder)
    (source,) = folder.iterdir()
    call("meson", "setup", "build", f"--prefix={folder}/prefix", *UNOPTIMISED, cwd=source)
    call("meson", "install", "-C", "build", cwd=source)
    shutil.rmtree(source)
    return folder / "prefix"


@pytest.fixture(scope="module")
def from_clone(clone, tmp_path_factory):
    """Not where it was configured to go, as after a move."""
    folder = tmp_path_factory.mktemp("moved here")
    call("meson", "install", "-C", "build", f"--destdir={folder}", cwd=clone)
    return folder / "any/where"


@pytest.mark.parametrize("way", ["from_tarball", "from_clone"])
def test_ports_the_example(request, run, tmp_path, way):
    prefix = request.getfixturevalue(way)
    shutil.copytree(toolchain.ROOT / "testdata/example", tmp_path / "example")
    run(prefix / "bin/cuport", "port", "example", "-o", "out")
    assert "hipMalloc" in "".join(path.read_text() for path in tmp_path.glob("out/*.cu"))
    assert f"{prefix}/include" in run(prefix / "bin/cuport", "cflags")


def test_manual_and_completion_cover_every_option(from_tarball, run):
    program = from_tarball / "bin/cuport"
    manual = (from_tarball / "share/man/man1/cuport.1").read_text().replace("\\-", "-")

    def complete(*words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
        script += '_cuport "$1"; echo "${COMPREPLY[@]}"'
        completion = from_tarball / "share/bash-completion/completions/cuport"
        return run("bash", "-c", script, completion, program, *words).split()

    commands = re.findall(r"^  (\w+)", run(program, "--help"), re.M)
    assert {"port", "cc", "check", "hipify"} <= set(commands) <= set(complete(""))
    for command in commands:
        options = set(re.findall(r"^  (?:-\w, )?(-[\w-]+)", run(program, command, "--help"), re.M))
        section = manual.partition(f".SS cuport {command}\n")[2].partition(".SS")[0]
        assert options - {"--help"} <= set(re.findall(r"-[\w-]+", section))
        assert options <= set(complete(command, "-"))
    assert complete("port", "--launch", "=", "m") == ["macro"]


@pytest.mark.parametrize("package, options", [("cuport", []), ("cuport-hip", ["--hip"])])
def test_pkg_config_agrees_with_cflags(from_tarball, run, package, options):
    given = run(
        "pkg-config", "--cflags", package, PKG_CONFIG_PATH=f"{from_tarball}/share/pkgconfig"
    )
    flags = ["-I" + os.path.normpath(w[2:]) if w[:2] == "-I" else w for w in given.split()]
    assert sorted(flags) == sorted(run(from_tarball / "bin/cuport", "cflags", *options).split())


@pytest.mark.parametrize(
    "configure, build, program, idle",
    [
        ("true", "make", "app", "is up to date"),
        ("cmake -B build -G Ninja", "ninja -C build", "build/app", "no work to do"),
        ("meson setup build", "ninja -C build", "build/app", "no work to do"),
    ],
    ids=["make", "cmake", "meson"],
)
def test_prebuild_step(from_tarball, run, rocm, tmp_path, configure, build, program, idle):
    shutil.copytree(toolchain.ROOT / "testdata/builds/prebuild", tmp_path, dirs_exist_ok=True)
    installed = {
        "PATH": f"{from_tarball}/bin:{rocm['PATH']}",
        "PKG_CONFIG_PATH": f"{from_tarball}/share/pkgconfig",
    }
    run(*configure.split(), **installed)
    run(*build.split(), **installed)
    assert b"_Z5scalePf.kd" in (tmp_path / program).read_bytes()
    assert idle in run(*build.split(), **installed)
    (tmp_path / "scale.cuh").write_text("\n")
    commands = run(*build.split(), "-n", *["-v"] * ("ninja" in build), **installed)
    assert "main.cu" in commands and "-fno-strict-return" in commands
