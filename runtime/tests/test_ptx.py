"""The inline-PTX rule: what it writes, what it reports and what it leaves alone. The values that
the ported code computes are checked by the recorded suites `ptx` and `ptx_matrix`."""

import random
import re
import struct
import subprocess

import pytest
import toolchain
from recorded import build, records
from simulator import Device, Program
from tables import rows


def port(tmp_path, text, *options):
    source = tmp_path / "input.cu"
    source.write_bytes(text.encode())
    done = subprocess.run([toolchain.cuport(), "port", *options, source], capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def in_kernel(statement):
    return f"__global__ void kernel(unsigned a, unsigned b, unsigned *p) {{\n{statement}\n}}\n"


PORTED = [
    ('asm("mov.u32 %0, %%laneid;" : "=r"(a));', "a = cuport::lane_id();"),
    ('asm volatile("bfind.u32 %0, %1;" : "=r"(*p) : "r"(b));', "*p = ptx::bfind<unsigned>(b);"),
    (
        'asm("popc.b32 %0, %1;" : "=r"(a) : "r"(__float2uint_rn(b)));',
        "a = ptx::popc<unsigned>(cuport::float2uint_rn(b));",
    ),
    ('asm("clz.b32 %0, %1;" : "=r"(a) : "r"(++b, b));', "a = ptx::clz<unsigned>((++b, b));"),
    ('asm("st.global.u32 [%0], %1;" ::"l"(p) "r"(a) : "memory");', "ptx::st<unsigned>(p, a);"),
    (
        'asm("shfl.up.b32 %0, %1, 1, 0;" : "=r"(a) : "r"(b));',
        "a = ptx::shfl<unsigned, ptx::up>(b, 1, 0);",
    ),
    (
        'asm("mov.u32 %0, 1;" : : "r"(a));',
        "[](auto op0) { op0 = ptx::mov<unsigned>(1); }(a);",
    ),
    (
        'asm("neg.s32 %0, %0;" : "+r"(a) : "r"(b));',
        "[](auto &op0, auto) { op0 = ptx::neg<int>(op0); }(a, b);",
    ),
    (
        '#define ONCE(x) x\nONCE(asm("mul.hi.u32 %0, %1, 3;" : "=r"(a) : "r"(b)));',
        "#define ONCE(x) x\nONCE((a = ptx::mul<unsigned, ptx::hi>(b, 3)));",
    ),
    (
        '#define ADDRESS "l"\nasm("ld.global.u32 %0, [%1];" : "=r"(a) : ADDRESS(p));',
        '#define ADDRESS "l"\na = ptx::ld<unsigned>(p);',
    ),
    (
        '#define LOW(lo, hi) asm("mul.lo.u32 %0, %1, 3;" : "=r"(a) : "r"(lo))\nLOW(b, 0);',
        "#define LOW(lo, hi) a = ptx::mul<unsigned, ptx::l##o>(lo, 3)\nLOW(b, 0);",
    ),
    (
        '#define OP(op, r) asm(#op ".s32 %0, %0;" : "+" #r(a))\nOP(neg, r); OP(abs, r);',
        "#define OP(op, r) [](auto &op0) { \\\n"
        '  constexpr int ptx_form = ptx::form(#op, "neg", "abs"); \\\n'
        '  static_assert(ptx_form >= 0, "cuport did not port this form of the PTX"); \\\n'
        "  if (ptx_form == 0) { \\\n    op0 = ptx::neg<int>(op0); \\\n  } \\\n"
        "  if (ptx_form == 1) { \\\n    op0 = ptx::magnitude<int>(op0); \\\n  } \\\n"
        "}(a)\nOP(neg, r); OP(abs, r);",
    ),
    (
        '#define BOTH(x) asm("{ not.b32 %0, %0; membar.gl; }" : "+r"(x))\nBOTH(a);',
        "#define BOTH(x) [](auto &op0) { \\\n  op0 = ptx::inverse<unsigned>(op0); \\\n"
        "  ptx::fence(); \\\n}((x))\nBOTH(a);",
    ),
]


def test_ported_text_is_as_reviewed_and_compiles(tmp_path):
    status, text, said = port(tmp_path, in_kernel("\n".join(cuda for cuda, _ in PORTED)))
    assert (status, said) == (0, "")
    expected = "\n".join(hip for _, hip in PORTED).replace("ptx::", "cuport::ptx::")
    assert text[text.index("__global__") :] == in_kernel(expected)
    (tmp_path / "ported.cu").write_text(text)
    assert "global_store_dword" in build.assembly(
        tmp_path / "ported.cu", "gfx90a", build.ported_flags()
    )


def test_new_lines_end_as_the_files_own(tmp_path):
    _, text, _ = port(tmp_path, in_kernel(PORTED[-1][0]).replace("\n", "\r\n"))
    assert "ptx::fence" in text
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (
            'asm("mma.sync.aligned.m8n8k4.row.col.f16.f16.f16.f16 %0, %0, %0, %0;" : "+r"(a));',
            "rocWMMA",
        ),
        ('asm("wgmma.fence.sync.aligned;");', "Hopper"),
        ('asm("cp.async.bulk.commit_group;");', "bulk copies"),
        ('asm("add.u16x2 %0, %0, %0;" : "+r"(a));', "instruction 'add.u16x2'"),
        ('asm("bar.sync 1, 64;");', "instruction 'bar.sync'"),
        ('asm("mov.u32 %0, %%smid;" : "=r"(a));', "operand '%smid'"),
        ('asm("mov.u32 %0, %1;" : "=r"(a));', "operand '%1'"),
        ('asm("mov.u32 %0, elsewhere;" : "=r"(a));', "operand 'elsewhere'"),
        ('asm("vadd.u32.u32.u32 %0, %1.b0, %1;" : "=r"(a) : "r"(b));', "operand '%1.b0'"),
        ('asm("L: add.u32 %0, %0, 1; bra L;" : "+r"(a));', "instruction 'L:'"),
        ('asm("exit;");', "control flow"),
        ('asm("{ .reg .u32 t;");', "unmatched '{'"),
        ('asm(".reg .v4 .u32 t;");', "register type '.v4'"),
        ('asm("newfangled %0;" : "=r"(a));', "instruction 'newfangled'"),
        ('asm(TEXT : "=r"(a));', "a macro in its text"),
        ('#define OP(op, x) asm(#op ".u32 %0, %0;" : "+r"(x))', "a macro in its text"),
        ('asm("mov.u32 %0, %1;" : "=r"(a) : "m"(b));', "no plain register"),
        ('asm("mov.u32 %0, %1;" : "=r"(a) : NEXT(b));\n#define NEXT(x) "r"(x + 1)', "no plain"),
        ('asm(LOOP : "=r"(a));\n#define LOOP "neg.s32 %0, %0;" LOOP', "a macro in its text"),
        ('#define OP(op) asm(op ".s32 %0, %0;" : "+r"(a))\nOP("neg"); OP("odd");', "'odd.s32'"),
        ('#define ID(x) asm("mov.u32 %0, %%tid.x;" : "=r"(x))', "Rename the parameter"),
        ('asm(\n#if X\n"neg.s32 %0, %0;"\n#endif\n: "+r"(a));', "a conditional inside"),
    ],
)
def test_the_rest_is_an_error_with_its_line(statement, cause, tmp_path):
    status, text, said = port(tmp_path, in_kernel(statement))
    assert status == 1
    assert in_kernel(statement) in text
    assert re.findall(r"input.cu:(\d+):\d+: error: .*\[(.*)\]", said) == [("2", "inline-ptx")]
    assert cause in said


