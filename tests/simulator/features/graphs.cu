// Graphs: captured and built by hand, updated, with memory of their own, and with conditions.
#include <cublas_v2.h>

#include "recorded.cuh"

namespace {

constexpr int kCount = 8;
constexpr std::size_t kBytes = kCount * sizeof(int);

cudaStream_t stream = nullptr;
cudaStream_t side = nullptr;
cudaEvent_t forked = nullptr;
cudaEvent_t joined = nullptr;

__global__ void scaleAndAdd(int* values, int factor, int addend) {
  values[threadIdx.x] = values[threadIdx.x] * factor + addend + static_cast<int>(threadIdx.x);
}

__global__ void addInto(int* sums, const int* values) { sums[threadIdx.x] += values[threadIdx.x]; }

__global__ void goOnBelow(cudaGraphConditionalHandle handle, const int* value, int limit) {
  cudaGraphSetConditional(handle, *value < limit ? 1 : 0);
}

void countCall(void* calls) { ++*static_cast<int*>(calls); }

template <class Work>
cudaGraph_t captured(Work work) {
  cudaGraph_t graph = nullptr;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  MUST(cudaStreamEndCapture(stream, &graph));
  return graph;
}

cudaGraphExec_t instantiated(cudaGraph_t graph, unsigned long long flags = 0) {
  cudaGraphExec_t runnable = nullptr;
  MUST(cudaGraphInstantiate(&runnable, graph, flags));
  return runnable;
}

void launchAndDestroy(cudaGraph_t graph, int times) {
  cudaGraphExec_t runnable = instantiated(graph);
  MUST(cudaGraphDestroy(graph));
  for (int time = 0; time < times; ++time) {
    MUST(cudaGraphLaunch(runnable, stream));
  }
  MUST(cudaGraphExecDestroy(runnable));
}

std::vector<cudaGraphNode_t> nodesOf(cudaGraph_t graph) {
  std::size_t count = 0;
  MUST(cudaGraphGetNodes(graph, nullptr, &count));
  std::vector<cudaGraphNode_t> nodes(count);
  MUST(cudaGraphGetNodes(graph, nodes.data(), &count));
  return nodes;
}

void showShape(const std::string& name, cudaGraph_t graph) {
  std::size_t roots = 0;
  MUST(cudaGraphGetRootNodes(graph, nullptr, &roots));
  std::vector<int> shape{static_cast<int>(roots)};
  for (cudaGraphNode_t node : nodesOf(graph)) {
    cudaGraphNodeType type{};
    MUST(cudaGraphNodeGetType(node, &type));
    shape.push_back(type);
  }
  showNumbers(name + ", roots and types", shape);
}

struct ScaleNode {
  int* values;
  int factor;
  int addend;
  void* arguments[3] = {&values, &factor, &addend};
  cudaKernelNodeParams parameters{reinterpret_cast<void*>(scaleAndAdd), 1, kCount, 0, arguments};
};

void tryCapture() {
  const OnDevice<int> left(kCount);
  const OnDevice<int> right(kCount);
  int* pinned = nullptr;
  MUST(cudaMallocHost(&pinned, kBytes));
  int calls = 0;
  cudaGraph_t graph = captured([&] {
    MUST(cudaMemsetAsync(right.data, 0, kBytes, stream));
    MUST(cudaEventRecord(forked, stream));
    MUST(cudaStreamWaitEvent(side, forked));
    scaleAndAdd<<<1, kCount, 0, stream>>>(left.data, 2, 1);
    scaleAndAdd<<<1, kCount, 0, side>>>(right.data, 1, 10);
    cudaStreamCaptureStatus status{};
    MUST(cudaStreamIsCapturing(side, &status));
    showNumbers("the side stream captures", {status});
    MUST(cudaEventRecord(joined, side));
    MUST(cudaStreamWaitEvent(stream, joined));
    addInto<<<1, kCount, 0, stream>>>(left.data, right.data);
    MUST(cudaMemcpyAsync(pinned, left.data, kBytes, cudaMemcpyDeviceToHost, stream));
    MUST(cudaLaunchHostFunc(stream, countCall, &calls));
  });
  showShape("a fork", graph);
  showNumbers("nothing has run", left.read());
  launchAndDestroy(graph, 3);
  MUST(cudaStreamSynchronize(stream));
  showNumbers("after three launches", {pinned[0], pinned[kCount - 1], calls});
  MUST(cudaFreeHost(pinned));
}

void tryNodes() {
  const OnDevice<int> values(kCount);
  std::vector<int> host(kCount);
  cudaGraph_t graph = nullptr;
  MUST(cudaGraphCreate(&graph, 0));
  cudaGraphNode_t fill = nullptr;
  cudaGraphNode_t scale = nullptr;
  cudaGraphNode_t child = nullptr;
  cudaGraphNode_t empty = nullptr;
  cudaGraphNode_t copy = nullptr;
  const cudaMemsetParams filling{values.data, 0, 70'000, sizeof(int), kCount, 1};
  ScaleNode node{values.data, 2, 0};
  cudaGraph_t inner = captured([&] { scaleAndAdd<<<1, kCount, 0, stream>>>(values.data, 1, 5); });
  MUST(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &filling));
  MUST(cudaGraphAddKernelNode(&scale, graph, &fill, 1, &node.parameters));
  MUST(cudaGraphAddChildGraphNode(&child, graph, &scale, 1, inner));
  MUST(cudaGraphDestroy(inner));
  MUST(cudaGraphAddEmptyNode(&empty, graph, &child, 1));
  MUST(cudaGraphAddMemcpyNode1D(&copy, graph, &empty, 1, host.data(), values.data, kBytes,
                                cudaMemcpyDeviceToHost));
  node.factor = 3;  // the node has a copy
  showShape("by hand", graph);
  cudaGraphExec_t runnable = instantiated(graph);
  const auto launch = [&](const char* name) {
    MUST(cudaGraphLaunch(runnable, stream));
    MUST(cudaStreamSynchronize(stream));
    showNumbers(name, host);
  };
  launch("as built");
  MUST(cudaGraphKernelNodeSetParams(scale, &node.parameters));
  launch("the graph changed, but not its instance");
  cudaGraphExecUpdateResultInfo update{};
  MUST(cudaGraphExecUpdate(runnable, graph, &update));
  launch("updated");
  node.factor = 4;
  MUST(cudaGraphExecKernelNodeSetParams(runnable, scale, &node.parameters));
  launch("one node of the instance changed");
  MUST(cudaGraphNodeSetEnabled(runnable, scale, 0));
  launch("that node switched off");
  MUST(cudaGraphExecDestroy(runnable));

  cudaGraph_t clone = nullptr;
  MUST(cudaGraphClone(&clone, graph));
  MUST(cudaGraphDestroy(graph));
  runnable = instantiated(clone);
  launch("a clone");
  MUST(cudaGraphExecDestroy(runnable));
  MUST(cudaGraphDestroy(clone));
}

void tryMemory() {
  const OnDevice<int> sums(kCount);
  int* scratch = nullptr;
  const auto fillScratch = [&] {
    MUST(cudaMallocAsync(&scratch, kBytes, stream));
    MUST(cudaMemsetAsync(scratch, 0, kBytes, stream));
    scaleAndAdd<<<1, kCount, 0, stream>>>(scratch, 0, 1);
  };
  cudaGraph_t graph = captured([&] {
    fillScratch();
    addInto<<<1, kCount, 0, stream>>>(sums.data, scratch);
    MUST(cudaFreeAsync(scratch, stream));
  });
  showShape("with memory", graph);
  launchAndDestroy(graph, 3);
  showNumbers("memory within the graph", sums.read());

  graph = captured(fillScratch);
  cudaGraphExec_t runnable = instantiated(graph);
  for (int time = 0; time < 2; ++time) {
    MUST(cudaGraphLaunch(runnable, stream));
    addInto<<<1, kCount, 0, stream>>>(sums.data, scratch);
    MUST(cudaFreeAsync(scratch, stream));
  }
  showNumbers("memory that outlives the launch", sums.read());
  MUST(cudaGraphExecDestroy(runnable));
  MUST(cudaGraphDestroy(graph));
}

// With `isSetBefore`, a kernel ahead of the node decides, and not the handle's default.
void tryCondition(cudaGraphConditionalNodeType type, bool isSetBefore = false) {
  const OnDevice<int> values(kCount);
  cudaGraph_t graph = nullptr;
  MUST(cudaGraphCreate(&graph, 0));
  cudaGraphNodeParams parameters{};
  parameters.type = cudaGraphNodeTypeConditional;
  cudaGraphConditionalHandle& handle = parameters.conditional.handle;
  MUST(cudaGraphConditionalHandleCreate(&handle, graph, isSetBefore ? 0 : 1,
                                        cudaGraphCondAssignDefault));
  parameters.conditional.type = type;
  parameters.conditional.size = 1;
  MUST(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0,
                                     cudaStreamCaptureModeGlobal));
  if (isSetBefore) goOnBelow<<<1, 1, 0, stream>>>(handle, values.data, 100);
  MUST(cudaStreamEndCapture(stream, &graph));
  cudaGraphNode_t before = nullptr;
  std::size_t count = 1;
  MUST(cudaGraphGetNodes(graph, &before, &count));
  cudaGraphNode_t node = nullptr;
#if CUDART_VERSION >= 13000
  MUST(cudaGraphAddNode(&node, graph, &before, nullptr, count, &parameters));
#else
  MUST(cudaGraphAddNode(&node, graph, &before, count, &parameters));
#endif
  MUST(cudaStreamBeginCaptureToGraph(stream, parameters.conditional.phGraph_out[0], nullptr,
                                     nullptr, 0, cudaStreamCaptureModeGlobal));
  scaleAndAdd<<<1, kCount, 0, stream>>>(values.data, 2, 1);
  goOnBelow<<<1, 1, 0, stream>>>(handle, values.data, 100);
  MUST(cudaStreamEndCapture(stream, nullptr));
  launchAndDestroy(graph, 2);
  showNumbers("condition of type " + std::to_string(type), values.read());
}

