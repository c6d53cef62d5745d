// SPDX-License-Identifier: MIT
// The routines of cublas.h, for blas_legacy.h, which says what an ACTION and a VALUE become. Each
// gives its parameters, then the arguments of the hipBLAS routine of the same name.
#if defined(CUPORT_BLAS_ACTION) && !defined(CUPORT_BLAS_LEGACY_ROUTINES_H)
#define CUPORT_BLAS_LEGACY_ROUTINES_H
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

// A vector with its increment, or a matrix with its leading dimension: two inputs and an output.
#define CUPORT_LEFT(Scalar) const Scalar *left, int left_step
#define CUPORT_RIGHT(Scalar) const Scalar *right, int right_step
#define CUPORT_OUT(Scalar) Scalar *out, int out_step
#define CUPORT_BOTH(Scalar) Scalar *left, int left_step, Scalar *right, int right_step
#define CUPORT_INPUTS left, left_step, right, right_step

// out = alpha * left * right + beta * out
#define CUPORT_PRODUCT(Scalar, Beta)                                                               \
  Scalar alpha, CUPORT_LEFT(Scalar), CUPORT_RIGHT(Scalar), Beta beta, CUPORT_OUT(Scalar)
#define CUPORT_PASS_PRODUCT &alpha, CUPORT_INPUTS, &beta, out, out_step
#define CUPORT_TRIANGLE char fill, char op, char diag, int size
#define CUPORT_PASS_TRIANGLE CUPORT_BLAS_FILL, CUPORT_BLAS_OP(op), CUPORT_BLAS_DIAG, size

#define CUPORT_BLAS_MEASURE(Result, name, Scalar)                                                  \
  CUPORT_BLAS_VALUE(Result, name, (int size, CUPORT_LEFT(Scalar)), size, left, left_step)

#define CUPORT_BLAS_DOT(dot, ger, Scalar)                                                          \
  CUPORT_BLAS_VALUE(Scalar, dot, (int size, CUPORT_LEFT(Scalar), CUPORT_RIGHT(Scalar)),            \
                    size, CUPORT_INPUTS)                                                           \
  CUPORT_BLAS_ACTION(ger, (int rows, int columns, Scalar alpha, CUPORT_LEFT(Scalar),               \
                           CUPORT_RIGHT(Scalar), CUPORT_OUT(Scalar)),                              \
                     rows, columns, &alpha, CUPORT_INPUTS, out, out_step)

#define CUPORT_BLAS_BY_FACTOR(prefix, Scalar, Real, Factor)                                        \
  CUPORT_BLAS_ACTION(prefix##scal, (int size, Factor alpha, CUPORT_OUT(Scalar)),                   \
                     size, &alpha, out, out_step)                                                  \
  CUPORT_BLAS_ACTION(prefix##rot, (int size, CUPORT_BOTH(Scalar), Real cosine, Factor sine),       \
                     size, CUPORT_INPUTS, &cosine, &sine)

// `job` is mv for a product and sv for a solution.
#define CUPORT_BLAS_TRIANGULAR(family, job, Scalar)                                                \
  CUPORT_BLAS_ACTION(family##tr##job, (CUPORT_TRIANGLE, CUPORT_LEFT(Scalar), CUPORT_OUT(Scalar)),  \
                     CUPORT_PASS_TRIANGLE, left, left_step, out, out_step)                         \
  CUPORT_BLAS_ACTION(family##tb##job,                                                              \
                     (CUPORT_TRIANGLE, int bands, CUPORT_LEFT(Scalar), CUPORT_OUT(Scalar)),        \
                     CUPORT_PASS_TRIANGLE, bands, left, left_step, out, out_step)                  \
  CUPORT_BLAS_ACTION(family##tp##job, (CUPORT_TRIANGLE, const Scalar *packed, CUPORT_OUT(Scalar)), \
                     CUPORT_PASS_TRIANGLE, packed, out, out_step)

#define CUPORT_BLAS_TRIANGULAR_MATRIX(name, Scalar, ...)                                           \
  CUPORT_BLAS_ACTION(name, (char side, char fill, char op, char diag, int rows, int columns,       \
                            Scalar alpha, CUPORT_LEFT(Scalar), CUPORT_OUT(Scalar)),                \
                     CUPORT_BLAS_SIDE, CUPORT_BLAS_FILL, CUPORT_BLAS_OP(op), CUPORT_BLAS_DIAG,     \
                     rows, columns, &alpha, left, left_step, __VA_ARGS__)

