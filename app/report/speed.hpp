// Where a program's time goes, and what would make it faster.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "report/phrase.hpp"
#include "report/source_line.hpp"

namespace warpbook::report {

// What a launch can wait for. All from Issue on are parts of the card with a greatest rate.
enum class Limit {
  Launch,    // starting the kernel and its blocks
  Latency,   // too few warps to fill each other's waits
  Issue,     // the warp schedulers
  Float,     // the FP32 and FP16 units
  Integer,   // and logic, and comparisons
  Double,    // the FP64 units
  Special,   // reciprocals, roots, sines and conversions
  L1,        // the L1 cache and shared memory, which are one unit
  Constant,  // the constant cache
  L2,        // and the way to it
  Memory,    // the memory chips
  Atomics,   // taking turns at one place in global memory
  Tensor,    // the tensor cores
  Texture,   // the texture units
};

enum class SlowdownKind {
  Uncoalesced,
  BankConflict,
  Divergence,
  AtomicContention,
  SmallGrid,
  LowOccupancy,
  LocalMemory,
  DoublePrecision,
  RepeatedCopies,
  SmallLaunches,
  PageableCopy,
  NeedlessSync,
};

// As JSON and the docs spell them: "bank-conflict".
std::string nameOf(Limit limit);
std::string nameOf(SlowdownKind kind);

// A cause of lost time. It never fails a program.
struct Slowdown {
  SlowdownKind kind = SlowdownKind::Uncoalesced;
  SourceLine where;
  Phrase message;      // what happens against the ideal
  Phrase cure;         // the usual one
  std::string kernel;  // empty if the host code is the cause
  // The modelled time of what it slows down, and how much of that the cure would save.
  double microseconds = 0;
  double savedMicroseconds = 0;
  // How many times as fast the cure would make a launch that fills the card. 0 if this one does.
  double speedUpOnFullCard = 0;
  // Where the course teaches the cure.
  std::string lesson;
  std::string step;
};

// All the launches of one kernel with one shape.
struct KernelSpeed {
  struct Use {
    Limit limit = Limit::Issue;
    double share = 0;  // of the launch's time that this alone would take
  };
  struct LineCost {
    SourceLine where;
    double share = 0;  // of the time that the kernel's code takes
    Limit limit = Limit::Issue;
  };

  std::string kernel;
  std::array<std::uint32_t, 3> grid{};
  std::array<std::uint32_t, 3> block{};
  std::uint64_t sharedBytes = 0;  // dynamic
  SourceLine where;               // of the first launch
  std::uint64_t launches = 1;
  // From here on, each is the mean of one launch.
  double microseconds = 0;          // on the clock of Speed::measured
  double modelledMicroseconds = 0;  // 0 if the simulator did not run it
  Limit limit = Limit::Launch;
  std::vector<Use> uses;  // the greatest first
  int registers = 0;      // of each thread; 0 if not known
  // Shares of the card's places for warps: what the kernel's needs allow, and what the grid fills.
  double possibleOccupancy = 0;
  double occupancy = 0;
  double operations = 0;        // on floating-point numbers. A multiply-add is two
  double bytes = 0;             // of global memory that it reads and writes, each counted once
  std::vector<LineCost> lines;  // the greatest first
  // What to try against its limit, where no slowdown is the cause, and where the course teaches it.
  Phrase hint;
  std::string lesson;
  std::string step;
};

// One stretch of the timeline.
struct Activity {
  enum class Kind { Kernel, CopyToDevice, CopyToHost, CopyOnDevice, Fill, Migration };

  Kind kind = Kind::Kernel;
  std::string name;  // of the kernel or the call
  SourceLine where;
  int stream = 0;    // from 0, in the order of first use
  double start = 0;  // in microseconds, since the first activity began
  double microseconds = 0;
  std::uint64_t bytes = 0;
};

struct Speed {
  bool measured = false;     // on a GPU. The limits, lines and slowdowns are always modelled
  std::string modelledCard;  // the name in the simulator's profile
  bool sampled = false;      // only a sample of each launch's blocks ran
  // From the start of the first activity to the end of the last, and its parts. These include the
  // activities that are omitted.
  double microseconds = 0;
  double kernelMicroseconds = 0;
  double copyMicroseconds = 0;
  double idleMicroseconds = 0;
  // The ceilings of the roofline.
  double bytesPerSecond = 0;
  double operationsPerSecond = 0;
  std::vector<Activity> activities;
  std::uint64_t activitiesOmitted = 0;
  std::vector<KernelSpeed> kernels;  // the one with the most time first
  std::vector<Slowdown> slowdowns;   // the greatest saving first
  std::vector<Phrase> notes;         // such as why there are no causes
};

}  // namespace warpbook::report
