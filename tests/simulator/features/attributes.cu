// Every attribute of the device, by its number.
#include "recorded.cuh"

int main() {
  constexpr int kLastOfCuda12 = 143;
  for (int attribute = 1; attribute <= kLastOfCuda12; ++attribute) {
    int value = 0;
    if (cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(attribute), 0) == cudaSuccess)
      std::printf("attribute %d: %d\n", attribute, value);
  }
}
