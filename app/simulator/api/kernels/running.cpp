#include "simulator/api/kernels/running.hpp"

#include <algorithm>
#include <cstring>
#include <deque>

#include "report/channel.hpp"
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/checks/child_races.hpp"
#include "simulator/api/checks/unwritten_causes.hpp"
#include "simulator/api/kernels/debug_ptx.hpp"
#include "simulator/api/kernels/launch_conditions.hpp"
#include "simulator/api/kernels/pace.hpp"
#include "simulator/api/kernels/tracing.hpp"

namespace warpbook::simulator {
namespace {

// Each ancestor of a child is still pending, and takes some of this computer's stack.
constexpr int kDeepestChild = 1024;
// An H100 starts a child this many times later than a kernel that the host has queued.
constexpr double kChildStartFactor = 3.7;

void reportChecked(Device& device, CheckedRun& checked, std::uint64_t number,
                   const Operation& operation) {
  device.latestLaunchHadAtomics = checked.counts.globalAtomics > 0;
  for (report::Finding& finding : checked.findings) {
    const bool aboutPointer = finding.kind == FindingKind::InvalidPointer;
    const bool aboutFreedMemory = finding.kind == FindingKind::UseAfterFree &&
                                  finding.message.key != "simulator.returned_local";
    if (aboutPointer && anAllocationFailed()) continue;
    if (finding.culprit) finding.culprit->launch = number;
    if (finding.where.line == 0) {
      finding.where = lineAt(operation.site);
    } else if (!finding.other && (aboutPointer || aboutFreedMemory)) {
      finding.other = lineAt(operation.site);
    }
    explainUnwritten(finding);
    reportFinding(finding);
  }
}

class Family {
 public:
  Family(Device& device, Module& module, const LaunchSettings& first, const Operation& operation)
      : device_(device), module_(module), first_(first), operation_(operation) {}

  // A tail launch takes its parent's place, so a chain of them is a loop.
  FinishedWork runWhole(CheckedRun own, const ChildWork* maker, int depth) {
    FinishedWork whole{maker};
    std::deque<ChildWork> tails;
    while (true) {
      whole.duration += runChildren(own, tails, depth);
      addTouches(whole.touches, std::move(own.footprint));
      if (tails.empty() || outcome.fault) return whole;
      const ChildWork tail = std::move(tails.front());
      tails.pop_front();
      own = runAlone(tail, depth);
    }
  }

  CheckedRun runKernel(const Function& function, LaunchSettings& launch, bool isChild) {
    const KernelInfo& kernel = *function.kernel;
    Pace pace(device_, function.nameInSource, launch);
    launch.heapUsed = device_.heapUsed.value_or(0);
    CheckedRun run;
    if (checking()) {
      const std::uint64_t number = device_.checkedLaunches++;
      findDebugPtx(module_, kernel);
      traceIfAsked(number, module_, kernel, launch);
      run = module_.program.check(
          kernel.name, launch, isChild || device_.usedStreams || device_.memory.hasHostVisible());
      reportChecked(device_, run, number, operation_);
      report::channel::send(report::Launch{function.nameInSource, launch.grid, launch.block,
                                           launch.dynamicSharedBytes, run.counts});
    } else {
      run.outcome = module_.program.run(kernel.name, launch);
    }
    keep(run.outcome);
    return run;
  }

  Outcome outcome;  // of all together, but with no duration

 private:
  void keep(Outcome& one) {
    if (one.heapUsed) device_.heapUsed = one.heapUsed;
    for (const auto& [handle, value] : one.conditions) {
      device_.conditions[handle] = value;
    }
    outcome.fault = one.fault;
    const bool fits = outcome.output.size() + one.output.size() <= kMostOutputBytes;
    outcome.outputBytesLost += one.outputBytesLost + (fits ? 0 : one.output.size());
    if (fits) outcome.output += std::exchange(one.output, {});
    outcome.errors += one.errors;
    if (!one.speed) return;
    outcome.speed = std::move(one.speed);
    outcome.slowdowns = std::move(one.slowdowns);
  }

  CheckedRun runAlone(const ChildWork& child, int depth) {
    CheckedRun run =
        child.kind == ChildWork::Kind::Launch ? launchChild(child, depth) : transfer(child);
    run.outcome.duration += static_cast<Nanoseconds>(
        kChildStartFactor * static_cast<double>(device_.hostTimes.kernelStart));
    return run;
  }

