#include "simulator/api/kernels/launching.hpp"

#include <driver_types.h>

#include <cstring>
#include <utility>

#include "base/files.hpp"
#include "base/readable_name.hpp"
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/host_access/host_watch.hpp"
#include "simulator/api/host_access/migration.hpp"
#include "simulator/api/kernels/functions.hpp"
#include "simulator/api/kernels/launch_conditions.hpp"
#include "simulator/api/kernels/running.hpp"
#include "simulator/api/speed/program_speed.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

constexpr std::uint64_t kMostParameterBytes = 32764;
constexpr std::uint64_t kMostLocalBytes = 512 << 10;

// The launch keeps a copy, so the caller may change its variables straight away.
CUresult copyArguments(const KernelInfo& kernel, const LaunchRequest& request,
                       std::vector<std::byte>& bytes) {
  if (request.arguments != nullptr && request.extra != nullptr) return CUDA_ERROR_INVALID_VALUE;
  bytes.assign(kernel.parameterBytes, kUnwritten);
  if (bytes.empty()) return CUDA_SUCCESS;
  if (request.arguments != nullptr) {
    void* const* argument = request.arguments;
    for (const KernelInfo::Parameter& parameter : kernel.parameters) {
      if (*argument == nullptr) return CUDA_ERROR_INVALID_VALUE;
      std::memcpy(bytes.data() + parameter.offset, *argument++, parameter.bytes);
    }
    return CUDA_SUCCESS;
  }

  const void* buffer = nullptr;
  const std::size_t* size = nullptr;
  for (void** entry = request.extra; entry != nullptr && *entry != CU_LAUNCH_PARAM_END;
       entry += 2) {
    if (*entry == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = entry[1];
    } else if (*entry == CU_LAUNCH_PARAM_BUFFER_SIZE) {
      size = static_cast<const std::size_t*>(entry[1]);
    } else {
      return CUDA_ERROR_INVALID_VALUE;
    }
  }
  // As on an H100, a buffer may be too short but not too long.
  if (buffer == nullptr || size == nullptr || *size == 0) return CUDA_ERROR_INVALID_VALUE;
  if (*size > bytes.size()) return CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;
  std::memcpy(bytes.data(), buffer, *size);
  return CUDA_SUCCESS;
}

CUresult invalidLaunch(const KernelInfo& kernel, const char* key, std::vector<TextOrSite> details,
                       CUresult status = CUDA_ERROR_INVALID_VALUE) {
  details.insert(details.begin(), readableName(kernel.name));
  return reportMistake({FindingKind::InvalidLaunch, {key, details}}, status);
}

// "256", or "40 × 40".
std::string sizeText(const report::Dimensions& size) {
  std::string text = to_string(size[0]);
  if (size[1] != 1 || size[2] != 1) text += " × " + to_string(size[1]);
  return size[2] != 1 ? text + " × " + to_string(size[2]) : text;
}

CUresult checkShape(const Profile& profile, const KernelInfo& kernel,
                    const LaunchRequest& request) {
  const CUresult status = CUDA_VERSION < 13000 ? runtimeStatus(cudaErrorInvalidConfiguration)
                                               : CUDA_ERROR_INVALID_VALUE;
  if (std::ranges::min(request.grid) == 0)
    return invalidLaunch(kernel, "api.launch_no_blocks", {sizeText(request.grid)}, status);
  if (std::ranges::min(request.block) == 0)
    return invalidLaunch(kernel, "api.launch_no_threads", {sizeText(request.block)}, status);
  const std::int64_t most = profile.integer("maxThreadsPerBlock");
  if (report::threadsOf({.block = request.block}) > static_cast<double>(most)) {
    const std::uint64_t threads = volume(request.block);
    const std::string product = threads != request.block[0] ? " = " + to_string(threads) : "";
    return invalidLaunch(kernel, "api.launch_threads",
                         {sizeText(request.block) + product, to_string(most)}, status);
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (request.block[axis] == 1 && request.grid[axis] == 1) continue;
    const std::string name(1, "xyz"[axis]);
    const std::int64_t side = profile.integer("maxThreadsDim[" + to_string(axis) + "]");
    const std::int64_t blocks = profile.integer("maxGridSize[" + to_string(axis) + "]");
    if (request.block[axis] > side) {
      return invalidLaunch(kernel, "api.launch_block_side",
                           {name, to_string(request.block[axis]), to_string(side)}, status);
    }
    if (request.grid[axis] > blocks) {
      return invalidLaunch(kernel, "api.launch_grid_side",
                           {name, to_string(request.grid[axis]), to_string(blocks)}, status);
    }
  }
  return CUDA_SUCCESS;
}

