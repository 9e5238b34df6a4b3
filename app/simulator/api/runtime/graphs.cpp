// The runtime API: stream capture, and graphs as a whole.
#include "simulator/api/graphs/graphs.hpp"

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/graphs/graph_launch.hpp"
#include "simulator/api/runtime/graph_arguments.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

using namespace warpbook::simulator;

namespace {

// A card takes memory for graphs in pieces of this size.
constexpr std::uint64_t kGraphMemoryPiece = 32 << 20;

cudaStreamCaptureStatus statusOf(const Stream& stream) {
  if (!stream.captured.capture) return cudaStreamCaptureStatusNone;
  return stream.captured.capture->isSpoiled ? cudaStreamCaptureStatusInvalidated
                                            : cudaStreamCaptureStatusActive;
}

template <class Test>
CUresult giveNodesIf(const std::shared_ptr<Graph>& graph, cudaGraphNode_t* nodes,
                     std::size_t* count, const Test& test) {
  if (!graph) return CUDA_ERROR_INVALID_VALUE;
  Nodes chosen;
  for (const auto& [handle, node] : graph->nodes) {
    if (test(node)) chosen.push_back(handle);
  }
  return giveNodes(chosen, nodes, count);
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return inContext([&](Device& device) { return beginCapture(device, stream, mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t* after,
                                          const cudaGraphEdgeData* /*edges*/, std::size_t count,
                                          cudaStreamCaptureMode mode) {
  return inContext([&](Device& device) {
    return graph != nullptr ? beginCapture(device, stream, mode, graph, nodesIn(after, count))
                            : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return inContext([&](Device& device) { return endCapture(device, stream, graph); });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return inContext([&](Device&) { return exchangeCaptureMode(reinterpret_cast<int*>(mode)); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return inContext([&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream& found) {
      return answer(status, statusOf(found));
    });
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** front,
                                     WARPBOOK_EDGES(const cudaGraphEdgeData**) std::size_t* count) {
  return inContext([&](Device& device) {
    return withStream(device, stream, [&](CUstream, const Stream& found) {
      if (const std::shared_ptr<Capture>& capture = found.captured.capture) {
        answer(id, toAddress(capture->graph));
        answer(graph, capture->graph);
        answer(front, found.captured.front.data());
        answer(count, found.captured.front.size());
      }
      return answer(status, statusOf(found));
    });
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after,
                                                WARPBOOK_EDGES(const cudaGraphEdgeData*)
                                                    std::size_t count,
                                                unsigned flags) {
  return inContext([&](Device& device) {
    if (const CUresult status = resolveStream(device, stream)) return status;
    if (!isCapturing(device, stream)) return CUDA_ERROR_ILLEGAL_STATE;
    Nodes front = nodesIn(after, count);
    Nodes& own = device.streams.at(stream).captured.front;
    if (flags != cudaStreamSetCaptureDependencies)
      front.insert(front.end(), own.begin(), own.end());
    return answer(&own, front);
  });
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return inContext([&](Device& device) {
    return flags == 0 ? answer(graph, newGraph(device)) : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
  return inContext([&](Device& device) { return cloneGraph(device, clone, original); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return inContext([&](Device& device) {
    const auto entry = device.graphs.extract(graph);
    if (!entry)
      return anErrorWasReported() ? Call::explained(CUDA_ERROR_INVALID_VALUE)
                                  : CUDA_ERROR_INVALID_VALUE;
    for (const auto& [handle, node] : entry.mapped()->nodes) {
      device.graphOfNode.erase(handle);
    }
    return CUDA_SUCCESS;
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return inContext([&](Device& device) {
    const std::shared_ptr<Graph> graph = findGraph(device, clone);
    return graph && graph->clones.contains(original) ? answer(node, graph->clones[original])
                                                     : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, std::size_t* count) {
  return inContext([&](Device& device) {
    return giveNodesIf(findGraph(device, graph), nodes, count,
                       [](const GraphNode&) { return true; });
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, std::size_t* count) {
  return inContext([&](Device& device) {
    return giveNodesIf(findGraph(device, graph), nodes, count,
                       [](const GraphNode& node) { return node.after.empty(); });
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t handle, cudaGraphNode_t* nodes,
                                         WARPBOOK_EDGES(cudaGraphEdgeData*) std::size_t* count) {
  return inContext([&](Device& device) {
    const GraphNode* const node = findNode(device, handle);
    return node != nullptr ? giveNodes(node->after, nodes, count) : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t handle, cudaGraphNode_t* nodes,
                                           WARPBOOK_EDGES(cudaGraphEdgeData*) std::size_t* count) {
  return inContext([&](Device& device) {
    if (findNode(device, handle) == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return giveNodesIf(device.graphOfNode[handle].lock(), nodes, count, [&](const GraphNode& node) {
      return std::ranges::count(node.after, handle) > 0;
    });
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t handle, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              WARPBOOK_EDGES(cudaGraphEdgeData*) std::size_t* count) {
  return inContext([&](Device& device) {
    const std::shared_ptr<Graph> graph = findGraph(device, handle);
    if (!graph || count == nullptr) return CUDA_ERROR_INVALID_VALUE;
    Nodes starts;
    Nodes ends;
    for (const auto& [own, node] : graph->nodes) {
      starts.insert(starts.end(), node.after.begin(), node.after.end());
      ends.resize(starts.size(), own);
    }
    std::size_t room = *count;
    giveNodes(starts, from, &room);
    return giveNodes(ends, to, count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
                                     WARPBOOK_EDGES(const cudaGraphEdgeData*) std::size_t count) {
  return inContext(
      [&](Device& device) { return changeEdges(device, graph, from, to, count, true); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to,
                                        WARPBOOK_EDGES(const cudaGraphEdgeData*)
                                            std::size_t count) {
  return inContext(
      [&](Device& device) { return changeEdges(device, graph, from, to, count, false); });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return inContext(
      [&](Device& device) { return instantiateGraph(device, runnable, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return inContext(
      [&](Device& device) { return instantiateGraph(device, runnable, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* wish) {
  return inContext([&](Device& device) {
    if (wish == nullptr) return CUDA_ERROR_INVALID_VALUE;
    const CUresult status = instantiateGraph(device, runnable, graph, wish->flags);
    wish->result_out =
        status == CUDA_SUCCESS ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
    return status;
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* result) {
  return inContext([&](Device& device) {
    CUgraphExecUpdateResult why{};
    const CUresult status = updateGraph(device, runnable, graph, why);
    answer(result, cudaGraphExecUpdateResultInfo{static_cast<cudaGraphExecUpdateResult>(why)});
    return status;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
  return inContext([&](Device& device) { return destroyRunnableGraph(device, runnable); });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t runnable, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return device.runnableGraphs.contains(runnable) ? resolveStream(device, stream)
                                                    : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
  return inContext([&](Device& device) { return launchGraph(device, runnable, stream); });
}

// Memory that graphs have freed is not kept back here, so all four attributes give what is in use.
cudaError_t cudaDeviceGetGraphMemAttribute(int ordinal, cudaGraphMemAttributeType /*attribute*/,
                                           void* value) {
  return onDevice(ordinal, [&](Device& device) {
    std::uint64_t used = 0;
    for (const auto& [address, bytes] : device.graphMemory) {
      used += device.memory.near(address).start == address ? bytes : 0;
    }
    return answer(static_cast<std::uint64_t*>(value), roundUp(used, kGraphMemoryPiece));
  });
}

cudaError_t cudaDeviceGraphMemTrim(int ordinal) {
  return onDevice(ordinal, [](Device&) { return CUDA_SUCCESS; });
}
