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

CUresult waitForDevice(Device& device);
CUresult waitForStream(Device& device, CUstream stream);
CUresult queryStream(Device& device, CUstream stream);
CUresult makeStreamWait(Device& device, CUstream stream, CUevent event, unsigned flags);
GraphNode hostFunctionNode(std::function<void()> function);
CUresult addHostFunction(Device& device, CUstream stream, std::function<void()> function);

CUresult createEvent(Device& device, CUevent* event, unsigned flags);
CUresult destroyEvent(Device& device, CUevent event);
// With CU_EVENT_RECORD_EXTERNAL, a capture gives the record a node of its own.
CUresult recordEvent(Device& device, CUevent event, CUstream stream, unsigned flags = 0);
GraphNode recordingNode(CUevent event);
GraphNode waitingNode(CUevent event);
CUresult waitForEvent(Device& device, CUevent event);
CUresult queryEvent(Device& device, CUevent event);
CUresult getElapsedTime(Device& device, float* milliseconds, CUevent start, CUevent end);

// The two APIs lay these values out alike.
CUresult setStreamAttribute(Device& device, CUstream stream, int attribute, const void* value);
CUresult getStreamAttribute(Device& device, CUstream stream, int attribute, void* value);
CUresult copyStreamAttributes(Device& device, CUstream to, CUstream from);

}  // namespace warpbook::simulator