CUresult checkNeeds(const Profile& profile, const Function& function,
                    const LaunchRequest& request) {
  const KernelInfo& kernel = *function.kernel;
  const auto exceeds = [&](const char* key, std::uint64_t wanted, std::uint64_t limit) {
    return wanted > limit && invalidLaunch(kernel, key, {to_string(wanted), to_string(limit)});
  };
  const std::uint64_t card = profile.integer("sharedMemPerBlockOptin") - kernel.staticSharedBytes;
  if (exceeds("api.launch_shared_card", request.dynamicSharedBytes, card) ||
      exceeds("api.launch_shared", request.dynamicSharedBytes, function.maxDynamicSharedBytes) ||
      (kernel.maxThreads > 0 &&
       exceeds("api.launch_bounds", volume(request.block), kernel.maxThreads)) ||
      exceeds("api.launch_parameters", kernel.parameterBytes, kMostParameterBytes) ||
      exceeds("api.launch_local", kernel.localBytes, kMostLocalBytes)) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  if (kernel.requiredBlock.value_or(request.block) == request.block) return CUDA_SUCCESS;
  return invalidLaunch(kernel, "api.launch_required_block",
                       {sizeText(request.block), sizeText(*kernel.requiredBlock)});
}

Purpose purposeOf(const LaunchSettings& launch) {
  const std::string_view arguments(reinterpret_cast<const char*>(launch.parameters.data()),
                                   launch.parameters.size());
  return {.digest = std::hash<std::string_view>()(arguments),
          .grid = launch.grid,
          .block = launch.block,
          .sharedBytes = launch.dynamicSharedBytes,
          .sampled = launch.runsOnlySample};
}

Nanoseconds startOfKernel(const Device& device, const Operation& operation) {
  return operation.isOfGraph ? device.hostTimes.graphKernelStart : device.hostTimes.kernelStart;
}

// A kernel stands still while its managed pages come. Pinned memory comes while it runs.
Nanoseconds wholeDuration(Device& device, Nanoseconds ofBlocks, Operation& operation) {
  const HostMemoryUse use = endHostMemoryUse(device);
  if (operation.purpose) {
    operation.purpose->usesPinnedMemory = use.pinnedBytes > 0;
    operation.purpose->migration = use.migration;
    operation.purpose->migratedBytes = use.migratedBytes;
  }
  return startOfKernel(device, operation) + use.migration +
         std::max(ofBlocks, device.hostTimes.pinnedCopy.ofBytes(use.pinnedBytes));
}

