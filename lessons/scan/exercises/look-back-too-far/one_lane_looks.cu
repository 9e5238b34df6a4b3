// earlier[t] is the total of all the tiles before tile t. A block
// of one warp finds it from the notes of those tiles, nearest first.
// Tile t's note is kinds[t] and sums[t].
constexpr int kSumSoFar = 2;  // the sum of tiles 0 to t

__global__ void lookBack(const int* kinds, const int* sums,
                         int* earlier) {
  const int tile = blockIdx.x;
  if (threadIdx.x != 0) return;

  int total = 0;
  for (int other = tile - 1; other >= 0; --other) {
    total += sums[other];
    if (kinds[other] == kSumSoFar) break;
  }
  earlier[tile] = total;
}
