// From an edit to its result: a kernel through NVRTC, beside a bare program through nvcc.
// Usage: edit sim|gpu. docs/developers/performance.md has the method and the figures.
#include <algorithm>
#include <cstdio>

#include "bare_program.hpp"
#include "new_code.hpp"
#include "runner/runner.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

constexpr int kEdits = 15;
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
    std::vector<double> swapped;
    for (int round = 0; round < kEdits; ++round) {
      job.edits = {{each.file, withNewCode(original)}};
      swapped.push_back(secondsFor(job));
    }
    std::ranges::sort(swapped);
    const double median = swapped[kEdits / 2];
    const std::vector<double> rebuilds = timeBareProgram(each.file, device_);
    const double peer = rebuilds[rebuilds.size() / 2];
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
                "NVRTC median", "slowest", "bare nvcc", "ratio");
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
