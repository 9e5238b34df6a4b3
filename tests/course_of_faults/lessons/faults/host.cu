// A lesson that goes wrong in whichever way it is asked to.
#include <cuda_runtime.h>
#include <dlfcn.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "kernels/doubling.cu"
#include "kit/kit.hpp"

void failOnHost(const std::string& fault) {
  void* huge = nullptr;
  if (fault == "crash") std::raise(SIGSEGV);
  if (fault == "abort") std::abort();
  if (fault == "exit") std::exit(3);
  if (fault == "throw") throw std::runtime_error("100% ##odd");
  if (fault == "device-memory") CHECK(cudaMalloc(&huge, size_t{1} << 50));
  if (fault == "host-memory")
    std::printf("%p", static_cast<void*>(std::vector<char>(size_t{1} << 60).data()));
  if (fault == "parameter") kit::number("missing");
  if (fault == "garbage" && write(3, "nonsense\n", 9) < 0) std::abort();
  if (fault == "hang") sleep(600);
  for (int line = 0; fault == "flood" && line < 1'000'000; ++line) {
    std::puts("forty-nine characters and a newline make fifty...");
  }
  if (fault == "endless-flood") {
    while (std::puts("more") >= 0) {
    }
  }
  for (int call = 0; fault == "many-calls" && call < 10'000; ++call) {
    CHECK(cudaGetLastError());
  }
}

// On a card the kernel ends by itself, within 8 s at 1 GHz. On the simulator it must not end, since
// a fast computer would get through those cycles before a test's time limit.
long long busyCycles() {
  const bool simulated = dlsym(RTLD_DEFAULT, "warpbookSimulatedNanoseconds") != nullptr;
  return simulated ? LLONG_MAX : 8'000'000'000;
}

void lesson() {
  const std::string fault = kit::choice("fault");
  CHECK(cudaSetDevice(kit::device()));
  failOnHost(fault);

  const int n = kit::number("n");
  std::vector<float> values = kit::randomFloats(n, 1, 2, 1);
  std::vector<float> expected = values;
  for (float& value : expected) {
    value *= 2;
  }
  const size_t bytes = n * sizeof(float);
  float* onDevice = nullptr;
  CHECK(cudaMalloc(&onDevice, bytes));
  CHECK(cudaMemcpy(onDevice, values.data(), bytes, cudaMemcpyHostToDevice));
  auto* kernel = twice;
  if (fault == "wrong") kernel = twiceButOne;
  if (fault == "nan") kernel = notANumber;
  if (fault == "wild") kernel = farAway;
  if (fault == "busy") {
    busy<<<1, n>>>(onDevice, busyCycles());
  } else {
    kernel<<<1, n>>>(onDevice);
  }
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(values.data(), onDevice, bytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(onDevice));
  if (fault != "unchecked") kit::verify("values", values, expected, 1e-6);
}

int main() { return kit::serve(lesson); }
