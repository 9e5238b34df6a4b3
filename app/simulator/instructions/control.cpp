// Branches, calls, barriers, fences, sleeping and stopping. The scheduler in warp.cpp carries most
// of them out.
#include <algorithm>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/builtins.hpp"
#include "simulator/machine/barriers.hpp"

namespace warpbook::simulator {
namespace {

using Form = ptx::Expression::Form;

constexpr Nanoseconds kLongestSleep = 1'000'000;  // PTX's own limit

void decodeBranch(Decoder& decoder) {
  decoder.take("uni");
  decoder.expectOperands(1);
  decoder.setTarget(decoder.operand(0));
  decoder.instruction.flow = Flow::Branch;
  decoder.instruction.unit = Unit::Branch;
}

void decodeExit(Decoder& decoder) {
  decoder.take("uni");
  decoder.expectOperands(0);
  const bool returns = decoder.opcode() == "ret" && !decoder.symbols().inKernel();
  decoder.instruction.flow = returns ? Flow::Return : Flow::Exit;
}

// The operands are "(results), function, (arguments), prototype", and all but one are optional.
void decodeCall(Decoder& decoder) {
  decoder.take("uni");
  const ptx::Expression& callee = decoder.operand(decoder.operand(0).form == Form::List ? 1 : 0);
  std::vector<const ptx::Variable*> passed;
  for (std::size_t index = 0; index < decoder.operandCount(); ++index) {
    for (const ptx::Expression& item : decoder.operand(index).items) {
      const ptx::Variable* variable = passed.emplace_back(decoder.variable(item.name));
      if (variable == nullptr || variable->space != Space::Parameter) {
        throw Unsupported("call with .reg arguments");
      }
    }
  }

  Instruction& instruction = decoder.instruction;
  ptx::Layout& layout = decoder.symbols().layout();
  const auto function = layout.catalogue.functions.find(callee.name);
  if (decoder.variable(callee.name) != nullptr) {
    decoder.addSource(callee, kU64);
    layout.addRoutinesPointedAt();
  } else if (function == layout.catalogue.functions.end()) {
    return decodeBuiltin(decoder, callee.name, passed);
  } else if (function->second->isKernel) {
    decoder.fail("a kernel cannot be called");
  } else {
    instruction.target = layout.routineOf(*function->second);
  }
  instruction.flow = Flow::Call;
  instruction.unit = Unit::Branch;
}

// A warp counts as 32 threads, however many of them have exited.
void arrive(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const int first = firstLane(warp.live);
  if (!hasLane(lanes, first)) return;
  const std::uint64_t number = warp.bits(instruction.sources[0], first) % kBarriers;
  warp.block->arrivals[number] += kLanes;
  tell(*warp.block, &Observer::arriving, warp, kAllLanes, numberedBarrier(number));
}

void decodeBarrier(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  if (decoder.take("cluster")) decoder.refuse();
  decoder.take("cta");
  decoder.take("aligned");
  instruction.unit = Unit::Barrier;
  if (decoder.take("warp")) {
    decoder.require({"sync"});
    decoder.expectOperands(1);
    decoder.addSource(decoder.operand(0), kU32);
    instruction.flow = Flow::Collective;
    return;
  }
  enum : std::uint8_t { Sync, Arrive, Vote };
  const int action = decoder.require({"sync", "arrive", "red"});
  if (action == Vote) {
    instruction.mode = decoder.require({"popc", "and", "or"});
    const bool counts = static_cast<BarrierVote>(instruction.mode) == BarrierVote::Count;
    decoder.require({counts ? "u32" : "pred"});
    decoder.addResult(decoder.operand(0), counts ? kU32 : kPredicate);
  }
  const std::size_t number = instruction.resultCount;
  decoder.addSource(decoder.operand(number), kU32);
  const bool isCounted = decoder.operandCount() == (action == Vote ? 4 : 2);
  decoder.addSource(isCounted ? decoder.operand(number + 1) : ptx::Expression{}, kU32);
  if (action == Vote) decoder.addSource(decoder.operand(isCounted ? 3 : 2), kPredicate);
  if (action == Arrive) {
    instruction.handler = arrive;
  } else {
    instruction.flow = Flow::Barrier;
  }
}

// Every write is visible at once, so a fence has nothing to wait for.
void fence(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  tell(*warp.block, &Observer::fencing, warp, instruction, lanes);
}

void decodeFence(Decoder& decoder) {
  // These order what the copy engines do, which here is in order anyway.
  if (decoder.takeOneOf({"proxy", "mbarrier_init"})) {
    decoder.take("async");
    decoder.takeSpace();
    takeOrdering(decoder);
    decoder.instruction.ordering = Ordering::Plain;
    decoder.instruction.handler = [](Warp&, const Instruction&, LaneMask) {};
    return;
  }
  takeOrdering(decoder);
  decoder.take("gl");
  decoder.instruction.ordering = Ordering::Plain;
  decoder.instruction.handler = fence;
}

// Launches run one after another here, so no launch has to wait for the one before.
void decodeGridDependency(Decoder& decoder) {
  decoder.require({"wait", "launch_dependents"});
  decoder.instruction.handler = [](Warp&, const Instruction&, LaneMask) {};
}

void sleep(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Nanoseconds longest = 0;
  forEachLane(lanes, [&](int lane) {
    longest = std::max(longest, warp.bits(instruction.sources[0], lane));
  });
  letWait(warp, warp.block->launch.time.toTicks(std::min(longest, kLongestSleep)));
}

void decodeSleep(Decoder& decoder) {
  decoder.require({"u32"});
  decoder.expectOperands(1);
  decoder.addSource(decoder.operand(0), kU32);
  decoder.instruction.handler = sleep;
}

void trap(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  throw faultOf(FaultKind::Trap, warp, firstLane(lanes), instruction, "trap");
}

void decodeTrap(Decoder& decoder) { decoder.instruction.handler = trap; }

}  // namespace

InstructionSet controlRules() {
  return {{"bra", decodeBranch},
          {"ret", decodeExit},
          {"exit", decodeExit},
          {"bar", decodeBarrier},
          {"barrier", decodeBarrier},
          {"nanosleep", decodeSleep},
          {"trap", decodeTrap},
          {"call", decodeCall},
          {"membar", decodeFence},
          {"fence", decodeFence},
          {"griddepcontrol", decodeGridDependency}};
}

}  // namespace warpbook::simulator
