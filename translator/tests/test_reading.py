"""Which files are read, and which count as CUDA."""

import os


def test_a_comment_does_not_make_a_file_cuda(cuport, tree):
    text = "// Like cudaFree.\nvoid f() { register int a; }\n"
    tree({"a.cpp": text})
    assert cuport("port", "a.cpp").stdout == text


def test_an_enormous_source_is_refused_unread(cuport, tree, tmp_path):
    tree({"big.cu": ""})
    os.truncate(tmp_path / "big.cu", 6 << 30)
    assert "big.cu: is larger than 256 MB" in cuport("port", "big.cu", status=2).stderr


def test_a_map_that_is_a_fifo_is_refused(cuport, tmp_path):
    os.mkfifo(tmp_path / "rows.map")
    said = cuport("explain", "cudaFree", "--map", "rows.map", status=2).stderr
    assert "rows.map: cannot read: it is not a regular file" in said


def test_a_name_does_not_steer_the_terminal(cuport):
    assert "?[31mx.cu" in cuport("port", "\033[31mx.cu", status=2).stderr


def test_two_choices_in_one_word_are_no_choice(cuport, tree):
    tree({"a.cu": ""})
    assert "--fail-on" in cuport("port", "a.cu", "--fail-on", "error warning", status=2).stderr
