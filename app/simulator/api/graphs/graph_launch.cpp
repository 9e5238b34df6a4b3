#include "simulator/api/graphs/graph_launch.hpp"

#include <algorithm>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/graphs/graphs.hpp"
#include "simulator/api/memory/allocations.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

class GraphLaunch {
 public:
  GraphLaunch(Device& device, RunnableGraph& runnable) : device_(device), runnable_(runnable) {
    device.timeline.queuesGraph = true;
  }
  GraphLaunch(const GraphLaunch&) = delete;
  GraphLaunch& operator=(const GraphLaunch&) = delete;
  ~GraphLaunch() { device_.timeline.queuesGraph = false; }

  // It comes after what is in the stream, and the stream then waits for all of it.
  CUresult submit(const Graph& graph, CUstream stream) {
    // An earlier launch may still have to set a condition.
    if (!graph.conditions.empty()) runQueuedWork(stream);
    for (const auto& [handle, value] : graph.conditions) {
      if (value) device_.conditions[handle] = *value;
    }
    const SharedOperation start = enqueue(device_, stream, {});
    std::map<CUgraphNode, SharedOperation> ends;
    std::map<CUgraphNode, CUstream> branches{
        {nullptr, stream}};  // by the node that is last in each
    const std::size_t streamsBefore = streamsUsed_;
    for (CUgraphNode handle : runningOrderOf(graph).value_or(Nodes())) {
      const GraphNode& node = graph.nodes.at(handle);
      const Nodes earlier = node.after.empty() ? Nodes{nullptr} : node.after;
      const auto continued =
          std::ranges::find_if(earlier, [&](CUgraphNode one) { return branches.contains(one); });
      CUstream branch =
          continued != earlier.end() ? branches.extract(*continued).mapped() : newBranch();
      Operation meeting{.after = {start}};
      std::ranges::transform(node.after, std::back_inserter(meeting.after),
                             [&](CUgraphNode one) { return ends[one]; });
      if (continued == earlier.end() || earlier.size() > 1)
        enqueue(device_, branch, std::move(meeting));
      if (const CUresult status = node.isEnabled ? submit(node, branch) : CUDA_SUCCESS)
        return status;
      ends[handle] = device_.streams.at(branch).last;
      branches[handle] = branch;
    }
    Operation end;
    for (const auto& [handle, branch] : branches) {
      end.after.push_back(device_.streams.at(branch).last);
    }
    enqueue(device_, stream, std::move(end));
    // The iterations of a loop follow each other, so they can use the same streams.
    if (isInLoop_) streamsUsed_ = streamsBefore;
    return CUDA_SUCCESS;
  }

 private:
  void runQueuedWork(CUstream stream) { device_.timeline.run({enqueue(device_, stream, {})}); }

  CUstream newBranch() {
    if (streamsUsed_ == runnable_.streams.size())
      createStream(device_, &runnable_.streams.emplace_back(), CU_STREAM_NON_BLOCKING, 0);
    return runnable_.streams[streamsUsed_++];
  }

  CUresult submit(const GraphNode& node, CUstream stream) {
    if (node.type == CU_GRAPH_NODE_TYPE_GRAPH) return submit(*node.bodies.front(), stream);
    if (node.type == CU_GRAPH_NODE_TYPE_CONDITIONAL) return choose(node, stream);
    if (!node.submit) return CUDA_SUCCESS;
    Call call(node.site);
    return call.conclude(node.submit(device_, stream));
  }

  // A condition is known only once the work before it has run.
  CUresult choose(const GraphNode& node, CUstream stream) {
    const bool wasInLoop = std::exchange(isInLoop_, node.repeats);
    CUresult status = CUDA_SUCCESS;
    for (bool goesOn = true; goesOn && status == CUDA_SUCCESS; goesOn &= node.repeats) {
      runQueuedWork(stream);
      const std::uint32_t value = device_.conditions[node.condition];
      const std::size_t body = node.isSwitch ? value : (value != 0 ? 0 : 1);
      goesOn = body < node.bodies.size() && !device_.timeline.hasFaulted();
      if (goesOn) status = submit(*node.bodies[body], stream);
    }
    isInLoop_ = wasInLoop;
    return status;
  }

  Device& device_;
  RunnableGraph& runnable_;
  std::size_t streamsUsed_ = 0;
  bool isInLoop_ = false;
};

CUresult freeLeftovers(Device& device, const RunnableGraph& runnable, CUstream stream) {
  for (const auto& [handle, node] : runnable.graph->nodes) {
    if (node.type != CU_GRAPH_NODE_TYPE_MEM_ALLOC || !device.allocations.contains(node.address))
      continue;
    if ((runnable.flags & CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH) == 0)
      return reportMistake(
          {.message = {"api.graph_memory_in_use", {Call::name()}}, .other = node.site});
    if (const CUresult status = freeInStream(device, node.address, stream)) return status;
  }
  return CUDA_SUCCESS;
}

}  // namespace

CUresult launchGraph(Device& device, CUgraphExec runnable, CUstream stream) {
  const auto found = device.runnableGraphs.find(runnable);
  if (found == device.runnableGraphs.end())
    return anErrorWasReported()
               ? Call::explained(CUDA_ERROR_INVALID_VALUE)
               : reportMistake({.message = {"api.graph_not_instantiated", {Call::name()}}});
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (const CUresult status = forbidInCapture(device, stream)) return status;
  RunnableGraph& own = found->second;
  if (const CUresult status = freeLeftovers(device, own, stream)) return status;
  device.timeline.spend(device.hostTimes.graphLaunch);
  // Launches of one instance never overlap.
  enqueue(device, stream, {.after = {own.latestLaunch}});
  const CUresult status = GraphLaunch(device, own).submit(*own.graph, stream);
  own.latestLaunch = device.streams.at(stream).last;
  return Call::explained(status);
}

}  // namespace warpbook::simulator
