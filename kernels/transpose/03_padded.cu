// One unused column in the tile puts an end to its bank conflicts.
// Launch kTile x kLines threads for each tile of the input.
namespace transpose::padded {

constexpr unsigned kTile = 32;
constexpr unsigned kLines = 8;

__global__ void flip(const float* input, float* output, unsigned rows,
                     unsigned columns) {
  // Each row now starts one bank later than the row above.
  __shared__ float tile[kTile][kTile + 1];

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

  // A warp reads a column of the tile, from 32 different banks.
  for (unsigned line = 0; line < kTile; line += kLines) {
    const unsigned y = line + threadIdx.y;
    if (left + y < columns && top + x < rows) {
      output[(left + y) * rows + top + x] = tile[x][y];
    }
  }
}

}  // namespace transpose::padded
