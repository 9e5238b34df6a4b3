// Streams that nothing orders, a host that does not wait, and correct code that looks like them.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <thread>

#include "scenario.cuh"

__managed__ int votes;

__global__ void vote(int* count) { atomicAdd(count, 1); }
__global__ void numberEvery(int* values, int step) { values[step * threadIdx.x] = 1; }

// In per_thread.cpp, where stream 0 is the calling thread's own.
void fillInOwnStream(int* values);

SCENARIO(twoStreamsOneArray) {
  const Array from, to;
  const Streams streams;
  number<<<1, kCount, 0, streams.first>>>(from);  // other
  // finds race: copy reads byte 0 of values
  copy<<<1, kCount, 0, streams.second>>>(to, from);
}

SCENARIO(awaitedInReverse) {
  const Array from, to;
  const Streams streams;
  copy<<<1, kCount, 0, streams.first>>>(to, from);  // other
  // finds race: cudaMemsetAsync writes byte 16 of
  cudaMemsetAsync(from + 4, 0, 4, streams.second);
  cudaStreamSynchronize(streams.second);
  cudaStreamSynchronize(streams.first);
}

SCENARIO(nonBlockingSkipsLegacy) {
  const Array array;
  const Streams streams(cudaStreamNonBlocking);
  int result[kCount];
  number<<<1, kCount, 0, streams.first>>>(array);  // other
  // finds race: cudaMemcpy reads
  cudaMemcpy(result, array, kBytes, cudaMemcpyDeviceToHost);
}

SCENARIO(pageableCopyStillInFlight) {
  const Array from, to;
  const Streams streams(cudaStreamNonBlocking);
  const int input[kCount] = {};
  cudaMemcpy(from, input, kBytes, cudaMemcpyHostToDevice);  // other
  // finds race: while cudaMemcpy may not have finished
  copy<<<1, kCount, 0, streams.first>>>(to, from);
}

SCENARIO(copiesThatAreDone) {
  const Array from, to;
  const Streams blocking, streams(cudaStreamNonBlocking);
  const int input[kCount] = {};
  int* pinned = nullptr;
  cudaMemcpy(from, input, kBytes, cudaMemcpyHostToDevice);
  copy<<<1, kCount, 0, blocking.first>>>(to, from);
  cudaMallocHost(&pinned, kBytes);
  cudaMemcpy(pinned, input, kBytes, cudaMemcpyHostToHost);
  cudaMemcpy(from, pinned, kBytes, cudaMemcpyHostToDevice);
  copy<<<1, kCount, 0, streams.first>>>(to, from);
  cudaFreeHost(pinned);
}

SCENARIO(freedInAnotherStream) {
  const Streams streams;
  int* values = nullptr;
  cudaMallocAsync(&values, kBytes, streams.first);
  number<<<1, kCount, 0, streams.first>>>(values);  // other
  // finds race: after it is freed
  cudaFreeAsync(values, streams.second);
}

SCENARIO(ownStreamSkipsOthers) {
  const Array array;
  const Streams streams;
  int result[kCount];
  fillInOwnStream(array);
  // finds race: which cudaMemsetAsync writes in another stream
  cudaMemcpyAsync(result, array, kBytes, cudaMemcpyDeviceToHost, streams.first);
}

SCENARIO(orderedEveryWay) {
  const Array from, to;
  const Streams streams;
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  number<<<1, kCount, 0, streams.first>>>(from);
  cudaEventRecord(event, streams.first);
  cudaStreamWaitEvent(streams.second, event);
  copy<<<1, kCount, 0, streams.second>>>(to, from);
  cudaStreamSynchronize(streams.second);
  number<<<1, kCount, 0, streams.first>>>(to);
  cudaStreamDestroy(streams.first);
  cudaMemset(to, 0, kBytes);
  number<<<1, kCount, 0, streams.second>>>(to);
}

SCENARIO(sharedWithoutConflict) {
  const Array from, to, count;
  const Streams streams;
  copy<<<1, 7, 0, streams.first>>>(to, from);
  copy<<<1, 7, 0, streams.second>>>(to + 7, from);
  numberEvery<<<1, 8, 0, streams.first>>>(to + 32, 2);
  numberEvery<<<1, 8, 0, streams.second>>>(to + 33, 2);
  vote<<<1, 32, 0, streams.first>>>(count);
  vote<<<1, 32, 0, streams.second>>>(count);
}

