#include "simulator/machine/collectives.hpp"

#include "simulator/machine/block.hpp"
#include "simulator/machine/instruction_copy.hpp"

namespace warpbook::simulator {
namespace {

using Paths = std::vector<Path>;

const Instruction& instructionAt(const Warp& warp, const Path& path) {
  return warp.block->launch.kernel.code[path.next];
}

bool isSameKind(const Instruction& left, const Instruction& right) {
  return left.handler == right.handler && left.mode == right.mode && left.type == right.type &&
         left.product == right.product && left.sources[0].cellBytes == right.sources[0].cellBytes;
}

LaneMask lanesOf(const Paths& paths) {
  LaneMask lanes = 0;
  for (const Path& path : paths) {
    lanes |= path.lanes;
  }
  return lanes;
}

// The parts of the paths that wait at such an instruction with this mask.
Paths partnersOf(const Warp& warp, const Instruction& collective, LaneMask mask) {
  Paths partners;
  for (const Path& path : warp.paths) {
    if (path.state != Path::State::AtCollective) continue;
    const Instruction& instruction = instructionAt(warp, path);
    if (!isSameKind(instruction, collective)) continue;
    Path part{path.next, 0, path.state, path.frame};
    forEachLane(path.lanes, [&](int lane) {
      if (masksOf(warp, instruction)[lane] == mask) part.lanes |= LaneMask{1} << lane;
    });
    if (part.lanes != 0) partners.push_back(part);
  }
  return partners;
}

// Each part has its operands in other registers, so they are brought together in a copy.
void exchangeApart(Warp& warp, const Paths& parts) {
  const Instruction* fullest = &instructionAt(warp, parts.front());
  for (const Path& part : parts) {
    const Instruction& instruction = instructionAt(warp, part);
    if (instruction.resultCount > fullest->resultCount) fullest = &instruction;
  }
  InstructionCopy copy(warp, *fullest);
  for (const Path& part : parts) {
    const Instruction& instruction = instructionAt(warp, part);
    for (int source = 0; source < instruction.sourceCount; ++source) {
      forEachLane(part.lanes, [&](int lane) {
        copy.setSource(source, lane, valueIn(warp, instruction.sources[source], lane));
      });
    }
  }
  copy.run(lanesOf(parts));
  for (const Path& part : parts) {
    const Instruction& instruction = instructionAt(warp, part);
    for (int result = 0; result < instruction.resultCount; ++result) {
      forEachLane(part.lanes, [&](int lane) {
        setValueIn(warp, instruction.results[result], lane, copy.result(result, lane));
      });
    }
  }
}

void release(Warp& warp, const Paths& parts) {
  const LaneMask participants = lanesOf(parts);
  for (const Path& part : parts) {
    warp.frame = part.frame;
    tell(*warp.block, &Observer::exchanging, warp, instructionAt(warp, part), part.lanes,
         participants);
  }
  const Instruction& first = instructionAt(warp, parts.front());
  if (first.handler != nullptr && (parts.size() == 1 || first.product)) {
    first.handler(warp, first, parts.front().lanes);
  } else if (first.handler != nullptr) {
    exchangeApart(warp, parts);
  }
  for (Path& path : warp.paths) {
    path.lanes &= ~participants;
  }
  std::erase_if(warp.paths, [](const Path& path) { return path.lanes == 0; });
  for (const Path& part : parts) {
    park(warp, {part.next + 1, part.lanes, Path::State::Ready, part.frame});
  }
}

// One group of lanes that is complete, or nothing.
Paths completeGroup(const Warp& warp) {
  for (const Path& path : warp.paths) {
    if (path.state != Path::State::AtCollective) continue;
    const Instruction& instruction = instructionAt(warp, path);
    for (LaneMask left = path.lanes; left != 0;) {
      const LaneMask mask = masksOf(warp, instruction)[firstLane(left)];
      Paths partners = partnersOf(warp, instruction, mask);
      if ((mask & warp.live & ~lanesOf(partners)) == 0) return partners;
      left &= ~lanesOf(partners);
    }
  }
  return {};
}

}  // namespace

bool exchangeIfAllPresent(Warp& warp, const Instruction& collective, LaneMask lanes) {
  if (lanes != warp.live) {
    LaneMask named = 0;
    forEachLane(lanes, [&](int lane) { named |= masksOf(warp, collective)[lane]; });
    if ((named & warp.live & ~lanes) != 0) return false;
  }
  tell(*warp.block, &Observer::exchanging, warp, collective, lanes, lanes);
  if (collective.handler != nullptr) collective.handler(warp, collective, lanes);
  return true;
}

bool releaseCollectives(Warp& warp) {
  bool released = false;
  for (Paths group = completeGroup(warp); !group.empty(); group = completeGroup(warp)) {
    release(warp, group);
    released = true;
  }
  return released;
}

Fault stuckFault(Warp& warp, const Path& path) {
  const Instruction& instruction = instructionAt(warp, path);
  const int lane = firstLane(path.lanes);
  const LaneMask mask = masksOf(warp, instruction)[lane];
  const LaneMask missing = mask & warp.live & ~lanesOf(partnersOf(warp, instruction, mask));
  warp.frame = path.frame;
  return faultOf(FaultKind::StuckInWarp, warp, lane, instruction, "stuck_in_warp",
                 {std::to_string(firstLane(missing))});
}

}  // namespace warpbook::simulator
