// The runtime API: the nodes of graphs. Most kinds can be added, changed, and changed in an
// instance.
#include <bit>

#include "simulator/api/graphs/graphs.hpp"
#include "simulator/api/kernels/launching.hpp"
#include "simulator/api/kernels/registration.hpp"
#include "simulator/api/memory/allocations.hpp"
#include "simulator/api/runtime/copying.hpp"
#include "simulator/api/runtime/graph_arguments.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

using namespace warpbook::simulator;

namespace {

// Works out a node from the program's description of it.
using Maker = std::function<CUresult(Device&, GraphNode&)>;

// The newer structures for cudaGraphAddNode have the same members.
template <class Parameters>
Maker ofKernel(const Parameters* given) {
  return [=](Device& device, GraphNode& node) {
    if (given == nullptr) return CUDA_ERROR_INVALID_VALUE;
    LaunchRequest request{.grid = {given->gridDim.x, given->gridDim.y, given->gridDim.z},
                          .block = {given->blockDim.x, given->blockDim.y, given->blockDim.z},
                          .dynamicSharedBytes = given->sharedMemBytes,
                          .arguments = given->kernelParams,
                          .extra = given->extra};
    if (const CUresult status = resolveKernel(device, given->func, request.function)) return status;
    return makeKernelNode(device, node, request);
  };
}

Maker ofCopy(Copy copy, const void* symbol = nullptr, std::size_t offset = 0) {
  return [=](Device& device, GraphNode& node) mutable {
    CUresult status = symbol != nullptr ? describeSymbolCopy(device, symbol, offset,
                                                             copy.to.address == nullptr, copy)
                                        : CUDA_SUCCESS;
    if (status == CUDA_SUCCESS) status = applyDirection(copy);
    node = copyingNode(copy.to, copy.from, copy.extent);
    return status;
  };
}

Maker ofBox(const cudaMemcpy3DParms* box) {
  return [=](Device& device, GraphNode& node) {
    Copy copy;
    if (const CUresult status = describeBox(device, box, copy)) return status;
    return ofCopy(copy)(device, node);
  };
}

template <class Parameters>
Maker ofFill(const Parameters* given) {
  return [=](Device&, GraphNode& node) {
    if (given == nullptr || !std::has_single_bit(given->elementSize) || given->elementSize > 4)
      return CUDA_ERROR_INVALID_VALUE;
    const End rows{given->dst, Side::Any, given->height > 1 ? given->pitch : 0};
    return answer(&node, fillingNode(rows, given->value, given->elementSize,
                                     {given->width * given->elementSize, given->height}));
  };
}

template <class Parameters>
Maker ofHostFunction(const Parameters* given) {
  return [=](Device&, GraphNode& node) {
    if (given == nullptr || given->fn == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return answer(&node, hostFunctionNode(
                             [function = given->fn, data = given->userData] { function(data); }));
  };
}

Maker ofChild(cudaGraph_t child) {
  return [=](Device& device, GraphNode& node) {
    CUgraph clone = nullptr;
    if (const CUresult status = cloneGraph(device, &clone, child)) return status;
    return answer(&node, GraphNode{.type = CU_GRAPH_NODE_TYPE_GRAPH,
                                   .bodies = {device.graphs.extract(clone).mapped()}});
  };
}

Maker ofEvent(cudaEvent_t event, GraphNode (&make)(CUevent)) {
  return [=](Device& device, GraphNode& node) {
    return device.events.contains(event) ? answer(&node, make(event)) : CUDA_ERROR_INVALID_VALUE;
  };
}

Maker ofNothing() {
  return [](Device&, GraphNode&) { return CUDA_SUCCESS; };
}

template <class Parameters>
Maker ofAllocation(Parameters* given) {
  return [=](Device& device, GraphNode& node) {
    if (given == nullptr || given->bytesize == 0) return CUDA_ERROR_INVALID_VALUE;
    const CUresult status = makeAllocationNode(device, node, given->bytesize);
    given->dptr = toPointer(node.address);
    return status;
  };
}

Maker ofFreeing(void* pointer) {
  return [=](Device& device, GraphNode& node) {
    return makeFreeingNode(device, node, toAddress(pointer));
  };
}

Maker ofCondition(cudaConditionalNodeParams& given) {
  return [&given](Device& device, GraphNode& node) {
    node = {.type = CU_GRAPH_NODE_TYPE_CONDITIONAL,
            .condition = given.handle,
            .repeats = given.type == cudaGraphCondTypeWhile,
            .isSwitch = given.type > cudaGraphCondTypeWhile};
    const unsigned most = node.isSwitch ? UINT16_MAX : (node.repeats ? 1 : 2);
    if (!device.conditions.contains(given.handle) || given.size == 0 || given.size > most)
      return CUDA_ERROR_INVALID_VALUE;
    node.bodyHandles = std::make_shared<std::vector<CUgraph>>();
    while (node.bodies.size() < given.size) {
      node.bodyHandles->push_back(
          newGraph(device, node.bodies.emplace_back(std::make_shared<Graph>())));
    }
    given.phGraph_out = node.bodyHandles->data();
    return CUDA_SUCCESS;
  };
}

Maker ofAnyKind(cudaGraphNodeParams* given) {
  switch (given != nullptr ? given->type : cudaGraphNodeTypeCount) {
    case cudaGraphNodeTypeKernel:
      return ofKernel(&given->kernel);
    case cudaGraphNodeTypeMemcpy:
      return ofBox(&given->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
      return ofFill(&given->memset);
    case cudaGraphNodeTypeHost:
      return ofHostFunction(&given->host);
    case cudaGraphNodeTypeGraph:
      return ofChild(given->graph.graph);
    case cudaGraphNodeTypeEmpty:
      return ofNothing();
    case cudaGraphNodeTypeWaitEvent:
      return ofEvent(given->eventWait.event, waitingNode);
    case cudaGraphNodeTypeEventRecord:
      return ofEvent(given->eventRecord.event, recordingNode);
    case cudaGraphNodeTypeMemAlloc:
      return ofAllocation(&given->alloc);
    case cudaGraphNodeTypeMemFree:
      return ofFreeing(given->free.dptr);
    case cudaGraphNodeTypeConditional:
      return ofCondition(given->conditional);
    default:
      return [](Device&, GraphNode&) { return CUDA_ERROR_INVALID_VALUE; };
  }
}

cudaError_t add(cudaGraphNode_t* handle, cudaGraph_t graph, const Nodes& after, const Maker& make,
                const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device) {
    GraphNode node;
    if (const CUresult status = make(device, node)) return status;
    return addNode(device, handle, graph, after, std::move(node));
  };
  return inContext(body, name);
}

// In the graph itself if there is no instance.
cudaError_t change(std::optional<cudaGraphExec_t> runnable, cudaGraphNode_t handle,
                   const Maker& make, const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device) {
    GraphNode work;
    if (const CUresult status = make(device, work)) return status;
    return replaceWork(runnable ? findNode(device, *runnable, handle) : findNode(device, handle),
                       std::move(work));
  };
  return inContext(body, name);
}

}  // namespace

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, std::size_t count,
                                   const cudaKernelNodeParams* given) {
  return add(node, graph, nodesIn(after, count), ofKernel(given));
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* given) {
  return change(std::nullopt, node, ofKernel(given));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* given) {
  return change(runnable, node, ofKernel(given));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, std::size_t count,
                                   const cudaMemcpy3DParms* box) {
  return add(node, graph, nodesIn(after, count), ofBox(box));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* box) {
  return change(std::nullopt, node, ofBox(box));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* box) {
  return change(runnable, node, ofBox(box));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, std::size_t count, void* to,
                                     const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return add(node, graph, nodesIn(after, count), ofCopy({{to}, {from}, {bytes}, kind}));
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from,
                                           std::size_t bytes, cudaMemcpyKind kind) {
  return change(std::nullopt, node, ofCopy({{to}, {from}, {bytes}, kind}));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                               void* to, const void* from, std::size_t bytes,
                                               cudaMemcpyKind kind) {
  return change(runnable, node, ofCopy({{to}, {from}, {bytes}, kind}));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* after, std::size_t count,
                                           const void* symbol, const void* from, std::size_t bytes,
                                           std::size_t offset, cudaMemcpyKind kind) {
  return add(node, graph, nodesIn(after, count),
             ofCopy({{}, {from}, {bytes}, kind}, symbol, offset));
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* after, std::size_t count,
                                             void* to, const void* symbol, std::size_t bytes,
                                             std::size_t offset, cudaMemcpyKind kind) {
  return add(node, graph, nodesIn(after, count), ofCopy({{to}, {}, {bytes}, kind}, symbol, offset));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, std::size_t count,
                                   const cudaMemsetParams* given) {
  return add(node, graph, nodesIn(after, count), ofFill(given));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* given) {
  return change(std::nullopt, node, ofFill(given));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const cudaMemsetParams* given) {
  return change(runnable, node, ofFill(given));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, std::size_t count,
                                 const cudaHostNodeParams* given) {
  return add(node, graph, nodesIn(after, count), ofHostFunction(given));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* given) {
  return change(std::nullopt, node, ofHostFunction(given));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                           const cudaHostNodeParams* given) {
  return change(runnable, node, ofHostFunction(given));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, std::size_t count,
                                       cudaGraph_t child) {
  return add(node, graph, nodesIn(after, count), ofChild(child));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, std::size_t count) {
  return add(node, graph, nodesIn(after, count), ofNothing());
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                        const cudaGraphNode_t* after, std::size_t count,
                                        cudaEvent_t event) {
  return add(node, graph, nodesIn(after, count), ofEvent(event, recordingNode));
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* after, std::size_t count,
                                      cudaEvent_t event) {
  return add(node, graph, nodesIn(after, count), ofEvent(event, waitingNode));
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, std::size_t count,
                                     cudaMemAllocNodeParams* given) {
  return add(node, graph, nodesIn(after, count), ofAllocation(given));
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* after, std::size_t count,
                                    void* pointer) {
  return add(node, graph, nodesIn(after, count), ofFreeing(pointer));
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             WARPBOOK_EDGES(const cudaGraphEdgeData*) std::size_t count,
                             cudaGraphNodeParams* given) {
  return add(node, graph, nodesIn(after, count), ofAnyKind(given));
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* given) {
  return change(std::nullopt, node, ofAnyKind(given));
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                       cudaGraphNodeParams* given) {
  return change(runnable, node, ofAnyKind(given));
}

