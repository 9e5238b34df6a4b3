#include "simulator/api/memory/transfers.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "simulator/api/checks/size_checks.hpp"
#include "simulator/api/checks/transfer_checks.hpp"
#include "simulator/api/checks/unwritten_causes.hpp"
#include "simulator/api/host_access/migration.hpp"
#include "simulator/api/host_program/host_variables.hpp"
#include "simulator/api/speed/program_speed.hpp"
#include "simulator/api/state/pointers.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

// The driver takes this much pageable memory into a buffer of its own and returns at once.
constexpr std::size_t kMostStagedBytes = 64 << 10;

// It moves more in pieces of this size, so only the last one crosses the bus after the host is
// done.
constexpr std::size_t kPieceBytes = 1 << 20;

// Fewer bytes, such as a flag or a sum, may well be the same as before by chance.
constexpr std::size_t kLeastBytesCompared = 256;

enum class Place { Pageable, Pinned, Managed, Device };

Place placeOf(Device& device, End end) {
  const std::optional<PointerFacts> facts = factsAbout(device, toAddress(end.address));
  if (!facts) return Place::Pageable;
  if (facts->kind == MemoryKind::Device) return Place::Device;
  return facts->kind == MemoryKind::Managed ? Place::Managed : Place::Pinned;
}

bool isOnHost(Place place) { return place == Place::Pageable || place == Place::Pinned; }

// Rows that follow one another with no gap are one row.
Extent joined(Extent extent, std::initializer_list<End> ends) {
  const bool dense = std::ranges::all_of(ends, [&](End end) {
    return end.pitch == extent.width && (extent.depth == 1 || end.rowsPerSlice == extent.height);
  });
  return dense ? Extent{extent.bytes()} : extent;
}

void addTouches(Operation& operation, End end, Extent extent, Direction direction) {
  if (!checking()) return;
  forEachRow(extent, [&](auto rowOf) {
    operation.touches.push_back({rowOf(end), extent.width, direction});
  });
  std::ranges::sort(operation.touches, {}, &Touch::start);
}

// Null if another stream has freed it meanwhile.
std::byte* bytesAt(const Device& device, CUdeviceptr address, std::size_t bytes,
                   bool overwrites = false) {
  if (DeviceMemory::isDeviceAddress(address)) return device.memory.find(address, bytes, overwrites);
  return static_cast<std::byte*>(toPointer(address));
}

void copyRows(Device& device, End to, End from, Extent extent) {
  forEachRow(extent, [&](auto rowOf) {
    const std::byte* const source = bytesAt(device, rowOf(from), extent.width);
    std::byte* const target =
        source != nullptr ? bytesAt(device, rowOf(to), extent.width, true) : nullptr;
    if (target == nullptr) return;
    std::memmove(target, source, extent.width);
    if (checking()) device.memory.copyMarks(rowOf(to), rowOf(from), extent.width);
  });
}

// A struct's last bytes may be padding.
bool isStructure(End end) {
  const std::optional<HostVariable> variable = hostVariableAt(toAddress(end.address));
  return variable && variable->type == HostType::Structure;
}

// The host moves pageable memory into or out of a pinned buffer, and the bus takes it from there.
struct CopyTime {
  Nanoseconds onHost = 0;
  Nanoseconds onDevice = 0;
};

CopyTime timeOfCopy(const HostTimes& times, bool pageable, std::size_t bytes) {
  if (!pageable) return {0, times.pinnedCopy.of(bytes)};
  return {times.pageableCopy.ofBytes(bytes), times.pinnedCopy.of(std::min(bytes, kPieceBytes))};
}

Engine engineOf(Place target, Place source) {
  if (isOnHost(target)) return Engine::ToHost;
  return isOnHost(source) ? Engine::ToDevice : Engine::WithinDevice;
}

Purpose purposeOfCopy(End to, End from, std::size_t bytes, Engine engine) {
  using Kind = report::Activity::Kind;
  if (engine == Engine::WithinDevice) return {.kind = Kind::CopyOnDevice, .bytes = bytes};
  const bool toDevice = engine == Engine::ToDevice;
  return {.kind = toDevice ? Kind::CopyToDevice : Kind::CopyToHost,
          .bytes = bytes,
          .onHost = toAddress((toDevice ? from : to).address),
          .onDevice = toAddress((toDevice ? to : from).address)};
}

