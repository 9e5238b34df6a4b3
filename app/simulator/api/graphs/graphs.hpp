// Building graphs, and making them ready to run.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// Null if there is none of that handle.
std::shared_ptr<Graph> findGraph(const Device& device, CUgraph handle);
GraphNode* findNode(const Device& device, CUgraphNode handle);
GraphNode* findNode(const Device& device, CUgraphExec runnable, CUgraphNode handle);

// The copy's nodes have the same handles.
std::shared_ptr<Graph> copyOf(const Graph& graph);
CUresult cloneGraph(Device& device, CUgraph* clone, CUgraph original);
// Gives a graph that is a part of another a handle, unless it has one.
CUgraph handleOf(Device& device, const std::shared_ptr<Graph>& graph);

CUresult changeEdges(Device& device, CUgraph handle, const CUgraphNode* from, const CUgraphNode* to,
                     std::size_t count, bool adds);
CUresult destroyNode(Device& device, CUgraphNode handle);
// The node keeps its place, and gets other work of the same type.
CUresult replaceWork(GraphNode* node, GraphNode work);

// Each node comes after those that it waits for. Nothing if they wait in a circle.
std::optional<Nodes> runningOrderOf(const Graph& graph);

CUresult instantiateGraph(Device& device, CUgraphExec* runnable, CUgraph handle,
                          unsigned long long flags);
CUresult updateGraph(Device& device, CUgraphExec runnable, CUgraph handle,
                     CUgraphExecUpdateResult& why);
CUresult destroyRunnableGraph(Device& device, CUgraphExec runnable);

}  // namespace warpbook::simulator
