// Stands in for ROCm's libraries on the host. A test redefines a library function as a macro that
// calls mock::record, which writes the call down as `name(1 2 3)`. Pointers that a test makes up
// are small numbers and show as those; a real one shows as the value that it points to.
#ifndef MOCK_H
#define MOCK_H

#include <cstdint>
#include <cstdio>
#include <hip/hip_complex.h>
#include <hip/library_types.h>
#include <string>
#include <type_traits>
#include <utility>

namespace mock {

inline std::string calls;
inline int next_status = 0;
inline int failures = 0;

template <class Type>
constexpr bool is_complex =
    std::is_same_v<Type, hipFloatComplex> || std::is_same_v<Type, hipDoubleComplex>;

template <class Type> Type make(std::intptr_t number) {
  if constexpr (std::is_pointer_v<Type>)
    return reinterpret_cast<Type>(number); // NOLINT(performance-no-int-to-ptr)
  else if constexpr (is_complex<Type>)
    return Type(number, 0);
  else if constexpr (std::is_class_v<Type>)
    return Type(HIP_R_32F); // A compute type, the only other class among the parameters.
  else
    return static_cast<Type>(number);
}

template <class Type> std::string show(Type value) {
  if constexpr (is_complex<Type>) {
    return show(value.x);
  } else if constexpr (!std::is_pointer_v<Type>) {
    return std::to_string(static_cast<long long>(value));
  } else {
    using Target = std::remove_cv_t<std::remove_pointer_t<Type>>;
    const auto address = reinterpret_cast<std::uintptr_t>(value);
    if (address < 4096)
      return show(address);
    if constexpr (std::is_same_v<Target, char>)
      return value;
    else if constexpr (std::is_scalar_v<Target> || is_complex<Target>)
      return show(*value);
    else
      return "?";
  }
}

template <class Status, class... Args> Status record(const char *name, Args... args) {
  std::string shown;
  ((shown += " " + show(args)), ...);
  calls += name + ("(" + shown.erase(0, 1) + ")");
  return static_cast<Status>(std::exchange(next_status, 0));
}

// Checks the calls that were made since the last check, and that `holds` does.
inline void check(bool holds, const std::string &expected, const char *what) {
  if (!holds || calls != expected) {
    std::printf("%s: %s\n  made     %s\n  expected %s\n", what, holds ? "holds" : "fails",
                calls.c_str(), expected.c_str());
    failures++;
  }
  calls.clear();
}

// Calls the function with each number made into the type of its parameter.
template <class Result, class... Parameters, class... Numbers>
bool call(Result (*function)(Parameters...), Numbers... numbers) {
  function(make<Parameters>(numbers)...);
  return true;
}

} // namespace mock

#define CHECK(holds, expected) mock::check(holds, expected, #holds)

#endif