// Just before the bytes move.
void describeContents(const Device& device, End to, End from, Extent extent, Purpose& purpose) {
  if (purpose.onHost == 0 || extent.width != extent.bytes() || extent.width < kLeastBytesCompared)
    return;
  const std::byte* const target = bytesAt(device, toAddress(to.address), extent.width);
  const std::byte* const source = bytesAt(device, toAddress(from.address), extent.width);
  if (target == nullptr || source == nullptr) return;
  purpose.digest =
      std::hash<std::string_view>()({reinterpret_cast<const char*>(source), extent.width});
  purpose.changesNothing = std::memcmp(target, source, extent.width) == 0;
}

// The host is busy until only the last piece is left, and so needs no waking.
void workThrough(Device& device, const SharedOperation& copy, Nanoseconds lastPiece) {
  device.timeline.run({copy});
  const Nanoseconds done = copy->end - std::min(copy->end, lastPiece);
  waitOnHost(done - std::min(done, device.timeline.now()));
}

}  // namespace

CUresult copyMemory(Device& device, End to, End from, Extent extent, Queue queue) {
  CUstream stream = queue.value_or(nullptr);
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return CUDA_SUCCESS;
  if (isCapturing(device, stream))
    return queue ? captureNode(device, stream, copyingNode(to, from, extent))
                 : forbidInCapture(device, stream);
  if (const CUresult status = checkCopy(device, to, from, extent)) return status;
  suspectTransferSize(device, {to, from}, extent);
  warnOfIgnoredPitch(device, to, extent);
  warnOfIgnoredPitch(device, from, extent);
  extent = joined(extent, {to, from});
  const std::size_t bytes = extent.bytes();
  const Place target = placeOf(device, to);
  const Place source = placeOf(device, from);
  const bool pageable = target == Place::Pageable || source == Place::Pageable;
  const bool withinDevice = target == Place::Device && source == Place::Device;
  // A graph reads and writes any memory when it gets there.
  const bool isOfGraph = device.timeline.queuesGraph;
  const bool blocks =
      !isOfGraph &&
      (queue ? target == Place::Pageable || (isOnHost(target) && isOnHost(source)) : !withinDevice);

  // From pageable memory, a call returns once the driver has taken the bytes into its own buffer.
  const bool leftInFlight = blocks && source == Place::Pageable && target == Place::Device;
  const bool bringsBack = checking() && isOnHost(target) && !isOnHost(source);
  const bool intoStructure = bringsBack && target == Place::Pageable && isStructure(to);

  const HostTimes& times = device.hostTimes;
  Operation copy{.engine = engineOf(target, source),
                 .asynchronousCopy = queue && !pageable,
                 .outlastsItsCall = leftInFlight || (!queue && withinDevice)};
  if (target != Place::Pageable) addTouches(copy, to, extent, Direction::Store);
  if (source != Place::Pageable) addTouches(copy, from, extent, Direction::Load);
  if (gathersSpeed()) {
    copy.purpose = purposeOfCopy(to, from, bytes, copy.engine);
    copy.purpose->pageable = pageable;
    copy.purpose->asynchronousCall = queue.has_value();
    copy.purpose->hostCost =
        times.pageableCopy.start + (blocks && !leftInFlight ? times.wakeUp : 0);
  }
  std::shared_ptr<std::byte[]> staged;
  if (pageable && !blocks && !isOfGraph && bytes <= kMostStagedBytes) {
    staged = std::make_shared<std::byte[]>(bytes);
    const End buffer{staged.get(), Side::Host, extent.width, extent.height};
    copyRows(device, buffer, from, extent);
    from = buffer;
  }
  const bool usesBus = isOnHost(target) || isOnHost(source);
  const CopyTime time = timeOfCopy(times, pageable, bytes);
  copy.work = [=, &device, kept = staged](Operation& self, Nanoseconds) {
    if (bringsBack) warnIfUnwritten(device, self, from, extent, intoStructure);
    if (self.purpose) describeContents(device, to, from, extent, *self.purpose);
    copyRows(device, to, from, extent);
    if (checking()) noteTransfer(device, self, to, from, extent);
    const auto onCard = [](Place place, End end) {
      return isOnHost(place) ? 0 : toAddress(end.address);
    };
    const Nanoseconds inMemory =
        device.simulator.l2().transfer(onCard(source, from), onCard(target, to), bytes);
    if (usesBus) return Outcome{time.onDevice + (kept ? 0 : time.onHost)};
    return Outcome{device.hostTimes.deviceCopyStart + inMemory};
  };

  if (source == Place::Pageable && blocks) {
    if (const CUresult status = device.timeline.wait(frontOf(device, stream))) return status;
  }
  device.timeline.spend((usesBus ? times.pageableCopy.start : times.launch) +
                        (staged ? time.onHost : 0));
  const SharedOperation submitted = enqueue(device, stream, std::move(copy));
  if (source == Place::Pageable && !staged && !isOfGraph)
    workThrough(device, submitted, time.onDevice);
  if (leftInFlight) return device.timeline.wait({});
  return blocks ? device.timeline.wait({submitted}) : CUDA_SUCCESS;
}

