// Threads that wait for each other: cuda::barrier, cuda::pipeline, and a whole grid.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "recorded.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace {

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

constexpr int kThreads = 96;
constexpr int kBlocks = 5;
constexpr int kTiles = 6;
constexpr int kCount = kBlocks * kTiles * kThreads;

__device__ const int* tileOf(const int* in, int tile) {
  return in + (blockIdx.x * kTiles + tile) * kThreads;
}

__device__ void keep(int* out, int value) { out[blockIdx.x * kThreads + threadIdx.x] = value; }

__global__ void arriveThenWait(const int* in, int* out) {
  __shared__ Barrier barrier;
  __shared__ int values[kThreads];
  if (threadIdx.x == 0) init(&barrier, kThreads);
  __syncthreads();
  int sum = 0;
  for (int tile = 0; tile < kTiles; ++tile) {
    values[threadIdx.x] = tileOf(in, tile)[threadIdx.x];
    Barrier::arrival_token token = barrier.arrive();
    sum *= 3;
    barrier.wait(static_cast<Barrier::arrival_token&&>(token));
    sum += values[(threadIdx.x + 41) % kThreads];
    barrier.arrive_and_wait();
  }
  keep(out, sum);
}

// The last warp fills the tile, and the first one leaves after the first tile.
__global__ void produceAndConsume(const int* in, int* out) {
  __shared__ Barrier filled;
  __shared__ Barrier emptied;
  __shared__ int values[32];
  if (threadIdx.x == 0) {
    init(&filled, kThreads);
    init(&emptied, kThreads);
  }
  __syncthreads();
  const unsigned warp = threadIdx.x / 32;
  int sum = 0;
  for (int tile = 0; tile < kTiles; ++tile) {
    if (warp == 0 && tile == 1) {
      filled.arrive_and_drop();
      emptied.arrive_and_drop();
      break;
    }
    if (warp == 2) values[threadIdx.x % 32] = tileOf(in, tile)[threadIdx.x];
    filled.arrive_and_wait();
    if (warp != 2) sum = 3 * sum + values[(threadIdx.x + 7) % 32];
    emptied.arrive_and_wait();
  }
  keep(out, sum);
}

// With an alignment of 16, an H100 copies in bulk.
template <int Alignment>
__global__ void copyWithBarrier(const int* in, int* out) {
  __shared__ Barrier barrier;
  __shared__ alignas(16) int values[kThreads];
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, kThreads);
  block.sync();
  int sum = 0;
  for (int tile = 0; tile < kTiles; ++tile) {
    cuda::memcpy_async(block, values, tileOf(in, tile),
                       cuda::aligned_size_t<Alignment>(sizeof values), barrier);
    barrier.arrive_and_wait();
    sum = 3 * sum + values[(threadIdx.x + 41) % kThreads];
    block.sync();
  }
  keep(out, sum);
}

__global__ void copyInPipeline(const int* in, int* out) {
  constexpr int kStages = 2;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, kStages> state;
  __shared__ int values[kStages][kThreads];
  const cg::thread_block block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  int sum = 0;
  for (int tile = 0, fetched = 0; tile < kTiles; ++tile) {
    for (; fetched < kTiles && fetched < tile + kStages; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, values[fetched % kStages], tileOf(in, fetched), sizeof values[0],
                         pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    sum = 3 * sum + values[tile % kStages][(threadIdx.x + 41) % kThreads];
    pipeline.consumer_release();
  }
  keep(out, sum);
}

__global__ void copyInOwnPipeline(const int* in, int* out) {
  __shared__ int values[kThreads];
  cuda::pipeline<cuda::thread_scope_thread> pipeline = cuda::make_pipeline();
  int sum = 0;
  for (int tile = 0; tile < kTiles; ++tile) {
    pipeline.producer_acquire();
    cuda::memcpy_async(&values[threadIdx.x], tileOf(in, tile) + threadIdx.x, sizeof(int), pipeline);
    pipeline.producer_commit();
    pipeline.consumer_wait();
    sum = 3 * sum + values[threadIdx.x];
    pipeline.consumer_release();
  }
  keep(out, sum);
}

__global__ void copyAsGroup(const int* in, int* out) {
  __shared__ int values[kThreads];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, values, tileOf(in, 0), sizeof values);
  cg::wait(block);
  keep(out, values[(threadIdx.x + 41) % kThreads]);
}

// In each round a thread reads what another block wrote in the round before.
__global__ void passAround(int* values, int* spare) {
  const cg::grid_group grid = cg::this_grid();
  const auto own = static_cast<int>(grid.thread_rank());
  const auto count = static_cast<int>(grid.size());
  for (int round = 0; round < 3; ++round) {
    spare[own] = values[(own + 200) % count] + round;
    grid.sync();
    values[own] = 2 * spare[count - 1 - own];
    grid.sync();
  }
}

__global__ void sayIfValid(int* valid) { *valid = cg::this_grid().is_valid() ? 1 : 0; }

void tryMistakes() {
  const OnDevice<int> values(1);
  int* pointer = values.data;
  void* arguments[] = {&pointer};
  cudaDeviceProp card{};
  MUST(cudaGetDeviceProperties(&card, 0));
  const unsigned most = 2 * card.multiProcessorCount;
  ANSWER(cudaLaunchCooperativeKernel(sayIfValid, most, 1024, arguments));
  ANSWER(cudaLaunchCooperativeKernel(sayIfValid, most + 1, 1024, arguments));
  ANSWER(cudaLaunchCooperativeKernel(sayIfValid, 0, 32, arguments));
  ANSWER(cudaDeviceSynchronize());
  passAround<<<1, 1>>>(values.data, values.data);
  ANSWER(cudaDeviceSynchronize());
}

}  // namespace

int main(int count, char** /*arguments*/) {
  if (wantsMistakes(count)) {
    tryMistakes();
    return 0;
  }
  Random numbers;
  const OnDevice<int> in(valuesOf<int>(kCount, [&](std::size_t) { return numbers.bits() % 1000; }));
  const auto tryKernel = [&](const char* name, void (*kernel)(const int*, int*)) {
    const OnDevice<int> out(std::size_t{kBlocks} * kThreads);
    kernel<<<kBlocks, kThreads>>>(in.data, out.data);
    show(name, out.read());
  };
  tryKernel("arrive, then wait", arriveThenWait);
  tryKernel("produce and consume", produceAndConsume);
  tryKernel("copy with a barrier", copyWithBarrier<4>);
  tryKernel("bulk copy with a barrier", copyWithBarrier<16>);
  tryKernel("a block's pipeline", copyInPipeline);
  tryKernel("a thread's pipeline", copyInOwnPipeline);
  tryKernel("a group's copy", copyAsGroup);

  const OnDevice<int> spare(kCount);
  int* pointers[] = {in.data, spare.data};
  void* arguments[] = {&pointers[0], &pointers[1]};
  MUST(cudaLaunchCooperativeKernel(passAround, kCount / kThreads, kThreads, arguments));
  show("grid.sync", in.read());

  cudaLaunchAttribute cooperative{};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  const cudaLaunchConfig_t shape{{5, 3, 2}, {8, 4, 3}, 0, nullptr, &cooperative, 1};
  MUST(cudaLaunchKernelEx(&shape, passAround, in.data, spare.data));
  show("grid.sync in three dimensions", in.read());

  const OnDevice<int> valid(2);
  sayIfValid<<<1, 1>>>(valid.data);
  pointers[0] = valid.data + 1;
  MUST(cudaLaunchCooperativeKernel(sayIfValid, 1, 1, arguments));
  showNumbers("a valid grid", valid.read());
}
