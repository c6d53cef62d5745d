"""--cuda-path, which binds names by a parse with the real toolkit."""

import pytest
import toolchain

TESTDATA = toolchain.ROOT / "testdata"


@pytest.fixture
def toolkit():
    return ["--cuda-path", toolchain.cuda_include().parent]


@pytest.mark.parametrize(
    "name", ["rules/own-names.cu", "cases/own-names-equal-to-toolkit-names.cu"]
)
def test_it_agrees_with_the_prelude(cuport, toolkit, name):
    expected = (TESTDATA / f"{name}.ported").read_text()
    assert cuport("port", TESTDATA / name, *toolkit).stdout == expected


def test_it_sees_a_declaration_that_a_macro_makes(cuport, tree, toolkit):
    tree(
        {
            "in/include/mock.h": "#define MOCK(name) int name(void *)\n",
            "in/a.cu": '#include "mock.h"\n'
            "namespace test { MOCK(cudaFree); int f() { return cudaFree(0); } }\n"
            "int g() { return cudaFree(0); }\n",
        }
    )
    ported = cuport("port", "in/a.cu", "-I", "in/include", *toolkit).stdout
    assert "{ MOCK(cudaFree); int f() { return cudaFree(0); } }" in ported
    assert "int g() { return hipFree(0); }" in ported


def test_a_folder_that_is_no_toolkit_is_refused(cuport, tree):
    tree({"a.cu": "", "empty/include/a.h": ""})
    assert (
        "empty: is no CUDA toolkit" in cuport("port", "a.cu", "--cuda-path=empty", status=2).stderr
    )


CONTESTED = """\
#ifdef __HIPCC__
#define __syncwarp()
#endif
__device__ float4 __shfl_down(float4 value, unsigned by, unsigned width = 32);
__device__ void f(float4 own, float plain) {
  own = __shfl_down(own, 16);
  plain = __shfl_down(plain, 16);
  __syncwarp();
}
cudaDeviceSynchronize();
"""


@pytest.mark.parametrize("real", [False, True])
def test_both_parses_settle_overloads_fragments_and_amds_macros(cuport, tree, toolkit, real):
    tree({"a.cu": CONTESTED})
    ported = cuport("port", "a.cu", *toolkit * real).stdout
    assert "own = __shfl_down(own, 16);" in ported
    assert "plain = cuport::shfl_down(plain, 16);" in ported
    assert "  __syncwarp();\n}\nhipDeviceSynchronize();" in ported
