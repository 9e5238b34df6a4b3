// What a launch asks of the card, instruction by instruction. Its time follows from this alone, so
// a changed copy tells what a cure would gain.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simulator/ptx/types.hpp"
#include "simulator/types/outcome.hpp"

namespace warpbook::simulator {

// The parts of the card that have a greatest rate. Each multiprocessor has its own of those before
// L2, and all share the rest.
enum class Resource : std::uint8_t {
  Issue,
  Float,
  Integer,
  Double,
  Special,
  Tensor,
  Texture,
  L1,
  Constant,
  Barriers,
  PathToL2,
  L2,
  Memory,
  Atomics,
};
inline constexpr std::size_t kResources = 14;
inline constexpr auto kMultiprocessorResources = static_cast<std::size_t>(Resource::L2);

// For how many cycles each resource is busy, as if the card had only one of each.
struct Demands : std::array<double, kResources> {
  double& of(Resource resource) { return (*this)[static_cast<std::size_t>(resource)]; }
  [[nodiscard]] double of(Resource resource) const {
    return (*this)[static_cast<std::size_t>(resource)];
  }
  void add(const Demands& other, double times = 1) {
    for (std::size_t resource = 0; resource < kResources; ++resource) {
      (*this)[resource] += other[resource] * times;
    }
  }
};

// Each number is a sum over the whole launch. All but `executions` are scaled up from the sample.
struct InstructionUsage {
  double executions = 0;   // by warps
  double activeLanes = 0;  // 32 in each execution, unless lanes have diverged or left
  double liveLanes = 0;    // the same with the lanes that wait elsewhere
  double operations = 0;   // on floating-point numbers. A multiply-add is two
  double splits = 0;       // of a branch: executions in which lanes went both ways
  double savedBytes = 0;   // of a call, and not a sum: what each thread puts on its stack
  Demands demands{};
  // Its part of the time that each block would take with a multiprocessor to itself. The wait for a
  // load counts for the load.
  double serialCycles = 0;

  // The rest is about accesses to memory, and stays 0 for those that printf makes.
  Space space = Space::Generic;  // where it really went
  Direction direction = Direction::Load;
  double requests = 0;
  double requestedBytes = 0;    // the different bytes of each request
  double sectors = 0;           // global and local memory
  double wavefronts = 0;        // shared memory; for constant memory, the different addresses
  double fewestWavefronts = 0;  // that as many bytes could take
  double atomicTurns = 0;       // in each request, the most lanes that went to one address
};

inline constexpr std::array kCountsOfAccesses{
    &InstructionUsage::requests,         &InstructionUsage::requestedBytes,
    &InstructionUsage::sectors,          &InstructionUsage::wavefronts,
    &InstructionUsage::fewestWavefronts, &InstructionUsage::atomicTurns};

// How the blocks fill the card.
struct Filling {
  std::uint64_t blocks = 1;
  std::uint32_t warpsInABlock = 1;
  std::uint32_t blocksPerMultiprocessor = 1;  // that fit at once
  // How many blocks of mean length follow each other in the place that ends last.
  double rounds = 1;
  double busiestShare = 1;  // of all the work, on the multiprocessor that gets most
};

struct Usage {
  std::vector<InstructionUsage> instructions;  // as in Kernel::code
  // The stores and loads of registers that ptxas had no room for. PTX does not show them.
  InstructionUsage spills;
  Filling filling;
  double bytesRead = 0;  // of global memory, each counted once
  double bytesWritten = 0;
  double missShare = 0;  // of the trips to the L2 cache, those that go on to memory
};

}  // namespace warpbook::simulator
