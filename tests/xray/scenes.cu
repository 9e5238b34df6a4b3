// Kernels for the X-ray's tests. The argument names the one to launch, and tests find a line by
// its comment.
#include <cstdio>
#include <cstring>

__global__ void sum(const float* input, float* sums) {
  __shared__ float partial[64];
  const unsigned thread = threadIdx.x;
  partial[thread] = input[blockIdx.x * 64 + thread];  // load
  for (unsigned half = 32; half > 0; half /= 2) {
    __syncthreads();                              // barrier
    if (thread < half) {                          // choose
      partial[thread] += partial[thread + half];  // add
    }
  }
  if (thread == 0) sums[blockIdx.x] = partial[0];  // result
}

__global__ void strided(const float* input, float* output, int stride) {
  output[threadIdx.x] = input[threadIdx.x * stride];  // stride
}

__global__ void column(const float* input, float* output) {
  __shared__ float tile[32][32];
  tile[threadIdx.x][0] = input[threadIdx.x];  // conflict
  __syncthreads();
  output[threadIdx.x] = tile[0][0];  // broadcast
}

__global__ void wide(const float4* input, float4* output, float* loose) {
  const float4 v = input[threadIdx.x];
  output[threadIdx.x] = make_float4(v.w, v.z, v.y, v.x);      // vector
  loose[2 * threadIdx.x] = loose[2 * threadIdx.x + 1] = v.x;  // scalars
}

__global__ void racy(const float* input, float* output) {
  __shared__ float values[64];
  for (int round = 0; round < 3; ++round) {
    values[threadIdx.x] = input[threadIdx.x];  // publish
    if (round < 2) __syncthreads();
    output[threadIdx.x] = values[63 - threadIdx.x];  // fetch
    __syncthreads();
  }
}

__global__ void overrun(float* output) {
  output[blockIdx.x * 520 + threadIdx.x] = 1;  // overrun
}

__global__ void collide(float* output) {
  output[threadIdx.x] = static_cast<float>(blockIdx.x);  // collide
}

__global__ void gap(const float* input, float* output) {
  __shared__ float values[4];
  if (threadIdx.x < 3) values[threadIdx.x] = input[threadIdx.x];
  __syncthreads();
  float total = 0;
  for (int index = 3; index >= 0; --index) {
    total += values[index];  // gap
  }
  output[threadIdx.x] = total;
}

struct Pair {
  int whole;
  float part;
};

__device__ int factorial(int n) {
  if (n < 2) return 1;
  const int below = factorial(n - 1);
  return n * below;  // multiply
}

__global__ void names(const float* input, Pair* output, Pair given) {
  const float* mine = input + 2 * threadIdx.x;
  Pair pair{-static_cast<int>(threadIdx.x), *mine};
  const bool isOdd = threadIdx.x % 2 == 1;
  double total = 0.5;
  // clang-format off
  for (int turn = 0; turn < 3; ++turn) total += turn;  // loop
  // clang-format on
  pair.whole += factorial(3) + given.whole;
  output[threadIdx.x] = isOdd ? pair : Pair{static_cast<int>(total), 0};  // finish
}

__global__ void relay(volatile float* flag) {
  if (blockIdx.x == 1) *flag = 7;
  while (*flag != 7) {
  }
}

__global__ void endless(const float* input, float* output) {
  for (int turn = 0; turn < 3000; ++turn)
    output[threadIdx.x] += input[threadIdx.x];
}

__global__ void cheapSplits(const float* input, float* output, int n) {
  const int i = threadIdx.x;
  float value = i % 2 == 0 ? input[i] : 0;   // two values
  if (i % 32 == 0) output[512 + i] = value;  // one lane
  if (i % 3 == 0) output[768 + i] = value;   // one side
  if (i >= n) return;                        // guard
  for (int turn = 0; turn < n; ++turn) {
    value += input[turn];
  }
  output[i] = value;
}

__global__ void oneLane(float* output) {
  if (threadIdx.x % 32 == 0) output[threadIdx.x / 32] = 1;  // only a store
}

__global__ void twoSides(const float* input, float* output) {
  const int i = threadIdx.x;
  if (i % 2 == 0) {  // two sides
    output[i] = input[i] * 2;
  } else {
    output[i] = input[i] + 1;
  }
}

