#include "simulator/checks/checked_run.hpp"

#include <algorithm>
#include <variant>

#include "simulator/checks/async_copies.hpp"
#include "simulator/checks/bounds.hpp"
#include "simulator/checks/convergence.hpp"
#include "simulator/checks/inner_bounds.hpp"
#include "simulator/checks/operands.hpp"
#include "simulator/checks/quiet_arrays.hpp"
#include "simulator/checks/races.hpp"
#include "simulator/checks/rollback.hpp"
#include "simulator/checks/teams.hpp"
#include "simulator/checks/unwritten.hpp"
#include "simulator/counts/counter.hpp"

namespace warpbook::simulator {
namespace {

// The rehearsal takes most of the time, so it gets most of the progress.
constexpr std::uint64_t kProgressShares = 6;

constexpr int kMostShuffles = 5;
// Trying them costs too much beyond this many threads, whose sums seldom round alike.
constexpr std::uint64_t kMostThreadsReshuffled = 1 << 17;

// With fewer blocks than this, starting over could cost as much as it saves.
constexpr std::uint64_t kFewestBlocksUnrecorded = 8;
constexpr std::size_t kMostStarts = 6;

struct Rehearsers {
  struct Options : RaceCheck::Options {
    bool skimsSharedReads = false;
  };

  Rehearsers(const Kernel& kernel, Spread& spread, const Options& options, const Rehearsers* first)
      : findings(kernel, spread),
        flow(kernel),
        bounds(findings),
        innerBounds(kernel, findings, flow),
        operands(kernel, findings, flow),
        convergence(findings),
        copies(findings),
        races(kernel, findings, flow, options, first != nullptr ? &first->races : nullptr),
        rollback(first != nullptr ? first->rollback : Rollback()),
        unwritten(kernel, findings) {
    if (!options.skimsSharedReads) return;
    quietArrays.emplace(QuietArrays::Checks{innerBounds, convergence, copies, races, unwritten},
                        first != nullptr && first->quietArrays ? &*first->quietArrays : nullptr);
  }

  // The marks of unwritten bytes are kept before they change.
  std::vector<Observer*> observers() {
    std::vector<Observer*> all{&bounds, &innerBounds, &operands, &convergence,
                               &copies, &races,       &rollback, &unwritten};
    if (quietArrays) all.push_back(&*quietArrays);
    return all;
  }

  Findings findings;
  LazyDataFlow flow;
  BoundsCheck bounds;
  InnerBoundsCheck innerBounds;
  OperandCheck operands;
  ConvergenceCheck convergence;
  AsyncCopyCheck copies;
  RaceCheck races;
  Rollback rollback;
  UnwrittenCheck unwritten;
  std::optional<QuietArrays> quietArrays;
};

struct Counters {
  using Options = std::monostate;

  Counters(const Kernel& kernel, Spread& spread, const Options& /*options*/,
           const Counters* /*first*/)
      : findings(kernel, spread), bounds(findings) {}

  std::vector<Observer*> observers() { return {&bounds, &counter}; }

