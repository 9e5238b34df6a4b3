#include <cstdio>
#include <vector>

struct Order {
  int customer, product, price, count, day, month;
};

__global__ void findCosts(const int* prices, const int* counts,
                          int* costs, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) costs[i] = prices[i] * counts[i];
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

  std::vector<int> prices(n), counts(n);
  for (int i = 0; i < n; ++i) {
    prices[i] = orders[i].price;
    counts[i] = orders[i].count;
  }

  size_t bytes = n * sizeof(int);
  int *d_prices, *d_counts, *d_costs;
  cudaMalloc(&d_prices, bytes);
  cudaMalloc(&d_counts, bytes);
  cudaMalloc(&d_costs, bytes);
  cudaMemcpy(d_prices, prices.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_counts, counts.data(), bytes, cudaMemcpyHostToDevice);

  int block = 256;
  int grid = (n + block - 1) / block;
  findCosts<<<grid, block>>>(d_prices, d_counts, d_costs, n);

  cudaMemcpy(costs.data(), d_costs, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_prices);
  cudaFree(d_counts);
  cudaFree(d_costs);

  for (int cost : costs)
    printf("%d\n", cost);
  return 0;
}
