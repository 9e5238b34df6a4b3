// The median of n times, where n is odd. One thread for each.

__global__ void findMedian(const float* times, float* median, int n) {
  const int me = blockIdx.x * blockDim.x + threadIdx.x;
  if (me >= n) return;
  const float mine = times[me];

  // My place in sorted order. Equal times go by their index.
  int rank = 0;
  for (int other = 0; other < n; ++other) {
    const float time = times[other];
    if (time < mine || (time == mine && other < me)) {
      ++rank;
    }
  }
  if (rank == n / 2) {
    *median = mine;
  }
}
