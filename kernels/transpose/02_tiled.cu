// A block turns a tile over in shared memory, so that a warp both
// reads and writes neighbours in global memory.
// Launch kTile x kLines threads for each tile of the input.
namespace transpose::tiled {

constexpr unsigned kTile = 32;
constexpr unsigned kLines = 8;

__global__ void flip(const float* input, float* output, unsigned rows,
                     unsigned columns) {
  __shared__ float tile[kTile][kTile];

  const unsigned top = blockIdx.y * kTile;
  const unsigned left = blockIdx.x * kTile;
  const unsigned x = threadIdx.x;

  for (unsigned line = 0; line < kTile; line += kLines) {
    const unsigned y = line + threadIdx.y;
    if (top + y < rows && left + x < columns) {
      tile[y][x] = input[(top + y) * columns + left + x];
    }
  }

  // Each thread goes on to read what other threads stored.
  __syncthreads();

  // A warp reads a column of the tile. All 32 elements lie in one
  // bank, which serves them one at a time.
  for (unsigned line = 0; line < kTile; line += kLines) {
    const unsigned y = line + threadIdx.y;
    if (left + y < columns && top + x < rows) {
      output[(left + y) * rows + top + x] = tile[x][y];
    }
  }
}

}  // namespace transpose::tiled
