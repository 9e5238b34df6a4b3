#include "simulator/trace/tracer.hpp"

#include <algorithm>

namespace warpbook::simulator {
namespace {

using report::Trace;

const Instruction& instructionAt(const Warp& warp, const Path& path) {
  return warp.block->launch.kernel.code[path.next];
}

std::uint32_t lineAt(const Warp& warp, const Path& path) {
  return lineOf(warp, instructionAt(warp, path), path.frame);
}

// As opposed to one of a function, such as fminf, that the student's line called.
bool isStudents(const Warp& warp, const Instruction& instruction) {
  const Kernel& kernel = warp.block->launch.kernel;
  return kernel.lines[kernel.origins[instruction.origin].line].isStudents;
}

bool isMidLine(const Warp& warp, const Instruction& instruction) {
  const std::vector<Origin>& origins = warp.block->launch.kernel.origins;
  return instruction.origin > 0 &&
         origins[instruction.origin - 1].line == origins[instruction.origin].line;
}

void countUp(std::uint8_t& count) { count += count < UINT8_MAX ? 1 : 0; }

}  // namespace

void Tracer::blockStarted(const Block& block) {
  if (memory_) return memory_->setAside();
  if (block.placement.number != trace_.block) return;
  block_ = &block;
  for (std::uint32_t line = 0; line < block.launch.kernel.lines.size(); ++line) {
    trace_.lines.push_back(studentsLine(block.launch.kernel, line));
  }
  variables_.emplace(block, memory_.emplace(block, trace_), trace_);
  beginStep(0);
  keepStep();
}

void Tracer::blockResumed(const Block& block) {
  if (isTraced(block)) return memory_->resume();
  if (memory_) memory_->setAside();
}

void Tracer::blockFinished(const Block& block) {
  if (!isTraced(block)) return;
  beginStep(0);
  keepStep();
  end(Trace::Ending::Finished);
}

void Tracer::barrierReleased(const Block& block, std::uint32_t /*warps*/) {
  if (isTraced(block)) trace_.steps.back().passesBarrier = true;
}

void Tracer::branching(const Warp& warp, const Instruction& instruction, LaneMask active,
                       LaneMask taken) {
  if (!isTraced(*warp.block) || !isStudents(warp, instruction)) return;
  Trace::Turn& turn = step_.turns[warp.index];
  countUp(turn.branches);
  if (taken == 0 || taken == active) return;
  countUp(turn.divergentBranches);
  splits_.splitting(warp, active, taken);
}

void Tracer::accessing(const Warp& warp, const Instruction& instruction, const Access& access) {
  if (!isTraced(*warp.block)) return;
  if (access.space != Space::Local) return memory_->accessing(warp, instruction, access);
  if (access.direction != Direction::Load) variables_->storing(access);
}

void Tracer::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                        LaneMask participants) {
  if (!isTraced(*warp.block)) return;
  step_.mustBeSeen = true;
  exchanges_.exchanging(warp, instruction, lanes, participants);
}

bool Tracer::continuesAfter(const Warp& warp, const Instruction& instruction,
                            const BadAccess& access) {
  if (isTraced(*warp.block)) memory_->missing(warp, instruction, access);
  return false;
}

std::optional<std::uint32_t> Tracer::earliestLine(Block& block) const {
  std::optional<std::pair<CallPath, std::uint32_t>> earliest;
  for (Warp& warp : block.warps) {
    const Path* path = nextPath(warp);
    if (path == nullptr) continue;
    const std::pair place(callPathOf(warp, instructionAt(warp, *path), path->frame),
                          lineAt(warp, *path));
    if (!earliest || place < *earliest) earliest = place;
  }
  return earliest ? std::optional(earliest->second) : std::nullopt;
}

void Tracer::roundStarting(Block& block) {
  if (!isTraced(block)) return;
  for (Warp& warp : block.warps) {
    warp.loopsLeft = kLoopsInATurn;
  }
  while (const std::optional<std::uint32_t> line = earliestLine(block)) {
    beginStep(*line);
    try {
      runStep(block);
    } catch (const Fault&) {
      memory_->settle();
      keepStep();
      throw;
    }
    if (isWorthKeeping()) keepStep();
    if (trace_.bytes() > report::kMostTraceBytes || trace_.steps.size() > report::kMostTraceSteps)
      end(Trace::Ending::Full);
  }
}

