// Indices and pointers that leave their array.

TRIAL(intoTheNextSharedArray, 1, 32) {
  __shared__ int first[32];
  __shared__ int second[32];
  second[threadIdx.x] = 0;
  first[threadIdx.x + 1] = 1;  // finds out-of-bounds
  __syncthreads();
  data[threadIdx.x] = first[1] + second[1];
}

TRIAL(intoTheNextLocalArray, 1, 1) {
  int first[4] = {};
  int second[4] = {};
  for (int index = 0; index <= data[4]; ++index)
    first[index] = 1;  // finds out-of-bounds
  for (int index = 0; index <= data[4]; ++index)
    second[index] = 1;  // finds out-of-bounds
  blank[0] = first[data[1]] + second[data[1]];
}

TRIAL(loadThatTheOptimiserDrops, 1, 32) {
  const int left = data[static_cast<int>(threadIdx.x) - 1];  // finds out-of-bounds
  blank[threadIdx.x] = threadIdx.x > 0 ? left : 0;
}

TRIAL(unsignedIndexWrapsAround, 1, 1) {
  __shared__ int tile[4];
  int own[4];
  data[threadIdx.x - 1] = 0;  // finds out-of-bounds
  tile[threadIdx.x - 1] = 0;  // finds out-of-bounds
  own[threadIdx.x - 1] = 0;   // finds out-of-bounds
}

TRIAL(indexOverflowsFarAway, 1, 1) {
  data[data[3] * 1'000'000'000] = 0;  // finds out-of-bounds
}

__constant__ int weights[4] = {1, 2, 3, 4};

TRIAL(pastAConstantArray, 1, 8) {
  blank[threadIdx.x] = weights[threadIdx.x];  // finds out-of-bounds
}

TRIAL(aThousandThreadsPastTheEnd, 20, 256) {
  data[globalIndex()] = 0;  // finds out-of-bounds
}

TRIAL(overrunAndThenARace, 1, 2) {
  data[4095 + threadIdx.x] = 0;  // finds out-of-bounds
  blank[0] = threadIdx.x;        // finds race
}

__device__ int forever(int depth) { return forever(depth + 1) + 1; }  // finds out-of-bounds

TRIAL(endlessRecursion, 1, 1) { blank[0] = forever(0); }

TRIAL(usedAfterDeviceFree, 1, 1) {
  int* const own = static_cast<int*>(malloc(16));
  free(own);
  own[0] = 1;  // finds use-after-free
}

TRIAL(loopThatNeverAdvances, 1, 1) {
  for (int index = 0; index < data[5];)
    blank = data;  // finds endless-loop
}

TRIAL(atomicOnAThreadsOwnVariable, 1, 32) {
  int sum = 0;
  atomicAdd(&sum, 1);  // finds invalid-pointer
  data[threadIdx.x] = sum;
}

TRIAL(pastTheEndOfARow, 1, 16) {
  __shared__ int tile[4][4];
  const int x = threadIdx.x % 4;
  const int y = threadIdx.x / 4;
  tile[y][x] = 1;
  __syncthreads();
  if (y < 3) blank[threadIdx.x] = tile[y][x + 1];  // finds out-of-bounds
}

TRIAL(beforeTheStartOfARow, 1, 1) {
  int own[3][5] = {};
  blank[0] = own[data[1]][data[0] - 1];  // finds out-of-bounds
}

TRIAL(aFixedColumnPastItsRow, 1, 2) {
  __shared__ int tile[4][4];
  tile[threadIdx.x][4] = 1;  // finds out-of-bounds
}

TRIAL(pastAMiddleDimension, 1, 3) {
  __shared__ int cube[4][2][6];
  cube[data[0]][threadIdx.x][data[1]] = 1;  // finds out-of-bounds
}

__constant__ int filter[3][3];

TRIAL(pastAConstantRow, 1, 4) {
  blank[threadIdx.x] = filter[data[1]][threadIdx.x];  // finds out-of-bounds
}

TRIAL(rowsTakenAsOneFlatArray, 1, 16) {
  __shared__ __align__(16) int tile[4][4];
  (&tile[0][0])[threadIdx.x] = 1;
  __syncthreads();
  const int* const fromRow = tile[data[1]];
  assert(fromRow[threadIdx.x % 12] == 1);
  assert(reinterpret_cast<const int4*>(tile)[threadIdx.x % 4].w == 1);
  assert(reinterpret_cast<const int2*>(tile[threadIdx.x % 4])[1].y == 1);
}

__device__ __noinline__ void pointAtOwnArray(int** result) {
  int own[2] = {1, 2};
  *result = own;
}

TRIAL(localOfAFunctionThatHasReturned, 1, 2) {
  int* values = nullptr;
  pointAtOwnArray(&values);
  blank[threadIdx.x] = values[threadIdx.x];  // finds use-after-free
}

TRIAL(moreThanTheHeapHolds, 4, 256) {
  int* const own = static_cast<int*>(malloc(16 << 10));  // warns api-error
  own[0] = 1;                                            // finds invalid-pointer
  free(own);
}

TRIAL(theHeapIsUsedAgain, 1, 4) {
  for (int turn = 0; turn < 20; ++turn) {
    void* const own = malloc(1 << 20);
    assert(own != nullptr);
    free(own);
  }
}

TRIAL(aGuardThatIsOneTooWide, 17, 256) {
  if (globalIndex() <= 4096) atomicAdd(&data[globalIndex()], 1);  // finds out-of-bounds
}

TRIAL(anAtomicPastItsRow, 1, 4) {
  __shared__ int bins[2][4];
  bins[0][threadIdx.x] = bins[1][threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[data[0]][threadIdx.x], 1);
  atomicAdd(&bins[data[0]][threadIdx.x + 1], 1);  // finds out-of-bounds
}

TRIAL(anUnsignedColumnBelowZero, 1, 4) {
  __shared__ int tile[2][4];
  tile[data[1]][threadIdx.x - 1] = 1;  // finds out-of-bounds
}
