#include "simulator/timing/requests.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "simulator/counts/counter.hpp"
#include "simulator/machine/rows.hpp"
#include "simulator/timing/fitted.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kBytesInALine = 128;
constexpr std::uint64_t kConstantLineBytes = 64;
constexpr double kLinesLookedUpAtOnce = 4;
constexpr double kSmallestL1Bytes = 24 << 10;

double l1LinesOf(const Launch& launch) {
  const auto shared = static_cast<double>(launch.kernel.staticSharedBytes +
                                          launch.dynamicSharedBytes + kReservedSharedBytes);
  const double bytes =
      std::max(launch.time.l1Bytes - shared * launch.blocksPerMultiprocessor, kSmallestL1Bytes);
  return fitted::kL1Reach * bytes / kBytesInALine;
}

// The addresses of the active lanes.
class SortedAddresses {
 public:
  explicit SortedAddresses(const Access& access) {
    if (access.lanes == kAllLanes) {
      addresses_ = access.addresses;
      count_ = kLanes;
    } else {
      forEachLane(access.lanes, [&](int lane) { addresses_[count_++] = access.addresses[lane]; });
    }
    const std::span own(addresses_.data(), count_);
    if (!std::ranges::is_sorted(own)) std::ranges::sort(own);
  }

  [[nodiscard]] std::span<const std::uint64_t> all() const { return {addresses_.data(), count_}; }

 private:
  Row<std::uint64_t> addresses_;
  std::size_t count_ = 0;
};

// Calls `visit` with each group of addresses that lie in one aligned unit of that size.
template <std::uint64_t UnitBytes, class Visit>
void forEachGroup(std::span<const std::uint64_t> sorted, const Visit& visit) {
  for (std::size_t first = 0, end = 1; first < sorted.size(); first = end++) {
    while (end < sorted.size() && sorted[end] / UnitBytes == sorted[first] / UnitBytes) {
      ++end;
    }
    visit(sorted.subspan(first, end - first));
  }
}

template <std::uint64_t UnitBytes>
double groupsOf(std::span<const std::uint64_t> sorted) {
  double groups = 0;
  forEachGroup<UnitBytes>(sorted, [&](auto) { ++groups; });
  return groups;
}

double mostAtOneAddress(std::span<const std::uint64_t> sorted) {
  std::size_t most = 0;
  forEachGroup<1>(sorted, [&](auto same) { most = std::max(most, same.size()); });
  return static_cast<double>(most);
}

}  // namespace

struct Requests::Request {
  const Warp& warp;
  const Instruction& instruction;
  const MachineCode::Cost& cost;
  const Access& access;
  L1Clock& clock;
  double weight;
  AccessTally tally;
  RequestTime time;
  double wavefronts = 0;  // of the unit that is both the L1 cache and shared memory
};

void AccessTally::add(const AccessTally& other, double weight) {
  if (other.usage.space == Space::Generic) return;  // it was never watched
  usage.space = other.usage.space;
  usage.direction = other.usage.direction;
  for (const auto member : kCountsOfAccesses) {
    usage.*member += other.usage.*member * weight;
  }
  usage.demands.add(other.usage.demands, weight);
  arrayStart = other.arrayStart;
  missedSectors += other.missedSectors * weight;
  bytesSwapped += other.bytesSwapped * weight;
  missedPairs += other.missedPairs * weight;
  linesFetchedAgain += other.linesFetchedAgain * weight;
}

Requests::Requests(const Launch& launch, const MachineCode& code, std::uint32_t residentBlocks)
    : tallies(code.accesses.size()),
      time_(launch.time),
      warps_(static_cast<double>(roundUp(volume(launch.block), kLanes)) / kLanes),
      residentWarps_(warps_ * residentBlocks),
      l1_(footprint.lines, l1LinesOf(launch) / residentWarps_) {}

