// One launch, which reads and writes each value once. A block scans
// its tile, posts the total, and looks back at the earlier tiles'.
// Set `tilesDrawn` and a note for each tile to zero, then launch a
// block for each tile.
namespace scan::single_pass {

constexpr unsigned kThreads = 256;
constexpr unsigned kEach = 4;
constexpr unsigned kTile = kThreads * kEach;
constexpr unsigned kWarps = kThreads / 32;
constexpr unsigned kAllLanes = 0xffffffff;

// Each lane gets the sum of the warp's values up to its own.
__device__ int warpScan(int value) {
  for (unsigned gap = 1; gap < 32; gap *= 2) {
    const int left = __shfl_up_sync(kAllLanes, value, gap);
    if (threadIdx.x % 32 >= gap) value += left;
  }
  return value;
}

// Each thread gets the sum of the block's values up to its own.
__device__ int blockScan(int value) {
  __shared__ int warpTotals[kWarps];
  const unsigned warp = threadIdx.x / 32;
  value = warpScan(value);
  if (threadIdx.x % 32 == 31) warpTotals[warp] = value;

  // Each warp goes on to read the totals of the warps before it.
  __syncthreads();

  for (unsigned other = 0; other < kWarps; ++other) {
    if (other < warp) value += warpTotals[other];
  }
  return value;
}

// What a tile tells the later ones: a sum in the low 32 bits, and
// above them what it is the sum of. Zero means nothing yet. As one
// word, the two parts are always seen together.
using Note = unsigned long long;
constexpr Note kOwnSum = 1ULL << 32;
constexpr Note kSumSoFar = 2ULL << 32;

__device__ void post(Note* note, Note kind, int sum) {
  atomicExch(note, kind | static_cast<unsigned>(sum));
}

// A whole warp calls this with its tile's total, and gets the sum
// of all earlier tiles. It reads their notes backwards, 32 at a
// time, until it meets one that covers everything before it.
__device__ int lookBack(Note* notes, unsigned tile, int total) {
  const unsigned lane = threadIdx.x % 32;
  if (lane == 0) post(&notes[tile], kOwnSum, total);

  // Being volatile, a note is read afresh each time.
  const volatile Note* posted = notes;
  int earlier = 0;
  unsigned finished = 0;
  for (unsigned back = lane + 1; finished == 0; back += 32) {
    // Before the first tile, the sum so far is 0.
    Note note = kSumSoFar;
    do {
      if (back <= tile) note = posted[tile - back];
    } while (__any_sync(kAllLanes, note == 0));

    // A note counts unless a nearer one already covers it.
    finished = __ballot_sync(kAllLanes, note >= kSumSoFar);
    const unsigned nearer = finished & ((1U << lane) - 1);
    const int sum = warpScan(nearer ? 0 : static_cast<int>(note));
    earlier += __shfl_sync(kAllLanes, sum, 31);
  }

  if (lane == 0) post(&notes[tile], kSumSoFar, earlier + total);
  return earlier;
}

// Blocks may start in any order, so they draw tiles as they start.
// Then a block only ever waits for one that is already running.
__device__ unsigned drawTile(unsigned* tilesDrawn) {
  __shared__ unsigned tile;
  if (threadIdx.x == 0) tile = atomicAdd(tilesDrawn, 1);

  // The other threads wait to learn what thread 0 drew.
  __syncthreads();
  return tile;
}

__global__ void scanAll(const int* values, unsigned count, int* sums,
                        Note* notes, unsigned* tilesDrawn) {
  __shared__ int earlierTiles;

  const unsigned tile = drawTile(tilesDrawn);
  const unsigned first = tile * kTile + threadIdx.x * kEach;

  // To look back takes long, so it had better serve many values.
  // Each thread scans a few alone, and the block their totals.
  int running[kEach];
  int own = 0;
  for (unsigned n = 0; n < kEach; ++n) {
    own += first + n < count ? values[first + n] : 0;
    running[n] = own;
  }
  const int sum = blockScan(own);

  // The last lane of the last warp has the tile's total.
  if (threadIdx.x / 32 == kWarps - 1) {
    const int total = __shfl_sync(kAllLanes, sum, 31);
    const int earlier = lookBack(notes, tile, total);
    if (threadIdx.x % 32 == 0) earlierTiles = earlier;
  }

  // The other warps wait for the one that looks back.
  __syncthreads();

  const int before = earlierTiles + sum - own;
  for (unsigned n = 0; n < kEach; ++n) {
    if (first + n < count) sums[first + n] = before + running[n];
  }
}

}  // namespace scan::single_pass
