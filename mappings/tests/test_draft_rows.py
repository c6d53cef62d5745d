"""Runs tools/draft-rows on a small made-up CUDA release, which changes names that have rows."""

import subprocess

import pytest
import toolchain

RELEASE = """
typedef enum cudaError_enum { CUDA_SUCCESS = 0, CUDA_ERROR_NOT_READY = 34 } CUresult;
typedef struct CUmemLocation_st { int id; int type; int colour; } CUmemLocation;
#define CU_TRSF_SRGB (1 << 9)
CUresult cuInit(unsigned flags, int extra);
CUresult cuDeviceGet(int *device, long ordinal);
CUresult cuDeviceGetCount(int *count);
CUresult cuHostFree(void *pointer);
CUresult cuCtxSynchronize(void);
CUresult cuTeleport(void);
CUresult __cuInternal(void);
"""


@pytest.fixture(scope="module")
def draft_rows(tmp_path_factory):
    include = tmp_path_factory.mktemp("include")
    for header, text in {"cuda.h": RELEASE, "cudaGL.h": "", "cudaProfiler.h": ""}.items():
        (include / header).write_text(text)

    def run(*options):
        command = [toolchain.ROOT / "tools" / "draft-rows", "driver", "--cuda", include, *options]
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        return [line.split() for line in output.splitlines()]

    return run


def test_new_names_are_drafted(draft_rows):
    assert draft_rows() == [
        ["cuHostFree", "function", "hipHostFree"],
        ["cuTeleport", "function", "-"],
    ]
    assert draft_rows("--missing") == [["cuHostFree"], ["cuTeleport"]]


def test_unmarked_differences_are_listed(draft_rows):
    assert {(words[1], words[3]) for words in draft_rows("--check")} == {
        ("CUDA_ERROR_NOT_READY", "'value':"),
        ("cudaError_enum", "'value':"),
        ("CUresult", "'value':"),
        ("CU_TRSF_SRGB", "'value':"),
        ("CUmemLocation", "'order':"),
        ("CUmemLocation", "warn=,"),
        ("CUmemLocation_st", "'order':"),
        ("CUmemLocation_st", "warn=,"),
        ("cuInit", "an"),
        ("cuDeviceGet", "an"),
    }


def test_the_peer_is_quoted_only_where_it_disagrees(draft_rows):
    assert [words[:4] for words in draft_rows("--peer")] == [
        ["cuCtxSynchronize:", "hipify-perl", "has", "hipCtxSynchronize;"]
    ]