// In `if (a) b();` the second half is a step of its own, unless all the same lanes go on to it.
void Tracer::runStep(Block& block) {
  for (bool goesOn = true; goesOn;) {
    for (Warp& warp : block.warps) {
      const std::size_t first = trace_.requests.size();
      const bool hasBranched = runLine(warp);
      widening_.apply(trace_.lines[step_.line], first, trace_);
      const LaneMask active = step_.turns[warp.index].active;
      const Path* next = hasBranched ? nextPath(warp) : nullptr;
      goesOn &= active == 0 ||
                (next != nullptr && next->lanes == active && lineAt(warp, *next) == step_.line);
    }
  }
}

// True if it stopped after a branch. A loop that is all on one line stops each time round.
bool Tracer::runLine(Warp& warp) {
  Trace::Turn& turn = step_.turns[warp.index];
  for (const Path* path = nextPath(warp); path != nullptr; path = nextPath(warp)) {
    exchanges_.settle();
    const std::uint32_t line = lineAt(warp, *path);
    if (line != step_.line && (line != 0 || turn.active == 0)) break;
    if (trace_.bytes() > report::kMostTraceBytes) break;
    const Instruction& instruction = instructionAt(warp, *path);
    const Flow flow = instruction.flow;
    const bool isOwn = isStudents(warp, instruction);
    if (isOwn) {
      LaneMask& lanesSeen = step_.lanesSeen[{warp.index, path->next}];
      if ((lanesSeen & path->lanes) != 0) break;
      lanesSeen |= path->lanes;
      if (turn.active == 0) step_.beginsMidLine = isMidLine(warp, instruction);
      step_.returns |= flow == Flow::Return;
      step_.mustBeSeen |= flow == Flow::Branch && instruction.target <= path->next;
      turn.depth = static_cast<std::uint16_t>(warp.frames[path->frame].depth);
    }
    const LaneMask enabled = path->lanes & warp.predicate(instruction.guard);
    turn.active |= path->lanes;
    step_.onlyJumps &= flow == Flow::Branch;
    step_.mustBeSeen |= flow == Flow::Barrier || flow == Flow::Wait || flow == Flow::Collective ||
                        flow == Flow::Exit;
    splits_.running(warp, path->lanes);
    runInstruction(warp);
    memory_->settle();
    exchanges_.settle();
    variables_->settle(warp, instruction, enabled);
    if (isOwn && flow == Flow::Branch && instruction.guard.offset != 0) return true;
  }
  return false;
}

// The compiler gives lines to the jumps between statements, and to the tidying up after a call.
bool Tracer::isWorthKeeping() const {
  const std::size_t step = trace_.steps.size();
  if (trace_.requests.size() > trace_.steps.back().requestsEnd || step_.mustBeSeen) return true;
  if (!trace_.assignments.empty() && trace_.assignments.back().step == step) return true;
  if (std::ranges::any_of(step_.turns, &Trace::Turn::branches)) return true;
  // All the returns of a function share the tail of its last line.
  return step_.line != trace_.steps.back().line && !step_.onlyJumps &&
         !(step_.beginsMidLine && step_.returns);
}

void Tracer::beginStep(std::uint32_t line) {
  step_ = {line, std::vector<Trace::Turn>(block_->warps.size())};
}

void Tracer::keepStep() {
  exchanges_.settle();
  trace_.steps.push_back(
      {.line = step_.line, .requestsEnd = static_cast<std::uint32_t>(trace_.requests.size())});
  for (const Warp& warp : block_->warps) {
    Trace::Turn turn = step_.turns[warp.index];
    turn.time = warp.ticks - block_->placement.start;
    turn.live = warp.live;
    std::uint32_t next = UINT32_MAX;
    for (const Path& path : warp.paths) {
      if (path.state == Path::State::AtBarrier || path.state == Path::State::AtMemoryBarrier)
        turn.atBarrier |= path.lanes;
      if (path.next < next) turn.nextLine = lineAt(warp, path);
      next = std::min(next, path.next);
    }
    trace_.turns.push_back(turn);
  }
}

void Tracer::end(Trace::Ending ending) {
  trace_.ending = ending;
  throw Fault{};
}

}  // namespace warpbook::simulator
