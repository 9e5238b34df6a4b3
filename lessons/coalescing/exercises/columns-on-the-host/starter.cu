#include <cstdio>
#include <vector>

struct Order {
  int customer, product, price, count, day, month;
};

__global__ void findCosts(const Order* orders, int* costs, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) costs[i] = orders[i].price * orders[i].count;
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

  size_t bytes = n * sizeof(Order);
  size_t outBytes = n * sizeof(int);
  Order* d_orders;
  int* d_costs;
  cudaMalloc(&d_orders, bytes);
  cudaMalloc(&d_costs, outBytes);
  cudaMemcpy(d_orders, orders.data(), bytes, cudaMemcpyHostToDevice);

  int block = 256;
  int grid = (n + block - 1) / block;
  findCosts<<<grid, block>>>(d_orders, d_costs, n);

  cudaMemcpy(costs.data(), d_costs, outBytes, cudaMemcpyDeviceToHost);
  cudaFree(d_orders);
  cudaFree(d_costs);

  for (int cost : costs)
    printf("%d\n", cost);
  return 0;
}
