"""--rename and --ext: a second back end beside the first."""

import os

import pytest

RENAMES = ["--rename", "Cuda=Hip", "--ext", "cu=hip"]


def listing(folder):
    return sorted(str(p.relative_to(folder)) for p in folder.rglob("[!.]*"))


def test_words_change_by_whole_parts_in_each_case(cuport):
    text = "int checkCuda, USE_CUDA, cuda_io, CUDAStream, cuda2d, barracuda, cudalike;\n"
    done = cuport("port", "-", *RENAMES, stdin=text)
    assert done.stdout == "int checkHip, USE_HIP, hip_io, HIPStream, hip2d, barracuda, cudalike;\n"


def test_strings_the_toolkit_and_marked_lines_stay(cuport):
    text = """\
#include <Kokkos_Cuda.hpp>
const char *cudaName = "cudaName"; // cudaName, on CUDA
namespace cuda { cuda::std::size_t a = cuda::own; }
int cudaOld; // cuport: skip
#ifdef __HIPCC__
#else
int b = cudaName[cudaSuccess];
#endif
"""
    out = cuport("port", "-", *RENAMES, stdin=text).stdout
    assert "#include <Kokkos_Cuda.hpp>\n" in out
    assert '*hipName = "cudaName"; // hipName, on CUDA\n' in out
    assert "namespace hip { cuda::std::size_t a = hip::own; }\n" in out
    assert "int cudaOld;" in out
    assert "int b = hipName[cudaSuccess];" in out


def test_two_names_can_swap(cuport):
    done = cuport("port", "-", *RENAMES, "--rename", "Hip=Cuda", stdin="CudaExec a; HipExec b;\n")
    assert done.stdout == "HipExec a; CudaExec b;\n"


@pytest.mark.parametrize("how", [["-o", "out"], ["--in-place"]])
def test_files_folders_includes_and_links_follow(cuport, tree, how):
    root = tree(
        {
            "in/cuda/CudaIo.h": "void cudaRead();\n",
            "in/cuda/run.cu": '#include "CudaIo.h"\n#include "../../cuda_shared.h"\n',
            "in/main.cpp": '#include "cuda/run.cu"\n',
            "in/cuda.txt": "Cuda\n",
            "cuda_shared.h": "",
        }
    )
    (root / "in/link.cu").symlink_to("cuda/run.cu")
    cuport("port", "in", *how, *RENAMES)
    out = root / ("out" if "-o" in how else "in")
    assert listing(out) == ["hip", "hip.txt", "hip/HipIo.h", "hip/run.hip", "link.hip", "main.cpp"]
    assert os.readlink(out / "link.hip") == "hip/run.hip"
    assert (out / "hip/HipIo.h").read_text() == "void hipRead();\n"
    assert (out / "link.hip").read_text() == '#include "HipIo.h"\n#include "../../cuda_shared.h"\n'
    assert (out / "main.cpp").read_text() == '#include "hip/run.hip"\n'
    assert (out / "hip.txt").read_text() == "Cuda\n"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.h": "int CudaPool;", "b.h": "\nint HipPool;"}, "(in/a.h:1) and 'HipPool' (in/b.h:2)"),
        ({"a.cu": "", "a.hip": ""}, "in/a.cu and in/a.hip would both become a.hip"),
        ({"a.h": "void cudaHostMalloc();"}, "'hipHostMalloc', which is HIP's"),
    ],
)
def test_names_that_would_merge_stop_the_port(cuport, tree, files, message):
    root = tree({f"in/{name}": text for name, text in files.items()})
    assert message in cuport("port", "in", "-o", "out", *RENAMES, status=2).stderr
    assert not (root / "out").exists()


def test_in_place_replaces_no_file_outside_the_port(cuport, tree):
    root = tree({"a.cu": "cudaError_t e;\n", "a.hip": "mine"})
    assert "which exists" in cuport("port", "a.cu", "--in-place", *RENAMES, status=2).stderr
    assert [(root / name).read_text() for name in ("a.cu", "a.hip")] == ["cudaError_t e;\n", "mine"]


@pytest.mark.parametrize(
    "option", ["--rename=Cuda", "--rename=a=../b", "--ext=cu=", "--ext=cu=a/b"]
)
def test_bad_pairs_are_refused(cuport, option):
    assert "takes OLD=NEW" in cuport("port", "-", option, stdin="", status=2).stderr
