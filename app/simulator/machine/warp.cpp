#include "simulator/machine/warp.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "simulator/machine/block.hpp"
#include "simulator/machine/clock_loop.hpp"
#include "simulator/machine/collectives.hpp"
#include "simulator/machine/control_flow.hpp"
#include "simulator/machine/frames.hpp"
#include "simulator/machine/loop_watching.hpp"

namespace warpbook::simulator {
namespace {

using State = Path::State;

constexpr std::uint32_t kNowhere = std::numeric_limits<std::uint32_t>::max();

// Lanes that are inside a call come before those that wait after it.
Path* earliest(Warp& warp, State state) {
  const auto rank = [&](const Path& path) {
    return std::pair(kNowhere - warp.frames[path.frame].depth, path.next);
  };
  Path* best = nullptr;
  for (Path& path : warp.paths) {
    if (path.state == state && (best == nullptr || rank(path) < rank(*best))) best = &path;
  }
  return best;
}

Path remove(Warp& warp, Path& path) {
  const Path removed = path;
  path = warp.paths.back();
  warp.paths.pop_back();
  return removed;
}

// Where the next ready lanes of the running frame wait.
std::uint32_t meetingPoint(const Warp& warp) {
  std::uint32_t meeting = kNowhere;
  for (const Path& path : warp.paths) {
    if (path.state == State::Ready && path.frame == warp.frame) {
      meeting = std::min(meeting, path.next);
    }
  }
  return meeting;
}

// True if the path has used up its turn.
bool jumpBack(Warp& warp, const Instruction& branch, LaneMask lanes) {
  if (branch.closesClockLoop) skipClockLoop(warp, branch, lanes);
  if (warp.ticks > warp.block->deadline) {
    if (!warp.block->launch.endsEndlessLoops) throw Fault{FaultKind::Timeout};
    throw faultOf(FaultKind::Timeout, warp, firstLane(lanes), branch, "overdue_loop");
  }
  return --warp.loopsLeft < 0;
}

// Carries out all but branches and plain instructions. True if the lanes go straight on.
bool control(Warp& warp, const Instruction& instruction, LaneMask lanes, std::uint32_t next) {
  switch (instruction.flow) {
    case Flow::Call:
      if (warp.ticks > warp.block->deadline) throw Fault{FaultKind::Timeout};
      call(warp, instruction, lanes, next);
      return false;
    case Flow::Return:
      leave(warp, lanes);
      return false;
    case Flow::Exit:
      warp.live &= ~lanes;
      for (Frame& frame : warp.frames) {
        frame.lanes &= ~lanes;
      }
      return false;
    case Flow::Barrier:
      park(warp, {next - 1, lanes, State::AtBarrier, warp.frame});
      return false;
    case Flow::Collective:
      if (exchangeIfAllPresent(warp, instruction, lanes)) return true;
      park(warp, {next - 1, lanes, State::AtCollective, warp.frame});
      return false;
    case Flow::Wait: {
      instruction.handler(warp, instruction, lanes);
      const LaneMask passed = lanes & warp.predicate(instruction.results[0]);
      if (passed == lanes) return true;
      park(warp, {next, passed, State::Ready, warp.frame});
      park(warp, {next - 1, lanes & ~passed, State::AtMemoryBarrier, warp.frame});
      return false;
    }
    default:
      throw unsupportedFault(warp, instruction);
  }
}

// Counts the instructions that a path runs, with work only where it starts, jumps and stops.
class StraightRuns {
 public:
  StraightRuns(Warp& warp, std::uint32_t first) : warp_(warp), first_(first) {}

  void jump(std::uint32_t end, std::uint32_t target) {
    std::int64_t* const changes = warp_.block->executionChanges.data();
    ++changes[first_];
    --changes[end];
    warp_.instructions += end - first_;
    first_ = target;
  }

