// Cache-hinted loads and stores, address spaces, the atomics that HIP lacks, and pausing.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include "recorded.h"

// Copies one value for each thread by every kind of load and store, and returns the next free word.
template <class Value> RECORDED_HELPER unsigned *copy(const unsigned *in, unsigned *out) {
  const Value *from = (const Value *)(in + 256) + rec::id();
  Value *to = (Value *)out + rec::id();
  __stwb(to, __ldca(from));
  __stcg(to + 16, __ldcg(from + 16));
  __stcs(to + 32, __ldcs(from + 32));
  __stwt(to + 48, __ldcv(from + 48));
  to[64] = __ldlu(from + 64);
  to[80] = __ldg(from + 80);
  return out + 24 * sizeof(Value);
}

RECORDED(hinted_copies, 60, 16) {
  out = copy<double2>(in, out);
  out = copy<ushort4>(in, out);
  out = copy<long>(in, out);
  out = copy<float>(in, out);
  out = copy<char2>(in, out);
  copy<unsigned char>(in, out);
}

RECORDED(address_spaces, 5, 16) {
  __shared__ unsigned shared[16];
  unsigned *global = out + rec::id(), *mine = shared + rec::id();
  const void *either = rec::u32(in, 2) & 1 ? global : mine;
  rec::put(out, 1, __isGlobal(either) + 2 * __isShared(either) + 4 * __isLocal(either));
  *(unsigned *)__cvta_global_to_generic(__cvta_generic_to_global(global)) = rec::id();
  *(unsigned *)__cvta_shared_to_generic((unsigned)__cvta_generic_to_shared(mine)) = rec::u32(in, 2);
  __syncthreads();
  rec::put(out, 2, shared[15 - rec::id()]);
  rec::put(out, 3, unsigned(__cvta_generic_to_shared(mine) - __cvta_generic_to_shared(shared)));
  unsigned local = rec::id();
  *(unsigned *)__cvta_local_to_generic(__cvta_generic_to_local(&local)) += 7;
  rec::put(out, 4, local);
}

__constant__ unsigned primes[4] = {2, 3, 5, 7};

RECORDED(constant_space, 1, 4) {
  const size_t address = __cvta_generic_to_constant(primes) + 4 * rec::id();
  rec::put(out, 0, *(const unsigned *)__cvta_constant_to_generic(address));
}

// All threads update the same cells, by operations whose order does not matter.
template <class Value> RECORDED_HELPER void contend(Value *cells, Value value) {
  atomicMin_block(cells, value);
  atomicMax_block(cells + 1, value);
  atomicOr_block(cells + 2, value & Value(1) << rec::id() % 31);
  atomicXor_block(cells + 3, value);
  atomicOr_block(cells + 4, Value(1) << rec::id() % 8);
  __syncthreads();
  atomicAnd_block(cells + 4, Value(~5));
}

RECORDED(contended_atomics, 1, 64) {
  contend((long long *)out, (long long)rec::u64(in, 2));
  contend((unsigned long long *)out + 5, rec::u64(in, 2));
  contend((int *)out + 20, (int)rec::u32(in, 2));
  contend(out + 25, rec::u32(in, 2));
  atomicAdd_block(out + 30, rec::u32(in, 2));
  atomicSub_block((int *)out + 31, rec::id());
  atomicAdd_block((unsigned long long *)(out + 32), rec::u64(in, 2));
  atomicAdd_block((double *)(out + 34), rec::id());
  atomicAdd_block((float *)out + 36, rec::id());
  atomicInc_block(out + 37, 9);
  atomicDec_block(out + 38, 9);
  atomicInc_system(out + 39, 10);
  atomicDec_system(out + 40, 10);
  atomicAdd((float2 *)(out + 42), make_float2(1, rec::id()));
  atomicAdd_system((float4 *)(out + 44), make_float4(1, 2, 3, rec::id()));
  atomicAdd_block((float4 *)(out + 48), make_float4(rec::id(), 3, 2, 1));
  atomicXor((long long *)(out + 52), (long long)rec::u64(in, 2));
  atomicOr_system((long long *)(out + 54), 1ll << rec::id() / 2 * 2);
  unsigned short *counter = (unsigned short *)(out + 56) + rec::id() % 3, seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(counter, expected, (unsigned short)(expected + 1000));
  } while (seen != expected);
}

// Each thread has a cell of its own, so the old values are known.
RECORDED(old_values, 7, 8) {
  unsigned *cell = out + rec::id();
  rec::put(out, 1, atomicExch_block(cell, rec::id() + 1));
  rec::put(out, 2, atomicCAS_block(cell, 3u, 77u));
  rec::put(out, 3, atomicAdd_block(cell, 5u));
  rec::put(out, 4, atomicExch_block((float *)cell, 1.5f));
  rec::put(out, 5, atomicSub_block((int *)cell, 2));
  rec::put(out, 6, atomicInc_block(cell, 0u));
}

RECORDED(pausing, 1, 8) {
  __nanosleep(100 * rec::id());
  if (out[rec::id()] == 1)
    __brkpt();
  if (out[rec::id()] == 2)
    __trap();
  rec::put(out, 0, rec::id());
}

// Whole numbers, so that the order of the additions does not matter.
RECORDED(half_atomics, 1, 64) {
  atomicAdd((__half *)out + rec::id() % 3, __float2half(rec::id() % 4));
  atomicAdd((__half2 *)out + 2, __floats2half2_rn(1, -2));
  atomicAdd((__nv_bfloat16 *)(out + 4) + rec::id() % 3, __float2bfloat16(rec::id() % 4));
  atomicAdd((__nv_bfloat162 *)out + 6, __floats2bfloat162_rn(1, -2));
  // Each thread sees another old value.
  const int before = __half2int_rn(atomicAdd((__half *)(out + 8) + 1, __float2half(1)));
  atomicOr(out + 9 + before / 32, 1u << before % 32);
}

RECORDED(half_memory, 2, 16) {
  __stcg((__half2 *)out + rec::id(), __ldcv((const __half2 *)in + rec::id()));
  __stcs((__nv_bfloat16 *)(out + 16) + rec::id(), __ldg((const __nv_bfloat16 *)in + rec::id()));
}