CUresult fillMemory(Device& device, End to, std::uint32_t value, std::size_t elementBytes,
                    Extent extent, Queue queue) {
  CUstream stream = queue.value_or(nullptr);
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return CUDA_SUCCESS;
  if (toAddress(to.address) % elementBytes != 0 || to.pitch % elementBytes != 0)
    return CUDA_ERROR_INVALID_VALUE;
  if (isCapturing(device, stream))
    return queue ? captureNode(device, stream, fillingNode(to, value, elementBytes, extent))
                 : forbidInCapture(device, stream);
  to.side = Side::Device;
  if (const CUresult status = checkFill(device, to, extent)) return status;
  suspectTransferSize(device, {to}, extent);
  warnOfIgnoredPitch(device, to, extent);
  extent = joined(extent, {to});

  const bool blocks = !queue && placeOf(device, to) != Place::Device;
  const bool managed = placeOf(device, to) == Place::Managed;
  Operation fill{.engine = Engine::WithinDevice, .outlastsItsCall = !queue && !blocks};
  if (gathersSpeed())
    fill.purpose = {.kind = report::Activity::Kind::Fill, .bytes = extent.bytes()};
  addTouches(fill, to, extent, Direction::Store);
  fill.work = [=, &device](Operation& self, Nanoseconds) {
    forEachRow(extent, [&](auto rowOf) {
      std::byte* const row = bytesAt(device, rowOf(to), extent.width, true);
      if (row == nullptr) return;
      std::memcpy(row, &value, elementBytes);
      for (std::size_t filled = elementBytes; filled < extent.width; filled *= 2) {
        std::memcpy(row + filled, row, std::min(filled, extent.width - filled));
      }
      device.memory.markWritten(rowOf(to), extent.width);
      if (managed) moveToDevice(rowOf(to), extent.width);
    });
    if (checking()) noteTransfer(device, self, to, std::nullopt, extent);
    return Outcome{device.hostTimes.deviceCopyStart +
                   device.simulator.l2().transfer(0, toAddress(to.address), extent.bytes())};
  };
  device.timeline.spend(device.hostTimes.launch);
  const SharedOperation submitted = enqueue(device, stream, std::move(fill));
  return blocks ? device.timeline.wait({submitted}) : CUDA_SUCCESS;
}

GraphNode copyingNode(End to, End from, Extent extent) {
  return {CU_GRAPH_NODE_TYPE_MEMCPY, [=](Device& device, CUstream stream) {
            return copyMemory(device, to, from, extent, stream);
          }};
}

GraphNode fillingNode(End to, std::uint32_t value, std::size_t elementBytes, Extent extent) {
  return {CU_GRAPH_NODE_TYPE_MEMSET, [=](Device& device, CUstream stream) {
            return fillMemory(device, to, value, elementBytes, extent, stream);
          }};
}

}  // namespace warpbook::simulator
