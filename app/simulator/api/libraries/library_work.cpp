#include "simulator/api/libraries/library_work.hpp"

#include <algorithm>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/checks/child_races.hpp"
#include "simulator/api/host_access/migration.hpp"
#include "simulator/api/speed/program_speed.hpp"
#include "simulator/api/state/pointers.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

// Beside a plain launch, a library takes longer to choose its kernel, and that longer to start.
constexpr double kSlowerCall = 1.5;
constexpr double kSlowerStart = 3;

}  // namespace

std::int64_t bytesOf(cudaDataType type) {
  switch (type) {
    case CUDA_R_8I:
      return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF:
      return 2;
    case CUDA_R_32F:
    case CUDA_R_32I:
      return 4;
    case CUDA_R_64F:
    case CUDA_R_64I:
      return 8;
    default:
      return 0;
  }
}

void LibraryRun::fail(FaultKind kind, FindingKind finding, const Message& message) const {
  Fault fault{kind, lineAt(operation_.site), report::phraseOf(message.key, message.arguments)};
  if (checking() && !anAllocationFailed())
    reportFinding({.kind = finding, .where = fault.where, .message = fault.message});
  throw Fault(std::move(fault));
}

View LibraryRun::reach(View view, Direction direction) {
  if (view.rows == 0 || view.columns == 0) return view;
  const std::int64_t bytes = bytesOf(view.type);
  const CUdeviceptr start = toAddress(view.pointer);
  const std::int64_t lastRow = (view.rows - 1) * std::abs(view.rowStep);
  const std::int64_t elements = lastRow + (view.columns - 1) * view.columnStep + 1;
  const std::string& call = operation_.name;
  if (device_.memory.allocationNear(start) == nullptr) {
    if (device_.memory.releasedNear(start) != nullptr)
      fail(FaultKind::UseAfterFree, FindingKind::UseAfterFree,
           {"api.library_freed", {call, view.name}});
    fail(FaultKind::InvalidPointer, FindingKind::InvalidPointer,
         {"api.library_pointer", {call, view.name}});
  }
  std::byte* const data =
      elements < INT64_MAX / bytes ? device_.memory.find(start, elements * bytes) : nullptr;
  if (data == nullptr) {
    const Region region = device_.memory.near(start);
    const auto room = static_cast<std::int64_t>(region.start + region.bytes - start) / bytes;
    fail(FaultKind::OutOfBounds, FindingKind::OutOfBounds,
         {view.columns > 1 ? "api.library_matrix_beyond" : "api.library_vector_beyond",
          {call, view.name, nearestAllocation(start).name, to_string(elements),
           to_string(std::max<std::int64_t>(room, 0)), to_string(view.rows),
           to_string(view.columns), to_string(view.columnStep)}});
  }
  if (start % bytes != 0)
    fail(FaultKind::Misaligned, FindingKind::Misaligned,
         {"api.library_misaligned", {call, view.name}});
  // A negative step goes through the same elements from the last.
  view.data = data + (view.rowStep < 0 ? lastRow * bytes : 0);
  const bool loads = direction == Direction::Load;
  inMemory_ += device_.simulator.l2().transfer(loads ? start : 0, loads ? 0 : start,
                                               view.rows * view.columns * bytes);
  if (const auto facts = factsAbout(device_, start); facts && facts->kind == MemoryKind::Managed)
    inMemory_ += device_.hostTimes.kernelFaults.ofBytes(moveToDevice(start, elements * bytes));
  if (!checking()) return view;

  const bool hasGaps = std::abs(view.rowStep) != 1;
  const bool isDense = !hasGaps && elements == view.rows * view.columns;
  const std::int64_t length = (isDense ? elements : (hasGaps ? 1 : view.rows)) * bytes;
  bool isUnwritten = false;
  for (std::int64_t column = 0; column < (isDense ? 1 : view.columns); ++column) {
    for (std::int64_t row = 0; row < (hasGaps ? view.rows : 1); ++row) {
      const CUdeviceptr at =
          start + (column * view.columnStep + row * std::abs(view.rowStep)) * bytes;
      operation_.touches.push_back({at, static_cast<std::uint64_t>(length), direction});
      isUnwritten = isUnwritten || (loads && device_.memory.isPartlyUnwritten(at, length));
      if (!loads) device_.memory.markWritten(at, length);
    }
  }
  if (isUnwritten) {
    reportFinding({.kind = FindingKind::UninitializedRead,
                   .where = lineAt(operation_.site),
                   .message = report::phraseOf("api.library_unwritten",
                                               {call, view.name, nearestAllocation(start).name})});
  }
  return view;
}

Nanoseconds LibraryRun::duration() const {
  return static_cast<Nanoseconds>(kSlowerStart *
                                  static_cast<double>(device_.hostTimes.kernelStart)) +
         std::max(inMemory_, device_.time.cyclesToNanoseconds(cycles_));
}

CUresult submitLibraryWork(Device& device, CUstream stream, std::function<void(LibraryRun&)> body,
                           bool waits) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (isCapturing(device, stream)) {
    if (waits) return forbidInCapture(device, stream);
    return captureNode(device, stream,
                       {CU_GRAPH_NODE_TYPE_KERNEL, [body](Device& own, CUstream into) {
                          return submitLibraryWork(own, into, body);
                        }});
  }
  Operation operation{.engine = Engine::Kernels};
  if (gathersSpeed()) operation.purpose = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
  operation.work = [&device, body = std::move(body)](Operation& self, Nanoseconds) {
    LibraryRun run(device, self);
    Outcome outcome;
    try {
      body(run);
    } catch (Fault& fault) {
      outcome.fault = std::move(fault);
    }
    addTouches(self.touches, std::exchange(self.touches, {}));
    outcome.duration = run.duration();
    return outcome;
  };
  device.timeline.spend(
      static_cast<Nanoseconds>(kSlowerCall * static_cast<double>(device.hostTimes.launch)));
  const SharedOperation submitted = enqueue(device, stream, std::move(operation));
  if (!waits) return CUDA_SUCCESS;
  device.timeline.spend(device.hostTimes.pinnedCopy.start);
  return device.timeline.wait({submitted});
}

}  // namespace warpbook::simulator
