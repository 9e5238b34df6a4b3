#include <cstdio>
#include <vector>

__global__ void toGrey(const unsigned char* rgb, unsigned char* grey,
                       int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    int i = y * width + x;
    grey[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;
  }
}

int main() {
  int width = 0, height = 0;
  scanf("%d %d", &width, &height);
  std::vector<unsigned char> rgb(3 * width * height);
  std::vector<unsigned char> grey(width * height);
  for (unsigned char& value : rgb)
    scanf("%hhu", &value);

  size_t greyBytes = width * height * sizeof(unsigned char);
  size_t rgbBytes = 3 * greyBytes;
  unsigned char *d_rgb, *d_grey;
  cudaMalloc(&d_rgb, rgbBytes);
  cudaMalloc(&d_grey, greyBytes);
  cudaMemcpy(d_rgb, rgb.data(), rgbBytes, cudaMemcpyHostToDevice);

  dim3 block(32, 8);
  dim3 grid((height + block.y - 1) / block.y,
            (width + block.x - 1) / block.x);
  toGrey<<<grid, block>>>(d_rgb, d_grey, width, height);

  cudaMemcpy(grey.data(), d_grey, greyBytes, cudaMemcpyDeviceToHost);
  cudaFree(d_rgb);
  cudaFree(d_grey);

  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      printf("%d ", grey[y * width + x]);
    printf("\n");
  }
  return 0;
}
