#include <cstdio>
#include <vector>

__global__ void add(const int* a, const int* b, int* sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sums[i] = a[i] + b[i];
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> a(n), b(n), sums(n);
  for (int& value : a)
    scanf("%d", &value);
  for (int& value : b)
    scanf("%d", &value);

  for (int i = 0; i < n; ++i)
    sums[i] = a[i] + b[i];

  for (int sum : sums)
    printf("%d\n", sum);
  return 0;
}
