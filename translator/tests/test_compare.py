"""`cuport compare`: only what the port does not explain is shown."""

import json
import os
import random
import subprocess

import pytest
import toolchain

SAME = [
    ("k<<<g, b>>>(x, y);", "hipLaunchKernelGGL(k, dim3(g), dim3(b), 0, 0, x, y);"),
    ("k<<<g, b, 0, s>>>();", "hipLaunchKernelGGL(k, g, b, 0, s);"),
    (
        "k<A, B<2>><<<g, 1>>>(x);",
        "hipLaunchKernelGGL(HIP_KERNEL_NAME(k<A, B<2> >), g, 1, 0, 0, x);",
    ),
    ("k<A, 2><<<dim3(1, 2), 1>>>(x);", "hipLaunchKernelGGL((k<A, 2>), dim3(1, 2), 1, 0, 0, x);"),
    ("k<< <(n + 1), b, 0>> >(x);", "k<<<n + 1, b, 0, nullptr>>>(x);"),
    ("cudaMallocHost(&p, 4); cudaFreeHost(p);", "hipHostMalloc(&p, 4);\nhipFreeHost(p);"),
    ("cudaMemcpyToSymbol(s, p, 4);", "hipMemcpyToSymbol(HIP_SYMBOL(s), p, 4);"),
    ("x = __shfl_sync(m, threadIdx.x, 0);", "x = __shfl_sync(m, hipThreadIdx_x, 0);"),
    ("extern __shared__ float s[];", "HIP_DYNAMIC_SHARED(float, s)"),
    ('puts("cudaMalloc failed"); // cudaFree', 'puts("hipMalloc failed"); /* hipFree */'),
    ("#include <cublas_v2.h>\n", '#include "hip/hip_runtime.h"\n#include <hipblas.h>\n'),
    ("#ifndef A\n#define A\nint x;\n#endif // A\n", "#pragma once\r\nint\r\nx;"),
    ("// one two\n// three\n", "/* one\n * two three */"),
]
DIFFERENT = [
    ("k<<<g, b>>>(i + 1);", "hipLaunchKernelGGL(k, dim3(g), dim3(b), 0, 0, i);"),
    ("k<<<g, b>>>();", "hipLaunchKernelGGL(k, b, g, 0, 0);"),
    ("k<<<g, b, 0, s>>>();", "k<<<g, b, s>>>();"),
    ("k<<<dim3(1, 2), b>>>();", "k<<<1, 2, b>>>();"),
    ("k<<<(a) * (b), 1>>>();", "k<<<a * b + 0, 1>>>();"),
    ("void f() { cudaFree(p); }", "void f() { cudaFree(p); }"),
    ("x = a - -b;", "x = a --b;"),
    ('puts("a b");', 'puts("a  b");'),
    ("#define F(x) x\n", "#define F (x) x\n"),
    ("#define A 1\nb;\n", "#define A 1 b;\n"),
    ("#pragma once\nint x;\n", "int x;\n"),
    ("int x; // old\n", "int x; // new\n"),
    ('#include "a.h"\n', '#include "b.h"\n'),
    ("", "int x;"),
]


def twins(tree, pairs):
    for index, (cuda, hip) in enumerate(pairs):
        root = tree({f"cuda/{index:02}.cu": cuda, f"hip/{index:02}.hip": hip})
    return root


def with_status(cuport, wanted, *options, status=1):
    done = cuport("compare", "cuda", "hip", "--format=json", *options, status=status)
    files = json.loads(done.stdout)["files"]
    return sorted(file["path"] for file in files if file["status"] == wanted)


def test_equivalent_spellings_are_no_difference(cuport, tree):
    twins(tree, SAME)
    assert cuport("compare", "cuda", "hip").stdout == (
        f"{len(SAME)} equal, 0 differing, 0 unpaired; 0 lines to read.\n"
    )


def test_real_differences_count_unless_ignored_on_request(cuport, tree):
    twins(tree, DIFFERENT)
    assert with_status(cuport, "equal") == []
    assert with_status(cuport, "equal", "--ignore=comments") == ["hip/11.hip"]
    assert with_status(cuport, "equal", "--ignore=includes") == ["hip/12.hip"]
    assert with_status(cuport, "equal", "--ignore-include=?.h") == ["hip/12.hip"]


