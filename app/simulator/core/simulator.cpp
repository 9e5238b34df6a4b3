#include "simulator/core/simulator.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "simulator/advice/advice.hpp"
#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/host_waits.hpp"
#include "simulator/core/repeats.hpp"
#include "simulator/instructions/atomic.hpp"
#include "simulator/instructions/instructions.hpp"
#include "simulator/machine/frames.hpp"
#include "simulator/machine/program.hpp"
#include "simulator/platform/platform.hpp"
#include "simulator/ptx/link.hpp"
#include "simulator/ptx/parser.hpp"
#include "simulator/timing/timed_launch.hpp"
#include "simulator/trace/traced_run.hpp"

namespace warpbook::simulator {
namespace {

std::uint64_t capacityOf(const Profile& profile, std::uint64_t wanted) {
  // The rest of what is free is left for the program's own arrays, and for the checks.
  constexpr std::uint64_t kLeastBytes = std::uint64_t{2} << 30;
  constexpr std::uint64_t kStepBytes = 256 << 20;
  std::uint64_t bytes = wanted > 0 ? wanted : profile.integer("simulatedMemoryBytes");
  if (bytes == 0)
    bytes = std::max(platform::spareMemoryBytes().value_or(0) / 4 * 3 / kStepBytes * kStepBytes,
                     kLeastBytes);
  return std::min<std::uint64_t>(bytes, profile.integer("totalGlobalMem"));
}

ptx::Module parseAndLink(const std::vector<std::string_view>& texts) {
  if (texts.empty()) throw NotPtx();
  std::vector<ptx::Module> modules;
  for (const std::string_view text : texts) {
    if (!ptx::looksLikePtx(text)) throw NotPtx();
    modules.push_back(ptx::parse(text));
  }
  return ptx::link(std::move(modules));
}

bool isAtomicOrVolatile(const Instruction& instruction) {
  return instruction.ordering != Ordering::Plain;
}

bool isSystemAtomic(const Origin& origin) {
  return (origin.spelling.starts_with("atom.") || origin.spelling.starts_with("red.")) &&
         origin.spelling.find(".sys.") != std::string::npos;
}

KernelInfo infoOf(const Kernel& kernel) {
  KernelInfo info{
      .name = kernel.name,
      .parameterBytes = kernel.parameterBytes,
      .localBytes = kernel.localBytes,
      .staticSharedBytes = kernel.staticSharedBytes,
      .maxThreads = kernel.maxThreads,
      .requiredBlock = kernel.requiredBlock,
      .unsupported = kernel.unsupported,
      .canRecurse = canRecurse(kernel),
      .hasAtomicOrVolatile = std::ranges::any_of(kernel.code, isAtomicOrVolatile),
      .hasSystemAtomic = std::ranges::any_of(kernel.origins, isSystemAtomic),
      .hasSystemFence = std::ranges::count(kernel.origins, "membar.sys", &Origin::spelling) > 0};
  for (const Slot& parameter : kernel.parameters) {
    info.parameters.push_back({parameter.offset, parameter.bytes});
  }
  return info;
}

// Only what the interpreter relies on. A card's other limits are the caller's to apply.
void checkLaunch(const Profile& profile, const Kernel& kernel, const LaunchSettings& settings) {
  const auto require = [&](bool holds, const std::string& problem) {
    if (!holds) throw std::invalid_argument(kernel.name + ": " + problem);
  };
  require(kernel.unsupported.empty(), kernel.unsupported);
  require(settings.parameters.size() == kernel.parameterBytes, "the parameters have another size");
  require(std::ranges::min(settings.grid) > 0, "the grid has no blocks");
  const double threads = report::threadsOf({.block = settings.block});
  require(threads > 0 && threads <= profile.number("maxThreadsPerBlock"),
          "a block has no threads, or too many");
  require(settings.blocksPerMultiprocessor > 0, "no block fits on a multiprocessor");
}

// As in a compare-and-swap loop that stands in for atomicAdd, or under a lock.
bool addsFloatsInTurns(const Kernel& kernel) {
  const auto swaps = [](const Instruction& one) { return atomicOf(one) == Atomic::CompareAndSwap; };
  const auto addsFloats = [](const Origin& one) {
    return one.spelling.starts_with("fma.") ||
           (one.spelling.starts_with("add.") && one.spelling.find(".f") != std::string::npos);
  };
  return std::ranges::any_of(kernel.code, swaps) && std::ranges::any_of(kernel.origins, addsFloats);
}

// On a card the order of float atomics varies, and with it their rounding. In the host's own order
// a sum would equal the host's to the last bit, so such a kernel is always shuffled.
void shuffleFloatSums(Launch& launch) {
  const std::vector<Instruction>& code = launch.kernel.code;
  const auto sums = std::ranges::count_if(code, addsFloatsAtomically);
  if (sums == 0 && !addsFloatsInTurns(launch.kernel)) return;
  launch.schedule = {.order = Schedule::kShuffled, .isForRounding = true};
  // With no other atomic or volatile access, no block waits for another.
  if (sums == std::ranges::count_if(code, isAtomicOrVolatile))
    launch.schedule.blocksInAGroup = UINT32_MAX;
}

}  // namespace

struct LoadedPtx::Contents {
  [[nodiscard]] const Kernel& kernelNamed(std::string_view name) const {
    const auto found = std::ranges::find(program.kernels(), name, &Kernel::name);
    if (found == program.kernels().end())
      throw std::invalid_argument("there is no kernel " + std::string(name));
    return *found;
  }

