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