RequestTime Requests::serve(const Warp& warp, const Instruction& instruction,
                            const MachineCode::Cost& cost, const Access& access, L1Clock& clock,
                            double weight) {
  Request request{warp, instruction, cost, access, clock, weight};
  InstructionUsage& usage = request.tally.usage;
  usage.space = access.space;
  usage.direction = access.direction;
  usage.requests += access.continuesRequest ? 0 : 1;
  request.time.latency = access.space == Space::Shared ? time_.latency.shared : time_.latency.l1;
  if (access.space == Space::Shared) {
    access.direction == Direction::Atomic ? serveSharedAtomic(request) : serveShared(request);
  } else if (access.space == Space::Global) {
    request.tally.arrayStart = access.array.start;
    serveLines(request, access);
  } else if (access.space == Space::Local) {
    serveLocal(request);
  } else {
    serveConstant(request);
  }
  const double busy = request.wavefronts * time_.interval.wavefront;
  request.time.demands.of(Resource::L1) += busy;
  request.time.interval = std::max(request.time.interval, busy);
  request.time.latency += 2 * std::max(request.wavefronts - 1, 0.0);
  usage.demands = request.time.demands;
  tallies[cost.access].add(request.tally, weight);
  return request.time;
}

void Requests::serveShared(Request& request) {
  const Access& access = request.access;
  const Merge merge = request.cost.merge;
  const double lanes = std::popcount(access.lanes);
  bool isMerged = merge.bytes > 0;
  if (isMerged) {
    std::uint64_t misalignment = 0;
    forEachLane(access.lanes,
                [&](int lane) { misalignment |= access.addresses[lane] - merge.offset; });
    isMerged = misalignment % merge.bytes == 0;
  }
  double bytes = access.bytes;
  if (!isMerged) {
    request.wavefronts = wavefrontsOf(access);
  } else if (merge.offset == 0) {
    Access wide = access;
    wide.bytes = merge.bytes;
    wide.pattern = Access::Pattern::Scattered;
    request.wavefronts = wavefrontsOf(wide);
    bytes = merge.bytes;
  } else {
    request.time.demands.of(Resource::Issue) = -request.cost.demands.of(Resource::Issue);
    request.time.isMergedAway = true;
  }
  InstructionUsage& usage = request.tally.usage;
  usage.requestedBytes += lanes * access.bytes;
  usage.wavefronts += request.wavefronts;
  usage.fewestWavefronts += std::min(request.wavefronts, std::ceil(lanes * bytes / kBytesInALine));
}

// The card adds 32-bit integers itself. For other types ptxas makes a loop of compare-and-swap, in
// which the warps of a block also spoil each other's tries.
void Requests::serveSharedAtomic(Request& request) {
  const Access& access = request.access;
  const MachineCode::Cost& cost = request.cost;
  const SortedAddresses sorted(access);
  const double conflicts = wavefrontsOf(access);
  const double places = groupsOf<1>(sorted.all());
  const bool loops = !cost.swaps && (cost.isFloat || access.bytes > kBankBytes);
  const bool takesTurns = !cost.isCombined && !cost.countsByOne;
  const double turns = takesTurns ? mostAtOneAddress(sorted.all()) : 1;
  std::array<double, kBanks> lanesAtBank{};
  for (const std::uint64_t address : sorted.all()) {
    ++lanesAtBank[address / kBankBytes % kBanks];
  }
  request.wavefronts = takesTurns ? std::max(std::ranges::max(lanesAtBank), conflicts) : conflicts;
  if (loops) {
    lowestAtomic_ = std::min(lowestAtomic_, sorted.all().front());
    highestAtomic_ = std::max(highestAtomic_, sorted.all().back());
    const double range = static_cast<double>(highestAtomic_ - lowestAtomic_) / access.bytes + 1;
    const double rivals = (warps_ - 1) * places / range;
    const double tries = 1 + fitted::kSpoiledTries * rivals;
    request.wavefronts = 2 * (request.wavefronts + turns) * tries;
    request.time.demands.of(Resource::Issue) = 5 * turns * tries * time_.interval.issue;
    request.time.interval =
        turns * (1 + rivals) * (2 * time_.latency.shared + 2 * time_.latency.branch);
  }
  InstructionUsage& usage = request.tally.usage;
  usage.requestedBytes += places * access.bytes;
  usage.wavefronts += conflicts;
  usage.fewestWavefronts += std::ceil(places * access.bytes / kBytesInALine);
  usage.atomicTurns += turns;
}

