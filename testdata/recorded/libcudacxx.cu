// libcu++ in device code, and cuComplex where HIP's overflows.
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <cuda_runtime.h>

#include "recorded.h"

RECORDED(arrays, 9, 64) {
  cuda::std::array<unsigned, 3> left{rec::u32(in, 0) % 2, rec::u32(in, 1) % 3, rec::u32(in, 2)};
  cuda::std::array<unsigned, 3> right;
  right.fill(1);
  int row = rec::put(out, 0,
                     (left < right) | (left == right) << 1 | (left >= right) << 2 |
                         (left != right) << 3 | (left > right) << 4 | (left <= right) << 5);
  left.swap(right);
  row = rec::put(out, row, left.front() + 2 * right.back() + 3 * right.at(1));
  cuda::std::swap(left, right);
  cuda::std::get<1>(left) += 7;
  for (unsigned element : left)
    row = rec::put(out, row, element);
#if __cplusplus >= 201703L
  cuda::std::array deduced{*left.rbegin(), 4u};
  row = rec::put(out, row, cuda::std::span(deduced).front());
#endif
  cuda::std::span<unsigned> all(left);
  all.last(1)[0] = 9;
  row = rec::put(out, row, left[2] + all.subspan(1).front() + all.first(2).back());
  cuda::std::span<const unsigned> view(in, 8);
  row = rec::put(out, row, view.subspan(2, 3).back());
  rec::put(out, row, unsigned(view.size_bytes() + sizeof left + all.size()));
}

RECORDED_HELPER cuda::std::pair<unsigned, unsigned> divide(unsigned value) {
  return {value / 7, value % 7};
}

RECORDED(tuples, 10, 64) {
  unsigned quotient, remainder;
  cuda::std::tie(quotient, remainder) = divide(rec::u32(in, 0));
  int row = rec::put(out, 0, quotient ^ remainder << 29);
  auto one = cuda::std::make_tuple(quotient, int(remainder), 2.5f);
  cuda::std::tuple<unsigned, int, float> other{};
  row = rec::put(out, row, (other < one) | (other == one) << 1);
  other = one;
  cuda::std::get<1>(other) -= 3;
  cuda::std::swap(one, other);
  row = rec::put(out, row, cuda::std::get<int>(one));
  cuda::std::tie(remainder, cuda::std::ignore, quotient) = one;
  row = rec::put(out, row, remainder + quotient);
  auto joined = cuda::std::tuple_cat(one, cuda::std::make_tuple(5), other);
  row = rec::put(out, row, unsigned(cuda::std::tuple_size<decltype(joined)>::value));
  row = rec::put(out, row, cuda::std::get<3>(joined) * cuda::std::get<5>(joined));
  row = rec::put(out, row, cuda::std::apply(cuda::std::minus<>(), divide(rec::u32(in, 1))));
  auto least = cuda::std::make_pair(rec::u32(in, 2) % 4, 1u);
  const auto rival = divide(rec::u32(in, 3) % 28);
  if (rival < least)
    least = rival;
  row = rec::put(out, row, least.first * 8 + least.second);
  cuda::std::tuple<long long> single(4);
  single = cuda::std::make_tuple(int(remainder % 9));
  row = rec::put(out, row, int(cuda::std::get<0>(single)));
#if __cplusplus >= 201703L
  auto [whole, rest] = divide(rec::u32(in, 2));
  auto [first, second] = cuda::std::tuple{whole, rest};
  rec::put(out, row, first - second);
#endif
}

template <class Word> RECORDED_HELPER int put_bits(unsigned *out, int row, Word word, int turn) {
  row = rec::put(out, row,
                 cuda::std::popcount(word) | cuda::std::countl_zero(word) << 8 |
                     cuda::std::countr_zero(word) << 16 | cuda::std::bit_width(word) << 24);
  row = rec::put(out, row,
                 cuda::std::countl_one(word) | cuda::std::countr_one(word) << 8 |
                     cuda::std::has_single_bit(word) << 16);
  row = rec::put(out, row, Word(cuda::std::bit_floor(word) ^ cuda::std::bit_ceil(Word(word / 2))));
  return rec::put(out, row, Word(cuda::std::rotl(word, turn) - cuda::std::rotr(word, turn + 1)));
}

