#include "simulator/api/kernels/functions.hpp"

#include <cuda_occupancy.h>

#include <algorithm>
#include <utility>

#include "simulator/api/calls/messages.hpp"

namespace warpbook::simulator {
namespace {

CUresult explainMissingResources(const Device& device, const Function& function) {
  return reportNoAssembler(assemble(*function.module, device.profile.capability())->log);
}

}  // namespace

int largestBlock(const Device& device, const Function& function, int registers) {
  auto threads = static_cast<int>(device.profile.integer("maxThreadsPerBlock"));
  while (threads > kLanes && residentBlocks(device, function, registers, threads, 0) == 0) {
    threads -= kLanes;
  }
  const std::uint64_t bound = function.kernel->maxThreads;
  return bound > 0 ? static_cast<int>(std::min<std::uint64_t>(threads, bound)) : threads;
}

std::optional<Resources> resourcesOf(const Device& device, const Function& function) {
  const auto assembly = assemble(*function.module, device.profile.capability());
  const auto found = assembly->kernels.find(function.kernel->name);
  return found != assembly->kernels.end() ? std::optional(found->second) : std::nullopt;
}

int residentBlocks(const Device& device, const Function& function, int registers, int threads,
                   std::size_t dynamicSharedBytes) {
  const auto number = [&](std::string_view key) {
    return static_cast<int>(device.profile.integer(key));
  };
  cudaOccDeviceProp card;
  card.computeMajor = number("major");
  card.computeMinor = number("minor");
  card.maxThreadsPerBlock = number("maxThreadsPerBlock");
  card.maxThreadsPerMultiprocessor = number("maxThreadsPerMultiProcessor");
  card.regsPerBlock = number("regsPerBlock");
  card.regsPerMultiprocessor = number("regsPerMultiprocessor");
  card.warpSize = kLanes;
  card.sharedMemPerBlock = number("sharedMemPerBlock");
  card.sharedMemPerMultiprocessor = number("sharedMemPerMultiprocessor");
  card.numSms = number("multiProcessorCount");
  card.sharedMemPerBlockOptin = number("sharedMemPerBlockOptin");
  card.reservedSharedMemPerBlock = number("reservedSharedMemPerBlock");

  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = card.maxThreadsPerBlock;
  kernel.numRegs = registers;
  kernel.sharedSizeBytes = function.kernel->staticSharedBytes;
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = function.maxDynamicSharedBytes;
  kernel.numBlockBarriers = 1;

  cudaOccDeviceState state;
  state.carveoutConfig = function.preferredCarveout;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &card, &kernel, &state, threads,
                                              dynamicSharedBytes) == CUDA_OCC_SUCCESS) {
    return result.activeBlocksPerMultiprocessor;
  }

  // The toolkit does not know this profile's card. Divide each resource evenly instead.
  const auto lanes = static_cast<int>(roundUp(threads, kLanes));
  const std::size_t sharedBytes =
      std::max<std::size_t>(kernel.sharedSizeBytes + dynamicSharedBytes, 1);
  return std::min({number("maxBlocksPerMultiProcessor"), card.maxThreadsPerMultiprocessor / lanes,
                   card.regsPerMultiprocessor / lanes / std::max(registers, 1),
                   static_cast<int>(card.sharedMemPerMultiprocessor / sharedBytes)});
}

CUresult getOccupancy(Device& device, int* blocks, CUfunction function, int threads,
                      std::size_t dynamicSharedBytes) {
  if (!device.functions.contains(function)) return CUDA_ERROR_INVALID_HANDLE;
  if (threads <= 0) return CUDA_ERROR_INVALID_VALUE;
  const Function& found = device.functions[function];
  const std::optional<Resources> resources = resourcesOf(device, found);
  if (!resources) return explainMissingResources(device, found);
  if (threads > device.profile.integer("maxThreadsPerBlock")) return answer(blocks, 0);
  return answer(blocks,
                residentBlocks(device, found, resources->registers, threads, dynamicSharedBytes));
}

// The largest block among those that keep the most threads busy.
CUresult getBestBlockSize(Device& device, int* grid, int* block, CUfunction function,
                          const std::function<std::size_t(int threads)>& sharedBytes, int limit) {
  int most = 0;
  if (const CUresult status =
          getFunctionAttribute(device, &most, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function)) {
    return status;
  }
  if (grid == nullptr || block == nullptr || limit < 0) return CUDA_ERROR_INVALID_VALUE;
  if (limit > 0) most = std::min(most, limit);
  int bestBlocks = 0;
  *block = 0;
  for (int threads = most; threads > 0; threads = (threads - 1) / kLanes * kLanes) {
    int blocks = 0;
    getOccupancy(device, &blocks, function, threads, sharedBytes(threads));
    if (blocks * threads <= bestBlocks * *block) continue;
    bestBlocks = blocks;
    *block = threads;
  }
  return answer(grid, bestBlocks * device.profile.integer("multiProcessorCount"));
}

