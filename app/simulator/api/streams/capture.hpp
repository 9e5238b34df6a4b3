// Stream capture, in which a stream's work goes into a graph and does not run.
#pragma once

#include <optional>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

CUgraph newGraph(Device& device, std::shared_ptr<Graph> graph = std::make_shared<Graph>());
// The node is said to come from the current call.
CUresult addNode(Device& device, CUgraphNode* handle, CUgraph graph, Nodes after, GraphNode node);

// Into a new graph if `graph` is null.
CUresult beginCapture(Device& device, CUstream stream, int mode, CUgraph graph = nullptr,
                      Nodes after = {});
CUresult endCapture(Device& device, CUstream stream, CUgraph* graph);
CUresult exchangeCaptureMode(int* mode);

// The rest take a resolved stream.
bool isCapturing(const Device& device, CUstream stream);
CUresult captureNode(Device& device, CUstream stream, GraphNode node);
// Nothing if neither is in a capture.
std::optional<CUresult> captureWait(Device& device, CUstream stream, const Event& event);

// Each of these fails, and spoils the capture, if the current call may not be made during one.
CUresult forbidInCapture(Device& device, CUstream stream);
CUresult forbidCapturedEvent(const Event& event);
// A call that may wait for the whole device. One that `alwaysWaits` is forbidden in every mode.
CUresult forbidBesideCapture(Device& device, bool alwaysWaits);
// The legacy stream would wait for a capturing one.
CUresult forbidLegacyStream(Device& device);
void spoilCapture(Device& device, CUstream stream);

}  // namespace warpbook::simulator
