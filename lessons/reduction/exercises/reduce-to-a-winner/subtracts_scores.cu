// Each block writes the winner among the n players that its
// threads stride over: the highest score and, of those who share
// it, the lowest id. Then one block runs on those winners.
// The block is a multiple of 32, and has at least one player.
#include <climits>

struct Player {
  int score;
  int id;
};

// The identity: it beats no player.
__device__ Player nobody() { return {INT_MIN, INT_MAX}; }

__device__ Player better(Player a, Player b) {
  if (b.id == INT_MAX) return a;
  if (a.id == INT_MAX) return b;
  const int lead = static_cast<unsigned>(a.score) - b.score;
  if (lead != 0) return lead > 0 ? a : b;
  return a.id < b.id ? a : b;
}

// Lane 0 gets the best of the warp's players.
__device__ Player warpBest(Player best) {
  for (int gap = 16; gap > 0; gap /= 2) {
    const int score = __shfl_down_sync(0xffffffff, best.score, gap);
    const int id = __shfl_down_sync(0xffffffff, best.id, gap);
    best = better(best, {score, id});
  }
  return best;
}

__global__ void findWinner(const int* scores, const int* ids,
                           int* bestScores, int* bestIds, int n) {
  __shared__ Player partial[32];
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const int warps = blockDim.x / 32;

  Player best = nobody();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += gridDim.x * blockDim.x) {
    best = better(best, {scores[i], ids[i]});
  }

  best = warpBest(best);
  if (lane == 0) partial[warp] = best;
  __syncthreads();
  if (warp != 0) return;

  best = warpBest(lane < warps ? partial[lane] : nobody());
  if (lane == 0) {
    bestScores[blockIdx.x] = best.score;
    bestIds[blockIdx.x] = best.id;
  }
}