SCENARIO(readsTooEarly) {
  const Array array(true);
  int sum = 0;
  number<<<1, kCount / 2>>>(array + kCount / 2);  // other
  for (int index = 0; index < kCount; ++index) {
    // finds race: The host reads byte 128 of
    sum += array[index];
  }
  std::printf("%d\n", sum);
}

SCENARIO(variableTooEarly) {
  vote<<<1, 32>>>(&votes);  // other
  // finds race: The host reads byte 0 of votes while vote
  std::printf("%d\n", votes);
}

SCENARIO(refillsTooEarly) {
  const Array array;
  int* pinned = nullptr;
  cudaMallocHost(&pinned, kBytes);
  cudaMemcpyAsync(array, pinned, kBytes, cudaMemcpyHostToDevice);  // other
  const int seen = pinned[1];
  // finds race: while cudaMemcpyAsync may still be reading it
  pinned[2] = seen + 1;
  cudaFreeHost(pinned);
}

SCENARIO(registeredTooEarly) {
  alignas(4096) static int own[2048];
  cudaHostRegister(own, sizeof own, cudaHostRegisterMapped);
  number<<<1, 8>>>(own);
  number<<<1, kCount>>>(own + 8);  // other
  own[100] = 1;
  // finds race: The host reads byte 40 of
  std::printf("%d\n", own[10]);
}

SCENARIO(waitsForTheWrongStream) {
  const Array array(true);
  const Streams streams;
  number<<<1, kCount, 0, streams.first>>>(array);  // other
  cudaStreamSynchronize(streams.second);
  // finds race: while number may still be writing it
  std::fwrite(array, 1, kBytes, std::fopen("/dev/null", "w"));
}

SCENARIO(hostUsesOtherBytes) {
  int* array = nullptr;
  cudaMallocHost(&array, kBytes);
  number<<<1, 8>>>(array);
  std::thread([&] { array[9] = 5; }).join();
  array[8] = array[9] + 1;
  const ssize_t received = read(open("/dev/zero", O_RDONLY), array + 16, 16);
  cudaDeviceSynchronize();
  if (received != 16 || array[7] != 8 || array[8] != 6) std::exit(1);
  cudaFreeHost(array);
}

SCENARIO(callbackReadsResults) {
  const Array array(true);
  number<<<1, kCount>>>(array);
  const auto look = [](void* values) { ++static_cast<int*>(values)[5]; };
  cudaLaunchHostFunc(nullptr, look, array);
  cudaDeviceSynchronize();
  if (array[5] != 7) std::exit(1);
}

SCENARIO(manyLaunchesNoWaiting) {
  const Array count(true);
  for (int round = 0; round < 3000; ++round) {
    vote<<<1, 1>>>(count);
  }
  cudaDeviceSynchronize();
  if (count[0] != 3000) std::exit(1);
}

// Only the stream that is waited for runs.
SCENARIO(forgottenWaitShows) {
  const Array awaited(true), forgotten(true);
  const Streams streams;
  number<<<1, 1, 0, streams.first>>>(forgotten);
  number<<<1, 1, 0, streams.second>>>(awaited);
  cudaStreamSynchronize(streams.second);
  std::printf("%d %d\n", awaited[0], forgotten[0]);
}

// Prints how many copies' worth of time four round trips take, in one stream and in four.
SCENARIO(copiesOverlap) {
  constexpr std::size_t kPart = 8 << 20;
  char* pinned = nullptr;
  char* device = nullptr;
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  cudaMallocHost(&pinned, 4 * kPart);
  cudaMalloc(&device, 4 * kPart);
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  const auto timeOf = [&](int parts, int streamCount) {
    const Streams pairs[2];
    const cudaStream_t all[] = {pairs[0].first, pairs[0].second, pairs[1].first, pairs[1].second};
    float milliseconds = 0;
    cudaEventRecord(start);
    for (int part = 0; part < parts; ++part) {
      const std::size_t at = part * kPart;
      cudaMemcpyAsync(device + at, pinned + at, kPart, cudaMemcpyDefault, all[part % streamCount]);
      cudaMemcpyAsync(pinned + at, device + at, kPart, cudaMemcpyDefault, all[part % streamCount]);
    }
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    cudaEventElapsedTime(&milliseconds, start, end);
    return milliseconds;
  };
  const float oneCopy = timeOf(1, 1) / 2;
  std::printf("%.0f %.0f\n", timeOf(4, 1) / oneCopy, timeOf(4, 4) / oneCopy);
}
