// A graph: work that has been written down, to be launched later and often.
#pragma once

#include <cuda.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "simulator/api/timeline/operation.hpp"

namespace warpbook::simulator {

struct Device;
struct Graph;

using Nodes = std::vector<CUgraphNode>;

// A launch, with a copy of its arguments.
struct KernelCall {
  CUfunction function = nullptr;
  report::Dimensions grid{};
  report::Dimensions block{};
  std::size_t dynamicSharedBytes = 0;
  bool isCooperative = false;
  std::vector<std::byte> parameters;
  std::vector<void*> arguments;  // into `parameters`
};

struct GraphNode {
  CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
  // Puts its work in a stream. Empty if it has none of its own.
  std::function<CUresult(Device&, CUstream)> submit;
  std::shared_ptr<KernelCall> kernel;
  CUdeviceptr address = 0;  // that it allocates or frees
  // A child graph, or those among which a condition chooses.
  std::vector<std::shared_ptr<Graph>> bodies;
  std::shared_ptr<std::vector<CUgraph>> bodyHandles;  // which the program has been lent
  std::uint64_t condition = 0;
  bool repeats = false;
  bool isSwitch = false;

  Nodes after;
  report::HostSite site;
  bool isEnabled = true;
};

struct Graph {
  std::map<CUgraphNode, GraphNode> nodes;  // handles rise in the order in which they were made
  std::map<std::uint64_t, std::optional<std::uint32_t>>
      conditions;  // with their values at a launch
  std::map<CUgraphNode, CUgraphNode>
      clones;  // its nodes, by those of the graph that it is a clone of
};

// An instantiated graph.
struct RunnableGraph {
  std::shared_ptr<Graph> graph;  // a copy, whose nodes have the same handles
  unsigned long long flags = 0;
  std::vector<CUstream> streams;  // for its branches
  SharedOperation latestLaunch;
};

// From cudaStreamBeginCapture to cudaStreamEndCapture.
struct Capture {
  CUgraph graph = nullptr;
  bool ownsGraph = true;
  CUstream origin = nullptr;
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  std::thread::id thread = std::this_thread::get_id();
  bool isSpoiled = false;
  bool isOver = false;
};

// Where a stream or an event stands in a capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;  // null if it is in none
  Nodes front;
};

}  // namespace warpbook::simulator
