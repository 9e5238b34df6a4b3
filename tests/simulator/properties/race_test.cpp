// A random kernel gets a race finding exactly when two of its accesses conflict and no chain of
// barriers and __syncwarp calls leads from one to the other.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <set>

#include "simulator/bench.hpp"
#include "simulator/checks/checked_run.hpp"
#include "simulator/properties/random.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint32_t kBlockThreads = 64;
constexpr std::uint32_t kBlocks = 2;
constexpr std::uint32_t kThreads = kBlocks * kBlockThreads;
constexpr std::uint32_t kMemoryBytes = 2048;

// Every thread goes through the same steps, and takes part in those that name it.
struct Step {
  enum class Kind { Load, Store, Atomic, Barrier, WarpBarrier };
  Kind kind = Kind::Barrier;
  LaneMask mask = kAllLanes;  // of a WarpBarrier, which every warp makes
  // Threads first to first + count - 1 of the grid access elements from `element` on, or all that
  // one.
  bool shared = false;
  std::uint32_t bytes = 4;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t element = 0;
  std::uint32_t stride = 1;

  [[nodiscard]] std::uint32_t address(std::uint32_t thread) const {
    return (element + (thread - first) * stride) * bytes;
  }
};

using Steps = std::vector<Step>;
using Threads = std::bitset<kThreads>;

// Few threads and few addresses, so that accesses often meet and one missed ordering decides.
Steps randomSteps(Random& random) {
  const bool shared = random.oneIn(2);
  const auto reach = random.among<std::uint32_t>({1, 1, 2, 4});  // in warps
  Steps steps(3 + random.below(8));
  for (Step& step : steps) {
    using enum Step::Kind;
    step.kind = random.among(
        {Load, Load, Load, Store, Store, Atomic, Barrier, WarpBarrier, WarpBarrier, WarpBarrier});
    if (step.kind == WarpBarrier) {
      step.mask = random.among({kAllLanes, kAllLanes, 0x3U, 0x6U, 0xCU, 0x5U, 0xFU, 0xFFFFU});
    } else if (step.kind != Barrier) {
      step.shared = random.oneIn(8) ? !shared : shared;
      step.bytes = step.kind == Atomic ? 4 : random.among<std::uint32_t>({2, 4, 4, 4, 4, 8});
      step.first = random.below(reach) * kLanes;
      step.first += random.below(4);
      step.count =
          std::min(random.among<std::uint32_t>({1, 1, 1, 2, 32, 64}), kThreads - step.first);
      step.element = random.below(2);
      step.stride = step.kind != Store && random.oneIn(2) ? 0 : 1;
    }
  }
  return steps;
}

// No two stores write the same value, which would be only a warning.
std::string textOf(const Step& step, std::size_t index) {
  if (step.kind == Step::Kind::Barrier) return "bar.sync 0;\n";
  if (step.kind == Step::Kind::WarpBarrier) {
    return fmt::format(
        "and.b32 %r1, %lane, {0}; setp.eq.u32 %p0, %r1, 0; @%p0 bra after{1}; "
        "bar.warp.sync {0}; after{1}:\n",
        step.mask, index);
  }
  const char* space = step.shared ? "shared" : "global";
  const char* value = step.bytes == 2 ? "%h0" : step.bytes == 4 ? "%r2" : "%rd2";
  const char* access = step.kind == Step::Kind::Load    ? "ld.{0}.b{1} {2}, [%rd0];"
                       : step.kind == Step::Kind::Store ? "st.{0}.b{1} [%rd0], {2};"
                                                        : "atom.{0}.add.u{1} {2}, [%rd0], {2};";
  return fmt::format(
      ".loc 1 {} 0\nsub.u32 %r1, %r0, {}; setp.ge.u32 %p0, %r1, {}; @%p0 bra after{};\n"
      "mad.lo.u32 %r1, %r1, {}, {}; mad.wide.u32 %rd0, %r1, {}, {};\n"
      "add.u32 %r2, %r0, {}; cvt.u16.u32 %h0, %r2; mul.lo.u32 %r2, %r2, 0x10001; "
      "mov.b64 %rd2, {{%r2, %r2}};\n{}\nafter{}:\n",
      index + 1, step.first, step.count, index, step.stride, step.element, step.bytes,
      step.shared ? "%rd1" : "%out", (index + 1) * kThreads,
      fmt::format(fmt::runtime(access), space, 8 * step.bytes, value), index);
}

