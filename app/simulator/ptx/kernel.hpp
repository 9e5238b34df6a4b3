// A decoded kernel: every name has become an offset, and every instruction a function to call.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/events.hpp"
#include "simulator/ptx/types.hpp"
#include "simulator/types/time.hpp"

namespace warpbook::simulator {

namespace ptx {
struct Element;
struct SourceType;
}  // namespace ptx

using LaneMask = std::uint32_t;  // bit n stands for lane n
inline constexpr LaneMask kAllLanes = ~LaneMask{0};

// A place in a warp's register file: a row of 32 cells, or one LaneMask for a predicate.
// Constants and registers such as %tid.x have rows too, so no handler asks what an operand is.
struct Operand {
  std::uint32_t offset = 0;    // in bytes; the default is a predicate that is always true
  std::uint8_t cellBytes = 0;  // 4 (narrower values too) or 8; 0 for a predicate
  bool negated = false;
};

struct Warp;
struct Instruction;
using Handler = void (*)(Warp& warp, const Instruction& instruction, LaneMask lanes);

// What the scheduler must do about an instruction.
enum class Flow : std::uint8_t {
  Next,
  Branch,
  Call,  // of the routine `target`, or of the one whose address is in sources[0]
  Return,
  Exit,
  Barrier,     // sources are the barrier's number, how many threads take part (0: all), and a vote
  Collective,  // waits for the lanes named by its last source
  Wait,        // for a barrier in shared memory, until its handler sets its result
  Unsupported,
};

enum class Rounding : std::uint8_t { Nearest, Zero, Down, Up };

// What an access promises to other threads. One that releases has a fence before it.
enum class Ordering : std::uint8_t { Plain, Volatile, Relaxed, Release };

struct MatrixProduct;

// What a function of the driver's does, which a kernel can call.
enum class DriverCall : std::uint8_t { Printing, UsingHeap, Launching, Other };

struct Instruction {
  Handler handler = nullptr;
  Operand guard;
  Flow flow = Flow::Next;
  Unit unit = Unit::Arithmetic;
  std::uint8_t resultCount = 0;
  std::uint8_t sourceCount = 0;
  std::uint32_t waitTicks = 0;   // on the nominal clock, for a warp that is alone
  std::uint32_t issueTicks = 0;  // more for each warp on the multiprocessor
  std::uint32_t target = 0;      // of a branch or a call
  std::array<Operand, 4> results;
  std::array<Operand, 8> sources;

  std::int64_t displacement = 0;  // added to the address in sources[0]
  Space space = Space::Generic;
  Type type;
  Type sourceType;
  std::uint8_t mode = 0;  // which comparison, atomic operation or shuffle
  Rounding rounding = Rounding::Nearest;
  bool flushesSubnormals = false;
  bool saturates = false;
  bool touchesMemory = false;
  Ordering ordering = Ordering::Plain;
  bool ordersOnlyBlock = false;
  bool acquires = false;           // it has a fence after it
  bool callsDriver = false;        // such as printf or malloc. Its mode is a DriverCall
  bool onlyUpdates = false;        // an atomic operation whose result is never used
  bool feedsSwap = false;          // a load of the value that a compare-and-swap expects
  bool closesInnerLoop = false;    // a jump back, after which Shortcuts::repeated holds
  bool closesClockLoop = false;    // the branch of a loop that only polls the clock
  bool repeatsAddress = false;     // an earlier load with a `chained` handler has the same
  std::uint8_t addressMemo = 0;    // where such a load keeps what it finds: see KnownAddresses
  bool mayBeUnrolled = true;       // false at the start of a loop that ptxas must leave as it is
  std::uint32_t outerLoopEnd = 0;  // of a jump back: where the outermost loop around it ends
  Handler plain = nullptr;         // the bare operation, where `handler` adds modifiers to it
  Handler chained = nullptr;       // a quicker one, for a step of Shortcuts
  std::uint32_t origin = 0;        // in Kernel::origins
  std::shared_ptr<const MatrixProduct> product;  // of mma, whose only own source is its mask
};

std::span<const Operand> sourcesOf(const Instruction& instruction);
std::span<const Operand> resultsOf(const Instruction& instruction);

// Quicker ways through the code, for a warp that nobody watches instruction by instruction.
struct Shortcuts {
  // One handler does the work of one or several instructions.
  struct Step {
    Handler handler = nullptr;  // null if there is no shortcut here
    const Instruction* instruction = nullptr;
    // Steps run as a chain. An observer may end it after a step that accesses memory.
    const Step* then = nullptr;
    std::uint32_t first = 0;  // in Kernel::code
    bool accesses = false;
    // Of the whole chain from here on.
    std::uint32_t next = 0;
    std::uint32_t waitTicks = 0;
    std::uint32_t issueTicks = 0;
    std::uint32_t effort = 0;
  };

