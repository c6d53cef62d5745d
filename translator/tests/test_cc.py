"""`cuport cc`: what each nvcc command line becomes, and real builds of untouched projects."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
import toolchain

CUPORT = toolchain.cuport()
PROBE = toolchain.ROOT / "testdata/untouched/probe.c"
KERNEL = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n"


@pytest.fixture
def steps(run, tree):
    """The commands for an nvcc command line, each as one text."""
    tree({"a.cu": KERNEL, "b.c": "", "c.cpp": ""})

    def dry_run(line, **variables):
        printed = run(CUPORT, "cc", "--dryrun", *shlex.split(line), **variables)
        return [f"{step} " for step in re.findall(r"^#\$ \S+(.*)", printed, re.M)]

    return dry_run


@pytest.mark.parametrize(
    "flags, present, absent",
    [
        ("-gencode arch=compute_80,code=sm_80 -arch sm_70", "--offload-arch=gfx90a", "sm_"),
        ("-arch=gfx942", "--offload-arch=gfx942", "gfx90a"),
        ("-Xcompiler -Wall,-fPIC -Xcompiler='-g -pthread'", "-Wall -fPIC -g -pthread", "-Xcomp"),
        ("-Xcompiler -ffast-math", "-Xarch_host -ffast-math", "-Xcomp"),
        ("--use_fast_math", "-fgpu-approx-transcendentals", "-ffast-math"),
        ("-lineinfo", "-gline-tables-only", "-lineinfo"),
        ("-G", "-Xarch_device -O0", "-O3"),
        ("-O1", "-O1 -c -Xarch_device -O3", "-O0"),
        ("-ccbin g++-12 -t 4 -t0", "-x hip", "g++"),
        (
            "-rdc=true --default-stream per-thread",
            "-fgpu-rdc -fgpu-default-stream=per-thread",
            "=" * 2,
        ),
        ("-rdc false", "-x hip", "rdc"),
        (r"-D A=1,B --define-macro='C=x\,y'", "-DA=1 -DB -DC=x,y", "define"),
        (f"-I{toolchain.cuda_include()} -I own", "-Iown", str(toolchain.cuda_include())),
        ("-MMD -MP -MF a.d -MT t", "-MMD -MP -MF a.d -MT t", "host-only"),
        ("-odir out", "-o out/a.o", "-odir"),
        ("-odir out -o b.o", "-o b.o", "out/"),
        ("-odir out -MM", "-MQ out/a.o", " -o "),
        ("-G -O3", "-O3 -g -Xarch_device -O0", "-Xarch_device -O3"),
        ("-G -dopt on", "-O0 -Xarch_device -O3", "-dopt"),
        ("-prec-div=true -use_fast_math", "-fhip-fp32-correctly-rounded-divide-sqrt -c", "prec"),
        (r"""'-DA=\"x\"' '-DB="1,2"' '-I"i j"'""", """'-DA="x"' '-DB="1,2"' '-Ii j'""", "\\"),
        ("""-Xcompiler '"-Wp,-P",-g'""", "-Wp,-P -g", '"'),
        ("-std=c++20 -Xcompiler -std=c99", "-std=c++20", "c99"),
        ("-std=c++11", "-std=c++17", "c++11"),
        ("-DA -UA,B", "-DA -UA -UB", "undefine"),
        ("-D__CUDACC__ -DT=cudaStream_t", "-DT=hipStream_t", "CC__"),
        ("-D__CUDA_NO_HALF_OPERATORS__", "-D__HIP_NO_HALF_OPERATORS__", "-D__CUDA"),
        ("-Xcompiler -flto,-mavx2", "-Xarch_host -mavx2", "-flto"),
        ("", "-fPIC", "-fPIE"),
        ("", "-fno-strict-aliasing -fno-strict-return", "-fwrapv"),
        ("-Werror reorder,all-warnings", "-Werror", "reorder"),
        ("-lib", "-o a.o", "crs"),
    ],
)
def test_compile_flags(steps, flags, present, absent):
    (step,) = steps(f"{flags} -c a.cu")
    assert f" {present} " in step
    assert absent not in step


def test_each_source_keeps_its_language(steps):
    a, b, c, link = steps("-std=c++14 a.cu b.c c.cpp d.o -Llib -lcublas -lcudadevrt -lm -o app")
    assert " -x hip a.cu " in a and " -x c b.c " in b and " -x c++ c.cpp " in c
    assert "-std=c++17" in a and "-std=c++14" in c and "-std" not in b
    assert " d.o -Llib -lhipblas -lm " in link and link.endswith(" -o app ")
    assert " -x hip c.cpp " in steps("-c c.cpp -x cu")[0]


def test_other_suffixes(steps, tree):
    tree({"d.i": "", "e.ii": "", "f.s": "", "g.S": ""})
    languages = re.findall(r" -x (\S+)", "".join(steps("-c d.i e.ii f.s g.S")))
    assert languages == ["c", "c++", "assembler", "assembler-with-cpp"]


def test_link_flags_and_depfile(steps):
    step, link = steps("-MMD -pg a.cu -o app -Xlinker '-rpath lib,-z,now'")
    assert " -MQ app -MF app.d " in step
    assert " -pg " in link and " -Xlinker -rpath -Xlinker lib -Xlinker -z -Xlinker now " in link


def test_library_named_by_its_path_is_replaced(steps):
    (link,) = steps("a.o /opt/nvidia/libcublas.so.12 /opt/nvidia/libcudadevrt.a")
    assert " a.o -lhipblas " in link and "nvidia" not in link


def test_mpi_wrapper_gives_its_flags(steps, tree):
    root = tree({"mpicxx": "#!/bin/sh\necho g++ -Impi/include -Lmpi/lib -lmpi\n"})
    (root / "mpicxx").chmod(0o755)
    step, link = steps("-ccbin ./mpicxx a.cu")
    assert " -Impi/include " in step and " -Lmpi/lib -lmpi " in link


def test_nvccs_variables_add_flags(steps):
    (step,) = steps("a.cu -DB", NVCC_PREPEND_FLAGS="-c -DA", NVCC_APPEND_FLAGS="-DC")
    assert " -DA -DB -DC " in step


def test_archive_is_added_to_and_a_program_is_just_run(run, tree):
    tree({"a.o": "", "b.o": ""})
    for name in ("a.o", "b.o"):
        run(CUPORT, "cc", "-lib", name, "-o", "z.a")
    assert run(CUPORT, "cc", "-run", shutil.which("ar"), "-run-args", "t,z.a") == "a.o\nb.o\n"


def test_forced_header_is_found_and_ported(run, tree):
    tree(
        {
            "inc/forced.h": 'cudaStream_t stream;\n__device__ void f() { asm("pmevent 1;"); }\n',
            "c.cpp": "",
        }
    )
    printed = run(CUPORT, "cc", "-E", "-Iinc", "-include", "forced.h", "c.cpp")
    assert "\nhipStream_t stream;" in printed and re.search(r"forced.h:2:\d+: error", printed)


def test_option_files_nest(steps, tree, run):
    tree({"outer": "-DA\r\n--options-file inner", "inner": "'-DB=two words'", "loop": "-optf loop"})
    assert " -DA '-DB=two words' " in steps("-optf outer -c a.cu")[0]
    assert "loop: option files name" in run(CUPORT, "cc", "-optf", "loop", status=2)


def test_gpus_come_from_the_environment(steps):
    (step,) = steps("-c a.cu", CUPORT_ARCH="gfx942,gfx1100")
    assert " --offload-arch=gfx942 --offload-arch=gfx1100 " in step


@pytest.mark.parametrize(
    "flag", ["--no-such-flag", "-maxrregcount=32", "-lnppig", "-Xptxas=-dlcm=ca"]
)
def test_flag_without_a_twin_is_reported(run, steps, flag):
    assert f"cuport: warning: {flag}" in run(CUPORT, "cc", "--dryrun", flag, "a.cu")


@pytest.mark.parametrize(
    "line, message",
    [
        ("", "needs a file"),
        ("a.cu -o", "-o needs a value"),
        ("--optix-ir a.cu", "--optix-ir has no HIP equivalent"),
        ("-c a.cu b.c -o x.o", "there are 2 sources"),
        ("-c missing.cu", "missing.cu: cannot read"),
    ],
)
def test_bad_command_line(run, steps, line, message):
    assert message in run(CUPORT, "cc", *line.split(), status=2)


def test_table_has_every_flag_of_nvcc():
    listed = subprocess.check_output([toolchain.nvcc(), "--help"], text=True)
    flags = re.findall(r"^(--[\w-]+).*\((-[\w-]+)\)", listed, re.M)
    table = (toolchain.ROOT / "mappings/builds/nvcc.txt").read_text()
    known = set(",".join(re.findall(r"^-\S+", table, re.M)).replace("!", "").split(","))
    assert len(flags) > 100
    assert {flag for pair in flags for flag in pair} - known == set()


def test_every_translated_flag_is_one_of_clang(run):
    table = (toolchain.ROOT / "mappings/builds/nvcc.txt").read_text()
    rows = re.findall(r"^-\S+ +\S+ +map +(-[^|%\n]*)(?:\||$)", table, re.M)
    assert len(rows) > 20
    flags = " ".join(rows).replace("-Werror ", "").split()
    assert "error:" not in run("clang++", "-###", "-x", "hip", "-c", "/dev/null", *flags)


def test_link_named_nvcc(run, tmp_path):
    (tmp_path / "nvcc").symlink_to(CUPORT)
    assert "release 13.0," in run("./nvcc", "--version")


def test_name_that_clangs_map_cannot_hold(run, tree):
    tree({"a\nb.cu": KERNEL})
    assert "b.cu: clang can be given a port only" in run(CUPORT, "cc", "-E", "a\nb.cu", status=2)


def test_no_compiler(run, steps):
    assert "Install ROCm" in run(CUPORT, "cc", "a.cu", status=2, HIPCXX="/no/such/compiler")


def test_example_builds_untouched(run, tmp_path):
    example = shutil.copytree(toolchain.ROOT / "testdata/example", tmp_path / "example")
    before = {path: path.read_bytes() for path in example.iterdir()}
    assert "warning" not in run("make", "-j2", f"NVCC={CUPORT} cc", cwd="example")
    assert {path: path.read_bytes() for path in before} == before
    assert {path.name for path in set(example.iterdir()) - set(before)} == {
        "centre",
        "centre.o",
        "main.o",
    }
    assert b"amdgcn-amd-amdhsa--gfx90a" in (example / "centre").read_bytes()


def test_errors_and_depfiles_name_the_users_files(run, tree, tmp_path):
    tree(
        {
            "it's/real/api.h": "#pragma once\n#ifdef NEVER\n#include <cuda.h>\n"
            "#include <cuda_runtime.h>\n"
            "#endif\n#include <cuda.h>\n#include <cuda_runtime.h>\ncudaError_t f();\n"
            "int x = in_header;\n",
            "it's/src/chosen.h": "cudaStream_t stream;\n",
            "it's/src/a.cpp": '#include <api.h>\n#include "../real/api.h"\n#include CHOSEN\n'
            "int y = in_source;\n",
        }
    )
    (tmp_path / "it's/linked").symlink_to("real")
    command = [CUPORT, "cc", "-Ilinked", '-DCHOSEN="chosen.h"', "src/a.cpp"]
    printed = run(*command, "-c", status=1, cwd="it's")
    assert re.findall(r"^(\S+:\d+):\d+: error", printed, re.M) == ["linked/api.h:9", "src/a.cpp:4"]
    listed = run(*command, "-MM", cwd="it's").split()
    assert {"a.o:", "src/a.cpp", "linked/api.h", "src/chosen.h"} <= set(listed)
    assert not any("/cache/" in name for name in listed)


def test_static_variables_link_under_separate_compilation(run, tree):
    tree(
        {
            "a.cu": "static __constant__ int table[4], other;\n"
            "namespace { __device__ int total = {1}; }\n"
            "__global__ void k() { total = table[threadIdx.x] + other; }\n"
            "int main() { int n = 0; cudaMemcpyToSymbol(table, &n, 4); k<<<1, 1>>>();\n"
            "  cudaMemcpyFromSymbol(&n, total, 4); }\n"
        }
    )
    run(CUPORT, "cc", "-rdc=true", "a.cu")


def test_a_headers_static_variable_links_too(run, tree):
    tree(
        {
            "table.h": "static __constant__ int table[4];\n",
            "a.cu": '#include "table.h"\n'
            "__global__ void k(int *out) { *out = table[threadIdx.x]; }\n"
            "int main() { int n = 0; cudaMemcpyToSymbol(table, &n, 4); k<<<1, 1>>>(&n); }\n",
        }
    )
    run(CUPORT, "cc", "-rdc=true", "a.cu")


def test_nvtx_needs_no_library_named(run, tree):
    tree({"a.cu": '#include <nvtx3/nvToolsExt.h>\nint main() { nvtxMarkA("start"); }\n'})
    run(CUPORT, "cc", "-c", "a.cu")
    run(CUPORT, "cc", "a.o", "-o", "by_nvcc")
    run(CUPORT, "build", "--", "g++", "a.o", "-lcudart", "-o", "by_gcc")
    assert all("roctx" in run("readelf", "--dynamic", each) for each in ("by_nvcc", "by_gcc"))


def test_separate_compilation_and_a_host_compiler(run, tree, rocm):
    tree(
        {
            "src/a.cu": "__device__ int twice(int x) { return 2 * x; }\n",
            "src/b.cu": "__device__ int twice(int);\n"
            "__global__ void k(int *p) { *p = twice(*p); }\n"
            "void launch(int *p) { k<<<1, 1>>>(p); }\n",
            "src/host.cpp": "#include <cuda_runtime.h>\nvoid launch(int *);\n"
            "int main() { int *p; if (cudaMalloc(&p, 4) == cudaSuccess) launch(p); }\n",
        }
    )
    run(CUPORT, "cc", "--make-toolkit", "cuda", "src")
    run("cuda/bin/nvcc", "-Icuda/include", "-dc", "src/a.cu", "src/b.cu")
    run("g++", "-Icuda/include", "-c", "src/host.cpp")
    run("cuda/bin/nvcc", "-lib", "a.o", "b.o", "-o", "libab.a")
    run("cuda/bin/nvcc", "host.o", "-L.", "-lab", "-o", "by_nvcc")
    run("cuda/bin/nvcc", "-dlink", "a.o", "b.o", "-o", "link.o")
    run("gcc", PROBE, "-Lcuda/lib64", "-lcudart", rocm["LDFLAGS"], "-o", "probe")
    assert Path(tree({}), "cuda/include/device_functions.h").exists()
    objects = ["link.o", "a.o", "b.o", "host.o"]
    run("g++", *objects, "-Lcuda/lib64", "-lcudart", rocm["LDFLAGS"], "-o", "by_gcc")
    run("cuda/bin/nvcc", *objects, "-o", "linked_before")
    for program in ("by_nvcc", "by_gcc", "linked_before"):
        assert b"_Z1kPi.kd" in Path(tree({}), program).read_bytes()


COMPUTED = "#define QUOTE_(x) #x\n#define QUOTE(x) QUOTE_(x)\n#include QUOTE(NAME.cuh)\n"


@pytest.mark.parametrize(
    "text, flags, variables",
    [
        ("#include <lanes.cuh>\n", "", {"CPATH": "inc"}),
        ("#include <lanes.cuh>\n", "-Xcompiler -isystem,inc", {}),
        (COMPUTED, "-Iinc -DNAME=lanes", {}),
        (COMPUTED, "-isystem inc -DNAME=lanes", {}),
    ],
)
def test_every_header_that_clang_reads_is_ported(run, tree, text, flags, variables):
    header = (
        "int lanes() { return warpSize; }\nint f() { return cudaCtxResetPersistingL2Cache(); }\n"
    )
    tree({"k.cu": text, "inc/lanes.cuh": header})
    printed = run(CUPORT, "cc", "-E", *flags.split(), "k.cu", **variables)
    assert re.findall(r"int lanes\(\) { return (.*); }", printed) == ["cuport::warp_size"]
    assert len(re.findall(r"lanes.cuh:2:\d+: error", printed)) == 1


def test_code_that_the_flags_turn_off_has_no_error(run, tree):
    tree({"a.cu": "#ifdef CACHE\nint f() { return cudaCtxResetPersistingL2Cache(); }\n#endif\n"})
    for flags, errors in {"": 0, "-DCACHE": 1, "-DCACHE -UCACHE": 0, "-UCACHE -DCACHE": 1}.items():
        assert run(CUPORT, "cc", "--dryrun", *flags.split(), "a.cu").count(": error: ") == errors


def test_refused_code_is_mended_and_remembered(run, tree, rocm, tmp_path):
    spy = f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\nexec {rocm["HIPCXX"]} "$@"\n'
    tree({"spy": spy, "a.cu": "template <class T> int f(T t) { return t.get<0>(); }\n"})
    (tmp_path / "spy").chmod(0o755)
    for compiles in (2, 1):
        tree({"calls": ""})
        printed = run(CUPORT, "cc", "-c", "a.cu", "-o", "a.o", HIPCXX=str(tmp_path / "spy"))
        assert "a.cu: mended" in printed and "error" not in printed
        assert (tmp_path / "calls").read_text().count("-o a.o") == compiles


def test_flag_that_only_gcc_has_is_left_out(run, tree):
    tree({"b.c": "int main(void) {}\n"})
    printed = run(CUPORT, "cc", "-Xcompiler", "-fno-gnu-unique", "b.c")
    assert "warning: -fno-gnu-unique is left out" in printed and "error" not in printed


def test_warnings_stay_errors_unless_only_clang_has_them(run, tree):
    tree({"a.cpp": "class A { int idle; };\n", "b.cpp": "void f() { int idle; }\n"})
    command = [CUPORT, "cc", "-c", "-Xcompiler", "-Wall,-Werror,-Wno-maybe-uninitialized"]
    assert "warning: private field" in run(*command, "a.cpp")
    assert "error: unused variable" in run(*command, "b.cpp", status=1)


def test_unwritable_cache_names_its_variable(run, tree):
    tree({"a.cu": KERNEL, "home": ""})
    printed = run(
        CUPORT,
        "cc",
        "-c",
        "a.cu",
        status=2,
        CUPORT_CACHE="",
        XDG_CACHE_HOME="",
        HOME=str(tree({}) / "home"),
    )
    assert "set CUPORT_CACHE" in printed


@pytest.mark.parametrize(
    "command", ["cc -c a.cu", "check a.cu", "build -- sh -c 'nvcc -c a.cu; :'"]
)
def test_sigterm_leaves_nothing(tree, rocm, command):
    """The compiler has a child and a temporary file, as clang's driver does."""
    script = (
        '#!/bin/sh\ncase "$*" in *a.cu*) mktemp; sleep 600 & echo $$ $! > started; wait; esac\n'
    )
    root = tree({"a.cu": KERNEL, "compiler": script, "tmp/kept": ""})
    (root / "compiler").chmod(0o755)
    os.mkfifo(root / "started")
    variables = {
        "HIPCXX": f"{root}/compiler",
        "TMPDIR": f"{root}/tmp",
        "CUPORT_CACHE": f"{root}/cache",
    }
    with subprocess.Popen(
        [CUPORT, *shlex.split(command)], cwd=root, env=rocm | variables
    ) as cuport:
        compilers = (root / "started").read_text().split()
        cuport.terminate()
    assert cuport.returncode in (-signal.SIGTERM, 128 + signal.SIGTERM)
    assert [Path("/proc", each).exists() for each in compilers] == [False, False]
    assert [path.name for path in (root / "tmp").iterdir()] == ["kept"]


def test_compile_commands_with_a_mark_and_an_undefine(cuport, tree):
    entry = '[{"directory": ".", "file": "a.cu", "command": "nvcc -DCACHE %s -c a.cu"}]'
    tree({"a.cu": "#ifdef CACHE\nint f() { return cudaCtxResetPersistingL2Cache(); }\n#endif\n"})
    for flags, status in {"": 1, "-UCACHE": 0}.items():
        tree({"compile_commands.json": "\ufeff" + entry % flags})
        cuport("port", "a.cu", "-p", ".", status=status)
