// SPDX-License-Identifier: MIT
// For generated headers: picks a function by the number of arguments, where CUDA has one name for
// what HIP spells in several ways. It works from C too.
//
//   #define name_ARGS_2 , two_arguments
//   #define name(...) CUPORT_BY_COUNT(name_ARGS_, otherwise, __VA_ARGS__)(__VA_ARGS__)
#ifndef CUPORT_FORMS_H
#define CUPORT_FORMS_H

// A form that is defined brings a comma, which moves its function into second place.
#define CUPORT_BY_COUNT(forms, otherwise, ...)                                                     \
  CUPORT_SECOND(CUPORT_FORM(forms, CUPORT_COUNT(__VA_ARGS__)), otherwise, )

#define CUPORT_FORM(forms, count) CUPORT_FORM_JOINED(forms, count)
#define CUPORT_FORM_JOINED(forms, count) forms##count
#define CUPORT_SECOND(...) CUPORT_SECOND_OF(__VA_ARGS__)
#define CUPORT_SECOND_OF(first, second, ...) second
#define CUPORT_COUNT(...)                                                                          \
  CUPORT_COUNT_OF(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, \
                  15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, )
#define CUPORT_COUNT_OF(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16,     \
                        a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, \
                        a32, count, ...)                                                           \
  count

#endif