  [[nodiscard]] Launch launchOf(std::string_view name, const LaunchSettings& settings) const {
    const Kernel& kernel = kernelNamed(name);
    checkLaunch(simulator.profile(), kernel, settings);
    Launch launch{settings, kernel, simulator.memory(), simulator.time(),
                  static_cast<std::uint32_t>(simulator.profile().integer("multiProcessorCount"))};
    if (settings.schedule.order == Schedule::kLowestFirst) shuffleFloatSums(launch);
    launch.launchable = program.kernels();
    if (std::ranges::count(kernel.specials, Special::GridWorkspaceLow,
                           &Kernel::SpecialRow::special) > 0) {
      launch.gridWorkspace = simulator.freshGridWorkspace();
      launch.runsOnlySample = false;
    }
    if (!settings.frameOnCard) return launch;
    for (const Routine& routine : kernel.routines) {
      launch.cardFrames.push_back(
          settings.frameOnCard(routine.name.empty() ? kernel.name : routine.name));
    }
    return launch;
  }

  CheckedRun runOrRecall(const Repeats::Manner& manner, const LaunchSettings& settings) {
    return repeats.runOrRecall(manner, settings, [&] { return timed(manner, settings); });
  }

  CheckedRun timed(const Repeats::Manner& manner, const LaunchSettings& settings) {
    Launch launch = launchOf(manner.kernel->name, settings);
    const bool hasNoFrame = settings.assembled && settings.assembled->frameBytes == 0;
    const MachineCode& code =
        machineCode
            .try_emplace({&launch.kernel, hasNoFrame}, launch.kernel, simulator.time(), hasNoFrame)
            .first->second;
    TimedLaunch timer(launch, code, simulator.l2());
    launch.timer = &timer;
    CheckedRun result = manner.checked != nullptr
                            ? runChecked(launch, *manner.checked, manner.wantsFootprint)
                            : CheckedRun{simulator::run(launch)};
    if (settings.explainsSpeed && !timer.usage().instructions.empty()) {
      explainSpeed(launch.kernel, timer.usage(), simulator.time(), simulator.profile(), settings,
                   result.outcome);
    }
    return result;
  }

  const Kernel& formToCheck(const Kernel& kernel) {
    try {
      return program.unoptimised(kernel);
    } catch (const std::runtime_error&) {
      return kernel;  // NOLINT(bugprone-return-const-ref-from-parameter): the program owns it
    }
  }

