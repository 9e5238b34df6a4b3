// Correct kernels that use the rest of the language.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace groups = cooperative_groups;

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

// Each call passes down a pointer into its own frame.
__device__ __noinline__ int sumOfFrames(int depth, const int* above) {
  const int own[2] = {depth, above[0] + above[1]};
  return depth == 0 ? own[1] : sumOfFrames(depth - 1, own) + own[0] - depth;
}

TRIAL(recursionOfDifferentDepths, 1, 40) {
  const int known[] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34};
  assert(fibonacci(threadIdx.x % 10) == known[threadIdx.x % 10]);
  assert(sumOfFrames(threadIdx.x, known) == 1 + threadIdx.x * (threadIdx.x + 1) / 2);
}

struct Shape {
  __device__ virtual int corners() const { return 0; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

__device__ int twice(int value) { return 2 * value; }
__device__ int negated(int value) { return -value; }
__device__ int (*operations[])(int) = {twice, negated};
__device__ int table[4] = {5, 6, 7, 8};
__device__ int* intoTable = &table[2];

TRIAL(callsThroughPointers, 1, 32) {
  const int own = threadIdx.x;
  Shape* const shape = own % 3 == 0 ? new Square : new Shape;
  assert(shape->corners() == (own % 3 == 0 ? 4 : 0));
  delete shape;
  assert(operations[own % 2](own) == (own % 2 == 0 ? 2 * own : -own));
  assert(*intoTable == 7);
  assert(__activemask() == kAll);
}

TRIAL(groupsWithinABlock, 2, 128) {
  const groups::thread_block block = groups::this_thread_block();
  const auto eight = groups::tiled_partition<8>(block);
  assert(groups::reduce(eight, 1, groups::plus<int>()) == 8);
  assert(groups::inclusive_scan(eight, 1) == eight.thread_rank() + 1);
  const auto wide = groups::tiled_partition<64>(block);
  assert(groups::reduce(wide, 1.0f, groups::plus<float>()) == 64);
  blank[globalIndex()] = 1;
  wide.sync();
  assert(blank[globalIndex() ^ 32] == 1);
  block.sync();
  if (threadIdx.x % 4 != 1) return;
  const groups::coalesced_group active = groups::coalesced_threads();
  assert(active.size() == 8 && active.shfl(threadIdx.x, 1) % 32 == 5);
}

TRIAL(printing, 2, 2) {
  if (threadIdx.x == 1) {
    printf("%d %5.2f %-4s|%c %llx %*d %zu%% %n\n",  // finds printf-format
           globalIndex(), 2.5f, "ab", 'z', 1ULL << 40, 3, 7, sizeof(int));
  }
}

TRIAL(failedAssertion, 1, 4) {
  assert(data[threadIdx.x] < 2);  // finds assert
}

TRIAL(countingOnce, 2, 64) {
  atomicAdd(&data[0], 1);
  data[1 + globalIndex()] *= 2;
}

// As the synchronizing of any group of threads has, for a cluster that this is not.
TRIAL(aClusterBarrierThatIsNeverReached, 1, 32) {
  if (data[0] != 0) asm volatile("barrier.cluster.arrive;");
  data[threadIdx.x + 1] = 0;
}