// `prefix` ends in sy for a symmetric matrix and in he for a Hermitian one.
#define CUPORT_BLAS_MIRRORED_MATRIX(prefix, Scalar, Factor)                                        \
  CUPORT_BLAS_ACTION(prefix##mm,                                                                   \
                     (char side, char fill, int rows, int columns, CUPORT_PRODUCT(Scalar, Scalar)),\
                     CUPORT_BLAS_SIDE, CUPORT_BLAS_FILL, rows, columns, CUPORT_PASS_PRODUCT)       \
  CUPORT_BLAS_ACTION(prefix##rk, (char fill, char op, int size, int depth, Factor alpha,           \
                                  CUPORT_LEFT(Scalar), Factor beta, CUPORT_OUT(Scalar)),           \
                     CUPORT_BLAS_FILL, CUPORT_BLAS_OP(op), size, depth, &alpha, left, left_step,   \
                     &beta, out, out_step)                                                         \
  CUPORT_BLAS_ACTION(prefix##r2k,                                                                  \
                     (char fill, char op, int size, int depth, CUPORT_PRODUCT(Scalar, Factor)),    \
                     CUPORT_BLAS_FILL, CUPORT_BLAS_OP(op), size, depth, CUPORT_PASS_PRODUCT)

// The three prefixes are for full, banded and packed storage.
#define CUPORT_BLAS_MIRRORED_VECTOR(full, band, pack, Scalar, Real)                                \
  CUPORT_BLAS_ACTION(full##mv, (char fill, int size, CUPORT_PRODUCT(Scalar, Scalar)),              \
                     CUPORT_BLAS_FILL, size, CUPORT_PASS_PRODUCT)                                  \
  CUPORT_BLAS_ACTION(band##mv, (char fill, int size, int bands, CUPORT_PRODUCT(Scalar, Scalar)),   \
                     CUPORT_BLAS_FILL, size, bands, CUPORT_PASS_PRODUCT)                           \
  CUPORT_BLAS_ACTION(pack##mv, (char fill, int size, Scalar alpha, const Scalar *packed,           \
                                CUPORT_RIGHT(Scalar), Scalar beta, CUPORT_OUT(Scalar)),            \
                     CUPORT_BLAS_FILL, size, &alpha, packed, right, right_step, &beta, out,        \
                     out_step)                                                                     \
  CUPORT_BLAS_ACTION(full##r,                                                                      \
                     (char fill, int size, Real alpha, CUPORT_LEFT(Scalar), CUPORT_OUT(Scalar)),   \
                     CUPORT_BLAS_FILL, size, &alpha, left, left_step, out, out_step)               \
  CUPORT_BLAS_ACTION(pack##r,                                                                      \
                     (char fill, int size, Real alpha, CUPORT_LEFT(Scalar), Scalar *packed),       \
                     CUPORT_BLAS_FILL, size, &alpha, left, left_step, packed)                      \
  CUPORT_BLAS_ACTION(full##r2, (char fill, int size, Scalar alpha, CUPORT_LEFT(Scalar),            \
                                CUPORT_RIGHT(Scalar), CUPORT_OUT(Scalar)),                         \
                     CUPORT_BLAS_FILL, size, &alpha, CUPORT_INPUTS, out, out_step)                 \
  CUPORT_BLAS_ACTION(pack##r2, (char fill, int size, Scalar alpha, CUPORT_LEFT(Scalar),            \
                                CUPORT_RIGHT(Scalar), Scalar *packed),                             \
                     CUPORT_BLAS_FILL, size, &alpha, CUPORT_INPUTS, packed)

