// Dynamic parallelism. Build it with -rdc=true.
#include "recorded.cuh"

namespace {

struct Step {
  char unused;
  double factor;
  int addend;
};

__global__ void applyStep(int* values, Step step) {
  extern __shared__ int staged[];
  int& own = values[blockIdx.x * blockDim.x + threadIdx.x];
  staged[threadIdx.x] = own;
  __syncthreads();
  own = static_cast<int>(staged[blockDim.x - 1 - threadIdx.x] * step.factor) + step.addend;
}

// The children see what their block wrote before the barrier, and run in the order of their stream.
__global__ void launchInOrder(int* values) {
  int* const own = values + blockIdx.x * 64;
  own[threadIdx.x] = static_cast<int>(threadIdx.x + blockIdx.x);
  __syncthreads();
  if (threadIdx.x != 0) return;
  applyStep<<<2, 32, 128>>>(own, {0, 2, 1});
  applyStep<<<1, 64, 256>>>(own, {0, 3, 5});
}

__global__ void addHalves(int* values, int count) { values[0] += values[count / 2]; }

// A tail launch waits for all that its grid has launched.
__global__ void sumByHalves(int* values, int count) {
  if (count == 1) return;
  sumByHalves<<<1, 1, 0, cudaStreamFireAndForget>>>(values, count / 2);
  sumByHalves<<<1, 1, 0, cudaStreamFireAndForget>>>(values + count / 2, count / 2);
  addHalves<<<1, 1, 0, cudaStreamTailLaunch>>>(values, count);
}

__global__ void useStreams(int* values) {
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t done = nullptr;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  cudaMemsetAsync(values, 0, 8 * sizeof(int), first);
  applyStep<<<1, 32, 128, first>>>(values, {0, 2, 7});
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done, 0);
  cudaMemcpyAsync(values + 32, values, 32 * sizeof(int), cudaMemcpyDeviceToDevice, second);
  applyStep<<<1, 64, 256, second>>>(values, {0, 1, 1});
  cudaEventDestroy(done);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

__global__ void release(int* result, int* scratch) {
  *result = scratch[0] + scratch[31];
  cudaFree(scratch);
}

__global__ void allocateForChild(int* result) {
  int* scratch = nullptr;
  cudaMalloc(&scratch, 32 * sizeof(int));
  for (int index = 0; index < 32; ++index) {
    scratch[index] = index * index;
  }
  applyStep<<<1, 32, 128>>>(scratch, {0, 2, 0});
  release<<<1, 1>>>(result, scratch);
}

__global__ void countDown(int* depths, int left) {
  ++*depths;
  if (left > 0) countDown<<<1, 1>>>(depths, left - 1);
}

__global__ void greet(int depth) {
  printf("hello from depth %d\n", depth);
  if (depth < 2) greet<<<1, 1>>>(depth + 1);
}

__global__ void doNothing() {}

__global__ void makeMistakes(int* statuses) {
  doNothing<<<1, 2048>>>();
  statuses[0] = cudaPeekAtLastError();
  statuses[1] = cudaGetLastError();
  statuses[2] = cudaGetLastError();
  doNothing<<<0, 32>>>();
  statuses[3] = cudaGetLastError();
  doNothing<<<1, 32, 1 << 20>>>();
  statuses[4] = cudaGetLastError();
  cudaStream_t blocking = nullptr;
  statuses[5] = cudaStreamCreateWithFlags(&blocking, 0);
  cudaEvent_t timed = nullptr;
  statuses[6] = cudaEventCreateWithFlags(&timed, 0);
  cudaGetDevice(&statuses[7]);
  cudaDeviceGetAttribute(&statuses[8], cudaDevAttrWarpSize, 0);
}

// Tail launches cannot start before their parent ends, so all of them are pending at once.
__global__ void launchTooMany(int* outcome) {
  for (int launch = 0; launch < 3000 && outcome[1] == 0; ++launch) {
    doNothing<<<1, 1, 0, cudaStreamTailLaunch>>>();
    outcome[0] = launch;
    outcome[1] = cudaGetLastError();
  }
}

__global__ void writeNowhere(int* nowhere, bool isChild) {
  if (isChild) {
    *nowhere = 1;
  } else {
    writeNowhere<<<1, 1>>>(nowhere, true);
  }
}

void tryMistakes() {
  const OnDevice<int> statuses(9);
  makeMistakes<<<1, 1>>>(statuses.data);
  showNumbers("statuses", statuses.read());
  const OnDevice<int> outcome(2);
  launchTooMany<<<1, 1>>>(outcome.data);
  showNumbers("too many launches", outcome.read());
  writeNowhere<<<1, 1>>>(nullptr, false);
  ANSWER(cudaDeviceSynchronize());
}

}  // namespace

int main(int count, char** /*arguments*/) {
  if (wantsMistakes(count)) {
    tryMistakes();
    return 0;
  }
  const OnDevice<int> values(192);
  launchInOrder<<<3, 64>>>(values.data);
  show("children in order", values.read());
  sumByHalves<<<1, 1>>>(values.data, 64);
  show("tail launches", values.read());
  useStreams<<<1, 1>>>(values.data);
  show("streams and events", values.read());
  const OnDevice<int> results(2);
  allocateForChild<<<1, 1>>>(results.data);
  countDown<<<1, 1>>>(results.data + 1, 99);
  showNumbers("the heap, and a deep chain", results.read());
  greet<<<1, 1>>>(0);
  MUST(cudaDeviceSynchronize());
}
