"""The library adapters give ROCm's libraries the right arguments. They run on the host, against the
mocks of libraries/mock.h. What needs no adapter is ported and compiled."""

import re
import subprocess
from pathlib import Path

import pytest
import toolchain
from recorded import build, records
from tables import library, rows

HERE = Path(__file__).parent / "libraries"
SOURCES = toolchain.ROOT / "testdata" / "libraries"
TABLE = rows.Table(rows.read_all())
FLAGS = [f"-I{toolchain.RUNTIME}", f"-I{HERE}", "-Wall", "-Wextra", "-Werror"]

# A letter for each option of the legacy interface, and the hipBLAS constant that it stands for.
LETTERS = {"trans": ("C", 113), "transa": ("t", 112), "transb": ("n", 111)}
LETTERS |= {"uplo": ("l", 122), "diag": ("U", 132), "side": ("R", 142)}
COMPUTE_32F, DEFAULT_ALGORITHM = 2, 160


def run_on_host(compiler, source, program):
    build.run([*compiler, "-std=c++17", "-c", "-o", program.with_suffix(".o"), source])
    # GCC 12's library lacks the conversions of bfloat16 that clang calls.
    helpers = build.run([toolchain.clang(), "--rtlib=compiler-rt", "-print-libgcc-file-name"])
    objects = [program.with_suffix(".o"), helpers.decode().strip()]
    build.run([toolchain.program("g++"), "-o", program, *objects])
    return build.run([program]).decode().splitlines()


def passes_against_mocks(source, folder, release=toolchain.RELEASE):
    checked = ["-fsanitize=address,undefined", "-fno-sanitize=enum", "-fno-sanitize-recover=all"]
    command = [
        toolchain.program("g++"),
        "-std=c++17",
        *toolchain.hip_host_flags(release),
        *FLAGS,
        *checked,
    ]
    build.run([*command, "-o", folder / "mocked", source])
    result = subprocess.run([folder / "mocked"], capture_output=True, text=True, check=False)
    assert (result.stdout + result.stderr, result.returncode) == ("", 0)


def adapters(library_name, pattern):
    """Each CUDA function of that name, with its adapter and its first signature."""
    described = library.load(library_name)
    for name in described.public_names(described.read_cuda()):
        if name.signatures and re.fullmatch(pattern, name.name):
            signature = name.signatures[0]
            yield name.name, TABLE.row(name.name, len(signature.parameters)).target, signature


def legacy_calls():
    for name, adapter, signature in adapters("cublas_legacy", r"cublas(?!Set|Shut|Init)[SDCZI]\w+"):
        pairs = [LETTERS.get(word, (0, at)) for at, word in enumerate(signature.parameter_names, 1)]
        received = [7, *(number for _, number in pairs)]
        received += received[-2:] * name.endswith("trmm")  # The result overwrites the input.
        received += [0] * (signature.result != "void")
        given = [ord(letter) if letter else number for letter, number in pairs]
        yield adapter, given, "hip" + name[2:], received


def forwarded_calls():
    every = [
        *adapters("cublas", r"cublas(Hgemm.*|[SC]gemmEx.*|Gemm(?!Grouped).*Ex.*|.getr[is]Batched)"),
        *adapters("cusparse", "cusparseSpVV_bufferSize"),
        *adapters("curand", "curandGetScrambleConstants.."),
        *adapters("nvrtc", "nvrtcCreateProgram"),
    ]
    for name, adapter, signature in every:
        given = list(range(31, 31 + len(signature.parameters)))
        twin = "hip" + re.sub("[SC]gemmEx", "GemmEx", name[2:])
        kept = given[:-2] if name.startswith("cublasGemm") else given
        yield adapter, given, twin, kept + [COMPUTE_32F, DEFAULT_ALGORITHM] * ("Ex" in name)


def test_adapters_pass_each_argument_to_its_place(tmp_path):
    calls = [*legacy_calls(), *forwarded_calls()]
    assert len(calls) > 170
    lines = ['#include "forwarding.h"']
    for twin in sorted({twin for _, _, twin, _ in calls}):
        lines += [f"#undef {twin}", f'#define {twin}(...) mock::any("{twin}", __VA_ARGS__)']
    parts = ("blas", "blas_gemm", "blas_legacy", "sparse", "rand", "rtc")
    lines += [f"#include <cuport/{part}.h>" for part in parts]
    lines += ["int main() {"]
    for adapter, given, twin, received in calls:
        arguments, expected = ", ".join(map(str, given)), " ".join(map(str, received))
        lines.append(f'CHECK(mock::call({adapter}, {arguments}), "{twin}({expected})");')
    (tmp_path / "calls.cpp").write_text("\n".join([*lines, "return mock::failures;}"]))
    passes_against_mocks(tmp_path / "calls.cpp", tmp_path)


@pytest.mark.parametrize("release", toolchain.RELEASES)
def test_adapters_that_keep_state_or_convert(tmp_path, release):
    passes_against_mocks(HERE / "adapters.cpp", tmp_path, release)


