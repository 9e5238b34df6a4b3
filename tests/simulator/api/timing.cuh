// Times that are taken too early, and correct timing that looks like them.
#pragma once

#include <sys/time.h>

#include <chrono>
#include <ctime>

#include "scenario.cuh"

extern "C" double omp_get_wtime() __attribute__((weak));

using Clock = std::chrono::steady_clock;

struct Events {
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  float milliseconds = 0;
  Events() {
    cudaEventCreate(&start);
    cudaEventCreate(&end);
  }
};

static void copyBack(const int* values) {
  int result[kCount];
  cudaMemcpy(result, values, kBytes, cudaMemcpyDeviceToHost);
}

SCENARIO(stopsBeforeSynchronizing) {
  const Array array;
  std::clock();
  number<<<1, kCount>>>(array);  // other
  // warns timing: while number may still be running
  std::clock();
  cudaDeviceSynchronize();
  std::clock();
  std::clock();
}

SCENARIO(timesEachPhase) {
  const Array array;
  timeval time{};
  gettimeofday(&time, nullptr);
  number<<<1, kCount>>>(array);
  // warns timing: cudaDeviceSynchronize
  gettimeofday(&time, nullptr);
  gettimeofday(&time, nullptr);
  copyBack(array);
  gettimeofday(&time, nullptr);
}

SCENARIO(stopsEarlyInEachRound) {
  const Array array;
  timespec time{};
  for (int round = 0; round < 3; ++round) {
    clock_gettime(CLOCK_MONOTONIC, &time);
    number<<<1, kCount>>>(array);
    // warns timing: number
    clock_gettime(CLOCK_MONOTONIC, &time);
    cudaDeviceSynchronize();
  }
}

SCENARIO(timesAnAsynchronousCopy) {
  const Array array;
  int* pinned = nullptr;
  cudaMallocHost(&pinned, kBytes);
  omp_get_wtime();
  cudaMemcpyAsync(pinned, array, kBytes, cudaMemcpyDeviceToHost);
  // warns timing: while cudaMemcpyAsync may still be running
  omp_get_wtime();
  cudaFreeHost(pinned);
}

SCENARIO(usesTheSystemClock) {
  const Array array;
  std::chrono::high_resolution_clock::now();
  number<<<1, kCount>>>(array);
  // warns timing: number
  std::chrono::high_resolution_clock::now();
}

SCENARIO(timesProperly) {
  const Array array;
  // Up to a copy that waits.
  Clock::now();
  number<<<1, kCount>>>(array);
  copyBack(array);
  Clock::now();
  // The host's own work, while a kernel runs.
  number<<<1, kCount>>>(array);
  Clock::now();
  Clock::now();
  copyBack(array);
  // With a deadline for polling.
  Clock::now();
  number<<<1, kCount>>>(array);
  do {
    Clock::now();
  } while (cudaStreamQuery(nullptr) == cudaErrorNotReady);
  // The launch alone, and then all of it.
  Clock::now();
  number<<<1, kCount>>>(array);
  Clock::now();
  cudaDeviceSynchronize();
  Clock::now();
}

SCENARIO(elapsedTimeWithoutWaiting) {
  const Array array;
  Events events;
  for (int round = 0; round < 2; ++round) {
    cudaEventRecord(events.start);
    number<<<1, kCount>>>(array);
    cudaEventRecord(events.end);
    // warns api-error: cudaEventSynchronize
    cudaEventElapsedTime(&events.milliseconds, events.start, events.end);
  }
}

SCENARIO(elapsedTimeByPollingOrAfterACopy) {
  const Array array;
  Events events;
  cudaEventRecord(events.start);
  number<<<1, kCount>>>(array);
  cudaEventRecord(events.end);
  while (cudaEventElapsedTime(&events.milliseconds, events.start, events.end) != cudaSuccess) {
  }
  cudaEventRecord(events.end);
  copyBack(array);
  cudaEventElapsedTime(&events.milliseconds, events.start, events.end);
}
