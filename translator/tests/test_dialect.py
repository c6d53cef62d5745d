"""What the dialect's rewrites compute on the host. The recorded suite has the device's."""

import shlex
import subprocess

import pytest
import toolchain

CASES = toolchain.ROOT / "testdata" / "cases"
RULES = toolchain.ROOT / "testdata" / "rules"


def run_on_host(cuport, folder, compiler, source):
    flags = shlex.split(cuport("cflags").stdout)
    program = folder / "program"
    command = [compiler, "-x", "c++", "-w", *toolchain.hip_host_flags(), *flags, "-"]
    ported = cuport("port", "-", stdin=source).stdout
    subprocess.run([*command, "-o", program], input=ported, text=True, check=True)
    return subprocess.run([program]).returncode


def test_host_rewrites_keep_their_results(cuport, tmp_path):
    # What follows the mark needs a device compiler and HIP's library.
    source = (RULES / "host-dialect.cu").read_text().partition("// Only compiled.")[0]
    assert run_on_host(cuport, tmp_path, toolchain.clang(), source) == 0


def test_a_list_is_filled_only_where_its_type_is_a_vector(cuport, tmp_path):
    source = (CASES / "alias-of-another-class.cu").read_text()
    assert run_on_host(cuport, tmp_path, toolchain.clang(), source) == 1


def test_a_vector_behind_a_template_gets_one_element(cuport, tmp_path, capfd):
    source = (CASES / "vector-behind-a-template.cu").read_text()
    assert run_on_host(cuport, tmp_path, toolchain.clang(), source) == 0
    assert [line.split()[-1] for line in capfd.readouterr().out.splitlines()] == ["0"] * 8


def test_plain_operators_need_no_runtime_and_build_with_gcc(cuport, tmp_path):
    source = """#include <vector_types.h>
inline int2 operator/(int2 a, int2 b) { return make_int2(a.x / b.x, a.y / b.y); }
inline void operator-=(int2 &a, int2 b) { a.x -= b.x; a.y -= b.y; }
inline int2 operator*(int b, int2 a) { return make_int2(a.x * b, a.y * b); }
int main() {
  int2 v = 3 * make_int2(9, 14) / make_int2(2, 4);
  v -= make_int2(4, 3);
  return 10 * v.x + v.y;
}
"""
    assert "cuport" not in cuport("port", "-", stdin=source).stdout
    assert run_on_host(cuport, tmp_path, toolchain.program("g++"), source) == 97


@pytest.mark.parametrize(
    ("name", "text", "call"),
    [
        ("a.c", "", "cuportMallocHost"),
        ("a.h", "", "cuportMallocHost"),
        ("a.h", "std::size_t size;\n", "hipHostMalloc"),
        ("a.cpp", "", "hipHostMalloc"),
    ],
)
def test_pinned_allocation_is_plain_hip_in_cplusplus(cuport, tree, name, text, call):
    tree({name: text + "void pin(void **p) { cudaMallocHost(p, 8); }\n"})
    assert f"{call}(p, 8)" in cuport("port", name).stdout


def test_overloads_that_meet_only_in_the_includer_are_an_error_there(cuport, tree):
    tree(
        {
            "runtime.h": "inline void check(cudaError_t) {}\n",
            "driver.h": "inline void check(CUresult) {}\n",
            "main.cu": '#include "runtime.h"\n#include "driver.h"\n',
        }
    )
    said = cuport("port", "main.cu", status=1).stderr
    assert "main.cu:2:1: error: 'CUresult' becomes hipError_t" in said


def test_flags_suit_c_and_nvcc(cuport, tree):
    folder = tree({"a.c": "int main(void) { register int zero = 0; return zero; }\n"})
    flags = shlex.split(cuport("cflags").stdout)
    gcc = [toolchain.program("gcc"), "-Wall", "-Werror", "-fsyntax-only"]
    subprocess.run([*gcc, *flags, folder / "a.c"], check=True)
    assert shlex.split(cuport("cflags", "--nvcc").stdout) == flags[:1]


def test_the_runtime_comes_before_a_header_that_is_out_of_sight(cuport):
    source = "#include <stdio.h>\n#include <checks.h>\n#include <cuda_runtime.h>\n"
    ported = cuport("port", "-", stdin=source).stdout
    assert ported.index("hip/hip_runtime.h") < ported.index("checks.h")
    assert cuport("port", "-", stdin=ported).stdout == ported


def test_comments_inside_inline_ptx_go_before_its_port(cuport):
    source = 'void f(int x) {\n  asm /*a*/ ("not.b32 %0, %0;" // flip\n : "+r"(x /*b*/));\n}\n'
    ported = cuport("port", "-", stdin=source).stdout
    assert "{\n  /*a*/ // flip\n  [](auto &op0)" in ported
    assert "(x /*b*/);" in ported


def test_a_launch_that_ends_in_a_template_list_keeps_its_brackets(cuport):
    source = "void f() { k<<<1, size<1, 2>>>>(4); }\n"
    assert cuport("port", "--launch", "macro", "-", stdin=source).stdout.endswith(source)


def test_assert_gets_the_header_that_nvcc_supplies(cuport, tree):
    tree({"a.cu": "__global__ void k(int n) { assert(n); }\n"})
    assert "#include <assert.h>\n" in cuport("port", "a.cu").stdout


def test_at_gives_the_element_and_keeps_its_check(cuport, tree):
    kernel = (
        "#include <array>\n"
        'extern "C" __global__ void k(int *out) { std::array<int, 2> a{41, 57}; *out = a.at(@); }\n'
    )

    def device_code(index):
        root = tree({"in/a.cu": kernel.replace("@", index)})
        cuport("port", "in", "-o", "out")
        command = [
            *toolchain.hip_compiler(),
            "--cuda-device-only",
            "-O1",
            "-S",
            "-emit-llvm",
            "-o-",
        ]
        return subprocess.check_output([*command, root / "out/a.cu"], text=True)

    assert "store i32 57" in device_code("1")
    assert "@llvm.trap" in device_code("2")