// The constant cache gives a warp one address at a time.
void Requests::serveConstant(Request& request) {
  const SortedAddresses sorted(request.access);
  double lines = 0;
  forEachGroup<kConstantLineBytes>(sorted.all(), [&](auto line) {
    constantLines_.set(line.front() / kConstantLineBytes % constantLines_.size());
    ++lines;
  });
  const auto reached = static_cast<double>(constantLines_.count() * kConstantLineBytes);
  const double addresses = groupsOf<1>(sorted.all());
  double serving = addresses * time_.interval.constantAddress;
  const double beyond = std::max(1 - time_.constantCacheBytes / reached, 0.0);
  double fetching = lines * beyond * beyond * time_.interval.constantMiss;
  if (request.cost.isUniform) {
    // These have a quicker way, through a smaller cache from which warps push each other's lines.
    const double words = 1.0 * request.access.bytes / kBankBytes;
    const bool fits = reached <= time_.constantCacheBytes * fitted::kUniformConstantRoom;
    serving *= words * fitted::kUniformConstantCost;
    fetching =
        fits ? 0 : words * residentWarps_ * fitted::kUniformMisses * time_.interval.constantMiss;
  }
  request.time.demands.of(Resource::Constant) = std::max(serving, fetching);
  request.time.interval = 1.5 * std::max(serving, fetching);
  InstructionUsage& usage = request.tally.usage;
  usage.requestedBytes += addresses * request.access.bytes;
  usage.wavefronts += addresses;
  usage.fewestWavefronts += 1;
}

// The same word of a warp's 32 stacks makes up one line.
void Requests::serveLocal(Request& request) {
  const Access& access = request.access;
  const std::uint64_t base = kLocalAddresses + request.warp.index * kMostStackBytes * kLanes;
  request.tally.arrayStart = kLocalAddresses;
  Access word{access.direction, Space::Local, access.lanes, std::min(access.bytes, kBankBytes)};
  word.array.start = kLocalAddresses;
  for (std::uint32_t done = 0; done < access.bytes; done += kBankBytes) {
    forEachLane(access.lanes, [&](int lane) {
      word.addresses[lane] = base + (access.addresses[lane] + done) / kBankBytes * kBytesInALine +
                             std::uint64_t{kBankBytes} * lane;
    });
    serveLines(request, word);
  }
}

std::uint32_t Requests::numberOf(const Array& array) {
  std::vector<Footprint::Array>& arrays = footprint.arrays;
  // A kernel that follows pointers may reach very many, and then seldom the same one twice.
  constexpr std::size_t kMostSearched = 16;
  for (std::size_t back = 1; back <= std::min(arrays.size(), kMostSearched); ++back) {
    if (arrays[arrays.size() - back].start == array.start) return arrays.size() - back;
  }
  arrays.push_back({array.start, array.bytes});
  return arrays.size() - 1;
}

WARPBOOK_VECTORISED void Requests::serveLines(Request& request, const Access& access) {
  const SortedAddresses sorted(access);
  const std::uint32_t array = numberOf(access.array);
  InstructionUsage& usage = request.tally.usage;
  double lines = 0;
  forEachGroup<kBytesInALine>(sorted.all(), [&](std::span<const std::uint64_t> addresses) {
    unsigned sectors = 0;
    std::uint32_t bytes = 0;
    std::uint64_t last = UINT64_MAX;
    for (const std::uint64_t address : addresses) {
      sectors |= 1U << address / kSectorBytes % 4;
      bytes += address != last ? access.bytes : 0;
      last = address;
    }
    ++lines;
    usage.sectors += std::popcount(sectors);
    usage.requestedBytes += bytes;
    Footprint::Line& line = l1_.use(addresses.front() / kBytesInALine, request.clock);
    line.array = array;
    if (line.weight == 0) line.weight = static_cast<std::uint8_t>(request.weight);
    if (access.direction == Direction::Load) return loadLine(request, line, sectors);
    storeLine(request, line, sectors, bytes);
  });
  if (access.direction == Direction::Atomic) queueAtomics(request, sorted.all());
  // The lines lie in banks, as shared memory does.
  const double conflicts = lines > 1 ? wavefrontsOf(access) : 1;
  const double delivering = 1.0 * std::popcount(access.lanes) * access.bytes / kBytesInALine;
  request.wavefronts += std::max({conflicts, delivering, lines / kLinesLookedUpAtOnce});
  if (request.cost.isAsynchronous) request.wavefronts += lines;
}

