// Each block splits its own tile of 128 keys: first those in which
// `bit` is 0, then those in which it is 1, both in their old order.
// There are n keys in all, so the last tile may be short.
constexpr int kThreads = 128;

__global__ void split(const unsigned* keys, unsigned* out, int n,
                      int bit) {
  __shared__ int isZero[kThreads];
  const int thread = threadIdx.x;
  const int start = blockIdx.x * kThreads;
  const bool present = start + thread < n;
  const unsigned key = present ? keys[start + thread] : 0;
  const bool zero = present && ((key >> bit) & 1) == 0;
  isZero[thread] = zero;
  __syncthreads();

  int zerosBefore = 0;
  int zeros = 0;
  for (int other = 0; other < kThreads; ++other) {
    if (other == thread) zerosBefore = zeros;
    zeros += isZero[other];
  }

  const int onesBefore = thread - zerosBefore;
  const int place = zero ? zerosBefore : zeros + onesBefore;
  if (present) out[start + place] = key;
}
