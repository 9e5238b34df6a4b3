// The speed of each part of the profiled card. docs/reference/time-model.md explains the model.
#pragma once

#include <cstdint>

#include "simulator/device/profile.hpp"
#include "simulator/types/time.hpp"

namespace warpbook::simulator {

// Times are in cycles of the multiprocessors' clock.
struct TimeModel {
  explicit TimeModel(const Profile& profile);

  [[nodiscard]] Nanoseconds toNanoseconds(Ticks ticks) const;
  [[nodiscard]] Ticks toTicks(Nanoseconds nanoseconds) const;
  [[nodiscard]] Nanoseconds cyclesToNanoseconds(double cycles) const;

  double cyclesPerNanosecond;
  double ticksPerNanosecond;
  std::uint32_t multiprocessors;
  int capability;  // 90 for sm_90

  // Until the result can be used.
  struct Latencies {
    double arithmetic;
    double doublePrecision;
    double special;
    double shared;
    double l1;
    double l2;
    double memory;
    double branch;  // that is taken
    double barrier;
    double fence;
    double tensor;  // of 16 × 8 × 8 multiply-adds of halves
    double texture;
  } latency;

  // How long one warp's instruction keeps that part of its multiprocessor busy.
  struct Intervals {
    double issue;
    double floating;
    double integer;
    double doublePrecision;
    double special;
    double wavefront;  // of shared memory or the L1 cache
    double constantAddress;
    double constantMiss;
    double barrier;
    double sectorFromL2;
    double sectorToL2;
    double tensor;
    double texture;
  } interval;

  // How long a request for one line keeps the L2 cache busy.
  struct LineCost {
    double oneSector;
    double wholeLine;

    [[nodiscard]] double of(double lines, double sectors) const {
      return lines * oneSector + (sectors - lines) * (wholeLine - oneSector) / 3;
    }
  };
  LineCost l2Read;
  LineCost l2Write;
  double l2AtomicSector;

  // Between two atomic operations on the same place.
  double atomicTurn;
  double floatAtomicTurn;
  double swapTurn;  // of a compare-and-swap that succeeds, with many threads trying

  double blockDispatch;    // between the starts of two blocks on the card
  double blockTurnaround;  // from a block's end until the next has its place

  double deviceBytesPerNanosecond;
  double l1Bytes;  // with shared memory
  double constantCacheBytes;
  // Data that a program goes through again and again all stays in the L2 cache up to the first
  // size. None of it does from the second size on.
  double l2BytesAllKept;
  double l2BytesNoneKept;
};

}  // namespace warpbook::simulator
