// How times that overlap add up. The whole is longer than its longest part, since the overlap is
// never perfect, and most so when the parts are equally long.
#pragma once

#include <algorithm>
#include <cmath>

#include "simulator/timing/usage.hpp"

namespace warpbook::simulator {

// For the short waits within a multiprocessor, which overlap well. `counted` is the part of
// `second` that is in `first` already.
inline double overlapClosely(double first, double second, double counted = 0) {
  const auto fourth = [](double value) { return value * value * value * value; };
  return std::sqrt(std::sqrt(fourth(first) + std::max(fourth(second) - fourth(counted), 0.0)));
}

// For the waits for memory, which grow as its queues fill.
inline double overlapLoosely(double first, double second) {
  return std::sqrt(first * first + second * second);
}

// The arithmetic units are busy only with what was issued, so among those the busiest alone counts.
inline double busyMultiprocessor(const Demands& demands) {
  const double computing = std::max({demands.of(Resource::Issue), demands.of(Resource::Float),
                                     demands.of(Resource::Integer), demands.of(Resource::Double),
                                     demands.of(Resource::Special), demands.of(Resource::Tensor)});
  // Barriers go through the same queue as accesses to shared memory.
  const double queueing = overlapLoosely(demands.of(Resource::L1), demands.of(Resource::Barriers));
  const double moving = std::max({queueing, demands.of(Resource::Constant),
                                  demands.of(Resource::Texture), demands.of(Resource::PathToL2)});
  return overlapClosely(computing, moving);
}

inline double busyCard(const Demands& demands) {
  return std::max(overlapClosely(demands.of(Resource::L2), demands.of(Resource::Memory)),
                  demands.of(Resource::Atomics));
}

}  // namespace warpbook::simulator
