// Values that nothing wrote.

TRIAL(accumulatorWithNoStart, 1, 32) {
  int sum;
  for (int index = 0; index < 4; ++index)
    sum += data[index];  // finds uninitialized-read
  blank[threadIdx.x] = sum;
}

TRIAL(variableSetOnEveryPathTaken, 1, 32) {
  int value;
  if (threadIdx.x < 16) value = 1;
  if (threadIdx.x < 8) blank[threadIdx.x] = value + 1;
}

TRIAL(localArrayWithNoStart, 1, 1) {
  int counts[4];
  counts[data[1]] += 1;  // finds uninitialized-read
  blank[0] = counts[1];
}

TRIAL(outputAccumulatedWithNoMemset, 1, 32) {
  blank[threadIdx.x] += 1;  // finds uninitialized-read
}

TRIAL(atomicOnAnUnclearedCounter, 1, 32) {
  atomicAdd(blank, 1);  // finds uninitialized-read
}

TRIAL(inputOnlyCopiedThroughATile, 1, 32) {
  __shared__ int tile[32];
  tile[threadIdx.x] = blank[threadIdx.x];  // finds uninitialized-read
  __syncthreads();
  data[threadIdx.x] = tile[31 - threadIdx.x];
}

TRIAL(unwrittenValueDecidesABranch, 1, 1) {
  if (blank[0] == 5) data[0] = 1;  // finds uninitialized-read
}

TRIAL(unwrittenValueIsPrinted, 1, 1) {
  printf("%d\n", blank[0]);  // finds uninitialized-read
}

TRIAL(garbageThatIsDropped, 1, 32) {
  __shared__ int tile[32];
  if (threadIdx.x < 20) tile[threadIdx.x] = 1;
  __syncthreads();
  const int doubled = 2 * tile[threadIdx.x];
  if (threadIdx.x < 20) blank[threadIdx.x] = doubled;
}

struct alignas(8) Padded {
  char tag;
  short weight;
  int id : 5;
};

__device__ Padded heavier(Padded item) {
  ++item.weight;
  return item;
}

TRIAL(paddingThroughCallsAndTiles, 1, 32) {
  __shared__ Padded tile[32];
  auto* const items = reinterpret_cast<Padded*>(blank);
  items[threadIdx.x].tag = 'a';
  items[threadIdx.x].weight = 2;
  items[threadIdx.x].id = 3;
  tile[threadIdx.x] = heavier(items[threadIdx.x]);
  __syncthreads();
  items[32 + threadIdx.x] = tile[31 - threadIdx.x];
  const Padded copy = items[32 + threadIdx.x];
  assert(copy.tag == 'a' && copy.weight == 3 && copy.id == 3);
}

struct Named {
  int score;
  char name[124];
};

TRIAL(structsWithShortNamesAreCopiedWhole, 1, 32) {
  Named* const people = reinterpret_cast<Named*>(blank);
  people[threadIdx.x].score = 1;
  people[threadIdx.x].name[0] = 0;
  reinterpret_cast<Named*>(data)[31 - threadIdx.x] = people[threadIdx.x];
}

TRIAL(structsThatNothingWroteAreCopied, 1, 32) {
  const Named* const people = reinterpret_cast<Named*>(blank);
  reinterpret_cast<Named*>(data)[threadIdx.x] = people[threadIdx.x];  // finds uninitialized-read
}
