// Children that race with their parent or with each other. The argument says which.
#include <cstring>

__global__ void addOne(int* value) { *value += 1; }

__global__ void writeBesideChild(int* value) {
  addOne<<<1, 1>>>(value);
  *value = 2;
}

__global__ void launchFromEachBlock(int* value) { addOne<<<1, 1>>>(value); }

int main(int /*count*/, char** arguments) {
  int* value = nullptr;
  cudaMalloc(&value, sizeof(int));
  cudaMemset(value, 0, sizeof(int));
  if (std::strcmp(arguments[1], "parent") == 0) writeBesideChild<<<1, 1>>>(value);
  if (std::strcmp(arguments[1], "siblings") == 0) launchFromEachBlock<<<2, 1>>>(value);
  if (std::strcmp(arguments[1], "none") == 0) launchFromEachBlock<<<1, 2>>>(value);
  cudaFree(value);
}
