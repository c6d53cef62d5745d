"""cuport.conf: a bare command repeats a port."""

import pytest

PROJECT = {
    ".git/HEAD": "",
    "cuport.conf": """\
# The port of this project.
format = 1
path = src
map = own.map
exclude = old*
rename = Cuda=Hip
ext = cu=hip

[port]
output = ported
""",
    "own.map": "cudaFree function myFree\n",
    "src/a.cu": "void CudaDrop(void *p) { cudaFree(p); }\n",
    "src/old.cu": "",
}


@pytest.mark.parametrize("folder", [".", "src"])
def test_bare_command_repeats_the_port_from_any_folder(cuport, tree, folder):
    root = tree(PROJECT)
    cuport("port", cwd=root / folder)
    assert [p.name for p in (root / "ported").glob("[!.]*")] == ["a.hip"]
    assert "void HipDrop(void *p) { myFree(p); }" in (root / "ported/a.hip").read_text()


def test_flags_override_it(cuport, tree):
    root = tree(PROJECT)
    assert (
        "void GpuDrop(void *p) { myFree" in cuport("port", "src/a.cu", "--rename=Cuda=Gpu").stdout
    )
    assert "void CudaDrop(void *p) { hipFree" in cuport("port", "src/a.cu", "--no-config").stdout
    cuport("port", "--in-place")
    assert (root / "src/a.hip").exists()
    assert not (root / "ported").exists()


def test_search_stops_at_the_repository(cuport, tree):
    root = tree({**PROJECT, "inner/.git/HEAD": ""})
    assert "needs PATH" in cuport("port", cwd=root / "inner", status=2).stderr
    assert (
        "myFree"
        in cuport("explain", "cudaFree", "--config=../cuport.conf", cwd=root / "inner").stdout
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ntraget = hip\n", "cuport.conf:2: unknown key 'traget'"),
        ("output = x\n", "cuport.conf:1: unknown key 'output' here"),
        ("[prot]\n", "cuport.conf:1: unknown command 'prot'"),
        ("format = 2\n", "cuport.conf:1: format 2 needs a later cuport"),
        ("warp\n", "cuport.conf:1: expected 'key = value'"),
        ("warp =\n", "cuport.conf:1: 'warp' has no value"),
        ("warp = 32\r\nwarp = native\r\n", "cuport.conf:2: 'warp' is set twice"),
        ("[port]\nforce = yes\n", "cuport.conf:2: 'force' takes true or false"),
        ("warp = 32".encode("utf-16"), "cuport.conf: holds NUL bytes"),
    ],
)
def test_mistakes_are_named_with_their_line(cuport, tree, text, message):
    tree({"cuport.conf": text})
    assert message in cuport("port", "-", stdin="", status=2).stderr


def test_a_bad_value_names_the_file(cuport, tree):
    tree({"cuport.conf": "launch = MACRO\n", "a.cu": ""})
    assert "(cuport.conf was read too)" in cuport("port", "a.cu", status=2).stderr
