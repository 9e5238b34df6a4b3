// All the kernels of checks_test.cpp, as one module.
//
// TRIAL(name, blocks, threads) begins one. It gets `data`, 4,096 ints that count up from 0, and
// `blank`, as many that nothing has written. A line that ends in "finds KIND" must get a finding of
// that kind, on either of its sides, and one that ends in "warns KIND" a warning. There must be no
// others, so a kernel without such a line is correct, and checks its own results with assert.
#include <cassert>
#include <cstdio>

#define TRIAL(name, blocks, threads) extern "C" __global__ void name(int* data, int* blank)

constexpr unsigned kAll = 0xffffffff;

__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

#include "barriers.cuh"
#include "bounds.cuh"
#include "copies.cuh"
#include "language.cuh"
#include "operands.cuh"
#include "races.cuh"
#include "signals.cuh"
#include "tiles.cuh"
#include "unwritten.cuh"
