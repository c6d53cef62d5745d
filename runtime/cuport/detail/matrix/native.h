// SPDX-License-Identifier: MIT
// Under nvcc, PTX's matrix instructions are themselves again. An asm statement needs its text as a
// literal, so macros spell out each form. ptx_matrix.h reads this file inside its namespace.
#ifdef CUPORT_PTX_MATRIX_NATIVE_WANTED

// Named after the number of registers of the sums, of A and of B.
#define CUPORT_MMA_211(text, sum, in)                                                              \
  asm volatile(text " {%0, %1}, {%2}, {%3}, {%0, %1};"                                             \
               : "+" sum(sums[0]), "+" sum(sums[1])                                                \
               : in(left[0]), in(right[0]))
#define CUPORT_MMA_221(text, sum, in)                                                              \
  asm volatile(text " {%0, %1}, {%2, %3}, {%4}, {%0, %1};"                                         \
               : "+" sum(sums[0]), "+" sum(sums[1])                                                \
               : in(left[0]), in(left[1]), in(right[0]))
#define CUPORT_MMA_242(text, sum, in)                                                              \
  asm volatile(text " {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"                             \
               : "+" sum(sums[0]), "+" sum(sums[1])                                                \
               : in(left[0]), in(left[1]), in(left[2]), in(left[3]), in(right[0]), in(right[1]))
#define CUPORT_MMA_421(text, sum, in)                                                              \
  asm volatile(text " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"                         \
               : "+" sum(sums[0]), "+" sum(sums[1]), "+" sum(sums[2]), "+" sum(sums[3])            \
               : in(left[0]), in(left[1]), in(right[0]))
#define CUPORT_MMA_442(text, sum, in)                                                              \
  asm volatile(text " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"             \
               : "+" sum(sums[0]), "+" sum(sums[1]), "+" sum(sums[2]), "+" sum(sums[3])            \
               : in(left[0]), in(left[1]), in(left[2]), in(left[3]), in(right[0]), in(right[1]))

#define CUPORT_MMA(shape, registers, saturates, Sum, Left, Right, suffixes, sum, in)               \
  template <class Total, class Word>                                                               \
  CUPORT_DEVICE void add_product(Form<shape, saturates, Sum, Left, Right>, const Word *left,       \
                                 const Word *right, Total *sums) {                                 \
    CUPORT_MMA_##registers("mma.sync.aligned." #shape ".row.col" suffixes, sum, in);               \
  }

CUPORT_MMA(m16n8k8, 221, false, f16, f16, f16, ".f16.f16.f16.f16", "r", "r")
CUPORT_MMA(m16n8k16, 242, false, f16, f16, f16, ".f16.f16.f16.f16", "r", "r")
CUPORT_MMA(m8n8k4, 211, false, double, double, double, ".f64.f64.f64.f64", "d", "d")
CUPORT_MMA(m16n8k4, 421, false, double, double, double, ".f64.f64.f64.f64", "d", "d")
CUPORT_MMA(m16n8k8, 442, false, double, double, double, ".f64.f64.f64.f64", "d", "d")

