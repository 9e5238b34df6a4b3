// All that one block of one launch did, a source line at a time, for the X-ray to step through.
// The simulator writes it to a file, and only the same build of Warpbook reads it.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/events.hpp"

namespace warpbook::report {

// Holds "LAUNCH BLOCK FILE" in a checking simulator that is to make a trace.
inline constexpr const char* kTraceVariable = "WARPBOOK_SIMULATOR_TRACE";

// A trace ends at the first step that takes it past either.
inline constexpr std::size_t kMostTraceBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMostTraceSteps = 50'000;

struct Scalar {
  enum class Kind : std::uint8_t { Signed, Unsigned, Float, Bool, Pointer };
  Kind kind = Kind::Unsigned;
  std::uint8_t bytes = 4;

  bool operator==(const Scalar&) const = default;
};

// One number within a value: "" for a float, ".x" in a struct, "[2]" in an array.
struct Field {
  std::string name;
  std::uint32_t offset = 0;
  Scalar type;
};

struct Trace {
  static constexpr std::uint32_t kLanes = 32;
  static constexpr std::uint32_t kPageBytes = 128;

  enum class Space : std::uint8_t { Global, Shared, Constant };
  // `Outside` is a store by another block, while this one waited for it.
  enum class Act : std::uint8_t { Read, Write, Atomic, Outside };
  enum class Ending : std::uint8_t { Finished, Stopped, Full };

  struct Array {
    std::string name;  // empty if the kernel has none for it
    Space space = Space::Global;
    std::uint64_t address = 0;  // as a pointer to its first byte holds it
    std::uint64_t start = 0;    // the same within its space, which decides banks and sectors
    std::uint64_t bytes = 0;
    std::uint64_t named = 0;  // the offset that `name` points at
    std::uint32_t elementBytes = 4;
    std::uint32_t columns = 0;  // of an array of two or more dimensions
    std::vector<Field> fields;  // of an element; never empty
  };

  // A part of an array as it was when the block first touched it.
  struct Page {
    std::uint64_t number = 0;
    std::uint32_t array = 0;
    std::bitset<kPageBytes> unwritten;
    std::array<std::uint8_t, kPageBytes> bytes{};
  };

  // The warps that were at the earliest line each ran that line. The first step is the block's
  // start, and the last its end.
  struct Step {
    std::uint32_t line = 0;      // in `lines`
    bool passesBarrier = false;  // it brought the last threads to a barrier
    std::uint32_t requestsEnd = 0;
  };

  // One warp after one step. A mask has a bit for each lane.
  struct Turn {
    std::uint64_t time = 0;    // as Culprit::time
    std::uint32_t active = 0;  // ran the step's line
    std::uint32_t live = 0;
    std::uint32_t atBarrier = 0;
    std::uint32_t nextLine = 0;
    std::uint16_t depth = 0;  // of calls
    std::uint8_t branches = 0;
    std::uint8_t divergentBranches = 0;
  };

  // One warp's load, store or atomic. Its lanes, lowest first, each have an entry of `offsets`.
  // Unless it reads, each also has its bytes before, and then its bytes after, in `data`.
  struct Request {
    std::uint32_t step = 0;
    std::uint32_t array = 0;
    std::uint32_t lanes = 0;
    std::uint32_t firstOffset = 0;
    std::uint32_t firstByte = 0;
    std::uint8_t warp = 0;
    std::uint8_t bytes = 0;  // for each lane
    std::uint8_t cost = 0;   // sectors of global memory, or wavefronts of shared memory
    Act act = Act::Read;
    bool isStray = false;  // one lane that missed the array: it has no cost and no data
  };

  // A branch of the source at which the lanes of one warp went two ways.
  struct Split {
    struct Way {
      std::uint32_t lanes = 0;
      std::uint32_t instructions = 0;  // that they ran before they met the others again
    };
    std::uint32_t step = 0;
    std::uint32_t warp = 0;
    std::array<Way, 2> ways{};
  };

  // One warp's shuffle or vote.
  struct Exchange {
    enum class Kind : std::uint8_t { Shuffle, All, Any, Uniform, Ballot };
    std::uint32_t step = 0;
    std::uint32_t lanes = 0;
    std::uint8_t warp = 0;
    Kind kind = Kind::Shuffle;
    std::array<std::uint8_t, kLanes> from{};    // in a shuffle, the lane whose value each one gets
    std::array<std::uint32_t, kLanes> given{};  // in a vote, 1 or 0
    std::array<std::uint32_t, kLanes> received{};
  };

  // One warp's D = A × B + C on the tensor cores. A is m × k, and B is k × n. The elements of A, B,
  // C and D follow each other in `matrixElements`, each matrix row by row.
  struct Product {
    std::uint32_t step = 0;
    std::uint32_t firstElement = 0;
    std::uint8_t warp = 0;
    std::uint8_t m = 0;
    std::uint8_t n = 0;
    std::uint8_t k = 0;

    [[nodiscard]] std::size_t elements() const { return m * k + k * n + 2 * m * n; }
  };

  struct MatrixElement {
    double value = 0;
    std::uint8_t lane = 0;   // that holds it
    std::uint8_t index = 0;  // in that lane's fragment
  };

  // A scalar of the source. It is in scope from its first line to its last.
  struct Variable {
    std::string name;
    Scalar type;
    std::string file;
    int firstLine = 0;
    int lastLine = 0;
  };

  // Its lanes each have an entry of `values`, or all share one.
  struct Assignment {
    std::uint32_t step = 0;
    std::uint32_t variable = 0;
    std::uint32_t lanes = 0;
    std::uint32_t firstValue = 0;
    std::uint16_t depth = 0;
    std::uint8_t warp = 0;
    bool isUniform = false;
  };

  std::uint64_t launchNumber = 0;
  std::uint64_t block = 0;
  Launch launch;
  std::string symbol;  // the kernel's, in `ptx`
  std::string ptx;     // optimised
  Ending ending = Ending::Finished;
  std::uint64_t instructions = 0;  // that the warps ran

  std::vector<SourceLine> lines;  // with the compiler's names for files; empty if not the student's
  std::vector<Array> arrays;
  std::vector<Variable> variables;
  std::vector<Page> pages;
  std::vector<Step> steps;
  std::vector<Turn> turns;  // for each step, one for each warp
  std::vector<Split> splits;
  std::vector<Exchange> exchanges;
  std::vector<Product> products;
  std::vector<MatrixElement> matrixElements;
  std::vector<Request> requests;
  std::vector<std::int64_t> offsets;
  std::vector<std::uint8_t> data;
  std::vector<Assignment> assignments;
  std::vector<std::uint64_t> values;

  [[nodiscard]] std::uint32_t threads() const {
    return launch.block[0] * launch.block[1] * launch.block[2];
  }
  [[nodiscard]] std::uint32_t warps() const { return (threads() + kLanes - 1) / kLanes; }
  [[nodiscard]] const Turn& turn(std::size_t step, std::uint32_t warp) const {
    return turns[step * warps() + warp];
  }

  // Of the parts that grow with each step.
  [[nodiscard]] std::size_t bytes() const;
};

std::string encodeTrace(const Trace& trace);

// Nothing unless it is whole, and every number in it that points somewhere is in range.
std::optional<Trace> decodeTrace(std::string_view bytes);

}  // namespace warpbook::report
