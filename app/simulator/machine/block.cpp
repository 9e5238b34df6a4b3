#include "simulator/machine/block.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "simulator/machine/barriers.hpp"

namespace warpbook::simulator {
namespace {

constexpr int kRoundsInARun = 64;
constexpr int kYieldsOfAWarp = 64;
// Most blocks that store nothing for a run or two are only computing.
constexpr int kQuietRunsUnsuspected = 4;

std::uint32_t valueOf(const Kernel::SpecialRow& row, const Warp& warp, int lane) {
  const Launch& launch = warp.block->launch;
  const LaneMask own = LaneMask{1} << lane;
  switch (row.special) {
    case Special::ThreadIndex:
      break;  // see fillThreadIndices
    case Special::BlockSize:
      return launch.block[row.axis];
    case Special::BlockIndex:
      return warp.block->placement.index[row.axis];
    case Special::GridSize:
      return launch.grid[row.axis];
    case Special::Lane:
      return lane;
    case Special::LanesEqual:
      return own;
    case Special::LanesBelow:
      return own - 1;
    case Special::LanesUpTo:
      return own | (own - 1);
    case Special::LanesAbove:
      return ~(own | (own - 1));
    case Special::LanesFrom:
      return ~(own - 1);
    case Special::WarpIndex:
      return warp.index;
    case Special::Multiprocessor:
      return warp.block->placement.multiprocessor;
    case Special::MultiprocessorCount:
      return launch.multiprocessors;
    case Special::DynamicSharedBytes:
      return launch.dynamicSharedBytes;
    case Special::GridWorkspaceHigh:
      return launch.gridWorkspace >> 32;
    case Special::GridWorkspaceLow:
      return static_cast<std::uint32_t>(launch.gridWorkspace);
  }
  return 0;
}

bool changesWithBlock(Special special) {
  return special == Special::BlockIndex || special == Special::Multiprocessor;
}

// Counting is much quicker than a division for each lane.
void fillThreadIndices(const Kernel::SpecialRow& special, Warp& warp) {
  const report::Dimensions& size = warp.block->launch.block;
  report::Dimensions position = positionOf(std::uint64_t{warp.index} * kLanes, size);
  for (std::uint32_t& cell : warp.row<std::uint32_t>(special.row)) {
    cell = position[special.axis];
    if (++position[0] < size[0]) continue;
    position[0] = 0;
    if (++position[1] < size[1]) continue;
    position[1] = 0;
    ++position[2];
  }
}

void fillFixedRows(const Kernel& kernel, Warp& warp) {
  std::fill_n(warp.registers, kernel.registerBytes, kUnwritten);
  warp.setPredicate(Operand{}, kAllLanes, kAllLanes);
  for (const ConstantRow& constant : kernel.constants) {
    if (constant.row.cellBytes == 8) {
      warp.row<std::uint64_t>(constant.row).fill(constant.bits);
    } else {
      warp.row<std::uint32_t>(constant.row).fill(static_cast<std::uint32_t>(constant.bits));
    }
  }
  for (const Kernel::SpecialRow& special : kernel.specials) {
    Row<std::uint32_t>& row = warp.row<std::uint32_t>(special.row);
    if (special.special == Special::ThreadIndex) {
      fillThreadIndices(special, warp);
    } else if (differsByLane(special.special)) {
      for (int lane = 0; lane < kLanes; ++lane) {
        row[lane] = valueOf(special, warp, lane);
      }
    } else {
      row.fill(valueOf(special, warp, 0));
    }
  }
}

void startWarp(Warp& warp) {
  const Launch& launch = warp.block->launch;
  for (const Kernel::SpecialRow& special : launch.kernel.specials) {
    if (!changesWithBlock(special.special)) continue;
    warp.row<std::uint32_t>(special.row).fill(valueOf(special, warp, 0));
  }
  const std::uint64_t threads = volume(launch.block) - std::uint64_t{warp.index} * kLanes;
  warp.live = threads >= kLanes ? kAllLanes : (LaneMask{1} << threads) - 1;
  warp.ticks = warp.block->placement.start;
  warp.paths.assign(1, {.lanes = warp.live});
  warp.frames.front().lanes = warp.live;
  warp.frame = 0;
  warp.watched = nullptr;
  warp.timer = warp.block->timer;
  warp.instructions = warp.effort = warp.clockLead = warp.lastReading = 0;
  warp.loopWatch = {};
}

// The jump that closes a loop is on the loop's own line, and its first instruction may be on none.
const Instruction& closingOf(const std::vector<Instruction>& code, std::uint32_t start) {
  const auto closing = std::find_if(code.begin() + start, code.end(), [&](const Instruction& jump) {
    return jump.flow == Flow::Branch && jump.target == start;
  });
  return closing != code.end() ? *closing : code[start];
}

bool hasReadyPath(const Warp& warp) {
  return std::ranges::count(warp.paths, Path::State::Ready, &Path::state) > 0;
}

template <class T>
std::size_t digestOf(const std::vector<T>& values) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

}  // namespace

Block::Block(const Launch& parent, Effects& ofLaunch)
    : launch(parent),
      effects(ofLaunch),
      deadline(deadlineOf(parent)),
      executionChanges(parent.kernel.code.size() + 1),
      warps((volume(parent.block) + kLanes - 1) / kLanes),
      sharedArrays(parent.kernel.sharedArrays),
      local(warps.size() * kLanes, kUnwritten),
      registers_(warps.size() * parent.kernel.registerBytes / sizeof(CacheLine)) {
  const Kernel& kernel = launch.kernel;
  const std::uint64_t sharedBytes = kernel.dynamicSharedOffset + launch.dynamicSharedBytes;
  sharedArrays[kWholeShared] = {"__shared__", 0, sharedBytes};
  sharedArrays[kDynamicShared].offset = kernel.dynamicSharedOffset;
  sharedArrays[kDynamicShared].bytes = launch.dynamicSharedBytes;
  sharedArrays[kReservedShared] = {"cooperative_groups", roundUp(sharedBytes, 128),
                                   kReservedSharedBytes};
  shared.resize(sharedArrays[kReservedShared].offset + kReservedSharedBytes);
  local.reserve(kernel.localBytes);
  for (Observer* observer : launch.observers) {
    if (skimmer == nullptr) skimmer = dynamic_cast<LoadSkimmer*>(observer);
  }

  auto* registers = reinterpret_cast<std::byte*>(registers_.data());
  for (std::uint32_t index = 0; index < warps.size(); ++index) {
    warps[index] = {.registers = registers, .block = this, .index = index};
    warps[index].frames.resize(1);
    fillFixedRows(kernel, warps[index]);
    registers += kernel.registerBytes;
  }
}

Block::~Block() {
  if (launch.timer != nullptr) launch.timer->addExecutions(executionChanges);
}

void Block::start(const Placement& where) {
  placement = where;
  timer = launch.timer != nullptr ? launch.timer->timerFor(where) : nullptr;
  residentWarps = where.residentBlocks * static_cast<std::uint32_t>(warps.size());
  std::fill_n(shared.begin(), sharedArrays[kWholeShared].bytes, kUnwritten);
  local.wipe();
  arrivals = {};
  copies.clear();
  memoryBarriers.clear();
  quietRuns_ = 0;
  yieldsLeft = launch.schedule.interleaves ? kYieldsOfAWarp * static_cast<int>(warps.size()) : 0;
  lastDigest_ = 0;
  rounds_ = 0;
  for (Warp& warp : warps) {
    startWarp(warp);
  }
  tell(*this, &Observer::blockStarted, *this);
}

Block::State Block::run() {
  storedGlobally = polledGlobally = false;
  waiterForGrid = nullptr;
  for (int round = 0; round < kRoundsInARun; ++round) {
    for (Observer* observer : launch.observers) {
      observer->roundStarting(*this);
    }
    std::erase_if(accessObservers, std::not_fn(&Observer::hearsAccesses));
    std::erase_if(branchObservers, std::not_fn(&Observer::hearsBranches));
    bool allStopped = true;
    LaneMask anyLive = 0;
    yieldsToBlocks = false;
    const auto count = static_cast<std::uint32_t>(warps.size());
    const Permutation order = launch.schedule.of(count, (placement.number << 20) + rounds_++);
    for (std::uint32_t turn = 0; turn < count; ++turn) {
      Warp& warp = warps[order[turn]];
      if (!runWarp(warp)) allStopped = false;
      anyLive |= warp.live;
    }
    if (anyLive == 0) {
      tell(*this, &Observer::blockFinished, *this);
      if (latestWarp() > deadline) throw Fault{FaultKind::Timeout};
      if (launch.timer != nullptr) launch.timer->finished(*this);
      return State::Finished;
    }
    // A later warp may have woken one that had stopped at a barrier in shared memory.
    if (!releaseBarriers(*this) && allStopped && std::ranges::none_of(warps, hasReadyPath))
      throw stuckFault(*this);
    if (yieldsToBlocks) return State::Yielded;
  }
  if (storedGlobally) {
    lastDigest_ = quietRuns_ = 0;
    return State::Busy;
  }
  if (launch.endsEndlessLoops && (polledGlobally || ++quietRuns_ > kQuietRunsUnsuspected)) {
    const std::size_t now = digest();
    if (std::exchange(lastDigest_, now) == now) return State::Frozen;
  }
  return polledGlobally ? State::Polling : State::Busy;
}

std::size_t Block::digest() const {
  std::size_t digest = digestOf(registers_) ^ digestOf(shared) << 1 ^ digestOf(local.all()) << 2;
  for (const Warp& warp : warps) {
    for (const Path& path : warp.paths) {
      digest += (std::size_t{path.next} << kLanes | path.lanes) * (2 * warp.index + 1);
    }
  }
  return digest;
}

BlockEffort Block::effort() const {
  BlockEffort effort;
  for (const Warp& warp : warps) {
    effort.instructions += warp.instructions;
    effort.longestWarp = std::max(effort.longestWarp, warp.effort);
  }
  return effort;
}

Ticks Block::latestWarp() const {
  Ticks latest = 0;
  for (const Warp& warp : warps) {
    latest = std::max(latest, warp.ticks);
  }
  return latest;
}

Fault endlessFault(Block& block) {
  for (Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      if (path.state != Path::State::Ready) continue;
      warp.frame = path.frame;
      return faultOf(FaultKind::Timeout, warp, firstLane(path.lanes),
                     closingOf(block.launch.kernel.code, path.next),
                     block.polledGlobally ? "endless_wait" : "endless_loop");
    }
  }
  return {FaultKind::Timeout};
}

}  // namespace warpbook::simulator
