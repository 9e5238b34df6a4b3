// Adds `light` to each pixel. A row has `width` pixels and then
// padding, which makes `pitch` floats in all.

__global__ void brightenRows(float* image, int width, int height,
                             int pitch, float light) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;

  if (column < pitch && row < height) {
    image[row * pitch + column] += light;
  }
}
