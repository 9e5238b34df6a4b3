#include "simulator/api/graphs/graphs.hpp"

#include <algorithm>
#include <set>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

bool hasNoCircle(const Graph& graph) {
  return runningOrderOf(graph) && std::ranges::all_of(graph.nodes, [](const auto& entry) {
           return std::ranges::all_of(entry.second.bodies,
                                      [](const auto& body) { return hasNoCircle(*body); });
         });
}

// Nodes are matched in the order in which they were made.
CUgraphExecUpdateResult compare(const Graph& old, const Graph& wanted) {
  if (old.nodes.size() != wanted.nodes.size()) return CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED;
  std::map<CUgraphNode, CUgraphNode> matches;
  auto other = wanted.nodes.begin();
  for (const auto& [handle, node] : old.nodes) {
    matches[handle] = other++->first;
  }
  for (const auto& [handle, node] : old.nodes) {
    const GraphNode& match = wanted.nodes.at(matches[handle]);
    if (node.type != match.type) return CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED;
    if (node.bodies.size() != match.bodies.size() ||
        !std::ranges::is_permutation(node.after, match.after, {},
                                     [&](CUgraphNode earlier) { return matches[earlier]; }))
      return CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED;
    for (std::size_t body = 0; body < node.bodies.size(); ++body) {
      if (const CUgraphExecUpdateResult why = compare(*node.bodies[body], *match.bodies[body]))
        return why;
    }
  }
  return CU_GRAPH_EXEC_UPDATE_SUCCESS;
}

void giveNewHandles(Device& device, const std::shared_ptr<Graph>& graph) {
  graph->clones.clear();
  for (auto& [handle, node] : std::exchange(graph->nodes, {})) {
    auto* const own = graph->clones[handle] = device.newHandle<CUgraphNode>();
    graph->nodes[own] = std::move(node);
    device.graphOfNode[own] = graph;
  }
  for (auto& [handle, node] : graph->nodes) {
    std::ranges::transform(node.after, node.after.begin(),
                           [&](CUgraphNode earlier) { return graph->clones[earlier]; });
    for (const std::shared_ptr<Graph>& body : node.bodies) {
      giveNewHandles(device, body);
    }
  }
}

GraphNode* findNodeIn(Graph& graph, CUgraphNode handle) {
  if (const auto found = graph.nodes.find(handle); found != graph.nodes.end())
    return &found->second;
  for (auto& [own, node] : graph.nodes) {
    for (const std::shared_ptr<Graph>& body : node.bodies) {
      if (GraphNode* const found = findNodeIn(*body, handle)) return found;
    }
  }
  return nullptr;
}

}  // namespace

std::shared_ptr<Graph> findGraph(const Device& device, CUgraph handle) {
  const auto found = device.graphs.find(handle);
  return found != device.graphs.end() ? found->second : nullptr;
}

GraphNode* findNode(const Device& device, CUgraphNode handle) {
  const auto found = device.graphOfNode.find(handle);
  const std::shared_ptr<Graph> graph =
      found != device.graphOfNode.end() ? found->second.lock() : nullptr;
  return graph ? findNodeIn(*graph, handle) : nullptr;
}

GraphNode* findNode(const Device& device, CUgraphExec runnable, CUgraphNode handle) {
  const auto found = device.runnableGraphs.find(runnable);
  return found != device.runnableGraphs.end() ? findNodeIn(*found->second.graph, handle) : nullptr;
}

std::shared_ptr<Graph> copyOf(const Graph& graph) {
  auto copy = std::make_shared<Graph>(graph);
  for (auto& [handle, node] : copy->nodes) {
    for (std::shared_ptr<Graph>& body : node.bodies) {
      body = copyOf(*body);
    }
  }
  return copy;
}

