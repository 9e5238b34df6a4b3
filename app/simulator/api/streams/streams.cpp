#include "simulator/api/streams/streams.hpp"

#include <algorithm>

#include <chrono>
#include <cstring>
#include <thread>
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/checks/timers.hpp"
#include "simulator/api/host_access/host_watch.hpp"
#include "simulator/api/speed/program_speed.hpp"
#include "simulator/api/state/attributes.hpp"
#include "simulator/api/streams/capture.hpp"

namespace warpbook::simulator {
namespace {

thread_local CUstream ownStream = nullptr;

constexpr int kStreamAttributes[] = {
    CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW, CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY,
    CU_LAUNCH_ATTRIBUTE_PRIORITY, CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN,
    CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP};

// A stream that waits for the legacy one, and for which that waits.
bool isBlocking(const Stream& stream) { return (stream.flags & CU_STREAM_NON_BLOCKING) == 0; }

// The legacy stream stands for all that it would wait for.
std::vector<SharedOperation> workIn(const Device& device, CUstream stream) {
  if (stream == CU_STREAM_LEGACY) return frontOf(device, stream);
  return {device.streams.at(stream).last};
}

// From now on, queued work is done whenever the program has made no call for a second: it may be
// waiting, outside CUDA, for a host function or for a flag in memory that it shares with a kernel.
void serveIdleHost(Device& device) {
  static constexpr std::chrono::seconds kIdleTime(1);
  static bool started = false;
  if (std::exchange(started, true)) return;
  expectKernelsToWaitForHost();
  std::thread([&device] {
    for (std::uint64_t calls = 0;;) {
      std::this_thread::sleep_for(kIdleTime);
      const std::unique_lock lock(device.mutex, std::try_to_lock);
      if (!lock || std::exchange(calls, device.calls) != device.calls) continue;
      device.timeline.runAll();
      if (checking()) watchHost(device);
    }
  }).detach();
}

}  // namespace

CUresult createStream(Device& device, CUstream* stream, unsigned flags, int priority) {
  if (stream == nullptr || flags > CU_STREAM_NON_BLOCKING) return CUDA_ERROR_INVALID_VALUE;
  *stream = device.newHandle<CUstream>();
  device.streams[*stream] = {currentContext(), flags, std::clamp(priority, kHighestPriority, 0)};
  device.usedStreams = true;
  return CUDA_SUCCESS;
}

// Its work goes on without it.
CUresult destroyStream(Device& device, CUstream stream) {
  const bool existed = stream != CU_STREAM_LEGACY && device.streams.erase(stream) > 0;
  return existed ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult getPriorityRange(int* lowest, int* highest) {
  answer(lowest, 0);
  answer(highest, kHighestPriority);
  return CUDA_SUCCESS;
}

CUresult resolveStream(Device& device, CUstream& stream) {
  if (stream == nullptr)
    stream = PerThreadDefault::active() ? CU_STREAM_PER_THREAD : CU_STREAM_LEGACY;
  if (stream == CU_STREAM_PER_THREAD) {
    if (!device.streams.contains(ownStream)) createStream(device, &ownStream, 0, 0);
    stream = ownStream;
  }
  if (stream == CU_STREAM_LEGACY) return forbidLegacyStream(device);
  return device.streams.contains(stream) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult withStream(Device& device, CUstream stream,
                    const std::function<CUresult(CUstream, const Stream&)>& body) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  return body(stream, device.streams.at(stream));
}

std::vector<SharedOperation> frontOf(const Device& device, CUstream stream) {
  const Stream& found = device.streams.at(stream);
  std::vector<SharedOperation> front{found.last};
  if (stream == CU_STREAM_LEGACY) {
    for (const auto& [other, last] : device.beforeLegacy) {
      front.push_back(last);
    }
  } else if (isBlocking(found)) {
    front.push_back(device.streams.at(CU_STREAM_LEGACY).last);
  }
  return front;
}

SharedOperation enqueue(Device& device, CUstream stream, Operation operation) {
  const std::vector<SharedOperation> front = frontOf(device, stream);
  operation.after.insert(operation.after.end(), front.begin(), front.end());
  operation.stream = stream;
  if (operation.name.empty()) operation.name = Call::name();
  if (operation.purpose ||
      (checking() ? bool(operation.work) : operation.engine == Engine::Kernels))
    operation.site = Call::site();

  Stream& found = device.streams.at(stream);
  found.last = device.timeline.submit(std::move(operation));
  noteWorkForTimers(device);
  noteWorkForSpeed(*found.last);
  if (stream == CU_STREAM_LEGACY) {
    device.beforeLegacy.clear();
  } else if (isBlocking(found)) {
    std::erase_if(device.beforeLegacy, [](const auto& entry) { return entry.second->known(); });
    device.beforeLegacy[stream] = found.last;
  }

  if (!device.memory.hasHostVisible()) return found.last;
  serveIdleHost(device);
  // Which bytes the host must leave alone is known only once the work has run.
  if (checking() && !found.last->waitsForHostCode) device.timeline.runWhatCanEnd({found.last});
  return found.last;
}

CUresult waitForDevice(Device& device) {
  if (const CUresult status = forbidBesideCapture(device, true)) return status;
  return device.timeline.synchronize();
}

CUresult waitForStream(Device& device, CUstream stream) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (const CUresult status = forbidInCapture(device, stream)) return status;
  return device.timeline.wait(workIn(device, stream));
}

CUresult queryStream(Device& device, CUstream stream) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (const CUresult status = forbidInCapture(device, stream)) return status;
  return device.timeline.poll(workIn(device, stream));
}

