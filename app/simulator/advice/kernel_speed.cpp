#include "simulator/advice/kernel_speed.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "simulator/advice/edits.hpp"

namespace warpbook::simulator {
namespace {

using report::KernelSpeed;
using report::Limit;

constexpr std::array<Limit, kResources> kLimitOfResource = {
    Limit::Issue,  Limit::Float,   Limit::Integer, Limit::Double,   Limit::Special,
    Limit::Tensor, Limit::Texture, Limit::L1,      Limit::Constant, Limit::Issue,
    Limit::L2,     Limit::L2,      Limit::Memory,  Limit::Atomics};

constexpr std::size_t kMostLineCosts = 40;
constexpr double kSmallestLineCost = 0.005;

// The parts of a card work at the same time, so the busiest has most to say about the time, and one
// that is half as busy has little. Each line answers for its share of each part.
std::vector<KernelSpeed::LineCost> lineCostsOf(const LaunchFacts& launch,
                                               const Estimate& estimate) {
  const auto weightOf = [](double cycles) { return cycles * cycles * cycles; };
  Demands totals{};
  for (const std::uint32_t index : launch.executed) {
    for (std::size_t resource = 0; resource < kResources; ++resource) {
      totals[resource] += launch.of(index).demands[resource];
    }
  }
  const double serial = sumOf(launch, launch.executed, &InstructionUsage::serialCycles);

  std::map<std::uint32_t, std::map<Limit, double>> costs;
  double all = 0;
  for (const std::uint32_t index : launch.executed) {
    const auto add = [&](Limit limit, double own, double total, double cycles) {
      if (own <= 0) return;
      costs[launch.lineOf(index)][limit] += own / total * weightOf(cycles);
      all += own / total * weightOf(cycles);
    };
    const InstructionUsage& usage = launch.of(index);
    add(Limit::Latency, usage.serialCycles, serial, estimate.latencyCycles);
    for (std::size_t resource = 0; resource < kResources; ++resource) {
      add(kLimitOfResource[resource], usage.demands[resource], totals[resource],
          estimate.busyCycles[resource]);
    }
  }

  std::vector<KernelSpeed::LineCost> lines;
  for (const auto& [line, parts] : costs) {
    double cost = 0;
    for (const auto& [limit, part] : parts) {
      cost += part;
    }
    if (line != 0 && cost > kSmallestLineCost * all)
      lines.push_back({launch.kernel.lines[line].where, cost / all, keyOfGreatest(parts)});
  }
  std::ranges::stable_sort(lines, std::greater(), &KernelSpeed::LineCost::share);
  lines.resize(std::min(lines.size(), kMostLineCosts));
  return lines;
}

// The model has threads take turns at printf as they do at an atomic, but the source has none.
void callTurnsWaiting(KernelSpeed& speed) {
  bool isFirst = true;
  std::vector<KernelSpeed::Use> uses;
  for (const KernelSpeed::Use& use : speed.uses) {
    if (use.limit != Limit::Atomics && use.limit != Limit::Latency) {
      uses.push_back(use);
    } else if (std::exchange(isFirst, false)) {
      uses.push_back({Limit::Latency, use.share});
    }
  }
  speed.uses = std::move(uses);
  for (KernelSpeed::LineCost& cost : speed.lines) {
    if (cost.limit == Limit::Atomics) cost.limit = Limit::Latency;
  }
}

}  // namespace

std::vector<KernelSpeed::Use> usesOf(const Estimate& estimate) {
  std::map<Limit, double> cycles = {{Limit::Launch, estimate.dispatchCycles},
                                    {Limit::Latency, estimate.latencyCycles}};
  for (std::size_t resource = 0; resource < kResources; ++resource) {
    double& most = cycles[kLimitOfResource[resource]];
    most = std::max(most, estimate.busyCycles[resource]);
  }
  std::vector<KernelSpeed::Use> uses;
  for (const auto& [limit, own] : cycles) {
    if (own > 0) uses.push_back({limit, std::min(own / estimate.cycles, 1.0)});
  }
  std::ranges::stable_sort(uses, std::greater(), &KernelSpeed::Use::share);
  return uses;
}

KernelSpeed speedOf(const LaunchFacts& launch) {
  const Estimate estimated = estimate(launch.usage, launch.time);
  const Filling& filling = launch.usage.filling;
  const double microseconds = launch.microsecondsOf(estimated.cycles);
  const double possible = std::min(1.0, filling.blocksPerMultiprocessor * filling.warpsInABlock /
                                            launch.warpsOfAMultiprocessor());
  const double places = launch.multiprocessors() * launch.warpsOfAMultiprocessor();
  const auto& assembled = launch.settings.assembled;
  KernelSpeed speed{.grid = launch.settings.grid,
                    .block = launch.settings.block,
                    .sharedBytes = launch.settings.dynamicSharedBytes,
                    .microseconds = microseconds,
                    .modelledMicroseconds = microseconds,
                    .uses = usesOf(estimated),
                    .registers = assembled ? static_cast<int>(assembled->registers) : 0,
                    .possibleOccupancy = possible,
                    .occupancy = std::min(possible, launch.warps() / places),
                    .operations = sumOf(launch, launch.executed, &InstructionUsage::operations),
                    .bytes = launch.usage.bytesRead + launch.usage.bytesWritten,
                    .lines = lineCostsOf(launch, estimated)};
  if (launch.waitsForDriver()) callTurnsWaiting(speed);
  if (!speed.uses.empty() && microseconds > launch.startMicroseconds())
    speed.limit = speed.uses.front().limit;
  return speed;
}

}  // namespace warpbook::simulator
