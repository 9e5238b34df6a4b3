// What a running program tells the runner. The kit, the tap and the simulator each send some.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "report/phrase.hpp"
#include "report/shapes.hpp"
#include "report/source_line.hpp"
#include "report/speed.hpp"

namespace warpbook::report {

// Whose clock gave a time: the device's (measured on a GPU, modelled on the simulator), or this
// computer's processor, for work such as compiling that needs no device.
enum class Clock { Device, Processor };

// An allocation on the device, or the host's end of a copy, as it stood after a call.
struct Buffer {
  int id = 0;  // from 0, in the order in which the run's buffers appeared
  bool onDevice = false;
  std::uint64_t bytes = 0;
  std::vector<std::uint32_t> firstWords;  // none until something has written them
};

// One CUDA call, as the tap saw it.
struct Call {
  std::string name;
  std::string detail;
  std::string status;
  bool failed = false;
  double microseconds = 0;
  Clock clock = Clock::Device;
  // Return addresses within the program, innermost first. The runner turns them into `where`.
  std::vector<std::uint64_t> frames;
  SourceLine where;
  // Only if the request asked to watch memory. `from` and `to` are ids of buffers, or -1.
  std::vector<Buffer> buffers;
  int from = -1;
  int to = -1;
};

// Calls that the tap left out because the run made too many.
struct CallsOmitted {
  std::uint64_t count = 0;
};

using Dimensions = std::array<std::uint32_t, 3>;

// What the simulator counted in one launch's optimised PTX. A request is one warp's instruction.
struct Counts {
  std::uint64_t globalLoadRequests = 0;
  std::uint64_t globalLoadSectors = 0;
  std::uint64_t globalStoreRequests = 0;
  std::uint64_t globalStoreSectors = 0;
  std::uint64_t sharedLoadRequests = 0;
  std::uint64_t sharedLoadWavefronts = 0;
  std::uint64_t sharedStoreRequests = 0;
  std::uint64_t sharedStoreWavefronts = 0;
  std::uint64_t branches = 0;
  std::uint64_t divergentBranches = 0;
  std::uint64_t globalAtomics = 0;  // one for each lane
  std::uint64_t globalAtomicRequests = 0;
  std::uint64_t globalAtomicSectors = 0;
  std::uint64_t sharedAtomicRequests = 0;
  std::uint64_t sharedAtomicWavefronts = 0;
  std::uint64_t barriers = 0;  // one for each warp that passes
  std::uint64_t tensorMultiplyAdds = 0;
  std::uint64_t textureRequests = 0;  // and those to surfaces

  bool operator==(const Counts&) const = default;
};

Counts& operator+=(Counts& sum, const Counts& part);

// The name of each count in JSON, and the count of such a name, which is 0 if there is none.
std::vector<std::string> countNames();
std::uint64_t countOf(Counts counts, const std::string& name);

// The tap announces one with no counts. A checking simulator sends one with them once it has run.
struct Launch {
  std::string kernel;
  Dimensions grid{};
  Dimensions block{};
  std::uint64_t sharedBytes = 0;
  std::optional<Counts> counts;

  bool operator==(const Launch&) const = default;
};

Counts totalOf(const std::vector<Launch>& launches);

// In each block. A double, since a launch that CUDA refuses may ask for anything.
inline double threadsOf(const Launch& launch) {
  return 1.0 * launch.block[0] * launch.block[1] * launch.block[2];
}

// As it is written in CUDA C++: scale<<<dim3(4, 6), 256, 2048>>>.
std::string toString(const Launch& launch);

// How many blocks of a launch one multiprocessor can hold at once.
struct Occupancy {
  // The blocks that each resource alone has room for; -1 if the kernel takes none of it.
  struct Limits {
    int warps = 0;
    int registers = 0;
    int sharedMemory = 0;
    int blocks = 0;
  };
  std::string kernel;
  int threads = 0;
  int registers = 0;              // of each thread
  std::uint64_t sharedBytes = 0;  // of each block, static and dynamic
  int blocks = 0;                 // by the toolkit's calculator
  int blocksByApi = 0;            // by the device's occupancy API
  Limits limits;
  int mostWarps = 0;
  std::vector<int> blocksByWarps;  // for blocks of 1, 2, ... warps with the same shared memory

