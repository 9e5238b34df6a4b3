// How long work with each feature takes, in microseconds. Build it with -rdc=true.
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <curand.h>
#include <mma.h>

#include <algorithm>

#include "recorded.cuh"

namespace {

namespace wmma = nvcuda::wmma;

// The simulator's times do not vary.
int samples = 9;

template <class Work>
void timeOf(const char* name, Work work) {
  cudaEvent_t events[2];
  for (cudaEvent_t& event : events) {
    MUST(cudaEventCreate(&event));
  }
  std::vector<float> times(samples + 1);
  for (float& time : times) {
    MUST(cudaEventRecord(events[0]));
    work();
    MUST(cudaEventRecord(events[1]));
    MUST(cudaDeviceSynchronize());
    MUST(cudaEventElapsedTime(&time, events[0], events[1]));
  }
  std::sort(times.begin() + 1, times.end());
  std::printf("%s: %.1f\n", name, 1000 * times[1 + samples / 2]);
}

// One warp for each tile of the product.
__global__ void multiplyTiles(const __half* a, const __half* b, float* c, int side) {
  const int row = 16 * (blockIdx.y * blockDim.y + threadIdx.y);
  const int column = 16 * blockIdx.x;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0);
  for (int k = 0; k < side; k += 16) {
    wmma::load_matrix_sync(left, a + row * side + k, side);
    wmma::load_matrix_sync(right, b + column * side + k, side);
    wmma::mma_sync(sum, left, right, sum);
  }
  wmma::store_matrix_sync(c + row * side + column, sum, side, wmma::mem_row_major);
}

// The rows of the tile lie `Stride` halves apart, which decides the bank conflicts.
template <int Stride>
__global__ void multiplyFromShared(float* c, int turns) {
  __shared__ alignas(32) __half tile[64 * Stride];
  for (int at = threadIdx.x; at < 64 * Stride; at += blockDim.x) {
    tile[at] = static_cast<float>(at % 7);
  }
  __syncthreads();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0);
  for (int turn = 0; turn < turns; ++turn) {
    wmma::load_matrix_sync(left, tile + turn % 4 * 16 * Stride, Stride);
    wmma::load_matrix_sync(right, tile + turn % 3 * 16 * Stride + 16, Stride);
    wmma::mma_sync(sum, left, right, sum);
  }
  wmma::store_matrix_sync(c + (blockIdx.x * 8 + threadIdx.x / 32) * 256, sum, 16,
                          wmma::mem_row_major);
}

__global__ void blur(cudaTextureObject_t texture, float* out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int tap = 0; tap < 25; ++tap) {
    sum += tex2D<float>(texture, x + 0.8F * (tap % 5), y + 0.8F * (tap / 5));
  }
  out[y * side + x] = sum;
}

__global__ void meetOften(float* values, int rounds) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int round = 0; round < rounds; ++round) {
    values[grid.thread_rank()] += 1;
    grid.sync();
  }
}

__global__ void addOne(float* values) { values[threadIdx.x] += 1; }

__global__ void launchChildren(float* values, int count) {
  for (int child = 0; child < count; ++child) {
    addOne<<<1, 32>>>(values + 32 * blockIdx.x);
  }
}

__global__ void launchChain(int left) {
  if (left > 0) launchChain<<<1, 1>>>(left - 1);
}

constexpr int kSide = 1024;

void timeKernels(float* in, float* out) {
  const auto* const halves = reinterpret_cast<const __half*>(in);
  timeOf("wmma from global memory",
         [&] { multiplyTiles<<<dim3(48, 12), dim3(32, 4)>>>(halves, halves, out, 768); });
  timeOf("wmma with bank conflicts", [&] { multiplyFromShared<64><<<132, 256>>>(out, 100); });
  timeOf("wmma with padding", [&] { multiplyFromShared<72><<<132, 256>>>(out, 100); });

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {in, cudaCreateChannelDesc<float>(), 512, 512, 512 * sizeof(float)};
  cudaTextureDesc sampler{};
  sampler.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture = 0;
  MUST(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
  timeOf("texture blur", [&] { blur<<<dim3(32, 32), dim3(16, 16)>>>(texture, out, 512); });

  int rounds = 50;
  void* arguments[] = {&out, &rounds};
  timeOf("grid.sync of 16 blocks",
         [&] { MUST(cudaLaunchCooperativeKernel(meetOften, 16, 128, arguments)); });
  timeOf("grid.sync of 528 blocks",
         [&] { MUST(cudaLaunchCooperativeKernel(meetOften, 528, 128, arguments)); });
  timeOf("children of one thread", [&] { launchChildren<<<1, 1>>>(out, 100); });
  timeOf("children of 500 blocks", [&] { launchChildren<<<500, 1>>>(out, 1); });
  timeOf("a chain of children", [&] { launchChain<<<1, 1>>>(20); });
}

void timeGraph(float* out) {
  cudaStream_t stream = nullptr;
  MUST(cudaStreamCreate(&stream));
  const auto launches = [&] {
    for (int launch = 0; launch < 100; ++launch) {
      addOne<<<1, 32, 0, stream>>>(out);
    }
  };
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  launches();
  MUST(cudaStreamEndCapture(stream, &graph));
  MUST(cudaGraphInstantiate(&runnable, graph, 0));
  timeOf("100 launches in a graph", [&] { MUST(cudaGraphLaunch(runnable, stream)); });
}

void timeLibraries(float* in, float* out) {
  cublasHandle_t blas = nullptr;
  MUST(cublasCreate(&blas));
  const float one = 1;
  const float zero = 0;
  const cublasOperation_t n = CUBLAS_OP_N;
  for (const int side : {128, 512, kSide}) {
    timeOf(("sgemm " + std::to_string(side)).c_str(), [&] {
      MUST(cublasSgemm(blas, n, n, side, side, side, &one, in, side, in, side, &zero, out, side));
    });
  }
  timeOf("half gemm 1024", [&] {
    MUST(cublasGemmEx(blas, n, n, kSide, kSide, kSide, &one, in, CUDA_R_16F, kSide, in, CUDA_R_16F,
                      kSide, &zero, out, CUDA_R_32F, kSide, CUBLAS_COMPUTE_32F,
                      CUBLAS_GEMM_DEFAULT));
  });
  constexpr int kLong = 16 * kSide * kSide;
  timeOf("saxpy", [&] { MUST(cublasSaxpy(blas, kLong, &one, in, 1, out, 1)); });
  float sum = 0;
  timeOf("sdot", [&] { MUST(cublasSdot(blas, kLong, in, 1, out, 1, &sum)); });
  timeOf("sgemv",
         [&] { MUST(cublasSgemv(blas, n, 4096, 4096, &one, in, 4096, in, 1, &zero, out, 1)); });
  curandGenerator_t generator = nullptr;
  MUST(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
  timeOf("uniform numbers", [&] { MUST(curandGenerateUniform(generator, out, kLong / 4)); });
  timeOf("normal numbers", [&] { MUST(curandGenerateNormal(generator, out, kLong / 4, 0, 1)); });
}

}  // namespace

int main(int count, char** arguments) {
  if (count > 1) samples = std::atoi(arguments[1]);
  Random numbers;
  const OnDevice<__half> in(valuesOf<__half>(
      std::size_t{32} * kSide * kSide, [&](std::size_t) { return numbers.between(0.5F, 1); }));
  const OnDevice<float> out(std::size_t{16} * kSide * kSide);
  timeKernels(reinterpret_cast<float*>(in.data), out.data);
  timeGraph(out.data);
  timeLibraries(reinterpret_cast<float*>(in.data), out.data);
}