CUresult getSpareSharedMemory(Device& device, std::size_t* bytes, CUfunction function, int blocks,
                              int threads) {
  int fitting = 0;
  if (const CUresult status = getOccupancy(device, &fitting, function, threads, 0)) return status;
  if (blocks <= 0 || fitting < blocks) return CUDA_ERROR_INVALID_VALUE;
  int enough = 0;
  for (int tooMuch = device.functions[function].maxDynamicSharedBytes + 1; enough + 1 < tooMuch;) {
    const int middle = (enough + tooMuch) / 2;
    getOccupancy(device, &fitting, function, threads, middle);
    (fitting >= blocks ? enough : tooMuch) = middle;
  }
  // A real driver's answer includes the bytes that it keeps for itself in each block.
  const std::int64_t reserved = device.profile.integer("reservedSharedMemPerBlock");
  return answer(bytes, std::min<std::int64_t>(enough + reserved,
                                              device.functions[function].maxDynamicSharedBytes));
}

CUresult setFunctionPreference(const Device& device, CUfunction function, int preference) {
  if (!device.functions.contains(function)) return CUDA_ERROR_INVALID_HANDLE;
  const bool known = preference >= 0 && preference <= CU_FUNC_CACHE_PREFER_EQUAL;
  return known ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult getFunctionName(Device& device, const char** name, CUfunction function) {
  if (!device.functions.contains(function)) return CUDA_ERROR_INVALID_HANDLE;
  return answer(name, device.functions[function].kernel->name.c_str());
}

CUresult getParameter(Device& device, CUfunction function, std::size_t index, std::size_t* offset,
                      std::size_t* bytes) {
  if (!device.functions.contains(function)) return CUDA_ERROR_INVALID_HANDLE;
  const std::vector<KernelInfo::Parameter>& parameters =
      device.functions[function].kernel->parameters;
  // A program can count the parameters only by asking until this fails.
  if (index >= parameters.size()) return Call::explained(CUDA_ERROR_INVALID_VALUE);
  answer(bytes, parameters[index].bytes);
  return answer(offset, parameters[index].offset);
}

CUresult getFunctionAttribute(Device& device, int* value, int attribute, CUfunction function) {
  if (!device.functions.contains(function)) return CUDA_ERROR_INVALID_HANDLE;
  if (attribute < 0 || attribute >= CU_FUNC_ATTRIBUTE_MAX) return CUDA_ERROR_INVALID_VALUE;
  const Function& found = device.functions[function];
  switch (attribute) {
    case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES:
      return answer(value, found.kernel->staticSharedBytes);
    case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES:
      return answer(value, found.module->program.constantBytes());
    case CU_FUNC_ATTRIBUTE_PTX_VERSION:
      return answer(value, found.module->program.target());
    case CU_FUNC_ATTRIBUTE_BINARY_VERSION:
      return answer(value, device.profile.capability());
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
      return answer(value, found.maxDynamicSharedBytes);
    case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
      return answer(value, found.preferredCarveout);
    case CU_FUNC_ATTRIBUTE_NUM_REGS:
    case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES:
    case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
      break;
    default:
      return answer(value, 0);  // the cache mode and clusters, which are never in use
  }
  const std::optional<Resources> resources = resourcesOf(device, found);
  if (!resources) return explainMissingResources(device, found);
  if (attribute == CU_FUNC_ATTRIBUTE_NUM_REGS) return answer(value, resources->registers);
  if (attribute == CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES) return answer(value, resources->localBytes);
  return answer(value, largestBlock(device, found, resources->registers));
}

CUresult setFunctionAttribute(Device& device, CUfunction function, int attribute, int value) {
  if (!device.functions.contains(function)) return CUDA_ERROR_INVALID_HANDLE;
  Function& found = device.functions[function];
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) {
    const std::uint64_t limit =
        device.profile.integer("sharedMemPerBlockOptin") - found.kernel->staticSharedBytes;
    if (value < 0 || std::cmp_greater(value, limit)) {
      return reportMistake(
          {.message = {"api.shared_opt_in",
                       {Call::name(), std::to_string(value), std::to_string(limit)}}});
    }
    return answer(&found.maxDynamicSharedBytes, value);
  }
  if (attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) {
    if (value < -1 || value > 100) return CUDA_ERROR_INVALID_VALUE;
    return answer(&found.preferredCarveout, value);
  }
  if (attribute < CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET ||
      attribute >= CU_FUNC_ATTRIBUTE_MAX) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  return refuseWith({"api.no_clusters", {Call::name()}});
}

}  // namespace warpbook::simulator