#define CUPORT_FLOAT_MMA(shape, registers, Left, Right)                                            \
  CUPORT_MMA(shape, registers, false, float, Left, Right, ".f32." #Left "." #Right ".f32", "f", "r")
CUPORT_FLOAT_MMA(m16n8k8, 421, f16, f16)
CUPORT_FLOAT_MMA(m16n8k16, 442, f16, f16)
CUPORT_FLOAT_MMA(m16n8k8, 421, bf16, bf16)
CUPORT_FLOAT_MMA(m16n8k16, 442, bf16, bf16)
CUPORT_FLOAT_MMA(m16n8k4, 421, tf32, tf32)
CUPORT_FLOAT_MMA(m16n8k8, 442, tf32, tf32)
CUPORT_FLOAT_MMA(m16n8k32, 442, e4m3, e4m3)
CUPORT_FLOAT_MMA(m16n8k32, 442, e4m3, e5m2)
CUPORT_FLOAT_MMA(m16n8k32, 442, e5m2, e4m3)
CUPORT_FLOAT_MMA(m16n8k32, 442, e5m2, e5m2)

#define CUPORT_INTEGER_MMA(shape, registers, Left, Right, types)                                   \
  CUPORT_MMA(shape, registers, false, int, Left, Right, ".s32." types ".s32", "r", "r")            \
  CUPORT_MMA(shape, registers, true, int, Left, Right, ".satfinite.s32." types ".s32", "r", "r")
#define CUPORT_INTEGER_MMAS(shape, registers, bits)                                                \
  CUPORT_INTEGER_MMA(shape, registers, s##bits##_type, s##bits##_type, "s" #bits ".s" #bits)       \
  CUPORT_INTEGER_MMA(shape, registers, s##bits##_type, u##bits##_type, "s" #bits ".u" #bits)       \
  CUPORT_INTEGER_MMA(shape, registers, u##bits##_type, s##bits##_type, "u" #bits ".s" #bits)       \
  CUPORT_INTEGER_MMA(shape, registers, u##bits##_type, u##bits##_type, "u" #bits ".u" #bits)
CUPORT_INTEGER_MMAS(m8n8k16, 211, 8)
CUPORT_INTEGER_MMAS(m16n8k16, 421, 8)
CUPORT_INTEGER_MMAS(m16n8k32, 442, 8)
CUPORT_INTEGER_MMAS(m8n8k32, 211, 4)
CUPORT_INTEGER_MMAS(m16n8k32, 421, 4)
CUPORT_INTEGER_MMAS(m16n8k64, 442, 4)

#undef CUPORT_INTEGER_MMAS
#undef CUPORT_INTEGER_MMA
#undef CUPORT_FLOAT_MMA
#undef CUPORT_MMA
#undef CUPORT_MMA_442
#undef CUPORT_MMA_421
#undef CUPORT_MMA_242
#undef CUPORT_MMA_221
#undef CUPORT_MMA_211

#define CUPORT_MATRIX_MOVE(count, transposes, suffix, registers, address)                          \
  CUPORT_DEVICE void load_matrices(Move<count, transposes>, unsigned *words, const void *row) {    \
    asm volatile("ldmatrix.sync.aligned.m8n8.x" #count suffix ".shared.b16 " registers             \
                 ", " address ";"                                                                  \
                 : CUPORT_WORDS_##count("=r")                                                      \
                 : "r"(unsigned(__cvta_generic_to_shared(row)))                                    \
                 : "memory");                                                                      \
  }                                                                                                \
  CUPORT_DEVICE void store_matrices(Move<count, transposes>, const unsigned *words, void *row) {   \
    asm volatile("stmatrix.sync.aligned.m8n8.x" #count suffix ".shared.b16 " address               \
                 ", " registers ";"                                                                \
                 :                                                                                 \
                 : CUPORT_WORDS_##count("r"), "r"(unsigned(__cvta_generic_to_shared(row)))         \
                 : "memory");                                                                      \
  }
#define CUPORT_WORDS_1(kind) kind(words[0])
#define CUPORT_WORDS_2(kind) kind(words[0]), kind(words[1])
#define CUPORT_WORDS_4(kind) kind(words[0]), kind(words[1]), kind(words[2]), kind(words[3])
CUPORT_MATRIX_MOVE(1, false, "", "{%0}", "[%1]")
CUPORT_MATRIX_MOVE(2, false, "", "{%0, %1}", "[%2]")
CUPORT_MATRIX_MOVE(4, false, "", "{%0, %1, %2, %3}", "[%4]")
CUPORT_MATRIX_MOVE(1, true, ".trans", "{%0}", "[%1]")
CUPORT_MATRIX_MOVE(2, true, ".trans", "{%0, %1}", "[%2]")
CUPORT_MATRIX_MOVE(4, true, ".trans", "{%0, %1, %2, %3}", "[%4]")
#undef CUPORT_WORDS_4
#undef CUPORT_WORDS_2
#undef CUPORT_WORDS_1
#undef CUPORT_MATRIX_MOVE

CUPORT_DEVICE unsigned transposed(unsigned word) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(word));
  return word;
}

CUPORT_DEVICE unsigned rounded_to_tf32(float value) {
  unsigned bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
  return bits;
}

CUPORT_DEVICE void add_wmma_product(const unsigned *left, const unsigned *right, unsigned *sums) {
  asm volatile("wmma.mma.sync.aligned.row.col.m16n16k16.f16.f16 {%0, %1, %2, %3}, "
               "{%4, %5, %6, %7, %8, %9, %10, %11}, {%12, %13, %14, %15, %16, %17, %18, %19}, "
               "{%0, %1, %2, %3};"
               : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
               : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(left[4]), "r"(left[5]),
                 "r"(left[6]), "r"(left[7]), "r"(right[0]), "r"(right[1]), "r"(right[2]),
                 "r"(right[3]), "r"(right[4]), "r"(right[5]), "r"(right[6]), "r"(right[7]));
}

#endif