void Requests::loadLine(Request& request, Footprint::Line& line, unsigned sectors) {
  const unsigned missed = request.cost.skipsL1 ? sectors : sectors & ~line.inL1;
  if (missed == 0) return;
  AccessTally& tally = request.tally;
  const unsigned known = line.read | line.written;
  if ((missed & known) != 0 && line.inL1 == 0 && !request.cost.skipsL1) ++tally.linesFetchedAgain;
  if (line.read == 0) line.reader = request.cost.access;
  line.read |= missed;
  line.inL1 |= missed;
  const double count = std::popcount(missed);
  if (!request.cost.skipsL1) tally.missedSectors += count;
  tally.missedPairs += std::popcount((missed | missed >> 1) & 0b0101);
  ++request.time.linesMissed;
  request.wavefronts += fitted::kWavefrontsOfFill * count;
  request.time.demands.of(Resource::PathToL2) +=
      std::max(count, fitted::kFewestSectorsOnPath) * time_.interval.sectorFromL2;
  request.time.demands.of(Resource::L2) += time_.l2Read.of(1, count);
  // The two halves of the L2 cache must first agree on what was stored.
  if (request.cost.isCoherent && (line.storedSinceRead & sectors) != 0) {
    request.time.demands.of(Resource::L2) += count * fitted::kRereadCost * time_.l2AtomicSector;
    line.storedSinceRead &= ~sectors;
  }
}

// Every store goes on to the L2 cache, also one to local memory.
void Requests::storeLine(Request& request, Footprint::Line& line, unsigned sectors,
                         std::uint32_t bytes) {
  const double count = std::popcount(sectors);
  if (line.written == 0) line.writer = request.cost.access;
  line.written |= sectors;
  // A request that leaves gaps also has to say where they are.
  const bool isPartial = bytes < count * kSectorBytes;
  Demands& demands = request.time.demands;
  demands.of(Resource::PathToL2) += (count + (isPartial ? 1 : 0)) * time_.interval.sectorToL2;
  if (request.access.direction == Direction::Atomic) {
    if (line.read == 0) line.reader = request.cost.access;
    line.read |= sectors;
    request.tally.missedPairs += std::popcount((sectors | sectors >> 1) & 0b0101);
    ++request.time.linesMissed;
    return;
  }
  // The loads behind it in the L1 cache wait until that has been sent.
  if (isPartial) request.wavefronts += time_.interval.sectorToL2 / time_.interval.wavefront;
  line.inL1 |= sectors;
  line.storedSinceRead |= sectors;
  line.storedSectors += static_cast<float>(count * request.weight);

  demands.of(Resource::L2) +=
      time_.l2Write.of(1, count) * (isPartial && count > 1 ? fitted::kPartialWriteCost : 1);
}

// The L2 cache updates one sector at a time, and one value in each of its words.
void Requests::queueAtomics(Request& request, std::span<const std::uint64_t> sortedAddresses) {
  const MachineCode::Cost& cost = request.cost;
  const Access& access = request.access;
  double most = 0;
  forEachGroup<kSectorBytes>(sortedAddresses, [&](std::span<const std::uint64_t> sector) {
    const double turns = cost.isCombined ? 1 : mostAtOneAddress(sector);
    most = std::max(most, turns);
    const double filled = groupsOf<1>(sector) * access.bytes / kSectorBytes;
    const double carrying =
        cost.swaps ? fitted::kSwapCost : (cost.isAwaited ? fitted::kAwaitedAtomicCost : 0);
    request.time.demands.of(Resource::L2) += (turns + carrying * filled) * time_.l2AtomicSector;
    footprint.hotSpotAt(Footprint::Place::Slice, sector.front(), cost.access).cycles +=
        request.weight * turns * time_.atomicTurn;
    if (!cost.isFloat) return;
    footprint.hotSpotAt(Footprint::Place::Sector, sector.front(), cost.access).cycles +=
        request.weight * turns * time_.floatAtomicTurn;
  });
  request.tally.usage.atomicTurns += most;
  request.time.latency += most * time_.atomicTurn;
  if (!cost.swaps) return;
  // Of the lanes that expect the right value at one address, one succeeds.
  std::vector<std::uint64_t> swapped;
  forEachLane(access.lanes, [&](int lane) {
    const std::uint64_t expected = request.warp.bits(request.instruction.sources[1], lane);
    const std::uint64_t address = access.addresses[lane];
    if (std::memcmp(access.place(lane), &expected, access.bytes) != 0 ||
        std::ranges::count(swapped, address) > 0)
      return;
    swapped.push_back(address);
    if (cost.retries) request.tally.bytesSwapped += access.bytes;
    footprint.hotSpotAt(Footprint::Place::Word, address, cost.access).swaps += request.weight;
  });
}

}  // namespace warpbook::simulator
