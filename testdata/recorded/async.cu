// Asynchronous copies and the barriers that split arriving from waiting, in their three interfaces;
// and <nv/target>.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#include <nv/target>
#include "warp_cases.h"

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__device__ unsigned neighbour() { return (rec::id() + 40) % rec::threads(); }

RECORDED(primitives, 3, THREE_WAVEFRONTS) {
  __shared__ uint4 slots[2][THREE_WAVEFRONTS];
  __shared__ __mbarrier_t barrier;
  slots[0][rec::id()] = slots[1][rec::id()] = make_uint4(~0u, ~0u, ~0u, ~0u);
  if (rec::id() == 0)
    __mbarrier_init(&barrier, 128);
  __syncthreads();
  if (rec::warp_works()) {
    __pipeline_memcpy_async(&slots[0][rec::id()], in + 4 * rec::id(), 16, rec::id() % 17);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    rec::put_all(out, 0, *(unsigned(*)[4]) & slots[0][rec::id()]);
    __pipeline_memcpy_async(&slots[1][rec::id()].z, in + 2 * rec::id(), 8);
    __pipeline_arrive_on(&barrier);
    const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_test_wait(&barrier, token)) {
    }
    rec::put_all(out, 1, *(unsigned(*)[4]) & slots[1][neighbour()]);
    if (rec::id() % 2) {
      __mbarrier_arrive_and_drop(&barrier);
    } else {
      __mbarrier_arrive(&barrier);
    }
  }
  __syncthreads();
  if (rec::id() % 2 == 0 && rec::warp_works()) {
    const bool ended = __mbarrier_test_wait_parity(&barrier, true);
    const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_try_wait(&barrier, token, 100)) {
    }
    rec::put(out, 2, ended + __mbarrier_maximum_count() * 2);
  }
  __syncthreads();
  if (rec::id() == 0)
    __mbarrier_inval(&barrier);
}

// Rounds of exchanges among the working warps. The others have dropped out.
RECORDED(rounds, 2, THREE_WAVEFRONTS) {
  __shared__ Barrier barrier;
  __shared__ unsigned words[THREE_WAVEFRONTS];
  if (rec::id() == 0)
    init(&barrier, rec::threads());
  words[rec::id()] = rec::id();
  __syncthreads();
  if (!rec::warp_works()) {
    barrier.arrive_and_drop();
    return;
  }
  unsigned value = rec::u32(in, 0);
  for (int round = 0; round < 3; round++) {
    words[rec::id()] = value;
    Barrier::arrival_token token = barrier.arrive();
    value *= 3;
    barrier.wait(std::move(token));
    value += words[neighbour()];
    barrier.arrive_and_wait();
  }
  rec::put(out, 0, value);
  cuda::memcpy_async(&words[rec::id()], in + rec::id(), sizeof(unsigned), barrier);
  (void)barrier.arrive();
  barrier.wait_parity(false);
  rec::put(out, 1, words[neighbour()]);
}

// One warp waits for the other warp of its wavefront, which has arrived in an earlier statement.
RECORDED(handover, 1, 64) {
  __shared__ Barrier barrier;
  __shared__ unsigned words[32];
  if (rec::id() == 0)
    init(&barrier, 96);
  __syncthreads();
  if (rec::warp() == 1) {
    words[rec::id() - 32] = rec::u32(in, 0);
    (void)barrier.arrive(2);
  }
  if (rec::warp() == 0) {
    barrier.arrive_and_wait();
    rec::put(out, 0, words[31 - rec::id()]);
  }
}

struct Count {
  unsigned *phases;
  __device__ void operator()() noexcept { ++*phases; }
};

RECORDED(completion, 2, 96) {
  using Counting = cuda::barrier<cuda::thread_scope_block, Count>;
  __shared__ __align__(16) unsigned char storage[sizeof(Counting)];
  __shared__ unsigned phases;
  Counting *barrier = (Counting *)storage;
  if (rec::id() == 0)
    phases = 10, new (barrier) Counting(rec::threads(), Count{&phases});
  __syncthreads();
  for (int round = 0; round < 2; round++) {
    barrier->arrive_and_wait();
    rec::put(out, round, phases);
  }
}

