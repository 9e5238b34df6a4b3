#include <cstdio>
#include <vector>

constexpr int kBins = 26;

// Returns a letter's bin, from 0 to 25, or -1 if c is not a letter.
__device__ int binOf(unsigned char c) {
  if (c >= 'a' && c <= 'z') return c - 'a';
  if (c >= 'A' && c <= 'Z') return c - 'A';
  return -1;
}

// 1. Write a kernel that counts the letters.

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<unsigned char> text(n);
  for (unsigned char& c : text)
    scanf("%hhu", &c);
  std::vector<int> counts(kBins);

  // 2. Prepare the text and the bins on the device.

  // 3. Choose the number of blocks, and launch the kernel.

  // 4. Copy the bins into counts, and free the arrays.

  for (int bin = 0; bin < kBins; ++bin) {
    if (counts[bin] != 0) printf("%c %d\n", 'a' + bin, counts[bin]);
  }
  return 0;
}
