// out[i] is the mean of the Width inputs from in[i] onwards.
// There are n inputs, and an output wherever a whole window fits.

template <int Width>
__device__ void movingMean(const float* in, float* out, int n) {
  // The whole body is yours.
}

// A template cannot be extern "C", but a kernel that calls it can.
extern "C" __global__ void mean3(const float* in, float* out, int n) {
  movingMean<3>(in, out, n);
}

extern "C" __global__ void mean8(const float* in, float* out, int n) {
  movingMean<8>(in, out, n);
}
