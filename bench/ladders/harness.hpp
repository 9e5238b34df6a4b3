// What the five ladders share: arrays on the device, seeded data, and verifying and timing rungs.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "lessons/common/grid.cuh"

namespace ladders {

inline void check(cudaError_t status, const std::string& doing) {
  if (status != cudaSuccess) throw std::runtime_error(doing + ": " + cudaGetErrorString(status));
}

template <typename T>
class DeviceArray {
 public:
  explicit DeviceArray(size_t count) : count_(count) {
    check(cudaMalloc(&data_, bytes()), "allocating " + std::to_string(bytes()) + " bytes");
  }
  explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
    check(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice), "copying in");
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  T* data() const { return data_; }
  void clear() { check(cudaMemsetAsync(data_, 0, bytes()), "clearing"); }

  // NaN as a float. As an integer it is -1, which the scan's sums never are.
  void poison() { check(cudaMemset(data_, 0xff, bytes()), "poisoning"); }

  // Valid until the next call.
  const std::vector<T>& read() {
    copy_.resize(count_);
    check(cudaMemcpy(copy_.data(), data_, bytes(), cudaMemcpyDeviceToHost), "copying back");
    return copy_;
  }

 private:
  size_t bytes() const { return count_ * sizeof(T); }

  size_t count_;
  T* data_ = nullptr;
  std::vector<T> copy_;
};

// `shape` makes a value from 32 random bits. The standard generators take seconds for 2^28.
template <typename T, typename Shape>
std::vector<T> randomValues(size_t count, uint64_t seed, Shape shape) {
  std::vector<T> values(count);
  uint64_t state = seed;
  for (T& value : values) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    value = static_cast<T>(shape(static_cast<uint32_t>(state >> 32)));
  }
  return values;
}

// From -1 to 1.
inline std::vector<float> randomFloats(size_t count, uint64_t seed) {
  return randomValues<float>(count, seed, [](uint32_t bits) { return bits * 0x1p-31 - 1; });
}

enum class Role { Rung, BrokenOnPurpose, Library };

struct Entry {
  std::string name;
  std::function<void()> launch;
  Role role = Role::Rung;
};

// One ladder at one size. The library, if there is one, is the last entry.
struct Trial {
  std::string title;
  double work = 0;  // The fewest bytes to move, or the operations to do.
  const char* unit = "GB/s";
  std::function<void()> poison;
  std::function<bool()> isRight;
  std::vector<Entry> entries;
};

class Harness {
 public:
  bool timed = false;
  bool withBroken = true;

  int verified() const { return verified_; }
  int wrong() const { return wrong_; }

  void run(Trial trial) {
    std::vector<Entry>& entries = trial.entries;
    if (!withBroken && entries.front().role == Role::BrokenOnPurpose)
      entries.erase(entries.begin());

    std::vector<bool> right;
    for (const Entry& entry : entries) {
      right.push_back(verify(trial, entry));
    }
    if (!timed) return;

    const std::vector<double> times = medianMilliseconds(entries);
    std::printf("\n%-32s %10s %10s %7s\n", trial.title.c_str(), "ms", trial.unit, "ratio");
    for (size_t i = 0; i < entries.size(); ++i) {
      std::printf("  %-30s %10.4f %10.0f", entries[i].name.c_str(), times[i],
                  trial.work / times[i] / 1e6);
      if (!right[i]) {
        std::printf("   wrong%s", entries[i].role == Role::BrokenOnPurpose ? ", on purpose" : "");
      } else if (entries.back().role == Role::Library) {
        std::printf(" %7.3f", times.back() / times[i]);
      }
      std::printf("\n");
    }
  }

 private:
  bool verify(const Trial& trial, const Entry& entry) {
    const std::string what = trial.title + ", " + entry.name;
    trial.poison();
    entry.launch();
    check(cudaGetLastError(), what);
    check(cudaDeviceSynchronize(), what);
    const bool right = trial.isRight();
    if (entry.role == Role::BrokenOnPurpose) return right;
    ++verified_;
    if (!right) {
      ++wrong_;
      std::printf("WRONG: %s\n", what.c_str());
    }
    return right;
  }

  // The mean of some launches in a row.
  static double milliseconds(const Entry& entry, int launches) {
    cudaEvent_t start = nullptr;
    cudaEvent_t end = nullptr;
    check(cudaEventCreate(&start), "making an event");
    check(cudaEventCreate(&end), "making an event");

    // The timed ones queue behind this, and find the cache as their own kind leaves it.
    if (launches > 1) entry.launch();
    check(cudaEventRecord(start), entry.name);
    for (int i = 0; i < launches; ++i) {
      entry.launch();
    }
    check(cudaEventRecord(end), entry.name);
    check(cudaGetLastError(), entry.name);
    check(cudaEventSynchronize(end), entry.name);

    float elapsed = 0;
    check(cudaEventElapsedTime(&elapsed, start, end), entry.name);
    check(cudaEventDestroy(start), entry.name);
    check(cudaEventDestroy(end), entry.name);
    return static_cast<double>(elapsed) / launches;
  }

  // The entries take turns, so that a drift in the card's clocks touches all alike.
  static std::vector<double> medianMilliseconds(const std::vector<Entry>& entries) {
    constexpr int kRounds = 15;
    constexpr double kSampleMilliseconds = 8;

    std::vector<double> warmUps;
    warmUps.reserve(entries.size());
    for (const Entry& entry : entries) {
      warmUps.push_back(milliseconds(entry, 1));
    }
    std::vector<std::vector<double>> samples(entries.size());
    for (int round = 0; round < kRounds; ++round) {
      for (size_t i = 0; i < entries.size(); ++i) {
        // Three samples do for a rung that is many times slower than the best.
        if (warmUps[i] > 5 * kSampleMilliseconds && round % 5 != 0) continue;
        const double launches = std::clamp(kSampleMilliseconds / warmUps[i], 1.0, 50.0);
        samples[i].push_back(milliseconds(entries[i], static_cast<int>(launches)));
      }
    }
    std::vector<double> medians;
    for (std::vector<double>& times : samples) {
      std::sort(times.begin(), times.end());
      medians.push_back(times[times.size() / 2]);
    }
    return medians;
  }

  int verified_ = 0;
  int wrong_ = 0;
};

}  // namespace ladders