  CheckedRun launchChild(const ChildWork& child, int depth) {
    const Function& function = device_.functions.at(module_.functions.at(child.kernel));
    LaunchSettings launch{.grid = child.grid,
                          .block = child.block,
                          .dynamicSharedBytes = child.dynamicSharedBytes,
                          .parameters = child.parameters,
                          .textures = first_.textures,
                          .start = first_.start,
                          .watchdog = device_.watchdog};
    setConditions(device_, function, launch);
    if (depth == kDeepestChild) launch.mostPendingLaunches = 0;
    if (function.kernel->unsupported.empty() && launch.blocksPerMultiprocessor > 0)
      return runKernel(function, launch, true);
    outcome.fault = Fault{
        FaultKind::Unsupported, child.where, {"simulator.unsupported", {function.nameInSource}}};
    return {};
  }

  CheckedRun transfer(const ChildWork& child) {
    const bool copies = child.kind == ChildWork::Kind::Copy;
    if (child.bytes == 0) return {};
    const std::byte* const from = copies ? device_.memory.find(child.from, child.bytes) : nullptr;
    std::byte* const to = device_.memory.find(child.to, child.bytes);
    if (to == nullptr || (copies && from == nullptr)) {
      outcome.fault = Fault{FaultKind::OutOfBounds,
                            child.where,
                            {"api.child_transfer", {std::to_string(child.bytes)}}};
      if (checking())
        reportFinding({.kind = FindingKind::OutOfBounds,
                       .where = child.where,
                       .message = outcome.fault->message});
      return {};
    }
    CheckedRun run{.footprint = {{child.to, child.bytes, Direction::Store, child.where}}};
    if (copies) {
      std::memmove(to, from, child.bytes);
      device_.memory.copyMarks(child.to, child.from, child.bytes);
      addTouches(run.footprint, {{child.from, child.bytes, Direction::Load, child.where}});
    } else {
      std::memset(to, static_cast<int>(child.from), child.bytes);
      device_.memory.markWritten(child.to, child.bytes);
    }
    run.outcome.duration =
        device_.simulator.l2().transfer(copies ? child.from : 0, child.to, child.bytes);
    return run;
  }

  // Returns when the parent and all of these have ended. Their touches join the parent's, and the
  // tail launches go to the front of `tails`.
  Nanoseconds runChildren(CheckedRun& parent, std::deque<ChildWork>& tails, int depth) {
    std::vector<ChildWork>& children = parent.outcome.children;
    std::vector<FinishedWork> finished(children.size());
    std::vector<Nanoseconds> ends(children.size());
    Nanoseconds end = parent.outcome.duration;
    for (std::size_t index = 0; index < children.size() && !outcome.fault; ++index) {
      const ChildWork& child = children[index];
      if (child.isTail) continue;
      finished[index] = runWhole(runAlone(child, depth + 1), &child, depth + 1);
      // The parent is taken to make its children at an even pace.
      Nanoseconds start = parent.outcome.duration * (index + 1) / children.size();
      for (const std::size_t earlier : child.after) {
        start = std::max(start, ends[earlier]);
      }
      ends[index] = start + finished[index].duration;
      end = std::max(end, ends[index]);
    }
    if (checking() && !outcome.fault) reportChildRaces(parent, finished);
    std::vector<Touch> touches;
    for (const FinishedWork& work : finished) {
      touches.insert(touches.end(), work.touches.begin(), work.touches.end());
    }
    addTouches(parent.footprint, std::move(touches));
    for (ChildWork& child : children | std::views::reverse) {
      if (child.isTail) tails.push_front(std::move(child));
    }
    return end;
  }

  Device& device_;
  Module& module_;
  const LaunchSettings& first_;
  const Operation& operation_;
};

}  // namespace

Outcome runWithChildren(Device& device, const Function& function, LaunchSettings& launch,
                        Operation& operation) {
  Family family(device, *function.module, launch, operation);
  FinishedWork whole = family.runWhole(family.runKernel(function, launch, false), nullptr, 0);
  operation.touches = std::move(whole.touches);
  Outcome outcome = std::move(family.outcome);
  outcome.duration = whole.duration;
  // Thrust's and CUB's kernels have no line of the student's.
  if (outcome.fault && outcome.fault->where.line == 0)
    outcome.fault->where = lineAt(operation.site);
  return outcome;
}

}  // namespace warpbook::simulator