std::string moduleOf(const Steps& steps) {
  std::string text = fmt::format(
      ".reg .b32 %lane; mov.u32 %lane, %lanemask_eq; mov.u64 %rd1, cells;\n"
      "mov.u32 %r0, %ctaid.x; mad.lo.u32 %r0, %r0, {}, %thread;\n",
      kBlockThreads);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    text += textOf(steps[index], index);
  }
  return kernelOf(
      text, fmt::format(".file 1 \"steps.cu\"\n.shared .align 8 .b8 cells[{}];", kMemoryBytes));
}

std::string listing(const Steps& steps) {
  constexpr std::array kNames{"load", "store", "atomic", "barrier", "syncwarp"};
  std::string text;
  for (int line = 0; const Step& step : steps) {
    text += fmt::format("\n{:3} {}", ++line, kNames[static_cast<int>(step.kind)]);
    if (step.kind == Step::Kind::WarpBarrier) text += fmt::format(" {:#x}", step.mask);
    if (step.count == 0) continue;
    text += fmt::format(" {} bytes of {} memory at {} with stride {}, by {} threads from {}",
                        step.bytes, step.shared ? "shared" : "global", step.address(step.first),
                        step.stride, step.count, step.first);
  }
  return text;
}

// Adds the threads that meet any of the informed ones at this step.
void inform(const Step& step, Threads& informed) {
  if (step.kind != Step::Kind::Barrier && step.kind != Step::Kind::WarpBarrier) return;
  const bool wholeBlock = step.kind == Step::Kind::Barrier;
  const Threads firstGroup = wholeBlock ? ~Threads() >> (kThreads - kBlockThreads) : step.mask;
  for (std::uint32_t start = 0; start < kThreads; start += wholeBlock ? kBlockThreads : kLanes) {
    if ((informed & firstGroup << start).any()) informed |= firstGroup << start;
  }
}

bool conflict(const Step& one, std::uint32_t thread, const Step& other, std::uint32_t rival) {
  if (one.kind == other.kind && one.kind != Step::Kind::Store) return false;
  if (one.shared != other.shared) return false;
  if (one.shared && thread / kBlockThreads != rival / kBlockThreads) return false;
  return one.address(thread) < other.address(rival) + other.bytes &&
         other.address(rival) < one.address(thread) + one.bytes;
}

// The lines of each pair of steps that race, the earlier first.
std::set<std::pair<int, int>> racesIn(const Steps& steps) {
  std::set<std::pair<int, int>> races;
  for (int early = 0; early < std::ssize(steps); ++early) {
    const Step& one = steps[early];
    for (std::uint32_t thread = one.first; thread < one.first + one.count; ++thread) {
      Threads informed = Threads().set(thread);
      for (int late = early; late < std::ssize(steps); ++late) {
        const Step& other = steps[late];
        inform(other, informed);
        for (std::uint32_t rival = other.first; rival < other.first + other.count; ++rival) {
          if (!informed[rival] && conflict(one, thread, other, rival)) {
            races.emplace(early + 1, late + 1);
          }
        }
      }
    }
  }
  return races;
}

TEST(RandomKernels, HaveARaceExactlyWhenTwoAccessesAreUnordered) {
  constexpr int kKernels = 4000;
  Bench bench;
  const std::uint64_t cells = bench.upload(Words(kMemoryBytes / 4));
  int racy = 0;
  int wrong = 0;
  for (int seed = 0; seed < kKernels && wrong < 3; ++seed) {
    Random random(seed);
    const Steps steps = randomSteps(random);
    const auto expected = racesIn(steps);
    racy += expected.empty() ? 0 : 1;

    Launch launch = bench.prepare(moduleOf(steps), "test", {cells});
    launch.grid = {kBlocks, 1, 1};
    launch.block = {kBlockThreads, 1, 1};
    const CheckedRun checked = runChecked(launch, launch.kernel, false);
    ASSERT_FALSE(checked.outcome.fault) << "seed " << seed << listing(steps);
    std::set<std::pair<int, int>> found;
    for (const report::Finding& finding : checked.findings) {
      if (finding.kind != report::FindingKind::Race) continue;
      const int otherLine = finding.other.value_or(finding.where).line;
      found.insert(std::minmax(finding.where.line, otherLine));
    }

    // One race may hide another at the same address, but none may be made up.
    if (found.empty() == expected.empty() && std::ranges::includes(expected, found)) continue;
    ++wrong;
    ADD_FAILURE() << "seed " << seed << ": expected " << testing::PrintToString(expected)
                  << ", found " << testing::PrintToString(found) << listing(steps);
  }
  EXPECT_GT(racy, kKernels / 4);
  EXPECT_LT(racy, kKernels * 3 / 4);
}

}  // namespace
}  // namespace warpbook::simulator