def test_the_diff_holds_only_the_drift(cuport, tree):
    cuda = "void f(int i) {\n  cudaFree(p);\n  k<<<1, 2>>>(i + 1);\n}\n"
    hip = "void f(int i)\n{\n  hipFree( p );\n  hipLaunchKernelGGL(k, 1, 2, 0, 0, i);\n}\n"
    tree({"a.cu": cuda, "b.cpp": hip})
    assert cuport("compare", "a.cu", "b.cpp", status=1).stdout.splitlines() == [
        "--- a.cu",
        "+++ b.cpp",
        "@@ -1,4 +2,4 @@",
        " void f(int i) {",
        "   hipFree(p);",
        "-  k<<<1, 2>>>(i + 1);",
        "+  hipLaunchKernelGGL(k, 1, 2, 0, 0, i);",
        " }",
        "0 equal, 1 differing, 0 unpaired; 2 lines to read.",
    ]
    coloured = cuport("compare", "a.cu", "b.cpp", "--color=always", status=1).stdout
    assert "(i \033[7m+ 1\033[27m);" in coloured


def test_a_diff_of_random_edits_leads_from_one_twin_to_the_other(cuport, tree):
    chance = random.Random(3)
    pairs = []
    for _ in range(40):
        old = [f"f({chance.randrange(6)});\n" for _ in range(chance.randrange(30))]
        new = [each for line in old for each in chance.choice([[line]] * 4 + [[], [line, "g;\n"]])]
        pairs.append(("".join(old), "".join(new)))
    root = twins(tree, pairs)
    done = cuport("compare", "cuda", "hip", "--format=json", status=1)
    for file in json.loads(done.stdout)["files"]:
        if file["diff"]:
            command = ["patch", "-s", "--fuzz=0", file["cuda"]]
            subprocess.run(command, input=file["diff"].encode(), cwd=root, check=True)
        assert (root / file["cuda"]).read_text() == (root / file["hip"]).read_text()


@pytest.mark.parametrize("options", [[], ["--launch=macro"]])
def test_a_port_equals_its_source(cuport, tmp_path, options):
    source = toolchain.ROOT / "testdata" / "example"
    cuport("port", source, "-o", "out", *options)
    assert " 0 differing, 0 unpaired" in cuport("compare", source, "out").stdout


def test_files_pair_by_the_renames_and_then_by_stem(cuport, tree):
    cuda = ["cuda_io.cu", "a.cu", "a.cuh", "alone.cu", "two.cu"]
    hip = ["hip_io.cu", "a.hip.cpp", "a.hip.hpp", "two.cpp", "two.hip"]
    tree({f"cuda/{name}": "" for name in cuda} | {f"hip/{name}": "" for name in hip})
    rename = "--rename=cuda=hip"
    assert with_status(cuport, "equal", rename) == [
        "hip/a.hip.cpp",
        "hip/a.hip.hpp",
        "hip/hip_io.cu",
    ]
    assert with_status(cuport, "only-cuda", rename) == ["cuda/alone.cu", "cuda/two.cu"]
    assert with_status(cuport, "only-hip", rename, "--ext=cu=hip") == ["hip/two.cpp"]
    assert "Only in CUDA: cuda/alone.cu\n" in cuport("compare", "cuda", "hip", status=1).stdout
    cuport("compare", "cuda", "hip", "--disable=unpaired-file")


def test_a_project_names_its_own_equivalents(cuport, tree):
    twins(tree, [("k<<<g, f(1, 2)>>>(a, b);", "RUN(k, g, f(1, 2), a, b);")])
    cuport("compare", "cuda", "hip", status=1)
    cuport("compare", "cuda", "hip", "--same=RUN($1, $2, $3, $rest) = $1<<<$2, $3>>>($rest)")
    for bad in ["RUN", "=x", "$1 = x", "f($1 $2) = x", "f($1) = $2", ""]:
        assert "--same takes" in cuport("compare", "cuda", "hip", "--same", bad, status=2).stderr