def test_a_switch_over_every_status_code_compiles_as_c(tmp_path):
    lines = ["#include <cuport/library.h>"]
    successes = {"cublas": "CUBLAS_STATUS_SUCCESS", "cusparse": "CUSPARSE_STATUS_SUCCESS"}
    successes |= {"cusolver": "CUSOLVER_STATUS_SUCCESS", "cufft": "CUFFT_SUCCESS"}
    for name, success in successes.items():
        described = library.load(name)
        names = described.read_cuda().names
        codes = [
            each.name for each in names.values() if each.enumeration == names[success].enumeration
        ]
        assert len(codes) > 9
        cases = "".join(f"case {TABLE.target(code)}: " for code in codes)
        lines += [f"#include <{header}>" for header in described.hip_headers if "Xt" not in header]
        lines.append(f"int {name}(int code) {{ switch (code) {{ {cases} return 1; }} return 0; }}")
    lines += [f"#include <cuport/{part}.h>" for part in ("rtc", "nvtx", "rccl", "complex_scaled")]
    (tmp_path / "codes.c").write_text("\n".join(lines) + "\n")
    command = [toolchain.program("gcc"), *toolchain.hip_host_flags(), *FLAGS, "-fsyntax-only"]
    build.run([*command, tmp_path / "codes.c"])


def test_ported_library_calls_compile_without_flags(tmp_path):
    ported = build.port(SOURCES / "calls.cu", tmp_path)
    assert not re.search(r"\bcu(blas|sparse|solver|fft|rand)", ported.read_text())
    build.run(
        [
            *toolchain.hip_compiler(),
            *build.ported_flags(),
            "--cuda-host-only",
            "-fsyntax-only",
            ported,
        ]
    )


@pytest.mark.parametrize("release", toolchain.RELEASES)
def test_cubs_algorithms_take_every_form_of_call(tmp_path, release):
    ported = build.port(SOURCES / "cub_device.cu", tmp_path)
    flags = [*build.ported_flags(), "--cuda-host-only", "-fsyntax-only"]
    build.run([*toolchain.hip_compiler(release=release), *flags, ported])


def test_cubs_algorithms_get_aligned_scratch_and_true_limits(tmp_path):
    compiler = [*toolchain.hip_compiler(), "--cuda-host-only", *FLAGS]
    assert run_on_host(compiler, HERE / "cub_device.cpp", tmp_path / "cub") == [
        "0 355 2.5 0 0",
        "0 100 3 0 0",
        "0 103 4 0 1",
        "-3.38953e+38 inf",
    ]


@pytest.mark.parametrize("release", toolchain.RELEASES)
def test_cudas_headers_serve_c_files(tmp_path, release):
    ported = build.port(SOURCES / "from_c.c", tmp_path)
    flags = ["-std=c99", *toolchain.hip_host_flags(release), *FLAGS, "-fsyntax-only"]
    build.run([toolchain.program("gcc"), *flags, ported])


def test_fp8_conversions_equal_cudas(tmp_path):
    source = SOURCES / "fp8.cu"
    for_cuda = [toolchain.clang(), "-xc++", f"-I{toolchain.cuda_include()}"]
    for_hip = [*toolchain.hip_compiler(), "--cuda-host-only", *build.ported_flags()]
    expected = run_on_host(for_cuda, source, tmp_path / "cuda")
    got = run_on_host(for_hip, build.port(source, tmp_path), tmp_path / "hip")
    assert len(expected) > 10000
    assert [pair for pair in zip(got, expected, strict=True) if pair[0] != pair[1]][:9] == []


@pytest.mark.parametrize("standard", ["c++14", "c++20"])
def test_libcudacxx_in_other_standards(standard, tmp_path):
    ported = build.port(records.source("libcudacxx"), tmp_path)
    flags = [*build.ported_flags(), f"-std={standard}", "--cuda-device-only", "-fsyntax-only"]
    build.run([*toolchain.hip_compiler(), *flags, ported])


def test_with_cudas_own_libraries_each_adapter_is_the_original():
    parts = "library blas blas_gemm blaslt sparse rand rtc fft complex_scaled"
    headers = {f"cuport/{part}.h" for part in parts.split()}
    adapted = [
        row
        for rows_of in TABLE.by_name.values()
        for row in rows_of
        if headers.intersection(row.needs) and not re.search("API$|3mEx", row.cuda)
    ]
    lines = [f"#include <{header}>" for header in ["cublas_v2.h", *sorted(headers)]]
    lines += [f"@ {row.cuda} @ {row.target}" for row in adapted]
    command = [toolchain.program("g++"), "-DCUPORT_NVIDIA", f"-I{toolchain.cuda_include()}", *FLAGS]
    expanded = build.run([*command, "-E", "-P", "-xc++", "-"], "\n".join(lines).encode()).decode()
    pairs = re.findall(r"^@ (.*) @ (.*)$", expanded, re.MULTILINE)
    assert len(pairs) == len(adapted) > 80
    assert [pair for pair in pairs if pair[0] != pair[1]] == []


def test_ported_legacy_blas_compiles_as_c(tmp_path):
    ported = build.port(SOURCES / "legacy.c", tmp_path)
    assert "cuportblasSgemm('n'" in ported.read_text()
    build.run(
        [toolchain.program("gcc"), *toolchain.hip_host_flags(), *FLAGS, "-fsyntax-only", ported]
    )


def test_optional_serves_device_code(tmp_path):
    source = tmp_path / "maybe.cu"
    source.write_text(
        "#include <cuda/std/optional>\n"
        "constexpr cuda::std::optional<int> none = cuda::std::nullopt;\n"
        "__global__ void k(cuda::std::optional<int> a, int *p) {\n"
        "  *p = a ? *a : none.value_or(1);\n}\n"
    )
    (tmp_path / "out").mkdir()
    flags = [*build.ported_flags(), "-std=c++17", "--cuda-device-only", "-S", "-O1", "-o-"]
    code = build.run([*toolchain.hip_compiler(), *flags, build.port(source, tmp_path / "out")])
    assert b"global_store_dword" in code