  [[nodiscard]] int warps() const { return blocks * ((threads + 31) / 32); }
};

// What a timing can measure, in the order in which a run goes through them.
enum class Phase { Compile, Load, CopyIn, Kernel, CopyOut };

struct Timing {
  Phase phase = Phase::Kernel;
  double microseconds = 0;  // the median
  double spread = 0;        // half the range of the middle 50% of the samples
  int samples = 1;
  std::uint64_t bytes = 0;  // moved in that time; 0 when not known
  Clock clock = Clock::Device;
  bool careful = false;  // every sample began with a flushed L2
  bool sampled = false;  // modelled from a sample of the blocks, whose result was not verified
};

// How much of the lesson's own kind of work a run's result takes, such as additions.
struct Work {
  double operations = 0;
};

// A number of this run or its device, for a lesson's text to quote by name.
struct Fact {
  enum class Unit { Number, Percent, Bytes, BytesPerSecond, Microseconds };
  std::string name;
  double value = 0;
  Unit unit = Unit::Number;
  bool deviceTime = false;  // it comes from the device's time, which the simulator only models
};

// A comparison of the device's answer with a reference.
struct Verification {
  struct Mismatch {
    Phrase where;
    Phrase expected;
    Phrase actual;
  };
  Phrase what;
  std::uint64_t checked = 0;
  std::uint64_t wrong = 0;
  double tolerance = 0;  // relative; 0 is exact
  std::vector<Mismatch> firstWrong;
};

enum class Severity { Error, Warning };

// A thread of a launch. Both numbers count from 0, with x changing fastest.
struct ThreadId {
  std::uint64_t block = 0;
  std::uint32_t thread = 0;

  bool operator==(const ThreadId&) const = default;
};

// Who first made a mistake in a kernel.
struct Culprit {
  std::uint64_t launch = 0;  // from 0, in the order in which they ran
  ThreadId thread;
  std::optional<ThreadId> other;  // of a race
  std::uint64_t time = 0;         // on its warp's modelled clock, since its block began

  bool operator==(const Culprit&) const = default;
};

enum class FindingKind {
  OutOfBounds,
  Misaligned,
  InvalidPointer,
  UseAfterFree,
  UninitializedRead,
  Race,
  BarrierDivergence,
  WarpMask,
  DivisionByZero,
  PrintfFormat,
  Assert,
  EndlessLoop,
  InvalidLaunch,
  InvalidCopy,
  DoubleFree,
  ApiError,
  Timing,
  LostOutput,
  Leak,
};

// As JSON, the docs and an exercise's `fails` spell it: "out-of-bounds".
std::string nameOf(FindingKind kind);

// A mistake in the program that the simulator can name.
struct Finding {
  FindingKind kind = FindingKind::ApiError;
  Severity severity = Severity::Error;
  SourceLine where;
  std::optional<SourceLine> other;
  Phrase message;
  std::uint64_t count = 1;  // of the threads, calls or allocations that made this mistake
  std::optional<Culprit> culprit;

  [[nodiscard]] bool isError() const { return severity == Severity::Error; }
};

// Warnings are not counted.
std::size_t errorCount(const std::vector<Finding>& findings);
inline bool hasError(const std::vector<Finding>& findings) { return errorCount(findings) > 0; }

// What stopped a run.
struct Error {
  std::string name;  // CUDA's own name for it, or one of Warpbook's such as "time-limit"
  Phrase explanation;
  std::string detail;  // the failed expression, or a tool's output
  SourceLine where;
  // True when the program is not to blame: something is missing, or is not simulated.
  bool couldNotRun = false;
};

// A sentence for the reader about this very run.
struct Note {
  // The notes that an exercise or `pack check` treats in a way of its own.
  enum class Topic { Other, UnusedRoom, NoDebugPtx };
  Phrase text;
  Topic topic = Topic::Other;
};

// How far a long launch has come, in blocks.
struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
};

// The end of a run. After a sticky error the process is of no further use.
struct Finished {
  bool reusable = true;
};

using Event = std::variant<Call, CallsOmitted, Launch, Timing, Verification, Finding, Error, Note,
                           Figure, Progress, Finished, Occupancy, Work, Speed, Fact>;

}  // namespace warpbook::report