void tryLibrary() {
  const OnDevice<float> values(std::vector<float>(kCount, 1));
  cublasHandle_t blas = nullptr;
  MUST(cublasCreate(&blas));
  MUST(cublasSetStream(blas, stream));
  float factor = 3;
  cudaGraph_t graph = captured([&] { MUST(cublasSscal(blas, kCount, &factor, values.data, 1)); });
  factor = 5;
  launchAndDestroy(graph, 2);
  showRoughly("cuBLAS in a graph", 0, values.read());
  MUST(cublasDestroy(blas));
}

void tryStreamAttributes() {
  const OnDevice<int> values(kCount);
  cudaStreamAttrValue value{};
  value.accessPolicyWindow = {values.data, kBytes, 0.5F, cudaAccessPropertyPersisting,
                              cudaAccessPropertyStreaming};
  MUST(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
  MUST(cudaStreamCopyAttributes(side, stream));
  value = {};
  MUST(cudaStreamGetAttribute(side, cudaStreamAttributeAccessPolicyWindow, &value));
  showNumbers("an access policy", {static_cast<int>(value.accessPolicyWindow.num_bytes),
                                   value.accessPolicyWindow.hitProp});
}

template <class Work>
void spoilCapture(Work work) {
  cudaGraph_t graph = nullptr;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  ANSWER(cudaStreamEndCapture(stream, &graph));
}

void tryMistakes() {
  const OnDevice<int> values(kCount);
  int host[kCount] = {};
  int* more = nullptr;
  cudaGraph_t graph = nullptr;
  ANSWER(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  ANSWER(cudaStreamEndCapture(stream, &graph));
  spoilCapture([&] { ANSWER(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)); });
  spoilCapture([&] {
    ANSWER(cudaStreamSynchronize(stream));
    ANSWER(cudaMemsetAsync(values.data, 0, kBytes, stream));
  });
  spoilCapture([&] { ANSWER(cudaStreamQuery(stream)); });
  spoilCapture([&] { ANSWER(cudaDeviceSynchronize()); });
  spoilCapture([&] { ANSWER(cudaMalloc(&more, kBytes)); });
  spoilCapture([&] { ANSWER(cudaFree(values.data)); });
  spoilCapture([&] { ANSWER(cudaMemcpy(host, values.data, kBytes, cudaMemcpyDeviceToHost)); });
  spoilCapture([&] {
    scaleAndAdd<<<1, kCount>>>(values.data, 1, 1);
    ANSWER(cudaGetLastError());
  });
  spoilCapture([&] {
    scaleAndAdd<<<1, 2048, 0, stream>>>(values.data, 1, 1);
    ANSWER(cudaGetLastError());
  });
  spoilCapture([&] {
    MUST(cudaEventRecord(forked, stream));
    ANSWER(cudaEventSynchronize(forked));
  });
  spoilCapture([&] {
    MUST(cudaEventRecord(forked, stream));
    MUST(cudaStreamWaitEvent(side, forked));
    scaleAndAdd<<<1, kCount, 0, side>>>(values.data, 1, 1);
  });
  MUST(cudaEventRecord(joined, side));
  spoilCapture([&] { ANSWER(cudaStreamWaitEvent(stream, joined)); });
  float milliseconds = 0;
  ANSWER(cudaEventElapsedTime(&milliseconds, forked, joined));

  const auto launches = [&](int count) {
    return captured([&] {
      for (int launch = 0; launch < count; ++launch) {
        scaleAndAdd<<<1, kCount, 0, stream>>>(values.data, 1, 1);
      }
    });
  };
  cudaGraphExec_t runnable = instantiated(launches(1));
  cudaGraphExecUpdateResultInfo update{};
  ANSWER(cudaGraphExecUpdate(runnable, launches(2), &update));
  showNumbers("why", {update.result});
  graph = captured([&] { cudaMemsetAsync(values.data, 0, kBytes, stream); });
  ANSWER(cudaGraphExecUpdate(runnable, graph, &update));
  showNumbers("why", {update.result});
  ANSWER(cudaGraphLaunch(nullptr, stream));

  graph = launches(2);
  const std::vector<cudaGraphNode_t> nodes = nodesOf(graph);
#if CUDART_VERSION >= 13000
  ANSWER(cudaGraphAddDependencies(graph, &nodes[0], &nodes[1], nullptr, 1));
  ANSWER(cudaGraphAddDependencies(graph, &nodes[1], &nodes[0], nullptr, 1));
  ANSWER(cudaGraphInstantiate(&runnable, graph, 0));
#endif
  cudaGraphNode_t node = nullptr;
  ANSWER(cudaGraphAddEmptyNode(&node, launches(1), nodes.data(), 1));

  runnable = instantiated(captured([&] { cudaMallocAsync(&more, kBytes, stream); }));
  ANSWER(cudaGraphLaunch(runnable, stream));
  ANSWER(cudaGraphLaunch(runnable, stream));
  ANSWER(cudaDeviceSynchronize());
}

}  // namespace

int main(int count, char** /*arguments*/) {
  MUST(cudaStreamCreate(&stream));
  MUST(cudaStreamCreate(&side));
  MUST(cudaEventCreate(&forked));
  MUST(cudaEventCreate(&joined));
  if (wantsMistakes(count)) {
    tryMistakes();
    return 0;
  }
  tryCapture();
  tryNodes();
  tryMemory();
  tryCondition(cudaGraphCondTypeIf);
  tryCondition(cudaGraphCondTypeWhile);
  tryCondition(cudaGraphCondTypeIf, true);
  tryLibrary();
  tryStreamAttributes();
}
