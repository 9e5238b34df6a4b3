// Each warp packs its large values at the front of its own 32
// places, in order, and fills the rest with zeros. The block
// must be a multiple of 32.

// What a thread learned, for the pictures.
struct Tally {
  unsigned votes;
  int any;
  int all;
  unsigned place;
};

__global__ void packLarge(const unsigned* in, unsigned* out, int n,
                          Tally* tallies) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned lane = threadIdx.x % 32;

  // A lane past the end stays, and votes no.
  const unsigned value = i < n ? in[i] : 0;
  const bool large = value >= 50;

  const unsigned everyone = 0xffffffff;
  const unsigned votes = __ballot_sync(everyone, large);
  const int any = __any_sync(everyone, large);
  const int all = __all_sync(everyone, large);

  // Each yes from a lower lane takes a place before ours.
  const unsigned lower = (1U << lane) - 1;
  const unsigned place = __popc(votes & lower);
  if (large) out[i - lane + place] = value;
  if (i < n && lane >= __popc(votes)) out[i] = 0;

  if (blockIdx.x == 0) tallies[i] = {votes, any, all, place};
}
