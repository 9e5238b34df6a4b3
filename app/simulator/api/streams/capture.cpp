#include "simulator/api/streams/capture.hpp"

#include <algorithm>
#include <set>

#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

thread_local CUstreamCaptureMode modeOfThread = CU_STREAM_CAPTURE_MODE_GLOBAL;

CUresult spoil(Capture& capture, const char* key, CUresult status) {
  if (std::exchange(capture.isSpoiled, true)) return Call::explained(status);
  return reportMistake({.message = {key, {Call::name()}}}, status);
}

CUresult spoiled() { return Call::explained(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED); }

bool hasLooseEnd(const Graph& graph, const Nodes& joined, const Nodes& front) {
  std::set<CUgraphNode> reached;
  for (Nodes pending = joined; !pending.empty();) {
    const auto node = graph.nodes.find(pending.back());
    pending.pop_back();
    if (node != graph.nodes.end() && reached.insert(node->first).second)
      std::ranges::copy(node->second.after, std::back_inserter(pending));
  }
  return !std::ranges::all_of(front, [&](CUgraphNode node) { return reached.contains(node); });
}

}  // namespace

CUgraph newGraph(Device& device, std::shared_ptr<Graph> graph) {
  auto* const handle = device.newHandle<CUgraph>();
  device.graphs[handle] = std::move(graph);
  return handle;
}

CUresult addNode(Device& device, CUgraphNode* handle, CUgraph graph, Nodes after, GraphNode node) {
  const auto found = device.graphs.find(graph);
  if (handle == nullptr || found == device.graphs.end()) return CUDA_ERROR_INVALID_VALUE;
  const auto isItsOwn = [&](CUgraphNode earlier) { return found->second->nodes.contains(earlier); };
  if (!std::ranges::all_of(after, isItsOwn))
    return reportMistake({.message = {"api.graph_foreign_node", {Call::name()}}});
  node.after = std::move(after);
  node.site = Call::site();
  *handle = device.newHandle<CUgraphNode>();
  found->second->nodes[*handle] = std::move(node);
  device.graphOfNode[*handle] = found->second;
  return CUDA_SUCCESS;
}

CUresult beginCapture(Device& device, CUstream stream, int mode, CUgraph graph, Nodes after) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (stream == CU_STREAM_LEGACY)
    return reportMistake({.message = {"api.capture_default_stream", {Call::name()}}},
                         CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  if (isCapturing(device, stream))
    return reportMistake({.message = {"api.capture_twice", {Call::name()}}},
                         CUDA_ERROR_ILLEGAL_STATE);
  if (mode < 0 || mode > CU_STREAM_CAPTURE_MODE_RELAXED ||
      (graph != nullptr && !device.graphs.contains(graph)))
    return CUDA_ERROR_INVALID_VALUE;
  device.captures.push_back(std::make_shared<Capture>(graph != nullptr ? graph : newGraph(device),
                                                      graph == nullptr, stream,
                                                      static_cast<CUstreamCaptureMode>(mode)));
  device.streams.at(stream).captured = {device.captures.back(), std::move(after)};
  return CUDA_SUCCESS;
}

CUresult endCapture(Device& device, CUstream stream, CUgraph* graph) {
  answer(graph, nullptr);
  if (const CUresult status = resolveStream(device, stream)) return status;
  const CapturePoint own = device.streams.at(stream).captured;
  if (!own.capture)
    return reportMistake({.message = {"api.capture_not_begun", {Call::name()}}},
                         CUDA_ERROR_ILLEGAL_STATE);
  Capture& capture = *own.capture;
  if (capture.origin != stream)
    return spoil(capture, "api.capture_not_begun", CUDA_ERROR_STREAM_CAPTURE_UNMATCHED);
  CUresult status =
      capture.isSpoiled || !device.graphs.contains(capture.graph) ? spoiled() : CUDA_SUCCESS;
  for (auto& [handle, other] : device.streams) {
    if (other.captured.capture != own.capture) continue;
    if (status == CUDA_SUCCESS &&
        hasLooseEnd(*device.graphs.at(capture.graph), own.front, other.captured.front))
      status = spoil(capture, "api.capture_unjoined", CUDA_ERROR_STREAM_CAPTURE_UNJOINED);
    other.captured = {};
  }
  capture.isOver = true;
  std::erase(device.captures, own.capture);
  if (status == CUDA_SUCCESS) answer(graph, capture.graph);
  if (capture.ownsGraph && (status != CUDA_SUCCESS || graph == nullptr))
    device.graphs.erase(capture.graph);
  return status;
}