BUILT_BY_MACROS = """
#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#ifdef WIDE
#define STEP 5
#else
#define STEP 3
#endif
#define WITH_STEP(op, x) asm(op " %0, %0, " EXPANDED(STEP) ";" : "+r"(x))
#define SIGNED(op, x) WITH_STEP(#op ".s32", x)
extern "C" __global__ void kernel(int *p) {
  SIGNED(add, p[0]);
  WITH_STEP("shl.b32", p[1]);
#ifdef LATER
  LATER
#endif
}
"""


def test_text_from_macros_follows_the_builds_own_definitions(tmp_path):
    status, text, said = port(tmp_path, BUILT_BY_MACROS)
    assert (status, said) == (0, "")
    source = tmp_path / "ported.cu"
    source.write_text(text)
    for flags, expected in ([], (13, 80)), (["-DWIDE"], (15, 320)):
        device = Device(Program(build.assembly(source, "gfx90a", build.ported_flags() + flags)))
        values = device.memory.allocate(struct.pack("<2i", 10, 10))
        device.launch("kernel", (1, 1, 1), struct.pack("<Q", values))
        assert struct.unpack("<2i", device.memory.read(values, 8)) == expected
    with pytest.raises(build.Failed, match="did not port this form"):
        build.assembly(source, "gfx90a", [*build.ported_flags(), "-DLATER=SIGNED(sub, p[0]);"])


