// Each block writes the winner among the n players that its
// threads stride over: the highest score and, of those who share
// it, the lowest id. Then one block runs on those winners.
// The block is a multiple of 32, and has at least one player.
#include <climits>

__global__ void findWinner(const int* scores, const int* ids,
                           int* bestScores, int* bestIds, int n) {
  // 1. Each thread finds the best of its own players.
  // 2. Each warp finds the best of its lanes'.
  // 3. The block finds the best of its warps', and writes it.
}