__global__ void longSplits(const float* input, float* output) {
  const int i = threadIdx.x;
  float total = 0;
  for (int turn = 0; turn < i * 7 % 32; ++turn) {  // uneven loop
    total += input[turn];
  }
  if (i % 32 == 0) {  // lone worker
    for (int turn = 0; turn < 32; ++turn) {
      total += input[turn];
    }
  }
  output[i] = total;
}

__device__ char greeting[] = "hello";

__global__ void talk(const float* input) {
  const float value = input[threadIdx.x];  // own load
  printf("%s %f\n", greeting, value);      // print
}

__global__ void trade(const float* input, float* output) {
  float value = input[threadIdx.x];
  value += __shfl_down_sync(0xFFFFFFFF, value, 4);               // shuffle
  const unsigned large = __ballot_sync(0xFFFFFFFF, value > 50);  // vote
  output[threadIdx.x] = static_cast<float>(large);
}

// Each half of a register holds the number 1 in A, and 2 in B.
__global__ void multiplyTiles(float* output) {
  struct Sums {
    float x[4];
  };
  struct : Sums {
  } held{{{static_cast<float>(threadIdx.x), 0, 0, 0}}};
  float* const sums = held.x;
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%5}, "
      "{%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(0x3C003C00), "r"(0x40004000));
  output[threadIdx.x] = sums[0] + sums[1] + sums[2] + sums[3];
}

__global__ void flip(const float* input, float* output, int rows, int columns) {
  __shared__ float tile[4][9];
  const unsigned row = blockIdx.x * 4 + threadIdx.y;
  tile[threadIdx.y][threadIdx.x] = input[row * columns + threadIdx.x];
  output[row + threadIdx.x * rows] = tile[threadIdx.y][threadIdx.x];  // flip
}

__device__ float elementOf(const float* matrix, int width, unsigned row, unsigned column) {
  return matrix[row * width + column];
}

__global__ void corner(const float* input, float* output, int columns) {
  output[threadIdx.y * 8 + threadIdx.x] = elementOf(input, columns, threadIdx.y, threadIdx.x);
}

int main(int /*count*/, char** words) {
  constexpr int kCount = 1024;
  float values[kCount];
  for (int index = 0; index < kCount; ++index) {
    values[index] = static_cast<float>(index);
  }
  float* in = nullptr;
  float* out = nullptr;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  const auto is = [&](const char* name) { return std::strcmp(words[1], name) == 0; };
  if (is("sum")) sum<<<2, 64>>>(in, out);
  if (is("memory")) strided<<<1, 32>>>(in, out, 1);
  if (is("memory")) strided<<<1, 32>>>(in, out, 8);
  if (is("memory")) column<<<1, 32>>>(in, out);
  if (is("wide"))
    wide<<<1, 32>>>(reinterpret_cast<float4*>(in), reinterpret_cast<float4*>(out), out + 512);
  if (is("mistakes")) racy<<<1, 64>>>(in, out);
  if (is("mistakes")) overrun<<<2, 512>>>(out);
  if (is("mistakes")) collide<<<2, 32>>>(out);
  if (is("gap")) gap<<<1, 4>>>(in, out);
  if (is("names")) names<<<1, 4>>>(in, reinterpret_cast<Pair*>(out), {100, 0.25F});
  if (is("relay")) relay<<<2, 1>>>(in);
  if (is("endless")) endless<<<1, 1024>>>(in, in);
  if (is("splits")) cheapSplits<<<1, 256>>>(in, out, 40);
  if (is("splits")) oneLane<<<1, 256>>>(out);
  if (is("splits")) twoSides<<<1, 32>>>(in, out);
  if (is("splits")) longSplits<<<1, 64>>>(in, out);
  if (is("trade")) trade<<<1, 32>>>(in, out);
  if (is("tiles")) multiplyTiles<<<1, 32>>>(out);
  if (is("flip")) flip<<<2, dim3(8, 4)>>>(in, out, 8, 16);
  if (is("corner")) corner<<<1, dim3(8, 4)>>>(in, out, 20);
  if (is("talk")) talk<<<1, 4>>>(in);
  cudaDeviceSynchronize();
  cudaFree(in);
  cudaFree(out);
}
