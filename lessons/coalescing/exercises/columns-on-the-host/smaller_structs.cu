#include <cstdio>
#include <vector>

struct Order {
  int customer, product, price, count, day, month;
};

struct Pair {
  int price, count;
};

__global__ void findCosts(const Pair* pairs, int* costs, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) costs[i] = pairs[i].price * pairs[i].count;
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<Order> orders(n);
  std::vector<int> costs(n);
  for (Order& order : orders) {
    scanf("%d %d %d", &order.customer, &order.product, &order.price);
    scanf("%d %d %d", &order.count, &order.day, &order.month);
  }

  std::vector<Pair> pairs(n);
  for (int i = 0; i < n; ++i) {
    pairs[i].price = orders[i].price;
    pairs[i].count = orders[i].count;
  }

  size_t bytes = n * sizeof(Pair);
  size_t outBytes = n * sizeof(int);
  Pair* d_pairs;
  int* d_costs;
  cudaMalloc(&d_pairs, bytes);
  cudaMalloc(&d_costs, outBytes);
  cudaMemcpy(d_pairs, pairs.data(), bytes, cudaMemcpyHostToDevice);

  int block = 256;
  int grid = (n + block - 1) / block;
  findCosts<<<grid, block>>>(d_pairs, d_costs, n);

  cudaMemcpy(costs.data(), d_costs, outBytes, cudaMemcpyDeviceToHost);
  cudaFree(d_pairs);
  cudaFree(d_costs);

  for (int cost : costs)
    printf("%d\n", cost);
  return 0;
}
