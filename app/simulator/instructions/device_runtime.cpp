// The calls of CUDA's runtime that a kernel can make: launches of its own, with their streams and
// events. The work is only noted. It runs once the parent has ended, which CUDA allows.
#include <algorithm>

#include "base/readable_name.hpp"
#include "simulator/instructions/caller.hpp"

namespace warpbook::simulator {
namespace {

// As cudaError_t numbers them.
enum Status : std::uint8_t {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  InvalidConfiguration = 9,
  TooManyPending = 69,
  InvalidFunction = 98,
};

constexpr std::uint64_t kTailStream = 3;
constexpr std::uint64_t kFireAndForgetStream = 4;
constexpr std::uint64_t kUntimedEvent = 2;  // cudaEventDisableTiming
constexpr double kMostThreads = 1024;
constexpr std::uint64_t kMostSharedBytes = 48 << 10;
// No card holds this many, and they would fill this computer's memory.
constexpr std::size_t kMostChildren = 1 << 20;

class DeviceCall : public Caller {
 public:
  DeviceCall(Warp& warp, const Instruction& instruction, int lane)
      : Caller(warp, instruction, lane),
        warp_(warp),
        instruction_(instruction),
        lane_(lane),
        launch_(warp.block->launch),
        nested_(warp.block->effects.nested) {}

  // The arguments are the kernel, the grid, the block and the dynamic shared memory.
  void getParameterBuffer() {
    const auto kernel = std::ranges::find(
        launch_.launchable, passed(1), [](const Kernel& one) { return functionAddress(one.name); });
    ChildWork child{.grid = dimensions(2),
                    .block = dimensions(3),
                    .dynamicSharedBytes = static_cast<std::uint32_t>(passed(4, 4))};
    answer(0, 8);
    if (kernel == launch_.launchable.end()) return remember(InvalidFunction);
    const double most =
        kernel->maxThreads > 0 ? static_cast<double>(kernel->maxThreads) : kMostThreads;
    const double threads = report::threadsOf({.block = child.block});
    if (threads == 0 || threads > most || std::ranges::min(child.grid) == 0 ||
        kernel->staticSharedBytes + child.dynamicSharedBytes > kMostSharedBytes) {
      object({FindingKind::InvalidLaunch,
              "child_shape",
              {readableName(kernel->name), std::to_string(volume(child.grid)),
               std::to_string(volume(child.block)), std::to_string(child.dynamicSharedBytes)}});
      return remember(InvalidConfiguration);
    }
    const std::optional<Region> buffer = launch_.memory.allocate(kernel->parameterBytes + 1);
    if (!buffer) return remember(OutOfMemory);
    launch_.memory.markWritten(buffer->start, buffer->bytes);
    child.kernel = kernel->name;
    child.parameters.resize(kernel->parameterBytes);
    nested_.unlaunched.emplace(buffer->start, std::move(child));
    answer(buffer->start, 8);
  }

  void launch() {
    auto entry = nested_.unlaunched.extract(passed(1));
    if (!entry) return conclude(InvalidValue);
    ChildWork& child = entry.mapped();
    std::copy_n(launch_.memory.find(entry.key(), child.parameters.size()), child.parameters.size(),
                child.parameters.begin());
    launch_.memory.release(entry.key());
    checkPointers(child);
    enqueue(std::move(child), passed(2));
  }

  void copy() {
    enqueue({.kind = ChildWork::Kind::Copy, .to = passed(1), .from = passed(2), .bytes = passed(3)},
            passed(5));
  }

  void fill() {
    enqueue(
        {.kind = ChildWork::Kind::Fill, .to = passed(1), .from = passed(2, 1), .bytes = passed(3)},
        passed(4));
  }

  void createStream() { create(nested_.streams); }

  void createEvent() {
    if ((passed(2, 4) & kUntimedEvent) == 0) return conclude(InvalidValue);
    create(nested_.events);
  }

  void destroyStream() { conclude(nested_.streams.erase(passed(1)) > 0 ? Success : InvalidValue); }
  void destroyEvent() { conclude(nested_.events.erase(passed(1)) > 0 ? Success : InvalidValue); }

  void recordEvent() {
    const NestedWork::Front* const stream = streamNamed(passed(2));
    if (stream == nullptr || !nested_.events.contains(passed(1))) return conclude(InvalidValue);
    nested_.events[passed(1)] = *stream;
    conclude(Success);
  }

  void waitForEvent() {
    NestedWork::Front* const stream = streamNamed(passed(1));
    if (stream == nullptr || !nested_.events.contains(passed(2))) return conclude(InvalidValue);
    std::ranges::copy(nested_.events[passed(2)], std::back_inserter(*stream));
    conclude(Success);
  }

  void allocate() {
    const std::uint64_t address = allocateOnHeap(warp_, instruction_, lane_, passed(2));
    write(passed(1), address, 8);
    conclude(address != 0 ? Success : OutOfMemory);
  }

  void release() {
    freeOnHeap(warp_, instruction_, lane_, passed(1));
    conclude(Success);
  }

  void getLastError() { answer(std::exchange(thread().lastError, Success), 4); }
  void peekAtLastError() { answer(thread().lastError, 4); }
  void getDevice() { give(0); }
  void getDeviceCount() { give(1); }

  void getAttribute() {
    const auto attribute = static_cast<int>(passed(2, 4));
    const std::optional<int> value =
        launch_.attributeOfDevice ? launch_.attributeOfDevice(attribute) : std::nullopt;
    if (!value) return conclude(InvalidValue);
    give(*value);
  }

  void setCondition() { warp_.block->effects.conditions[passed(0)] = passed(1, 4); }

