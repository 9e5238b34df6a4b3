// What the finders of causes share: ways to change a usage, and to put a number into a message.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "base/numbers.hpp"
#include "simulator/advice/launch_facts.hpp"

namespace warpbook::simulator {

using Indices = std::vector<std::uint32_t>;

inline std::map<std::uint32_t, Indices> byLine(const LaunchFacts& launch, const Indices& indices) {
  std::map<std::uint32_t, Indices> lines;
  for (const std::uint32_t index : indices) {
    lines[launch.lineOf(index)].push_back(index);
  }
  return lines;
}

inline double sumOf(const LaunchFacts& launch, const Indices& indices,
                    double InstructionUsage::* number) {
  double sum = 0;
  for (const std::uint32_t index : indices) {
    sum += launch.of(index).*number;
  }
  return sum;
}

template <class Key>
Key keyOfGreatest(const std::map<Key, double>& values) {
  return std::ranges::max_element(values, {}, [](const auto& one) { return one.second; })->first;
}

// Whether so many lanes of an atomic go to one address that their turns hide any bank conflict.
inline bool meetsAtOneAddress(const InstructionUsage& usage) {
  constexpr double kLeastTurns = 4;
  return usage.direction == Direction::Atomic && usage.atomicTurns >= kLeastTurns * usage.requests;
}

// Keeps that share of an instruction's demand. Within a multiprocessor, each warp also waited for
// its own part of the rest: once to issue it, and once more for the result.
inline void relieve(Usage& usage, std::uint32_t index, Resource resource, double kept) {
  InstructionUsage& its = usage.instructions[index];
  if (kept >= 1) return;
  const double saved = its.demands.of(resource) * (1 - kept);
  its.demands.of(resource) -= saved;
  if (resource != Resource::L1 && resource != Resource::Constant) return;
  its.serialCycles =
      std::max(its.serialCycles * kept, its.serialCycles - 2 * saved / usage.filling.warpsInABlock);
}

// Keeps that share of all that it asks of its own multiprocessor.
inline void scaleOwnDemands(InstructionUsage& usage, double kept) {
  for (const Resource resource :
       {Resource::Issue, Resource::Float, Resource::Integer, Resource::Double, Resource::Special,
        Resource::Tensor, Resource::Texture, Resource::L1, Resource::Constant}) {
    usage.demands.of(resource) *= kept;
  }
}

// "32", or "3.5" for a small mean that is not nearly whole.
inline std::string meanText(double mean) {
  const bool isWhole = mean >= 10 || std::abs(mean - std::round(mean)) < 0.05;
  return isWhole ? grouped(std::llround(mean)) : significant(mean, 2);
}

}  // namespace warpbook::simulator