#define CUPORT_BLAS_ANY(family, index, norm, Scalar, Real)                                         \
  CUPORT_BLAS_MEASURE(int, index##amax, Scalar)                                                    \
  CUPORT_BLAS_MEASURE(int, index##amin, Scalar)                                                    \
  CUPORT_BLAS_MEASURE(Real, norm##asum, Scalar)                                                    \
  CUPORT_BLAS_MEASURE(Real, norm##nrm2, Scalar)                                                    \
  CUPORT_BLAS_BY_FACTOR(family, Scalar, Real, Scalar)                                              \
  CUPORT_BLAS_TRIANGULAR(family, mv, Scalar)                                                       \
  CUPORT_BLAS_TRIANGULAR(family, sv, Scalar)                                                       \
  CUPORT_BLAS_TRIANGULAR_MATRIX(family##trsm, Scalar, out, out_step)                               \
  CUPORT_BLAS_TRIANGULAR_MATRIX(family##trmm, Scalar, out, out_step, out, out_step)                \
  CUPORT_BLAS_MIRRORED_MATRIX(family##sy, Scalar, Scalar)                                          \
  CUPORT_BLAS_ACTION(family##axpy,                                                                 \
                     (int size, Scalar alpha, CUPORT_LEFT(Scalar), CUPORT_OUT(Scalar)),            \
                     size, &alpha, left, left_step, out, out_step)                                 \
  CUPORT_BLAS_ACTION(family##copy, (int size, CUPORT_LEFT(Scalar), CUPORT_OUT(Scalar)),            \
                     size, left, left_step, out, out_step)                                         \
  CUPORT_BLAS_ACTION(family##swap, (int size, CUPORT_BOTH(Scalar)), size, CUPORT_INPUTS)           \
  CUPORT_BLAS_ACTION(family##gemv,                                                                 \
                     (char op, int rows, int columns, CUPORT_PRODUCT(Scalar, Scalar)),             \
                     CUPORT_BLAS_OP(op), rows, columns, CUPORT_PASS_PRODUCT)                       \
  CUPORT_BLAS_ACTION(family##gbmv, (char op, int rows, int columns, int below, int above,          \
                                    CUPORT_PRODUCT(Scalar, Scalar)),                               \
                     CUPORT_BLAS_OP(op), rows, columns, below, above, CUPORT_PASS_PRODUCT)         \
  CUPORT_BLAS_ACTION(family##gemm, (char left_op, char right_op, int rows, int columns, int depth, \
                                    CUPORT_PRODUCT(Scalar, Scalar)),                               \
                     CUPORT_BLAS_OP(left_op), CUPORT_BLAS_OP(right_op), rows, columns, depth,      \
                     CUPORT_PASS_PRODUCT)

#define CUPORT_BLAS_REAL(family, Real)                                                             \
  CUPORT_BLAS_DOT(family##dot, family##ger, Real)                                                  \
  CUPORT_BLAS_MIRRORED_VECTOR(family##sy, family##sb, family##sp, Real, Real)                      \
  CUPORT_BLAS_ACTION(family##rotg, (Real *left, Real *right, Real *cosine, Real *sine),            \
                     left, right, cosine, sine)                                                    \
  CUPORT_BLAS_ACTION(family##rotm, (int size, CUPORT_BOTH(Real), const Real *rotation),            \
                     size, CUPORT_INPUTS, rotation)                                                \
  CUPORT_BLAS_ACTION(family##rotmg, (Real *left_scale, Real *right_scale, Real *left,              \
                                     const Real *right, Real *rotation),                           \
                     left_scale, right_scale, left, right, rotation)

#define CUPORT_BLAS_COMPLEX(family, mixed, Scalar, Real)                                           \
  CUPORT_BLAS_DOT(family##dotu, family##geru, Scalar)                                              \
  CUPORT_BLAS_DOT(family##dotc, family##gerc, Scalar)                                              \
  CUPORT_BLAS_BY_FACTOR(mixed, Scalar, Real, Real)                                                 \
  CUPORT_BLAS_MIRRORED_VECTOR(family##he, family##hb, family##hp, Scalar, Real)                    \
  CUPORT_BLAS_MIRRORED_MATRIX(family##he, Scalar, Real)                                            \
  CUPORT_BLAS_ACTION(family##rotg, (Scalar *left, Scalar right, Real *cosine, Scalar *sine),       \
                     left, &right, cosine, sine)

CUPORT_BLAS_ANY(blasS, blasIs, blasS, float, float)
CUPORT_BLAS_ANY(blasD, blasId, blasD, double, double)
CUPORT_BLAS_ANY(blasC, blasIc, blasSc, hipComplex, float)
CUPORT_BLAS_ANY(blasZ, blasIz, blasDz, hipDoubleComplex, double)
CUPORT_BLAS_REAL(blasS, float)
CUPORT_BLAS_REAL(blasD, double)
CUPORT_BLAS_COMPLEX(blasC, blasCs, hipComplex, float)
CUPORT_BLAS_COMPLEX(blasZ, blasZd, hipDoubleComplex, double)

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
#endif