RECORDED(bits, 14, 64) {
  const int turn = rec::id() % 7;
  int row = put_bits(out, 0, (unsigned char)rec::u32(in, 0), turn);
  row = put_bits(out, row, rec::u32(in, 0), turn);
  put_bits(out, row, rec::u64(in, 0), turn);
}

RECORDED(utilities, 7, 64) {
  unsigned value = rec::u32(in, 0) / 2, step = rec::u32(in, 1) % 100 + 1;
  int row = rec::put(out, 0, cuda::ceil_div(value, step));
  row = rec::put(out, row, cuda::round_up(value, step) - cuda::round_down(value, step));
  row = rec::put(out, row, cuda::maximum<>()(int(value) - 9, short(step)));
  row = rec::put(out, row, cuda::minimum<unsigned>()(value, step));
  const unsigned old = cuda::std::exchange(value, step);
  row = rec::put(out, row, cuda::std::identity()(old) + value);
  row = rec::put(out, row, cuda::std::bit_cast<unsigned>(cuda::std::numeric_limits<float>::max()));
  static_assert(cuda::std::is_same_v<cuda::std::remove_cvref_t<const int &>, int>, "");
  auto twice = cuda::proclaim_return_type<unsigned>([](unsigned given) { return given * 2; });
  rec::put(out, row, twice(old));
}

// Small whole numbers, so that no result depends on how products are fused.
RECORDED(complex_numbers, 5, 64) {
  cuda::std::complex<float> left(rec::u32(in, 0) % 9, rec::u32(in, 1) % 9 + 1), right(3, -2);
  left *= cuda::std::conj(right);
  left += 2.f * right;
  int row = rec::put(out, 0, left.real() + 0.5f);
  row = rec::put(out, row, left.imag() + 0.5f);
  row = rec::put(out, row, cuda::std::norm(left));
  row = rec::put(out, row, (left / 4.f).imag() + 0.125f);
  rec::put(out, row, int(left == right));
}

RECORDED_NEAR(scaled_complex, 4, 3, 64) {
  const float scale = rec::as<float>((20 + 3 * rec::id()) << 23);
  const cuComplex divisor = make_cuComplex((rec::u32(in, 0) % 9 + 1) * scale, 5 * scale);
  const cuComplex quotient = cuCdivf(make_cuComplex(scale, 40 * scale), divisor);
  int row = rec::put(out, 0, cuCabsf(divisor));
  rec::put(out, rec::put(out, row, cuCrealf(quotient)), cuCimagf(quotient));
}

RECORDED(atomics, 10, 64) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
  __shared__ float sum;
  __shared__ unsigned long long largest;
  if (rec::id() == 0) {
    count.store(100, cuda::memory_order_relaxed);
    sum = 0;
    largest = 0;
  }
  __syncthreads();
  count++;
  count.fetch_sub(3, cuda::std::memory_order_acq_rel);
  cuda::atomic_ref<float, cuda::thread_scope_block>(sum).fetch_add(rec::id());
  cuda::atomic_ref<unsigned long long, cuda::thread_scope_block>(largest).fetch_max(rec::u64(in, 0) / 3);
  cuda::atomic_ref<unsigned, cuda::thread_scope_device>(out[9 * 64]).fetch_xor(rec::u32(in, 0));
  cuda::atomic_ref<unsigned>(out[9 * 64 + 1]) |= 1u << rec::id() % 20;
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
  __syncthreads();
  int row = rec::put(out, 0, count.load(cuda::memory_order_acquire));
  row = rec::put(out, rec::put(out, row, sum), largest);

  cuda::std::atomic_ref<unsigned> own(out[8 * 64 + rec::id()]);
  own = rec::id() % 2;
  unsigned expected = 1;
  row = rec::put(out, row, own.compare_exchange_strong(expected, 50, cuda::memory_order_release));
  row = rec::put(out, row, expected + 2 * own.exchange(rec::id() + 8));
  row = rec::put(out, row, own -= 4);
  rec::put(out, row, (own &= 29) + 1);
}