CUresult makeStreamWait(Device& device, CUstream stream, CUevent event, unsigned flags) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (!device.events.contains(event)) return CUDA_ERROR_INVALID_HANDLE;
  if (flags > CU_EVENT_WAIT_EXTERNAL) return CUDA_ERROR_INVALID_VALUE;
  if (flags == CU_EVENT_WAIT_EXTERNAL && isCapturing(device, stream))
    return captureNode(device, stream, waitingNode(event));
  if (const std::optional<CUresult> status = captureWait(device, stream, device.events[event]))
    return *status;
  enqueue(device, stream, {.after = {device.events[event].mark}});
  return CUDA_SUCCESS;
}

GraphNode waitingNode(CUevent event) {
  return {CU_GRAPH_NODE_TYPE_WAIT_EVENT, [event](Device& device, CUstream stream) {
            return makeStreamWait(device, stream, event, 0);
          }};
}

GraphNode recordingNode(CUevent event) {
  return {CU_GRAPH_NODE_TYPE_EVENT_RECORD,
          [event](Device& device, CUstream stream) { return recordEvent(device, event, stream); }};
}

GraphNode hostFunctionNode(std::function<void()> function) {
  return {CU_GRAPH_NODE_TYPE_HOST,
          [function = std::move(function)](Device& device, CUstream stream) {
            return addHostFunction(device, stream, function);
          }};
}

// The function may tell the rest of the program, so the host knows all that came before it.
CUresult addHostFunction(Device& device, CUstream stream, std::function<void()> function) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (isCapturing(device, stream))
    return captureNode(device, stream, hostFunctionNode(std::move(function)));
  device.timeline.spend(device.hostTimes.launch);
  const auto work = [&device, function = std::move(function)](Operation& self, Nanoseconds) {
    device.timeline.learn(self);
    if (checking()) watchHost(device);
    return Outcome{device.hostTimes.wakeUp + runAsHostWork([&] { callProgram(function); })};
  };
  enqueue(device, stream, {.runsHostCode = true, .work = work});
  serveIdleHost(device);
  return CUDA_SUCCESS;
}

CUresult createEvent(Device& device, CUevent* event, unsigned flags) {
  if ((flags & CU_EVENT_INTERPROCESS) != 0) return refuse("CU_EVENT_INTERPROCESS");
  if (event == nullptr || flags > (CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING))
    return CUDA_ERROR_INVALID_VALUE;
  *event = device.newHandle<CUevent>();
  device.events[*event] = {.context = currentContext(),
                           .timed = (flags & CU_EVENT_DISABLE_TIMING) == 0};
  return CUDA_SUCCESS;
}

