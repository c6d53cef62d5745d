// Expected: every vector is 1,0,0,0, so the program prints 0 for each y; or a finding.
#include <cuda_runtime.h>
#include <array>
#include <cstdio>
#include <type_traits>
#include <vector>
struct Counter { int weight; };
struct Body { Body() : weight{1} {} int4 weight; };
template <class List> int second() { typename List::value_type v{1}; return v.y; }
template <class T> struct Box { using Item = T; };
template <class T> using Same = T;
template <class T> int deduced(T) { T v{1}; return v.y; }
int4 origin() { return make_int4(0, 0, 0, 0); }
int main() {
  std::conditional_t<sizeof(int) == 4, int4, long2> chosen{1};
  std::vector<int4>::value_type listed{1};
  Box<int4>::Item boxed{1};
  Same<int4> same{1};
  decltype(origin()) called{1};
  printf("conditional_t %d\nvalue_type %d\nmember alias %d\nalias template %d\ndecltype(call) %d\n"
         "dependent value_type %d\nmember namesake %d\nexplicit argument %d\n",
         (int)chosen.y, (int)listed.y, (int)boxed.y, (int)same.y, (int)called.y,
         second<std::array<int4, 2>>(), (int)Body().weight.y, deduced<int4>(origin()));
}