 private:
  Warp& warp_;
  std::uint32_t first_;
};

bool isWatched(const Warp& warp, Range code) {
  return warp.watched != nullptr && warp.watched[code.begin] < code.end;
}

// Returns the steps that are left, if an access has ended the warp's turn or may have made an
// observer watch them.
template <bool Observed>
[[gnu::always_inline]] inline const Shortcuts::Step* runChain(Warp& warp,
                                                              const Shortcuts::Step& first,
                                                              LaneMask lanes) {
  warp.knownRows = {};
  for (const Shortcuts::Step* link = &first; link != nullptr; link = link->then) {
    link->handler(warp, *link->instruction, lanes);
    if (Observed && link->accesses && (warp.yields || warp.watched != nullptr)) return link->then;
  }
  return nullptr;
}

// Runs one path until it splits, waits, calls, returns or catches up with the next ready one.
template <bool Observed, bool OneInstruction = false>
void follow(Warp& warp, Path path) {
  const Block& block = *warp.block;
  const Instruction* const code = block.launch.kernel.code.data();
  const Ticks residentWarps = block.residentWarps;
  warp.frame = path.frame;
  const bool endsUnwatchedLoop = warp.loopWatch.unwatchedUntil != 0 && path.frame == 0;
  const std::uint32_t meeting =
      std::min(meetingPoint(warp), endsUnwatchedLoop ? warp.loopWatch.unwatchedUntil : kNowhere);

  std::uint32_t next = path.next;
  LaneMask active = path.lanes;
  StraightRuns runs(warp, next);
  Ticks effort = 0;
  const Shortcuts& shortcuts = block.launch.kernel.shortcuts;
  const Shortcuts::Step* const usual = shortcuts.usual.data();
  const Shortcuts::Step* const repeated = shortcuts.repeated.data();
  std::uint32_t repeatsUntil = 0;
  while (next < meeting) {
    const Shortcuts::Step& step = (next < repeatsUntil ? repeated : usual)[next];
    if (!OneInstruction && step.handler != nullptr && step.next <= meeting &&
        (!Observed || (warp.timer == nullptr && !isWatched(warp, {next, step.next})))) {
      warp.ticks += step.waitTicks + step.issueTicks * residentWarps;
      effort += step.effort;
      next = step.next;
      if (const Shortcuts::Step* const rest = runChain<Observed>(warp, step, active)) {
        warp.ticks -= rest->waitTicks + rest->issueTicks * residentWarps;
        effort -= rest->effort;
        next = rest->first;
      }
      if (Observed && warp.yields) break;
      continue;
    }
    const Instruction& instruction = code[next++];
    const LaneMask enabled = active & warp.predicate(instruction.guard);
    warp.ticks += instruction.waitTicks + instruction.issueTicks * residentWarps;
    effort += instruction.waitTicks + kTicksPerCycle;
    if (Observed && warp.timer != nullptr)
      warp.timer->executing(warp, instruction, active, enabled);
    if (Observed && isWatched(warp, {next - 1, next})) {
      tell(block, &Observer::executing, warp, instruction, active, enabled);
    }
    if (instruction.flow == Flow::Next) [[likely]] {
      if (enabled != 0) instruction.handler(warp, instruction, enabled);
      if (Observed && warp.yields) break;
    } else if (instruction.flow == Flow::Branch) {
      if (Observed && instruction.guard.offset != 0) {
        for (Observer* observer : block.branchObservers) {
          observer->branching(warp, instruction, active, enabled);
        }
      }
      if (enabled == 0 && OneInstruction) break;
      if (enabled == 0) continue;
      const bool loops = instruction.target < next;
      const bool turnIsOver = loops && jumpBack(warp, instruction, enabled);
      bool timerSwitches = false;
      if (loops && block.timer != nullptr) {
        warp.effort += std::exchange(effort, 0);
        timerSwitches = switchTimerInLoop(warp, instruction);
      }
      if (turnIsOver || timerSwitches || enabled != active) {
        park(warp, {instruction.target, enabled, turnIsOver ? State::Postponed : State::Ready,
                    path.frame});
        active &= ~enabled;
        break;
      }
      if (loops) repeatsUntil = instruction.closesInnerLoop ? next : 0;
      runs.jump(next, instruction.target);
      next = instruction.target;
    } else if (enabled != 0 && !control(warp, instruction, enabled, next)) {
      active &= ~enabled;
      break;
    }
    if (OneInstruction) break;
  }
  runs.jump(next, next);
  warp.effort += effort;
  park(warp, {next, active, State::Ready, path.frame});
}

}  // namespace

void letWait(Warp& warp, Ticks ticks) {
  warp.ticks += ticks;
  warp.effort += ticks;
  if (warp.timer != nullptr) warp.timer->waited(warp, ticks);
}

void park(Warp& warp, Path path) {
  if (path.lanes == 0) return;
  for (Path& other : warp.paths) {
    if (other.next == path.next && other.state == path.state && other.frame == path.frame) {
      other.lanes |= path.lanes;
      return;
    }
  }
  warp.paths.push_back(path);
}

const Path* nextPath(Warp& warp) {
  const Path* ready = earliest(warp, State::Ready);
  return ready == nullptr && releaseCollectives(warp) ? nextPath(warp) : ready;
}

void runInstruction(Warp& warp) {
  follow<true, true>(warp, remove(warp, *earliest(warp, State::Ready)));
  warp.yields = false;
}

// Always running the earliest path makes lanes that went ahead wait for the rest.
bool runWarp(Warp& warp) {
  const Launch& launch = warp.block->launch;
  const bool isObserved =
      !launch.observers.empty() || launch.schedule.interleaves || launch.gridWorkspace != 0;
  warp.loopsLeft = kLoopsInATurn;
  do {
    while (Path* ready = earliest(warp, State::Ready)) {
      if (warp.block->timer != nullptr) switchTimerAfterLoop(warp, *ready);
      const auto step = isObserved || warp.timer != nullptr ? follow<true> : follow<false>;
      step(warp, remove(warp, *ready));
      if (std::exchange(warp.yields, false)) return false;
    }
  } while (releaseCollectives(warp));

  bool stopped = true;
  while (Path* postponed = earliest(warp, State::Postponed)) {
    Path path = remove(warp, *postponed);
    path.state = State::Ready;
    park(warp, path);
    stopped = false;
  }
  const Path* waiting = earliest(warp, State::AtCollective);
  if (stopped && waiting != nullptr && earliest(warp, State::AtMemoryBarrier) == nullptr)
    throw stuckFault(warp, *waiting);
  return stopped;
}

}  // namespace warpbook::simulator