CUresult destroyEvent(Device& device, CUevent event) {
  return device.events.erase(event) > 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult recordEvent(Device& device, CUevent event, CUstream stream, unsigned flags) {
  if (!device.events.contains(event)) return CUDA_ERROR_INVALID_HANDLE;
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (flags == CU_EVENT_RECORD_EXTERNAL && isCapturing(device, stream))
    return captureNode(device, stream, recordingNode(event));
  device.events[event].captured = device.streams.at(stream).captured;
  if (isCapturing(device, stream)) return CUDA_SUCCESS;
  const bool timed = device.events[event].timed;
  if (timed) {
    device.timeline.spend(device.hostTimes.eventRecord);
    noteEventRecorded();
  }
  device.events[event].mark = enqueue(device, stream, {.marksTime = timed});
  return CUDA_SUCCESS;
}

CUresult waitForEvent(Device& device, CUevent event) {
  if (!device.events.contains(event)) return CUDA_ERROR_INVALID_HANDLE;
  if (const CUresult status = forbidCapturedEvent(device.events[event])) return status;
  return device.timeline.wait({device.events[event].mark});
}

CUresult queryEvent(Device& device, CUevent event) {
  if (!device.events.contains(event)) return CUDA_ERROR_INVALID_HANDLE;
  if (const CUresult status = forbidCapturedEvent(device.events[event])) return status;
  return device.timeline.poll({device.events[event].mark});
}

CUresult getElapsedTime(Device& device, float* milliseconds, CUevent start, CUevent end) {
  std::vector<SharedOperation> marks;
  for (CUevent event : {start, end}) {
    const auto found = device.events.find(event);
    if (found == device.events.end()) return CUDA_ERROR_INVALID_HANDLE;
    if (const CUresult status = forbidCapturedEvent(found->second)) return status;
    if (!found->second.timed)
      return reportMistake({.message = {"api.event_untimed", {Call::name()}}},
                           CUDA_ERROR_INVALID_HANDLE);
    if (!found->second.mark) {
      return reportMistake({.message = {"api.event_unrecorded", {Call::name()}}},
                           CUDA_ERROR_INVALID_HANDLE);
    }
    marks.push_back(found->second.mark);
  }
  noteEventsRead();
  // Without a wait, the call succeeds only if the work happens to be short.
  const bool awaited = marks[1]->known();
  const CUresult status = device.timeline.poll(marks);
  if (checking() && (status == CUDA_ERROR_NOT_READY || (status == CUDA_SUCCESS && !awaited)))
    noteEarlyElapsedTime(device);
  if (status != CUDA_SUCCESS) return status;
  const auto nanoseconds = static_cast<std::int64_t>(marks[1]->end - marks[0]->end);
  return answer(milliseconds, static_cast<double>(nanoseconds) / 1e6);
}

CUresult setStreamAttribute(Device& device, CUstream stream, int attribute, const void* value) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (value == nullptr || std::ranges::count(kStreamAttributes, attribute) == 0)
    return CUDA_ERROR_INVALID_VALUE;
  CUlaunchAttributeValue wanted{};
  std::memcpy(&wanted, value, sizeof wanted);
  if (attribute == CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW) {
    const CUaccessPolicyWindow& window = wanted.accessPolicyWindow;
    const int most = attributeOf(device.profile, CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE);
    if (std::cmp_greater(window.num_bytes, most) || !(window.hitRatio >= 0 && window.hitRatio <= 1))
      return reportMistake(
          {.message = {"api.access_policy", {Call::name(), std::to_string(most)}}});
  }
  Stream& found = device.streams.at(stream);
  if (attribute == CU_LAUNCH_ATTRIBUTE_PRIORITY)
    found.priority = std::clamp(wanted.priority, kHighestPriority, 0);
  found.attributes[attribute] = wanted;
  return CUDA_SUCCESS;
}

CUresult getStreamAttribute(Device& device, CUstream stream, int attribute, void* value) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (value == nullptr || std::ranges::count(kStreamAttributes, attribute) == 0)
    return CUDA_ERROR_INVALID_VALUE;
  Stream& found = device.streams.at(stream);
  found.attributes[CU_LAUNCH_ATTRIBUTE_PRIORITY].priority = found.priority;
  std::memcpy(value, &found.attributes[attribute], sizeof(CUlaunchAttributeValue));
  return CUDA_SUCCESS;
}

CUresult copyStreamAttributes(Device& device, CUstream to, CUstream from) {
  for (CUstream* stream : {&to, &from}) {
    if (const CUresult status = resolveStream(device, *stream)) return status;
  }
  device.streams.at(to).attributes = device.streams.at(from).attributes;
  return CUDA_SUCCESS;
}

}  // namespace warpbook::simulator
