"""What 0.1.0 wrote still compiles and still opens. testdata/released/ holds its files."""

import json
import re
import shutil
import subprocess

import pytest
import toolchain

RELEASED = toolchain.ROOT / "testdata/released/0.1.0"
RUNTIME = toolchain.ROOT / "runtime"
MORE = "__global__ void vote(int *n) { *n = __any_sync(~0u, *n); }\ncudaEvent_t event;\n"


@pytest.fixture
def root(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    for folder in "hip", "neutral", "shim":
        shutil.copytree(RELEASED / "runtime/cuport", tmp_path / folder / "cuport")
    return tmp_path


def compile_for_amd(*arguments, cwd):
    command = [*toolchain.hip_compiler(), "-fsyntax-only", "--cuda-device-only", "-w"]
    subprocess.run([*command, *arguments], cwd=cwd, check=True)


@pytest.mark.parametrize(
    "arguments",
    [
        "wide-hip/wide.cu -include wide-hip/rewritten.cu",
        "wide-neutral/wide.cu -include wide-neutral/rewritten.cu",
        "wide/wide.cu -Iwide-shim -include wide-shim/shim.h",
    ],
)
def test_its_output_compiles_against_this_runtime(arguments):
    compile_for_amd(f"-I{RUNTIME}", *arguments.split(), cwd=RELEASED)


def test_the_runtime_keeps_its_headers_and_names():
    files = [*RUNTIME.glob("cuport/**/*.h"), *toolchain.ROOT.glob("mappings/*.map")]
    words = {word for path in files for word in re.findall(r"\w+", path.read_text())}
    names = (RELEASED / "names.txt").read_text().split()
    assert [name for name in names if "/" in name and not (RUNTIME / name).exists()] == []
    assert [name for name in names if "/" not in name and name.split("::")[-1] not in words] == []


def assert_runtime_is_this_one(folder):
    for old in (RELEASED / "runtime/cuport").iterdir():
        if (current := RUNTIME / "cuport" / old.name).exists():
            assert (folder / "cuport" / old.name).read_text() == current.read_text()


@pytest.mark.parametrize(
    ("command", "folder", "built"),
    [
        ("port small -o hip", "hip", "hip/sum.cu"),
        ("port small -o neutral --target neutral", "neutral", "neutral/sum.cu"),
        ("shim small -o shim/shim.h --forward", "shim", "small/sum.cu -Ishim -include shim.h"),
    ],
)
def test_its_output_folders_are_ported_into_again(cuport, root, command, folder, built):
    with open(root / "small/sum.cu", "a") as source:
        source.write(MORE)
    assert "by hand" not in cuport(*command.split(), "--no-config").stderr
    assert_runtime_is_this_one(root / folder)
    compile_for_amd(*built.split(), cwd=root)


@pytest.mark.parametrize("how", ["--in-place", "-o../again", "--diff"])
def test_a_tree_that_it_ported_in_place_gets_the_new_runtime(cuport, tree, root, how):
    (root / "hip/.cuport-manifest").unlink()
    tree({"hip/more.cu": MORE})
    done = cuport("port", ".", how, "--no-config", cwd=root / "hip")
    if how == "--diff":
        subprocess.run(["patch", "-p1"], input=done.stdout, text=True, cwd=root / "hip", check=True)
    assert_runtime_is_this_one(root / ("again" if "again" in how else "hip"))


def test_a_hand_edit_of_its_runtime_is_kept(cuport, root):
    edited = (root / "hip/cuport/warp.h").read_text() + "// mine\n"
    (root / "hip/cuport/warp.h").write_text(edited)
    assert "by hand" in cuport("port", "small", "-o", "hip", "--no-config", status=2).stderr
    assert (root / "hip/cuport/warp.h").read_text() == edited


def test_its_configuration_mapping_files_and_baseline_open(cuport, root):
    cuport("port")
    text = (root / "configured/sum.cu").read_text()
    assert "poolFree(n)" in text and "hipLaunchKernelGGL" in text
    assert "1 finding in the baseline" in cuport("scan").stdout
    cuport("scan", "small", "--no-config", "--map=rows.map", "--fail-on=never")


def members(value, path=""):
    if isinstance(value, list):
        return {each for item in value for each in members(item, f"{path}[]")}
    if isinstance(value, dict):
        return {each for key, item in value.items() for each in members(item, f"{path}.{key}")}
    return {(path, type(value))}


def test_a_json_report_has_all_of_its_members(cuport, root):
    old = json.loads((root / "report.json").read_text())
    new = json.loads(cuport("scan", "small", "--no-config", "--format=json").stdout)
    assert new["format"] == old["format"] and members(old) - members(new) == set()