 private:
  [[nodiscard]] report::Dimensions dimensions(int index) const {
    const auto side = [&](std::uint64_t axis) {
      return static_cast<std::uint32_t>(read(addressOf(index) + 4 * axis, 4));
    };
    return {side(0), side(1), side(2)};
  }

  [[nodiscard]] std::uint32_t threadNumber() const { return warp_.index * kLanes + lane_; }
  NestedWork::Thread& thread() {
    return nested_.threads[{warp_.block->placement.number, threadNumber()}];
  }

  void object(const Misuse& misuse) {
    tell(*warp_.block, &Observer::misusing, warp_, instruction_, lane_, misuse);
  }

  void remember(Status status) {
    if (status != Success) thread().lastError = status;
  }

  void conclude(Status status) {
    remember(status);
    answer(status, 4);
  }

  void give(int value) {
    write(passed(1), value, 4);
    conclude(Success);
  }

  void create(std::map<std::uint64_t, NestedWork::Front>& handles) {
    handles[++nested_.lastHandle];
    write(passed(1), nested_.lastHandle, 8);
    conclude(Success);
  }

  NestedWork::Front* streamNamed(std::uint64_t handle) {
    if (handle < kTailStream) return &nested_.ofBlocks[warp_.block->placement.number];
    const auto found = nested_.streams.find(handle);
    return found != nested_.streams.end() ? &found->second : nullptr;
  }

  // The child has shared and local memory of its own at the same addresses.
  void checkPointers(const ChildWork& child) {
    for (const Slot& parameter :
         std::ranges::find(launch_.launchable, child.kernel, &Kernel::name)->parameters) {
      std::uint64_t value = 0;
      if (parameter.bytes != sizeof value) continue;
      std::memcpy(&value, &child.parameters[parameter.offset], sizeof value);
      const Array array = targetOf(warp_, Space::Generic, value).array;
      if (array.slot != nullptr && array.bytes > 0)
        object({FindingKind::InvalidPointer, "child_pointer", {readableName(child.kernel)}});
    }
  }

  void enqueue(ChildWork child, std::uint64_t handle) {
    child.isTail = handle == kTailStream;
    NestedWork::Front* const stream = streamNamed(handle);
    if (stream == nullptr && !child.isTail && handle != kFireAndForgetStream) {
      object({FindingKind::InvalidLaunch, "child_stream"});
      return conclude(InvalidValue);
    }
    // Other children may end while their parent runs, so a card may or may not have room.
    if (nested_.children.size() >= launch_.mostPendingLaunches) {
      const bool fails =
          nested_.tails >= launch_.mostPendingLaunches || nested_.children.size() == kMostChildren;
      object({FindingKind::InvalidLaunch,
              "child_too_many",
              {std::to_string(launch_.mostPendingLaunches)},
              !fails});
      if (fails) return conclude(TooManyPending);
    }
    if (stream != nullptr) child.after = std::exchange(*stream, {nested_.children.size()});
    child.maker = {warp_.block->placement.number, threadNumber(), thread().children++};
    child.where = studentsLine(launch_.kernel, lineOf(warp_, instruction_, warp_.frame));
    nested_.tails += child.isTail ? 1 : 0;
    tell(*warp_.block, &Observer::makingChild, warp_, child);
    nested_.children.push_back(std::move(child));
    conclude(Success);
  }

  Warp& warp_;
  const Instruction& instruction_;
  int lane_;
  const Launch& launch_;
  NestedWork& nested_;
};

template <void (DeviceCall::*Function)()>
constexpr Builtin offered(std::string_view name, std::size_t passed,
                          DriverCall kind = DriverCall::Other) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    forEachLane(lanes, [&](int lane) { (DeviceCall(warp, instruction, lane).*Function)(); });
  };
  return {name, handler, passed, kind};
}

constexpr Builtin kDeviceRuntime[] = {
    offered<&DeviceCall::getParameterBuffer>("__cudaCDP2GetParameterBufferV2", 5),
    offered<&DeviceCall::launch>("__cudaCDP2LaunchDeviceV2", 3, DriverCall::Launching),
    offered<&DeviceCall::copy>("__cudaCDP2MemcpyAsync", 6, DriverCall::Launching),
    offered<&DeviceCall::fill>("__cudaCDP2MemsetAsync", 5, DriverCall::Launching),
    offered<&DeviceCall::createStream>("__cudaCDP2StreamCreateWithFlags", 3),
    offered<&DeviceCall::destroyStream>("__cudaCDP2StreamDestroy", 2),
    offered<&DeviceCall::waitForEvent>("__cudaCDP2StreamWaitEvent", 4),
    offered<&DeviceCall::createEvent>("__cudaCDP2EventCreateWithFlags", 3),
    offered<&DeviceCall::destroyEvent>("__cudaCDP2EventDestroy", 2),
    offered<&DeviceCall::recordEvent>("__cudaCDP2EventRecord", 3),
    offered<&DeviceCall::allocate>("__cudaCDP2Malloc", 3, DriverCall::UsingHeap),
    offered<&DeviceCall::release>("__cudaCDP2Free", 2, DriverCall::UsingHeap),
    offered<&DeviceCall::getLastError>("__cudaCDP2GetLastError", 1),
    offered<&DeviceCall::peekAtLastError>("__cudaCDP2PeekAtLastError", 1),
    offered<&DeviceCall::getDevice>("__cudaCDP2GetDevice", 2),
    offered<&DeviceCall::getDeviceCount>("__cudaCDP2GetDeviceCount", 2),
    offered<&DeviceCall::getAttribute>("__cudaCDP2DeviceGetAttribute", 4),
    offered<&DeviceCall::setCondition>("cudaGraphSetConditional", 2),
};

}  // namespace

std::span<const Builtin> deviceRuntime() { return kDeviceRuntime; }

}  // namespace warpbook::simulator
