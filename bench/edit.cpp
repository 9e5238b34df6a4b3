// From an edit to its result: a kernel through NVRTC, beside the same edit through nvcc.
// Usage: edit sim|gpu. docs/developers/performance.md has the method and the figures.
#include <algorithm>
#include <cstdio>
#include <random>

#include "runner/runner.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

constexpr int kEdits = 15;
constexpr int kRebuilds = 3;
constexpr double kLimitSeconds = 0.2;

struct Case {
  const char* lesson;
  const char* file;
};

constexpr Case kCases[] = {
    {"runtime-basics", "kernels/vector/add.cu"},
    {"dynamic-shared-memory", "kernels/minimum/block_minimum.cu"},
    {"cpp-integration", "kernels/overloads/twice.cu"},
    {"driver-api", "kernels/matmul/tiled.cu"},
    {"nvrtc", "kernels/minimum/block_minimum.cu"},
};

// Code that no cache has seen, the driver's included: each kernel gets a test that never holds.
std::string withNewCode(std::string text) {
  static std::random_device random;
  const std::string line = " if (gridDim.z == " + std::to_string(2 + random() % 65000) +
                           " && gridDim.y == " + std::to_string(random() % 65000) + ") return;";
  for (auto at = text.find("__global__"); at != text.npos; at = text.find("__global__", at + 1)) {
    text.insert(text.find('{', at) + 1, line);
  }
  return text;
}

class Bench {
 public:
  explicit Bench(report::Device device) : device_(std::move(device)) {}

  // Returns whether the median is within the limit.
  bool measure(const Case& each) {
    const course::Lesson& lesson = course_.find(each.lesson);
    report::Job job = lesson.job({}, device_.kind);
    secondsFor(job);
    runner_.warmCompiler(device_);
    secondsFor(job);

    const std::string original = readText(Path(job.recipe.root) / each.file);
    const auto time = [&](int times, const std::string& ending) {
      std::vector<double> seconds;
      for (int round = 0; round < times; ++round) {
        job.edits = {{each.file, withNewCode(original)}};
        const std::string& host = job.recipe.hosts.front();
        if (!ending.empty()) {
          job.edits[host] = readText(Path(job.recipe.root) / host) + ending +
                            std::to_string(std::random_device()());
        }
        seconds.push_back(secondsFor(job));
      }
      std::ranges::sort(seconds);
      return seconds;
    };
    const std::vector<double> swapped = time(kEdits, "");
    const double median = swapped[kEdits / 2];
    const double peer = time(kRebuilds, "// ")[kRebuilds / 2];
    std::printf("%-22s %9.0f ms %7.0f ms %12.0f ms %7.0f\n", each.lesson, 1000 * median,
                1000 * swapped.back(), 1000 * peer, peer / median);
    return median <= kLimitSeconds;
  }

 private:
  double secondsFor(const report::Job& job) {
    const double start = monotonicSeconds();
    const report::Report report = runner_.runBeforeChecks(job, device_);
    if (report.failed()) {
      throw std::runtime_error(
          job.lesson + " failed: " + english()(report.error.value_or(report::Error{}).explanation));
    }
    return monotonicSeconds() - start;
  }

  report::Device device_;
  course::Course course_ = course::Course::read(product().share());
  runner::Runner runner_{product()};
};

}  // namespace
}  // namespace warpbook::testing

int main(int count, char** arguments) {
  using namespace warpbook::testing;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    if (count != 2) throw std::runtime_error("usage: edit sim|gpu");
    const auto device = findDevice(arguments[1]);
    if (!device) throw std::runtime_error("there is no GPU");
    std::printf("%s\n%-22s %12s %10s %15s %7s\n", device->name.c_str(), "edit to result",
                "NVRTC median", "slowest", "peer: nvcc", "ratio");
    Bench bench(*device);
    bool within = true;
    for (const Case& each : kCases) {
      within = bench.measure(each) && within;
    }
    std::printf("%s the limit of %.0f ms\n", within ? "All are within" : "NOT all are within",
                1000 * kLimitSeconds);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