  // The steps point into the kernel, so it may be moved but not copied.
  std::vector<Step> usual;     // as in Kernel::code
  std::vector<Step> repeated;  // the same, after the first iteration of an innermost loop
  std::vector<std::unique_ptr<Instruction>> fused;
};

// Where an instruction came from.
struct Origin {
  std::string spelling;  // "ld.global.f32"; for Flow::Unsupported, what is not supported
  int ptxLine = 0;
  std::uint32_t line = 0;  // in Kernel::lines
};

struct Line {
  report::SourceLine where;
  bool isStudents = false;  // and not from the toolkit's headers
  int file = 0;             // its number in the module
};

// The read-only registers whose value is known when a block starts.
enum class Special : std::uint8_t {
  ThreadIndex,
  BlockSize,
  BlockIndex,
  GridSize,
  Lane,
  LanesEqual,
  LanesBelow,
  LanesUpTo,
  LanesAbove,
  LanesFrom,
  WarpIndex,
  Multiprocessor,
  MultiprocessorCount,
  DynamicSharedBytes,
  GridWorkspaceHigh,
  GridWorkspaceLow,
};

inline bool differsByLane(Special special) {
  return special == Special::ThreadIndex ||
         (special >= Special::Lane && special <= Special::LanesFrom);
}

// A variable's place within its state space.
struct Slot {
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
  std::uint64_t elementBytes = 0;               // 0 when not known
  std::shared_ptr<const ptx::SourceType> type;  // of a shared array; null when not known
  std::uint64_t rowBytes = 0;                   // of an array of arrays; else 0
  std::uint32_t routine = 0;                    // whose frame holds a local array
};

// A variable of the student's source, and where its values are to be found.
struct Watch {
  // After that instruction, the row holds the variable.
  struct Writer {
    std::uint32_t origin = 0;
    Operand row;
  };

  std::string name;
  std::shared_ptr<const ptx::SourceType> type;
  report::SourceLine first;  // of its scope
  int lastLine = 0;
  std::vector<Writer> writers;
  std::optional<std::size_t> localArray;   // in Kernel::localArrays
  std::optional<std::uint64_t> parameter;  // an offset among the kernel's
};

struct ConstantRow {
  Operand row;
  std::uint64_t bits = 0;
};

// The kernel's own body, or a device function that it can reach. A frame on a thread's stack holds
// what it returns, its arguments and its local variables. The next frame starts right after it, so
// a caller writes arguments straight into their place.
struct Routine {
  std::string name;
  std::uint32_t begin = 0;  // in Kernel::code
  std::uint32_t end = 0;
  std::uint64_t argumentBytes = 0;
  std::uint64_t frameBytes = 0;
  std::uint64_t stackBytes = 0;          // with the arguments of the calls that it makes
  std::vector<Operand> rows;             // its own registers
  std::vector<ConstantRow> addressRows;  // a call sets these to `bits` plus where the frame is
};

struct Kernel {
  struct SpecialRow {
    Operand row;
    Special special = Special::Lane;
    int axis = 0;
  };

  std::string name;
  std::vector<Instruction> code;  // no path runs off its end
  Shortcuts shortcuts;
  std::vector<Origin> origins;
  std::vector<Line> lines{1};                        // the first stands for no line
  std::vector<Routine> routines{1};                  // the first is the kernel's own body
  std::map<std::uint64_t, std::uint32_t> routineAt;  // by the address that a pointer to it holds
  std::vector<ConstantRow> constants;
  std::vector<SpecialRow> specials;
  std::vector<Slot> parameters;
  std::vector<Slot> sharedArrays;  // by the number that their addresses hold: see address.hpp
  std::vector<Slot> localArrays;   // the same, with offsets within a frame
  std::vector<Watch> watches;      // only in unoptimised code
  std::map<std::uint64_t, std::uint64_t> rowBytesAt;  // of global and constant arrays of arrays
  std::uint32_t registerBytes = 0;                    // for one warp
  std::uint64_t parameterBytes = 0;
  std::uint64_t localBytes = 0;  // for one thread, before it makes any call
  std::uint64_t staticSharedBytes = 0;
  std::uint64_t dynamicSharedOffset = 0;
  std::uint64_t maxThreads = 0;  // 0 when the kernel sets no bound
  std::optional<report::Dimensions> requiredBlock;
  std::string unsupported;  // why it cannot be launched at all
  bool isUnoptimised = false;
};

}  // namespace warpbook::simulator