def test_other_assembly_is_left_alone(tmp_path):
    text = in_kernel('asm volatile("" ::: "memory"); asm("// note"); asm("s_trap 2;");') + (
        'int named() asm("trap");\n'
        "void host(int a, int b) {\n"
        '  asm("rdtsc; shl $0x20,%rdx; mov %eax,%eax; or %rdx,%rax;");\n'
        '  asm("vadd.f32 q0, q1, q2; add.w r0, r1, #1; fence.i;");\n'
        '  asm("ld %0, %%fsr" : : "m"(a)); asm("add. %0, %1, %1;" : "=r"(a) : "r"(b));\n'
        "  asm(TEXT);\n"
        "}\n"
        "#ifndef __HIP_PLATFORM_AMD__\n"
        '__device__ void stop() { asm("exit;"); asm("trap;"); }\n'
        "#endif\n"
    )
    status, ported, said = port(tmp_path, text)
    assert (status, said) == (0, "")
    assert text in ported


def test_a_users_row_adds_an_operand(tmp_path):
    (tmp_path / "own.map").write_text("%smid ptx my_unit() needs=units.h\n")
    statement = in_kernel('asm("mov.u32 %0, %%smid;" : "=r"(a));')
    status, text, _ = port(tmp_path, statement, "--map", tmp_path / "own.map")
    assert status == 0
    assert "a = my_unit();" in text
    assert "units.h" in text


def test_the_recorded_suites_use_every_row(tmp_path):
    suites = map(records.source, ("ptx", "ptx_matrix"))
    ported = "".join(build.port(suite, tmp_path).read_text() for suite in suites)
    targets = {row.target for row in rows.read_all() if row.kind == "ptx" and row.target}
    assert (
        sorted(name for name in targets if not re.search(re.escape(name) + r"(?!\w)", ported)) == []
    )


def test_mangled_ptx_is_ported_or_reported(tmp_path):
    choose = random.Random(1)
    texts = re.findall(r'asm\w* ?\w*\("([^"\\]*)" :', records.source("ptx").read_text())

    def mangled(text):
        start = choose.randrange(len(text))
        end = start + choose.randrange(8)
        return text[:start] + choose.choice(["", *"{}[]|,;.%@!<_ "]) + text[end:]

    lines = [f'asm("{mangled(text)}" : "+r"(a) : "r"(b), "r"(b), "r"(b));' for text in texts * 4]
    status, text, said = port(tmp_path, in_kernel("\n".join(lines)))
    assert status == 1
    assert said.count("[inline-ptx]") > 100
    assert text.count("cuport::ptx::") > 100
