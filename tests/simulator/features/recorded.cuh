// What the programs of this folder share. Each prints its results, and the simulator's must equal
// those that a real card printed.
//   PROGRAM            correct code, which `check` must find nothing in
//   PROGRAM mistakes   CUDA's answers to wrong calls
// With SHOW_ALL set in the environment, every value is printed beside its digest.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#define ANSWER(call) showStatus(#call, call)
#define MUST(call) must(#call, call)

inline void showStatus(const char* call, cudaError_t status) {
  std::printf("%s: %s\n", call, cudaGetErrorName(status));
  cudaGetLastError();
}

template <class Status>
void must(const char* call, Status status) {
  if (static_cast<int>(status) == 0) return;
  std::printf("%s failed with %d\n", call, static_cast<int>(status));
  std::exit(1);
}

inline bool wantsMistakes(int count) { return count > 1; }

// The same numbers on every computer.
class Random {
 public:
  std::uint32_t bits() {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<std::uint32_t>(state_ >> 32);
  }
  float between(float low, float high) {
    return static_cast<float>(low + (double{high} - low) * (bits() >> 8) / (1 << 24));
  }

 private:
  std::uint64_t state_ = 2026;
};

template <class T, class Make>
std::vector<T> valuesOf(std::size_t count, Make make) {
  std::vector<T> values(count);
  for (std::size_t index = 0; index < count; ++index) {
    values[index] = static_cast<T>(make(index));
  }
  return values;
}

template <class T>
class OnDevice {
 public:
  explicit OnDevice(std::size_t count) : OnDevice(std::vector<T>(count)) {}
  explicit OnDevice(const std::vector<T>& values) : count_(values.size()) {
    MUST(cudaMalloc(&data, count_ * sizeof(T)));
    MUST(cudaMemcpy(data, values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
    MUST(cudaDeviceSynchronize());
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() { cudaFree(data); }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(count_);
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemcpy(values.data(), data, count_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

  T* data = nullptr;

 private:
  std::size_t count_;
};

// Every bit counts.
template <class T>
void show(const std::string& name, const std::vector<T>& values) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(values.data());
  std::uint64_t digest = 0;
  for (std::size_t at = 0; at < values.size() * sizeof(T); ++at) {
    digest = (digest + bytes[at] + 1) * 0x9E3779B97F4A7C15;
    digest ^= digest >> 29;
  }
  std::printf("%s: %016llx", name.c_str(), static_cast<unsigned long long>(digest));
  for (std::size_t at = 0; std::getenv("SHOW_ALL") != nullptr && at < values.size(); ++at) {
    unsigned long long bits = 0;
    std::memcpy(&bits, &values[at], sizeof(T) < sizeof bits ? sizeof(T) : sizeof bits);
    std::printf(" %llx", bits);
  }
  std::printf("\n");
}

// Each of 48 values, spread over all, may differ from the card's by the tolerance.
template <class T>
void showRoughly(const std::string& name, double tolerance, const std::vector<T>& values) {
  constexpr std::size_t kMostShown = 48;
  const std::size_t shown = values.size() < kMostShown ? values.size() : kMostShown;
  std::printf("%s: within %g", name.c_str(), tolerance);
  for (std::size_t at = 0; at < shown; ++at) {
    const std::size_t index = shown == 1 ? 0 : at * (values.size() - 1) / (shown - 1);
    std::printf(" %.*g", sizeof(T) > 4 ? 15 : 8, static_cast<double>(values[index]));
  }
  std::printf("\n");
}

inline void showNumbers(const std::string& name, const std::vector<int>& values) {
  std::printf("%s:", name.c_str());
  for (const int value : values) {
    std::printf(" %d", value);
  }
  std::printf("\n");
}
