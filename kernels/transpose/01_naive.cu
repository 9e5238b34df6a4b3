// Each thread moves one element of a rows x columns matrix to its
// place in the transpose. Both are stored row after row.
// Launch kTile x kLines threads for each such patch of the input.
namespace transpose::naive {

constexpr unsigned kTile = 32;
constexpr unsigned kLines = 8;

__global__ void flip(const float* input, float* output, unsigned rows,
                     unsigned columns) {
  const unsigned row = blockIdx.y * kLines + threadIdx.y;
  const unsigned column = blockIdx.x * kTile + threadIdx.x;

  // A warp reads 32 neighbours, but writes to 32 different rows.
  if (row < rows && column < columns) {
    output[column * rows + row] = input[row * columns + column];
  }
}

}  // namespace transpose::naive
