#include "simulator/instructions/builtins.hpp"

#include <cstring>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/caller.hpp"
#include "simulator/instructions/format.hpp"

namespace warpbook::simulator {
namespace {

void print(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.block->takeTurn();
  Effects& effects = warp.block->effects;
  forEachLane(lanes, [&](int lane) {
    const Caller caller(warp, instruction, lane);
    const std::uint64_t pattern = caller.passed(1);
    if (pattern == 0) return caller.answer(~std::uint64_t{0}, 4);
    // The values lie one after another, each aligned to its size.
    std::uint64_t next = caller.passed(2);
    const std::string text = caller.text(pattern);
    tell(*warp.block, &Observer::printing, warp, instruction, lane, std::string_view(text), next);
    int taken = 0;
    const std::string line = formatted(
        text,
        [&](std::uint32_t bytes) {
          ++taken;
          next = roundUp(next, bytes) + bytes;
          return caller.read(next - bytes, bytes);
        },
        [&](std::uint64_t address, std::size_t most) { return caller.text(address, most); });
    if (effects.outputBytesLost == 0 && effects.output.size() + line.size() <= kMostOutputBytes) {
      effects.output += line;
    } else {
      effects.outputBytesLost += line.size();
    }
    caller.answer(taken, 4);
  });
}

std::string tripleText(const report::Dimensions& position) {
  return "[" + std::to_string(position[0]) + "," + std::to_string(position[1]) + "," +
         std::to_string(position[2]) + "]";
}

// The arguments are the condition, the file, the line and the function.
void failAssertion(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Block& block = *warp.block;
  block.takeTurn();
  forEachLane(lanes, [&](int lane) {
    const Caller caller(warp, instruction, lane);
    const report::Dimensions thread = positionOf(warp.index * kLanes + lane, block.launch.block);
    block.effects.errors +=
        caller.text(caller.passed(1)) + ":" + std::to_string(caller.passed(2, 4)) + ": " +
        caller.text(caller.passed(3)) + ": block: " + tripleText(block.placement.index) +
        ", thread: " + tripleText(thread) + " Assertion `" + caller.text(caller.passed(0)) +
        "` failed.\n";
  });
  const Caller first(warp, instruction, firstLane(lanes));
  Fault fault = faultOf(FaultKind::Assert, warp, firstLane(lanes), instruction, "assert",
                        {first.text(first.passed(0))});
  fault.threads = std::popcount(lanes);
  throw Fault(std::move(fault));
}

void allocate(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    const Caller caller(warp, instruction, lane);
    caller.answer(allocateOnHeap(warp, instruction, lane, caller.passed(1)), 8);
  });
}

void release(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    freeOnHeap(warp, instruction, lane, Caller(warp, instruction, lane).passed(0));
  });
}

constexpr Builtin kBuiltins[] = {{"vprintf", print, 3, DriverCall::Printing},
                                 {"__assertfail", failAssertion, 5, DriverCall::Printing},
                                 {"malloc", allocate, 2, DriverCall::UsingHeap},
                                 {"free", release, 1, DriverCall::UsingHeap}};

}  // namespace

std::uint64_t allocateOnHeap(Warp& warp, const Instruction& instruction, int lane,
                             std::uint64_t bytes) {
  if (!warp.block->effects.heap.take(warp, bytes)) {
    tell(*warp.block, &Observer::heapExhausted, warp, instruction, lane, bytes);
    return 0;
  }
  const Launch& launch = warp.block->launch;
  const report::SourceLine where =
      studentsLine(launch.kernel, lineOf(warp, instruction, warp.frame));
  std::string name = "malloc";
  if (where.line > 0) {
    name += " (" + where.file.substr(where.file.rfind('/') + 1) + ":" + std::to_string(where.line) +
            ")";
  }
  const Region region = launch.memory.allocate(bytes, name).value_or(Region{});
  if (region.start != 0) launch.memory.allocationNear(region.start)->madeByKernel = true;
  if (!launch.isRehearsal) {
    // Only a rehearsal keeps track of what is written, and it had an allocation of its own.
    launch.memory.markWritten(region.start, region.bytes);
  } else if (region.start != 0) {
    warp.block->effects.allocated.push_back(region.start);
  }
  return region.start;
}

void freeOnHeap(Warp& warp, const Instruction& instruction, int lane, std::uint64_t address) {
  if (address == 0) return;
  const Launch& launch = warp.block->launch;
  const Allocation* allocation = launch.memory.allocationNear(address);
  if (allocation == nullptr || allocation->region.start != address || !allocation->madeByKernel) {
    throw faultOf(FaultKind::InvalidPointer, warp, lane, instruction, "invalid_free");
  }
  warp.block->effects.heap.giveBack(warp, allocation->region.bytes);
  // What an earlier launch allocated is needed again after a rehearsal.
  const std::vector<std::uint64_t>& rehearsed = warp.block->effects.allocated;
  if (!launch.isRehearsal || (!rehearsed.empty() && address >= rehearsed.front())) {
    launch.memory.release(address);
  }
}

void decodeBuiltin(Decoder& decoder, const std::string& name,
                   std::span<const ptx::Variable* const> passed) {
  for (const std::span<const Builtin> family :
       {std::span<const Builtin>(kBuiltins), deviceRuntime()}) {
    const auto builtin = std::ranges::find(family, name, &Builtin::name);
    if (builtin == family.end() || builtin->passed != passed.size()) continue;
    for (const ptx::Variable* variable : passed) {
      decoder.addSource(decoder.symbols().addressRow(*variable, 0, kU64));
    }
    Instruction& instruction = decoder.instruction;
    instruction.handler = builtin->handler;
    instruction.mode = static_cast<std::uint8_t>(builtin->kind);
    instruction.unit = Unit::Global;
    instruction.touchesMemory = true;
    instruction.callsDriver = true;
    return;
  }
  throw Unsupported(name);
}

}  // namespace warpbook::simulator