// The kernel is given as a handle, which these calls take in place of its function too.
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t handle, cudaKernelNodeParams* given) {
  return inContext([&](Device& device) {
    const GraphNode* const node = findNode(device, handle);
    if (node == nullptr || !node->kernel) return CUDA_ERROR_INVALID_VALUE;
    KernelCall& call = *node->kernel;
    return answer(given, cudaKernelNodeParams{call.function,
                                              {call.grid[0], call.grid[1], call.grid[2]},
                                              {call.block[0], call.block[1], call.block[2]},
                                              static_cast<unsigned>(call.dynamicSharedBytes),
                                              call.arguments.data()});
  });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t handle, cudaGraph_t* child) {
  return inContext([&](Device& device) {
    const GraphNode* const node = findNode(device, handle);
    if (node == nullptr || node->type != CU_GRAPH_NODE_TYPE_GRAPH) return CUDA_ERROR_INVALID_VALUE;
    return answer(child, handleOf(device, node->bodies.front()));
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t handle, cudaGraphNodeType* type) {
  return inContext([&](Device& device) {
    const GraphNode* const node = findNode(device, handle);
    return node != nullptr ? answer(type, node->type) : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t runnable, cudaGraphNode_t handle,
                                    unsigned isEnabled) {
  return inContext([&](Device& device) {
    GraphNode* const node = findNode(device, runnable, handle);
    return node != nullptr && node->type <= CU_GRAPH_NODE_TYPE_MEMSET
               ? answer(&node->isEnabled, isEnabled != 0)
               : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t runnable, cudaGraphNode_t handle,
                                    unsigned* isEnabled) {
  return inContext([&](Device& device) {
    const GraphNode* const node = findNode(device, runnable, handle);
    return node != nullptr ? answer(isEnabled, node->isEnabled) : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return inContext([&](Device& device) { return destroyNode(device, node); });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph,
                                             unsigned value, unsigned flags) {
  return inContext([&](Device& device) {
    const std::shared_ptr<Graph> found = findGraph(device, graph);
    if (!found || handle == nullptr) return CUDA_ERROR_INVALID_VALUE;
    *handle = ++device.lastHandle;
    device.conditions[*handle] = 0;
    found->conditions[*handle] =
        flags == cudaGraphCondAssignDefault ? std::optional(value) : std::nullopt;
    return CUDA_SUCCESS;
  });
}