RECORDED(own_pipeline, 3, THREE_WAVEFRONTS) {
  __shared__ __align__(16) unsigned stages[2][THREE_WAVEFRONTS][4];
  if (!rec::warp_works())
    return;
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  cuda::pipeline<cuda::thread_scope_thread> pipe = cuda::make_pipeline();
  for (int stage = 0; stage < 2; stage++) {
    pipe.producer_acquire();
    cuda::memcpy_async(stages[stage][rec::id()], in + 4 * (rec::id() + stage), cuda::aligned_size_t<16>(16), pipe);
    pipe.producer_commit();
  }
  cuda::pipeline_consumer_wait_prior<1>(pipe);
  rec::put_all(out, 0, stages[0][rec::id()]);
  pipe.consumer_wait();
  pipe.consumer_release();
  cuda::pipeline_consumer_wait_prior<0>(pipe);
  rec::put_all(out, 1, stages[1][rec::id()]);
  tile.sync();
  pipe.producer_acquire();
  cuda::memcpy_async(tile, (void *)stages[0][32 * rec::warp()], (const char *)in + 1, 501, pipe);
  pipe.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(pipe);
  tile.sync();
  rec::put_all(out, 2, stages[0][rec::id()]);
}

RECORDED(block_pipeline, 2, 96) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ __align__(16) unsigned stages[2][96];
  auto block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  unsigned sum = 0;
  for (unsigned used = 0, fetched = 0; used < 5; used++) {
    for (; fetched < 5 && fetched < used + 2; fetched++) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, stages[fetched % 2], in + 96 * fetched, sizeof stages[0], pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    sum = sum * 3 + stages[used % 2][neighbour()];
    pipe.consumer_release();
  }
  rec::put(out, 0, sum);
  block.sync();
  cg::memcpy_async(block, stages[0], in + 4, cuda::aligned_size_t<16>(sizeof stages[0]));
  cg::wait(block);
  rec::put(out, 1, stages[0][neighbour()]);
}

// The producers are the upper warp of the consumers' first wavefront.
RECORDED(partitioned_pipeline, 1, 128) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ unsigned stages[2][32];
  const bool produces = rec::warp() == 1;
  auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state,
                                  produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  unsigned sum = 0;
  for (unsigned step = 0; step < 5; step++) {
    if (produces) {
      pipe.producer_acquire();
      cuda::memcpy_async(&stages[step % 2][rec::id() % 32], in + 32 * step + rec::id(), sizeof(unsigned), pipe);
      pipe.producer_commit();
    }
    if (!produces) {
      pipe.consumer_wait();
      sum = sum * 3 + stages[step % 2][neighbour() % 32];
      pipe.consumer_release();
    }
  }
  rec::put(out, 0, sum);
}

__host__ __device__ int side() { NV_IF_ELSE_TARGET(NV_IS_DEVICE, (return 1;), (return 2;)) }

RECORDED(targets, 1, 32) {
  unsigned seen = side();
  NV_IF_TARGET(NV_IS_HOST, (seen += 0x10;))
  NV_IF_TARGET(NV_PROVIDES_SM_80, seen += 0x20;)
  NV_IF_TARGET(NV_PROVIDES_SM_100, (seen += 0x40;), (int one = 1, two = 2; seen += 0x80 * (two - one);))
  NV_DISPATCH_TARGET(NV_IS_EXACTLY_SM_75, (seen += 0x100;), NV_NO_TARGET, (seen += 0x200;),
                     NV_PROVIDES_SM_70, (seen += 0x400;), NV_ANY_TARGET, (seen += 0x800;))
  NV_DISPATCH_TARGET(NV_IS_HOST, (seen += 0x1000;))
  rec::put(out, 0, seen);
}