def test_a_baseline_or_a_comment_accepts_a_difference(cuport, tree):
    twins(tree, [("a(1);\nb;\nc(1);\n", "a(2);\nb;\nc(2); // cuport: allow twin-difference\n")])
    assert "c(2)" not in cuport("compare", "cuda", "hip", status=1).stdout
    cuport("compare", "cuda", "hip", "--format=baseline", "-o", "known")
    twins(tree, [("z;\na(1);\nb;\nc(1);\n", "z;\n\na(2);\nb;\nc(1);\n")])
    cuport("compare", "cuda", "hip", "--baseline=known")
    twins(tree, [("a(1);\n", "a(3);\n")])
    assert "+a(3);" in cuport("compare", "cuda", "hip", "--baseline=known", status=1).stdout


def test_the_other_formats_show_the_difference(cuport, tree):
    twins(tree, [('x;\nf("```", 1);\n', '\nx;\nf("```", 2);\n')])
    log = json.loads(cuport("compare", "cuda", "hip", "--format=sarif", status=1).stdout)
    (result,) = log["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("hip/00.hip", 3)
    assert result["message"]["text"].startswith("cuda/00.cu:2, ported, has: f(")
    markdown = cuport("compare", "cuda", "hip", "--format=markdown", status=1).stdout
    assert "````diff\n" in markdown and '+f("```", 2);\n````\n' in markdown


def test_revisions_are_compared_without_touching_the_repository(cuport, tree, tmp_path_factory):
    def git(*arguments):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments]
        return subprocess.run(command, cwd=root, check=True, capture_output=True).stdout

    root = tree({"src/a.cu": "void f() { cudaFree(0); }\n", "other/b.c": "int b;\n"})
    git("init")
    git("add", ".")
    git("commit", "-m", "CUDA")
    tree({"src/a.cu": "void f() { hipFree(1); }\n"})
    git("commit", "-am", "HIP")
    tree({"src/a.cu": "void f() { hipFree(0); }\n"})
    before = git("status", "--porcelain")
    scratch = tmp_path_factory.mktemp("scratch")
    environment = {"env": {**os.environ, "TMPDIR": str(scratch)}}
    text = cuport("compare", "HEAD~", "HEAD", status=1, cwd=root / "src", **environment).stdout
    assert text.startswith("--- HEAD~:src/a.cu\n+++ HEAD:src/a.cu\n") and "1 equal, 1 diff" in text
    cuport("compare", "HEAD~:src", "src", **environment)
    refusal = cuport("compare", "typo", "src", status=2, **environment).stderr
    assert "typo: is no file, folder or git revision" in refusal
    assert git("status", "--porcelain") == before and not list(scratch.iterdir())


def test_bad_input(cuport, tree):
    twins(tree, [("int x;", b"\0")])
    assert "holds NUL bytes" in cuport("compare", "cuda", "hip", status=2).stderr
    assert "one HIP side" in cuport("compare", "cuda", status=2).stderr
    assert "not 'all'" in cuport("compare", "cuda", "hip", "--ignore=all", status=2).stderr


def test_an_own_header_in_a_folder_called_hip_is_compared(cuport, tree):
    tree({"a.cu": '#include "cuda/cuda_io.h"\n', "a.hip": '#include "hip/hip_tuned.h"\n'})
    done = cuport("compare", "a.cu", "a.hip", "--rename=Cuda=Hip", status=1)
    assert '+#include "hip/hip_tuned.h"' in done.stdout


def test_what_the_twin_lacks_at_its_end_is_reported_on_its_last_line(cuport, tree):
    tree({"a.cu": "int a;\nint b;\n", "a.hip": "int a;\n"})
    report = json.loads(cuport("compare", "a.cu", "a.hip", "--format=json", status=1).stdout)
    assert [each["line"] for each in report["files"][0]["findings"]] == [1]


def test_a_pattern_that_multiplies_a_file_meets_the_limit(cuport, tree):
    nested = "int n = " + "f(" * 16 + "1" + ")" * 16 + ";\n"
    tree(
        {
            f"{side}/{name}": text
            for side in ("cuda", "hip")
            for name, text in [("a.cu", nested), ("b.cu", "int b;\n")]
        }
    )
    done = cuport(
        "compare", "cuda", "hip", "--same", "f($1) = " + "$1 x x x x x x x x " * 8, status=2
    )
    assert "cuda/a.cu: " in done.stderr and "limit" in done.stderr
    assert done.stdout.startswith("1 equal")
