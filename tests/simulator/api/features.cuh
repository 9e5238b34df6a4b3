// Mistakes with graphs, libraries, textures, tensor cores and barriers.
#pragma once

#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <curand.h>
#include <mma.h>

#include <cuda/barrier>

#include "scenario.cuh"

SCENARIO(graphNodesWithNoOrder) {
  const Array from, to;
  const Streams streams;
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  cudaStreamBeginCapture(streams.first, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, streams.first);
  cudaStreamWaitEvent(streams.second, event);
  number<<<1, kCount, 0, streams.first>>>(from);  // other
  // finds race: Two nodes of a graph
  copy<<<1, kCount, 0, streams.second>>>(to, from);
  cudaEventRecord(event, streams.second);
  cudaStreamWaitEvent(streams.first, event);
  cudaGraph_t graph = nullptr;
  cudaStreamEndCapture(streams.first, &graph);
  cudaGraphExec_t runnable = nullptr;
  cudaGraphInstantiate(&runnable, graph);
  cudaGraphLaunch(runnable, streams.first);
}

SCENARIO(waitInCapture) {
  const Streams streams;
  cudaStreamBeginCapture(streams.first, cudaStreamCaptureModeGlobal);
  // finds api-error: the capture is now spoiled
  cudaStreamSynchronize(streams.first);
  cudaGraph_t graph = nullptr;
  cudaStreamEndCapture(streams.first, &graph);
}

struct Blas {
  Blas() { cublasCreate(&handle); }
  ~Blas() { cublasDestroy(handle); }

  cublasHandle_t handle = nullptr;
  float one = 1;
  Array arrays[3];
  float* a = reinterpret_cast<float*>(arrays[0].values);
  float* x = reinterpret_cast<float*>(arrays[1].values);
  float* y = reinterpret_cast<float*>(arrays[2].values);
};

SCENARIO(leadingDimensionTooSmall) {
  const Blas blas;
  // finds api-error: lda must be at least 16
  cublasSgemv(blas.handle, CUBLAS_OP_N, 16, 4, &blas.one, blas.a, 4, blas.x, 1, &blas.one, blas.y,
              1);
}

SCENARIO(leadingDimensionTooLarge) {
  const Blas blas;
  // finds out-of-bounds: Check the leading dimension
  cublasSgemv(blas.handle, CUBLAS_OP_N, 4, 16, &blas.one, blas.a, 16, blas.x, 1, &blas.one, blas.y,
              1);
}

SCENARIO(libraryGetsHostArray) {
  const Blas blas;
  float onHost[kCount] = {};
  // finds invalid-pointer: does not point to device memory
  cublasSaxpy(blas.handle, kCount, &blas.one, onHost, 1, blas.y, 1);
}

SCENARIO(oddCountOfNormalNumbers) {
  const Blas blas;
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  // finds api-error: the count must be even
  curandGenerateNormal(generator, blas.x, 7, 0, 1);
}

static __global__ void meetAsGrid() { cooperative_groups::this_grid().sync(); }

SCENARIO(cooperativeGridTooLarge) {
  // finds invalid-launch: fit on the GPU at once
  cudaLaunchCooperativeKernel(meetAsGrid, 100'000, 256, nullptr);
}

// Its finding is in the kernel, like those of the scenarios below.
SCENARIO(gridSyncInPlainLaunch) { meetAsGrid<<<2, 32>>>(); }

static __global__ void loadTile(const half* tile, unsigned stride) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> held;
  load_matrix_sync(held, tile, stride);
}

static void loadTileWith(int threads, unsigned stride) {
  half* tile = nullptr;
  cudaMalloc(&tile, 1024);
  cudaMemset(tile, 0, 1024);
  loadTile<<<1, threads>>>(tile, stride);
  cudaFree(tile);
}

// Half a warp.
SCENARIO(fragmentOfHalfAWarp) { loadTileWith(16, 16); }

// Rows of 34 bytes.
SCENARIO(fragmentWithOddStride) { loadTileWith(32, 17); }

static __global__ void expectOneMore() {
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0) init(&barrier, blockDim.x + 1);
  __syncthreads();
  barrier.arrive_and_wait();
}

// The count is wrong.
SCENARIO(barrierThatNeverOpens) { expectOneMore<<<1, 64>>>(); }

static __global__ void fetch(cudaTextureObject_t texture, int* to) {
  *to = tex1Dfetch<int>(texture, 0);
}

// No texture was made.
SCENARIO(fetchWithoutTexture) { fetch<<<1, 1>>>(0, Array()); }
