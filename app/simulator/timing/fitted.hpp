// The numbers in the model that are the same for every card. No microbenchmark measures one of them
// alone: they were fitted to an H100's times for bench/fitting.
#pragma once

#include <cstdint>

namespace warpbook::simulator::fitted {

// Cycles from a comparison to the branch that it decides, beyond the comparison's own latency.
inline constexpr double kBranchDecision = 8;
// Cycles more for a branch at which lanes part.
inline constexpr double kDivergence = 10;
// Cycles before a block's first instruction has its indices and parameters.
inline constexpr double kBlockStart = 120;
// Trips to the L2 cache and to memory differ in length, and a warp waits for the longest. This is
// by how much that grows each time the number of trips doubles.
inline constexpr double kLatencySpread = 0.07;

// ptxas spares registers for only so many loads at once, unless a loop needs many registers anyway
// for what it carries from one iteration to the next.
inline constexpr std::uint32_t kLoadsInFlightInSimpleLoop = 16;
inline constexpr std::uint32_t kMostCarriedBySimpleLoop = 40;
inline constexpr std::uint32_t kLoadsInFlightBesideSpills = 10;

// Schedulers favour a few warps at a time, so the L1 cache acts as if it were this much larger.
inline constexpr double kL1Reach = 1.1;
// What a block reads again may still be in this share of the L1 cache, and not in the L2 cache.
inline constexpr double kL1BesideL2 = 0.45;
// For each sector that arrives in the L1 cache.
inline constexpr double kWavefrontsOfFill = 0.1;
// A load takes at least the time of this many sectors on the path to the L2 cache.
inline constexpr double kFewestSectorsOnPath = 2.5;
// Of a store that fills several sectors in part, against one that fills them.
inline constexpr double kPartialWriteCost = 1.25;

// Memory takes at least the time of this many bytes for any part of a line.
inline constexpr double kFewestBytesRead = 88;
inline constexpr double kFewestBytesWritten = 96;
// The cost of changing between reading and writing, as a share of the smaller of the two.
inline constexpr double kTurningCost = 0.1;

// More tries of a compare-and-swap loop in shared memory, for each other warp at the same words.
inline constexpr double kSpoiledTries = 0.28;
// Atomic turns that a successful swap in global memory waits for each thread that is trying.
inline constexpr double kTurnsForEachRival = 0.12;
// Tries that such a swap loses for each other thread that is at its word.
inline constexpr double kTriesForEachRival = 0.5;
// What a whole sector of values adds to an atomic's time in the L2 cache, if the old values come
// back; and if it is a swap, which also sends two.
inline constexpr double kAwaitedAtomicCost = 0.6;
inline constexpr double kSwapCost = 1.6;
// A volatile load of a sector that was just stored to, in atomic operations on a sector.
inline constexpr double kRereadCost = 4;
// Of a store to a busy line, against an atomic turn.
inline constexpr double kStoreTurn = 0.7;

// Of a constant whose address ptxas knows to be the same for all lanes, against any other.
inline constexpr double kUniformConstantCost = 0.25;
// The size of their cache, against the other's. Beyond it, the misses for each word and warp.
inline constexpr double kUniformConstantRoom = 0.4;
inline constexpr double kUniformMisses = 0.008;
// In trips to the L2 cache: how long a warp waits, and how long each thread keeps all others out.
struct DriverCall {
  double wait;
  double turn;
};
inline constexpr DriverCall kPrinting{150, 2.1};
inline constexpr DriverCall kUsingTheHeap{45, 0.9};
inline constexpr DriverCall kLaunching{35, 3.5};

// Cycles that a call takes for each register that it saves and loads again.
inline constexpr double kSavingARegister = 12;
// The share of a kernel's spills that are in its busiest loop.
inline constexpr double kSpillsInLoops = 0.55;

}  // namespace warpbook::simulator::fitted