// Checks all that CUDA checks, and works out the settings.
CUresult prepareLaunch(Device& device, const LaunchRequest& request, LaunchSettings& launch) {
  if (!device.functions.contains(request.function)) return CUDA_ERROR_INVALID_HANDLE;
  const Function& function = device.functions[request.function];
  const KernelInfo& kernel = *function.kernel;
  if (!kernel.unsupported.empty()) return refuse(kernel.unsupported);
  if (const CUresult status = checkShape(device.profile, kernel, request)) return status;
  if (const CUresult status = checkNeeds(device.profile, function, request)) return status;
  launch = {.grid = request.grid,
            .block = request.block,
            .dynamicSharedBytes = static_cast<std::uint32_t>(request.dynamicSharedBytes),
            .isCooperative = request.isCooperative,
            .watchdog = device.watchdog,
            .explainsSpeed = gathersSpeed()};
  setConditions(device, function, launch);
  if (const CUresult status = copyArguments(kernel, request, launch.parameters)) {
    return invalidLaunch(kernel, "api.launch_arguments", {to_string(kernel.parameters.size())},
                         status);
  }
  if (launch.blocksPerMultiprocessor == 0) {
    const int registers = resourcesOf(device, function).value_or(Resources{}).registers;
    return invalidLaunch(kernel, "api.launch_registers",
                         {to_string(volume(request.block)), to_string(registers),
                          to_string(largestBlock(device, function, registers))},
                         CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  }
  const std::uint64_t places =
      std::uint64_t{device.time.multiprocessors} * launch.blocksPerMultiprocessor;
  if (!request.isCooperative || volume(launch.grid) <= places) return CUDA_SUCCESS;
  return invalidLaunch(kernel, "api.launch_cooperative",
                       {to_string(volume(launch.grid)), to_string(places)},
                       CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
}

CUresult submit(Device& device, const LaunchRequest& request) {
  CUstream stream = request.stream;
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (isCapturing(device, stream)) {
    GraphNode node;
    const CUresult status = makeKernelNode(device, node, request);
    if (status != CUDA_SUCCESS) spoilCapture(device, stream);
    return status != CUDA_SUCCESS ? status : captureNode(device, stream, std::move(node));
  }
  LaunchSettings launch;
  if (const CUresult status = prepareLaunch(device, request, launch)) return status;
  const Function& function = device.functions[request.function];

  // Kernels of different streams overlap while the multiprocessors have room for all their blocks.
  const std::uint64_t places =
      device.profile.integer("multiProcessorCount") * launch.blocksPerMultiprocessor;
  Operation operation{
      .name = function.nameInSource,
      .engine = Engine::Kernels,
      .share = static_cast<int>(std::min(volume(launch.grid), places) * kWholeEngine / places),
      .sharesAtomics = function.kernel->hasSystemAtomic,
      .signalsHost = function.kernel->hasSystemFence};
  if (function.kernel->hasAtomicOrVolatile && device.memory.hasHostVisible()) {
    operation.wouldWait = [function, textures = device.textures, launch]() mutable {
      pauseWatch();
      launch.textures = &textures;
      return function.module->program.waitsForHost(function.kernel->name, launch);
    };
  }
  if (gathersSpeed()) operation.purpose = purposeOf(launch);
  operation.work = [&device, function, textures = device.textures, launch = std::move(launch)](
                       Operation& self, Nanoseconds start) mutable {
    // The X-ray runs a checked program again, and its kernels must read the same clocks.
    launch.start =
        start + startOfKernel(device, self) - (checking() ? device.timeline.idleForHostWork() : 0);
    launch.explainsSpeed = wantsExplanation(self);
    beginHostMemoryUse(device);
    launch.textures = &textures;
    Outcome outcome = runWithChildren(device, function, launch, self);
    if (outcome.outputBytesLost > 0)
      reportLostOutput({"api.output_cut", {self.name, to_string(kMostOutputBytes >> 20)}},
                       self.site);
    outcome.duration = wholeDuration(device, outcome.duration, self);
    return outcome;
  };
  device.timeline.spend(device.hostTimes.launch);
  enqueue(device, stream, std::move(operation));
  return CUDA_SUCCESS;
}

}  // namespace

CUresult checkLaunchAttribute(int attribute) {
  if (attribute == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
    return refuseWith({"api.no_clusters", {"cudaLaunchAttributeClusterDimension"}});
  if (attribute == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT ||
      attribute == CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT) {
    return refuse("CUlaunchAttributeID " + to_string(attribute));
  }
  return CUDA_SUCCESS;
}

CUresult launchKernel(Device& device, const LaunchRequest& request) {
  // An exercise asks for this, to see whether a program's result needs its kernels at all.
  static const bool kSkips = environmentVariable("WARPBOOK_SIMULATOR_SKIP_KERNELS") == "1";
  if (kSkips) return CUDA_SUCCESS;
  const CUresult status = submit(device, request);
  // What the kernel would have written is no longer a mistake of its own.
  if (status != CUDA_SUCCESS) device.memory.markAllWritten();
  return status;
}

CUresult makeKernelNode(Device& device, GraphNode& node, const LaunchRequest& request) {
  LaunchSettings launch;
  if (const CUresult status = prepareLaunch(device, request, launch)) return status;
  const auto call = std::make_shared<KernelCall>(request.function, request.grid, request.block,
                                                 request.dynamicSharedBytes, request.isCooperative,
                                                 std::move(launch.parameters));
  for (const KernelInfo::Parameter& parameter :
       device.functions[request.function].kernel->parameters) {
    call->arguments.push_back(&call->parameters[parameter.offset]);
  }
  const auto launchIn = [call](Device& own, CUstream stream) {
    return launchKernel(own, {.function = call->function,
                              .grid = call->grid,
                              .block = call->block,
                              .dynamicSharedBytes = call->dynamicSharedBytes,
                              .stream = stream,
                              .arguments = call->arguments.data(),
                              .isCooperative = call->isCooperative});
  };
  node = {CU_GRAPH_NODE_TYPE_KERNEL, launchIn, call};
  return CUDA_SUCCESS;
}

}  // namespace warpbook::simulator