CUresult cloneGraph(Device& device, CUgraph* clone, CUgraph original) {
  const std::shared_ptr<Graph> graph = findGraph(device, original);
  if (!graph || clone == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const std::shared_ptr<Graph> copy = copyOf(*graph);
  giveNewHandles(device, copy);
  return answer(clone, newGraph(device, copy));
}

CUgraph handleOf(Device& device, const std::shared_ptr<Graph>& graph) {
  const auto found =
      std::ranges::find(device.graphs, graph, [](const auto& entry) { return entry.second; });
  return found != device.graphs.end() ? found->first : newGraph(device, graph);
}

CUresult changeEdges(Device& device, CUgraph handle, const CUgraphNode* from, const CUgraphNode* to,
                     std::size_t count, bool adds) {
  const std::shared_ptr<Graph> graph = findGraph(device, handle);
  if (!graph || (count > 0 && (from == nullptr || to == nullptr))) return CUDA_ERROR_INVALID_VALUE;
  for (std::size_t edge = 0; edge < count; ++edge) {
    if (!graph->nodes.contains(from[edge]) || !graph->nodes.contains(to[edge]))
      return reportMistake({.message = {"api.graph_foreign_node", {Call::name()}}});
    Nodes& after = graph->nodes[to[edge]].after;
    if (from[edge] == to[edge] || (std::ranges::count(after, from[edge]) > 0) == adds)
      return CUDA_ERROR_INVALID_VALUE;
    std::erase(after, from[edge]);
    if (adds) after.push_back(from[edge]);
  }
  return CUDA_SUCCESS;
}

CUresult destroyNode(Device& device, CUgraphNode handle) {
  if (findNode(device, handle) == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const std::shared_ptr<Graph> graph = device.graphOfNode.extract(handle).mapped().lock();
  graph->nodes.erase(handle);
  for (auto& [other, node] : graph->nodes) {
    std::erase(node.after, handle);
  }
  return CUDA_SUCCESS;
}

CUresult replaceWork(GraphNode* node, GraphNode work) {
  if (node == nullptr || node->type != work.type) return CUDA_ERROR_INVALID_VALUE;
  work.after = std::move(node->after);
  work.site = std::move(node->site);
  work.isEnabled = node->isEnabled;
  *node = std::move(work);
  return CUDA_SUCCESS;
}

std::optional<Nodes> runningOrderOf(const Graph& graph) {
  std::map<CUgraphNode, std::size_t> waitsFor;
  std::multimap<CUgraphNode, CUgraphNode> followers;
  std::set<CUgraphNode> ready;
  for (const auto& [handle, node] : graph.nodes) {
    waitsFor[handle] = node.after.size();
    if (node.after.empty()) ready.insert(handle);
    for (CUgraphNode earlier : node.after) {
      followers.emplace(earlier, handle);
    }
  }
  Nodes order;
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).value());
    for (auto [follower, end] = followers.equal_range(order.back()); follower != end; ++follower) {
      if (--waitsFor[follower->second] == 0) ready.insert(follower->second);
    }
  }
  return order.size() == graph.nodes.size() ? std::optional(order) : std::nullopt;
}

CUresult instantiateGraph(Device& device, CUgraphExec* runnable, CUgraph handle,
                          unsigned long long flags) {
  const std::shared_ptr<Graph> graph = findGraph(device, handle);
  if (!graph && anErrorWasReported()) return Call::explained(CUDA_ERROR_INVALID_VALUE);
  if (!graph || runnable == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if ((flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH) != 0)
    return refuse("cudaGraphInstantiateFlagDeviceLaunch");
  if (!hasNoCircle(*graph)) return reportMistake({.message = {"api.graph_circle", {Call::name()}}});
  device.timeline.spend(device.hostTimes.launch * (1 + graph->nodes.size()));
  *runnable = device.newHandle<CUgraphExec>();
  device.runnableGraphs[*runnable] = {copyOf(*graph), flags};
  return CUDA_SUCCESS;
}

// That an update fails is an answer, on which a program instantiates the graph again.
CUresult updateGraph(Device& device, CUgraphExec runnable, CUgraph handle,
                     CUgraphExecUpdateResult& why) {
  const std::shared_ptr<Graph> graph = findGraph(device, handle);
  why = CU_GRAPH_EXEC_UPDATE_ERROR;
  if (!graph || !device.runnableGraphs.contains(runnable)) return CUDA_ERROR_INVALID_VALUE;
  Graph& own = *device.runnableGraphs[runnable].graph;
  why = compare(own, *graph);
  if (why != CU_GRAPH_EXEC_UPDATE_SUCCESS)
    return Call::explained(CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
  const std::shared_ptr<Graph> wanted = copyOf(*graph);
  auto other = wanted->nodes.begin();
  for (auto& [ownHandle, node] : own.nodes) {
    replaceWork(&node, std::move(other++->second));
  }
  own.conditions = wanted->conditions;
  return CUDA_SUCCESS;
}

CUresult destroyRunnableGraph(Device& device, CUgraphExec runnable) {
  const auto entry = device.runnableGraphs.extract(runnable);
  if (!entry)
    return anErrorWasReported() ? Call::explained(CUDA_ERROR_INVALID_VALUE)
                                : CUDA_ERROR_INVALID_VALUE;
  for (CUstream stream : entry.mapped().streams) {
    destroyStream(device, stream);
  }
  return CUDA_SUCCESS;
}

}  // namespace warpbook::simulator