  Findings findings;
  BoundsCheck bounds;
  Counter counter;
};

// What stopped a launch is a finding too, unless the program is not to blame.
void addFault(const std::optional<Fault>& fault, std::vector<report::Finding>& findings) {
  if (!fault || fault->kind == FaultKind::Unsupported || fault->message.empty()) return;
  const FindingKind kind = findingKindOf(fault->kind);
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

// Locks and flags order threads only as they happened to come, so here they come the other way.
void settleOpenQuestions(const Launch& launch, const Kernel& kernel, LazyDataFlow& flow,
                         const RaceCheck::OpenQuestions& questions,
                         std::vector<report::Finding>& known) {
  Spread oneCore;
  Findings findings(kernel, oneCore);
  BoundsCheck bounds(findings);
  const RaceCheck::Options options{questions};
  RaceCheck races(kernel, findings, flow, options);
  Rollback rollback;
  Launch rehearsal = withKernel(launch, kernel, true);
  rehearsal.progress = nullptr;
  if (questions.usedSignals) {
    const bool wasReversed = launch.schedule.order == Schedule::kHighestFirst;
    rehearsal.schedule = {wasReversed ? Schedule::kLowestFirst : Schedule::kHighestFirst, true};
  }
  rehearsal.observers = {&bounds, &races, &rollback};
  const std::optional<Fault> fault = run(rehearsal).fault;
  rollback.restore(launch.memory);
  for (report::Finding& finding : findings.all()) {
    const auto isSame = [&](const report::Finding& other) {
      return other.kind == finding.kind &&
             (other.where == finding.where || other.other == finding.where);
    };
    if (finding.isError())
      std::erase_if(known, [&](const auto& other) { return isSame(other) && !other.isError(); });
    if (std::ranges::none_of(known, isSame)) known.push_back(std::move(finding));
  }
  // Waiting for a block that this order holds back is not the kernel's fault.
  if (fault && fault->kind != FaultKind::Timeout) addFault(fault, known);
}

// Two orders can round a sum alike by chance, and an exact comparison with the host's sum would
// then pass. So a few are tried. If all agree with the usual order, the sum is probably exact.
Schedule scheduleThatRoundsOtherwise(const Launch& launch) {
  Launch trial = withKernel(launch, launch.kernel, true);
  trial.progress = nullptr;
  const auto digestAfter = [&] {
    Spread oneCore;
    Findings ignored(launch.kernel, oneCore);
    BoundsCheck bounds(ignored);
    Rollback rollback;
    trial.observers = {&bounds, &rollback};
    run(trial);
    const std::size_t digest = rollback.digest(launch.memory);
    rollback.restore(launch.memory);
    return digest;
  };
  const std::size_t usual = digestAfter();
  trial.schedule = launch.schedule;
  for (int tries = 1; tries < kMostShuffles && digestAfter() == usual; ++tries) {
    ++trial.schedule.order;
  }
  return trial.schedule;
}

bool makesChildren(const Instruction& instruction) {
  return instruction.callsDriver &&
         static_cast<DriverCall>(instruction.mode) == DriverCall::Launching;
}

// Leaves memory as it was.
std::shared_ptr<Teams<Rehearsers>> runRehearsal(const Launch& launch, const Kernel& kernel,
                                                bool wantsFootprint, Outcome& outcome) {
  Rehearsers::Options options{{.wantsFootprint = wantsFootprint}};
  if (volume(launch.grid) >= kFewestBlocksUnrecorded &&
      std::ranges::none_of(kernel.code, makesChildren)) {
    options.recorded.emplace();
    options.skimsSharedReads = kernel.staticSharedBytes + launch.dynamicSharedBytes > 0;
  }
  for (bool allowsMoreCores = true;;) {
    Launch rehearsal = withKernel(launch, kernel, true);
    const auto teams = std::make_shared<Teams<Rehearsers>>(rehearsal, options, allowsMoreCores);
    try {
      outcome = run(rehearsal);
      // Blocks after the one that failed have run too.
      if (teams->wasSpread() && (outcome.fault || teams->fatal())) throw StartOver{};
      teams->first().rollback.restore(launch.memory);
      return teams;
    } catch (const StartOver& why) {
      teams->first().rollback.restore(launch.memory, true);
      if (why.recordsSharedReads) {
        options.skimsSharedReads = false;
      } else if (!why.allocation) {
        allowsMoreCores = false;
      } else if (options.recorded && options.recorded->size() < kMostStarts) {
        options.recorded->insert(*why.allocation);
      } else {
        options.recorded.reset();
      }
    }
  }
}

CheckedRun rehearse(const Launch& launch, const Kernel& kernel, bool wantsFootprint) {
  CheckedRun checked;
  const auto teams = runRehearsal(launch, kernel, wantsFootprint, checked.outcome);
  checked.findings = teams->findings();
  if (const std::optional<Fault> fatal = teams->fatal()) {
    // A card would have stopped there, so whatever stopped the rehearsal later follows from it.
    checked.outcome.fault = fatal;
  } else {
    addFault(checked.outcome.fault, checked.findings);
  }
  if (wantsFootprint || !checked.outcome.children.empty())
    checked.footprint = teams->first().races.footprint();
  if (!checked.outcome.children.empty()) {
    checked.rivalOf = [teams](const ChildWork& child, const std::vector<Touch>& touches) {
      return teams->first().races.rivalOf(child, touches);
    };
  }
  RaceCheck::OpenQuestions questions;
  for (const Rehearsers& team : teams->all()) {
    team.races.addOpenQuestions(questions);
  }
  if (questions.any() && !checked.outcome.fault && !hasError(checked.findings))
    settleOpenQuestions(launch, kernel, teams->first().flow, questions, checked.findings);
  return checked;
}

}  // namespace

Launch withKernel(const Launch& launch, const Kernel& kernel, bool isRehearsal) {
  const LaunchSettings& settings = launch;
  Launch changed{settings, kernel, launch.memory, launch.time, launch.multiprocessors};
  changed.launchable = launch.launchable;
  changed.gridWorkspace = launch.gridWorkspace;
  changed.endsEndlessLoops = true;
  changed.isRehearsal = isRehearsal;
  if (isRehearsal && launch.schedule.isForRounding) changed.schedule = {};
  // Unoptimised code needs more stack than a card will.
  if (&kernel == &launch.kernel) changed.cardFrames = launch.cardFrames;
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

  Launch realRun = withKernel(launch, launch.kernel, false);
  if (launch.schedule.isForRounding &&
      volume(launch.grid) * volume(launch.block) <= kMostThreadsReshuffled)
    realRun.schedule = scheduleThatRoundsOtherwise(launch);
  realRun.timer = launch.timer;
  Teams<Counters> teams(realRun, {}, true);
  checked.outcome = run(realRun);
  checked.counts = teams.first().counter.counts;
  for (const Counters& team : teams.all() | std::views::drop(1)) {
    checked.counts += team.counter.counts;
  }
  if (const std::optional<Fault> fatal = teams.fatal()) checked.outcome.fault = fatal;
  // After an error, what else goes wrong in the optimised code follows from it.
  if (!hasError(checked.findings)) {
    std::ranges::move(teams.findings(), std::back_inserter(checked.findings));
  }
  addFault(fault, checked.findings);
  return checked;
}

}  // namespace warpbook::simulator
