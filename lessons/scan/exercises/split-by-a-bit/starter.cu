// Each block splits its own tile of 128 keys: first those in which
// `bit` is 0, then those in which it is 1, both in their old order.
// There are n keys in all, so the last tile may be short.
constexpr int kThreads = 128;

__global__ void split(const unsigned* keys, unsigned* out, int n,
                      int bit) {
  // TODO: find the place of this thread's key in its tile, and
  // write the key there in `out`.
}