  Simulator& simulator;
  Program program;
  int target = 0;
  std::vector<KernelInfo> kernels;
  std::map<std::pair<const Kernel*, bool>, MachineCode> machineCode;  // made at the first launch
  Repeats repeats{simulator.memory(), simulator.l2()};
};

Simulator::Simulator(Profile profile, const SimulatorOptions& options)
    : profile_(std::move(profile)),
      time_(profile_),
      memory_(capacityOf(profile_, options.memoryBytes)),
      newestPtxVersion_(options.newestPtxVersion) {
  if (options.checks) memory_.trackWrites();
}

std::uint64_t Simulator::freshGridWorkspace() {
  if (!gridWorkspace_) gridWorkspace_ = memory_.allocate(kGridWorkspaceBytes, "cooperative_groups");
  if (!gridWorkspace_) throw std::bad_alloc();
  memory_.markWritten(gridWorkspace_->start, kGridWorkspaceBytes);
  std::fill_n(gridWorkspace_->data, kGridWorkspaceBytes, std::byte{0});
  return gridWorkspace_->start;
}

LoadedPtx Simulator::load(const std::vector<std::string_view>& texts) {
  const ptx::Module module = parseAndLink(texts);
  if (module.version > newestPtxVersion_) throw PtxTooNew();
  if (module.target > profile_.capability())
    throw InvalidPtx(1, ".target is newer than the device");
  auto contents = std::make_unique<LoadedPtx::Contents>(
      LoadedPtx::Contents{*this, Program(module, memory_, instructionSet()), module.target});
  for (const Kernel& kernel : contents->program.kernels()) {
    if (std::cmp_greater(kernel.staticSharedBytes, profile_.integer("sharedMemPerBlock")))
      throw InvalidPtx(1, kernel.name + " uses too much shared data");
    contents->kernels.push_back(infoOf(kernel));
  }
  return LoadedPtx(std::move(contents));
}

LoadedPtx::LoadedPtx(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
LoadedPtx::LoadedPtx(LoadedPtx&& other) noexcept = default;
LoadedPtx& LoadedPtx::operator=(LoadedPtx&& other) noexcept = default;
LoadedPtx::~LoadedPtx() = default;

const std::vector<KernelInfo>& LoadedPtx::kernels() const { return contents_->kernels; }

const Region* LoadedPtx::variable(std::string_view name) const {
  return contents_->program.variable(name);
}

std::uint64_t LoadedPtx::constantBytes() const { return contents_->program.constantBytes(); }

int LoadedPtx::target() const { return contents_->target; }

void LoadedPtx::setDebugPtx(const std::vector<std::string_view>& texts) {
  contents_->program.setUnoptimised(parseAndLink(texts));
}

bool LoadedPtx::hasDebugForm(std::string_view kernel) {
  const Kernel& optimised = contents_->kernelNamed(kernel);
  return &contents_->program.unoptimised(optimised) != &optimised;
}

Outcome LoadedPtx::run(std::string_view kernel, const LaunchSettings& settings) {
  return contents_->runOrRecall({&contents_->kernelNamed(kernel)}, settings).outcome;
}

CheckedRun LoadedPtx::check(std::string_view kernel, const LaunchSettings& settings,
                            bool wantsFootprint) {
  const Kernel& optimised = contents_->kernelNamed(kernel);
  return contents_->runOrRecall({&optimised, &contents_->formToCheck(optimised), wantsFootprint},
                                settings);
}

std::uint64_t LoadedPtx::recalledLaunches() const { return contents_->repeats.recalled(); }

report::Trace LoadedPtx::trace(std::string_view kernel, const LaunchSettings& settings,
                               std::uint64_t block) {
  const Launch launch = contents_->launchOf(kernel, settings);
  return runTraced(launch, contents_->formToCheck(launch.kernel), block);
}

bool LoadedPtx::waitsForHost(std::string_view kernel, const LaunchSettings& settings) {
  return simulator::waitsForHost(contents_->launchOf(kernel, settings));
}

}  // namespace warpbook::simulator
