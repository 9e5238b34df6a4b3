// Streams, which put work in order, and events, which mark a place in one.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

inline constexpr int kHighestPriority = -5;

CUresult createStream(Device& device, CUstream* stream, unsigned flags, int priority);
CUresult destroyStream(Device& device, CUstream stream);
CUresult getPriorityRange(int* lowest, int* highest);

// Turns a default stream's names into its key in Device::streams, and checks any other handle.
CUresult resolveStream(Device& device, CUstream& stream);
CUresult withStream(Device& device, CUstream stream,
                    const std::function<CUresult(CUstream, const Stream&)>& body);

// These two take a resolved stream: what its next operation would wait for, and that operation.
std::vector<SharedOperation> frontOf(const Device& device, CUstream stream);
SharedOperation enqueue(Device& device, CUstream stream, Operation operation);

CUresult waitForStream(Device& device, CUstream stream);
CUresult queryStream(Device& device, CUstream stream);
CUresult makeStreamWait(Device& device, CUstream stream, CUevent event, unsigned flags);
CUresult addHostFunction(Device& device, CUstream stream, std::function<void()> function);

CUresult createEvent(Device& device, CUevent* event, unsigned flags);
CUresult destroyEvent(Device& device, CUevent event);
CUresult recordEvent(Device& device, CUevent event, CUstream stream);
CUresult waitForEvent(Device& device, CUevent event);
CUresult queryEvent(Device& device, CUevent event);
CUresult getElapsedTime(Device& device, float* milliseconds, CUevent start, CUevent end);

}  // namespace warpbook::simulator
