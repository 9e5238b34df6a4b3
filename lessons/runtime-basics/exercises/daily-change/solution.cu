// changes[i] = readings[i + 1] - readings[i].
// There are n readings, and so n - 1 changes.

__global__ void dailyChange(const float* readings, float* changes,
                            int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n - 1) {
    changes[i] = readings[i + 1] - readings[i];
  }
}