CUresult exchangeCaptureMode(int* mode) {
  if (mode == nullptr || *mode < 0 || *mode > CU_STREAM_CAPTURE_MODE_RELAXED)
    return CUDA_ERROR_INVALID_VALUE;
  return answer(mode, std::exchange(modeOfThread, static_cast<CUstreamCaptureMode>(*mode)));
}

bool isCapturing(const Device& device, CUstream stream) {
  return device.streams.at(stream).captured.capture != nullptr;
}

CUresult captureNode(Device& device, CUstream stream, GraphNode node) {
  CapturePoint& point = device.streams.at(stream).captured;
  if (point.capture->isSpoiled) return spoiled();
  CUgraphNode handle = nullptr;
  if (const CUresult status =
          addNode(device, &handle, point.capture->graph, point.front, std::move(node)))
    return status;
  point.front = {handle};
  return CUDA_SUCCESS;
}

std::optional<CUresult> captureWait(Device& device, CUstream stream, const Event& event) {
  CapturePoint& own = device.streams.at(stream).captured;
  const CapturePoint& other = event.captured;
  if (!other.capture) {
    if (!own.capture) return std::nullopt;
    return event.mark ? spoil(*own.capture, "api.capture_outside_event",
                              CUDA_ERROR_STREAM_CAPTURE_ISOLATION)
                      : CUDA_SUCCESS;
  }
  if (other.capture->isOver)
    return reportMistake({.message = {"api.capture_event", {Call::name()}}});
  if (own.capture && own.capture != other.capture)
    return spoil(*own.capture, "api.capture_outside_event", CUDA_ERROR_STREAM_CAPTURE_MERGE);
  if (stream == CU_STREAM_LEGACY)
    return spoil(*other.capture, "api.capture_implicit", CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
  own.capture = other.capture;
  std::ranges::copy_if(other.front, std::back_inserter(own.front),
                       [&](CUgraphNode node) { return std::ranges::count(own.front, node) == 0; });
  return CUDA_SUCCESS;
}

CUresult forbidInCapture(Device& device, CUstream stream) {
  if (!isCapturing(device, stream)) return CUDA_SUCCESS;
  return spoil(*device.streams.at(stream).captured.capture, "api.capture_forbidden",
               CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

CUresult forbidCapturedEvent(const Event& event) {
  const std::shared_ptr<Capture>& capture = event.captured.capture;
  if (!capture) return CUDA_SUCCESS;
  if (!capture->isOver) return spoil(*capture, "api.capture_event", CUDA_ERROR_CAPTURED_EVENT);
  return reportMistake({.message = {"api.capture_event", {Call::name()}}});
}

CUresult forbidBesideCapture(Device& device, bool alwaysWaits) {
  for (const std::shared_ptr<Capture>& capture : device.captures) {
    const bool isOwn = capture->thread == std::this_thread::get_id();
    const bool forbids = isOwn ? capture->mode != CU_STREAM_CAPTURE_MODE_RELAXED &&
                                     modeOfThread != CU_STREAM_CAPTURE_MODE_RELAXED
                               : capture->mode == CU_STREAM_CAPTURE_MODE_GLOBAL &&
                                     modeOfThread == CU_STREAM_CAPTURE_MODE_GLOBAL;
    if (alwaysWaits || forbids)
      return spoil(*capture, "api.capture_forbidden", CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  }
  return CUDA_SUCCESS;
}

CUresult forbidLegacyStream(Device& device) {
  if (device.captures.empty()) return CUDA_SUCCESS;
  for (const auto& [handle, stream] : device.streams) {
    if (stream.captured.capture && (stream.flags & CU_STREAM_NON_BLOCKING) == 0)
      return spoil(*stream.captured.capture, "api.capture_implicit",
                   CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
  }
  return CUDA_SUCCESS;
}

void spoilCapture(Device& device, CUstream stream) {
  if (isCapturing(device, stream)) device.streams.at(stream).captured.capture->isSpoiled = true;
}

}  // namespace warpbook::simulator
