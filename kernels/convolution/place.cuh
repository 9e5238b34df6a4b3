// The pixel that a thread writes, in a grid that covers the image.
#pragma once

__device__ inline int myColumn() {
  return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

__device__ inline int myRow() {
  return static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
}
