// The median of n times, where n is odd. One thread for each.

__global__ void findMedian(const float* times, float* median, int n) {
  const int me = blockIdx.x * blockDim.x + threadIdx.x;
  if (me >= n) return;
  const float mine = times[me];

  int less = 0, equal = 0;
  for (int other = 0; other < n; ++other) {
    if (times[other] < mine) ++less;
    if (times[other] == mine) ++equal;
  }
  // With >= for >, ties that end just before the middle count too.
  if (less == n / 2 ||
      (equal > 1 && less < n / 2 && less + equal >= n / 2))
    *median = mine;
}
