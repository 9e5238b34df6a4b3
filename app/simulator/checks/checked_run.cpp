#include "simulator/checks/checked_run.hpp"

#include <algorithm>

#include "simulator/checks/bounds.hpp"
#include "simulator/checks/convergence.hpp"
#include "simulator/checks/races.hpp"
#include "simulator/checks/rollback.hpp"
#include "simulator/checks/unwritten.hpp"
#include "simulator/observers/counter.hpp"

namespace warpbook::simulator {
namespace {

// The rehearsal takes most of the time, so it gets most of the progress.
constexpr std::uint64_t kProgressShares = 6;

bool isError(const report::Finding& finding) { return finding.severity == report::Severity::Error; }

// What stopped a launch is a finding too, unless the program is not to blame.
void addFault(const std::optional<Fault>& fault, std::vector<report::Finding>& findings) {
  if (!fault || fault->kind == FaultKind::Unsupported || fault->message.empty()) return;
  const std::string kind = findingKindOf(fault->kind);
  const auto isIt = [&](const report::Finding& finding) {
    return finding.kind == kind && finding.where == fault->where;
  };
  if (std::ranges::any_of(findings, isIt)) return;
  findings.push_back({.kind = kind,
                      .where = fault->where,
                      .message = fault->message,
                      .count = fault->threads,
                      .culprit = fault->culprit});
}

CheckedRun rehearse(const Launch& launch, const Kernel& kernel, bool wantsFootprint) {
  Findings findings(kernel);
  BoundsCheck bounds(findings);
  ConvergenceCheck convergence(findings);
  RaceCheck races(kernel, findings);
  UnwrittenCheck unwritten(kernel, findings);
  Rollback rollback;
  Launch rehearsal = withKernel(launch, kernel, true);
  rehearsal.observers = {&bounds, &convergence, &races, &unwritten, &rollback};
  CheckedRun checked{.outcome = run(rehearsal)};
  rollback.restore(launch.memory);
  checked.findings = findings.all();
  if (bounds.fatal) {
    // A card would have stopped there, so whatever stopped the rehearsal later follows from it.
    checked.outcome.fault = bounds.fatal;
  } else {
    addFault(checked.outcome.fault, checked.findings);
  }
  if (wantsFootprint) checked.footprint = races.footprint();
  return checked;
}

}  // namespace

Launch withKernel(const Launch& launch, const Kernel& kernel, bool isRehearsal) {
  Launch changed{.kernel = kernel,
                 .memory = launch.memory,
                 .time = launch.time,
                 .grid = launch.grid,
                 .block = launch.block,
                 .dynamicSharedBytes = launch.dynamicSharedBytes,
                 .parameters = launch.parameters,
                 .multiprocessors = launch.multiprocessors,
                 .blocksPerMultiprocessor = launch.blocksPerMultiprocessor,
                 .start = launch.start,
                 .watchdog = launch.watchdog,
                 .endsEndlessLoops = true,
                 .isRehearsal = isRehearsal};
  if (!launch.progress) return changed;
  changed.progress = [&launch, isRehearsal](std::uint64_t done, std::uint64_t total) {
    const std::uint64_t rehearsed = (kProgressShares - 1) * (isRehearsal ? done : total);
    launch.progress((rehearsed + (isRehearsal ? 0 : done)) / kProgressShares, total);
  };
  return changed;
}

bool waitsForClock(const Kernel& optimised) {
  return std::ranges::any_of(optimised.code, &Instruction::closesClockLoop);
}

CheckedRun runChecked(const Launch& launch, const Kernel& unoptimised, bool wantsFootprint) {
  const Kernel& rehearsed = waitsForClock(launch.kernel) ? launch.kernel : unoptimised;
  CheckedRun checked = rehearse(launch, rehearsed, wantsFootprint);
  const std::optional<Fault>& fault = checked.outcome.fault;
  if (fault && fault->kind == FaultKind::Unsupported && &rehearsed != &launch.kernel) {
    checked = rehearse(launch, launch.kernel, wantsFootprint);
  }
  if (fault) return checked;

  Findings findings(launch.kernel);
  BoundsCheck bounds(findings);
  Counter counter;
  Launch performance = withKernel(launch, launch.kernel, false);
  performance.observers = launch.observers;
  performance.observers.insert(performance.observers.end(), {&bounds, &counter});
  checked.outcome = run(performance);
  checked.counts = counter.counts;
  if (bounds.fatal) checked.outcome.fault = bounds.fatal;
  // After an error, what else goes wrong in the optimised code follows from it.
  if (std::ranges::none_of(checked.findings, isError)) {
    std::ranges::move(findings.all(), std::back_inserter(checked.findings));
  }
  addFault(fault, checked.findings);
  return checked;
}

}  // namespace warpbook::simulator
