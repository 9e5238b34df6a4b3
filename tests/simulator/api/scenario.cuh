// What the scenarios of host_test.cpp share. That test reads their comments: "finds KIND: WORDS"
// above a line says what `warpbook check` must find there, "warns" does so for a warning, and
// "other" marks the second line of that finding. A scenario with no such comment must get no
// finding, unless a comment above it shows that it has a test of its own.
#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

using Scenario = void (*)();

std::map<std::string, Scenario>& scenarios();

#define SCENARIO(name)                                                      \
  static void name();                                                       \
  static const bool name##Listed = scenarios().emplace(#name, name).second; \
  static void name()

constexpr int kCount = 64;
constexpr std::size_t kBytes = kCount * sizeof(int);

// An array that is zeroed at the start and freed at the end.
struct Array {
  int* values = nullptr;
  explicit Array(bool managed = false) {
    managed ? cudaMallocManaged(&values, kBytes) : cudaMalloc(&values, kBytes);
    cudaMemset(values, 0, kBytes);
    cudaDeviceSynchronize();
  }
  ~Array() { cudaFree(values); }
  operator int*() const { return values; }
};

struct Streams {
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  explicit Streams(unsigned flags = cudaStreamDefault) {
    cudaStreamCreateWithFlags(&first, flags);
    cudaStreamCreateWithFlags(&second, flags);
  }
};

static __global__ void number(int* values) { values[threadIdx.x] = threadIdx.x + 1; }

static __global__ void copy(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x]; }
