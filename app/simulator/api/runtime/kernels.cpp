// The runtime API: kernels. nvcc registers them before main, and turns <<<...>>> into the calls
// below.
#include <algorithm>

#include "base/loader.hpp"
#include "simulator/api/kernels/functions.hpp"
#include "simulator/api/kernels/launching.hpp"
#include "simulator/api/kernels/modules.hpp"
#include "simulator/api/kernels/registration.hpp"
#include "simulator/api/runtime/entry.hpp"
#include "simulator/api/speed/program_speed.hpp"

using namespace warpbook::simulator;

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t sharedBytes;
  cudaStream_t stream;
};

// A stack, since working out a kernel's argument may launch another kernel.
thread_local std::array<Configuration, 16> configurations;
thread_local std::size_t pendingConfigurations = 0;

// The launch itself is made from a generated stub, whose line is the kernel's and not the caller's.
struct Frames {
  std::array<std::uint64_t, 64> addresses;
  std::size_t count;
};
thread_local std::array<Frames, 16> framesOfConfigurations;

FatBinary* binaryOf(void** handle) { return reinterpret_cast<FatBinary*>(handle); }

cudaError_t withFunction(const void* hostFunction,
                         const std::function<CUresult(Device&, CUfunction)>& body,
                         const char* name = __builtin_FUNCTION()) {
  const auto resolved = [&](Device& device) {
    CUfunction function = nullptr;
    if (const CUresult status = resolveKernel(device, hostFunction, function)) return status;
    return body(device, function);
  };
  return inContext(resolved, name);
}

CUresult launch(Device& device, CUfunction function, const Configuration& configuration,
                void** arguments, bool isCooperative = false) {
  const auto& [grid, block, sharedBytes, stream] = configuration;
  return launchKernel(device, {.function = function,
                               .grid = {grid.x, grid.y, grid.z},
                               .block = {block.x, block.y, block.z},
                               .dynamicSharedBytes = sharedBytes,
                               .stream = stream,
                               .arguments = arguments,
                               .isCooperative = isCooperative});
}

// A library is a module under another name.
CUmodule* asModule(cudaLibrary_t* library) { return reinterpret_cast<CUmodule*>(library); }

}  // namespace

// The toolkit declares these only for nvcc's own use.
extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) {
  return reinterpret_cast<void**>(registerBinary(wrapper));
}

void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}

void __cudaUnregisterFatBinary(void** handle) { unregisterBinary(binaryOf(handle)); }

void __cudaRegisterFunction(void** handle, const char* hostFunction, char* /*deviceFunction*/,
                            const char* name, int /*threadLimit*/, uint3* /*thread*/,
                            uint3* /*blockIndex*/, dim3* /*block*/, dim3* /*grid*/,
                            int* /*warpSize*/) {
  registerKernel(binaryOf(handle), hostFunction, name);
}

void __cudaRegisterVar(void** handle, char* hostVariable, char* /*deviceAddress*/, const char* name,
                       int /*external*/, std::size_t bytes, int /*constant*/, int /*global*/) {
  registerVariable(binaryOf(handle), hostVariable, bytes, name);
}

void __cudaRegisterManagedVar(void** handle, void** hostPointer, char* /*deviceAddress*/,
                              const char* name, int /*external*/, std::size_t /*bytes*/,
                              int /*constant*/, int /*global*/) {
  registerManaged(binaryOf(handle), hostPointer, name);
}

// Host code is about to use a __managed__ variable.
char __cudaInitModule(void** handle) {
  const auto load = [&](Device& device) { return loadBinary(device, *binaryOf(handle)); };
  return static_cast<char>(inContext(load) == cudaSuccess);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t sharedBytes,
                                     cudaStream_t stream) {
  if (pendingConfigurations == configurations.size())
    return remember(cudaErrorInvalidConfiguration);
  framesOfConfigurations[pendingConfigurations].count = 0;
  if (checking() || gathersSpeed()) {
    const SimulatorTime simulating;
    const std::vector<std::uint64_t> sites = warpbook::loader::callSitesInProgram();
    Frames& frames = framesOfConfigurations[pendingConfigurations];
    frames.count = std::min(sites.size(), frames.addresses.size());
    std::copy_n(sites.begin(), frames.count, frames.addresses.begin());
  }
  configurations[pendingConfigurations++] = {grid, block, sharedBytes, stream};
  return cudaSuccess;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* sharedBytes,
                                       void* stream) {
  if (pendingConfigurations == 0) return remember(cudaErrorMissingConfiguration);
  const Configuration& configuration = configurations[--pendingConfigurations];
  const Frames& frames = framesOfConfigurations[pendingConfigurations];
  Call::lendFrames({frames.addresses.data(), frames.count});
  *grid = configuration.grid;
  *block = configuration.block;
  *sharedBytes = configuration.sharedBytes;
  *static_cast<cudaStream_t*>(stream) = configuration.stream;
  return cudaSuccess;
}

// A kernel's handle is simply its host function.
cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* hostFunction) {
  return remember(answer(kernel, const_cast<void*>(hostFunction)));
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments,
                               std::size_t sharedBytes, cudaStream_t stream) {
  return withFunction(kernel, [&](Device& device, CUfunction function) {
    return launch(device, function, {grid, block, sharedBytes, stream}, arguments);
  });
}

cudaError_t __cudaLaunchKernel_ptsz(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments,
                                    std::size_t sharedBytes, cudaStream_t stream) {
  const PerThreadDefault scope;
  return __cudaLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
}

}  // extern "C"

cudaError_t cudaLaunchKernel(const void* hostFunction, dim3 grid, dim3 block, void** arguments,
                             std::size_t sharedBytes, cudaStream_t stream) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return launch(device, function, {grid, block, sharedBytes, stream}, arguments);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void* hostFunction, dim3 grid, dim3 block,
                                        void** arguments, std::size_t sharedBytes,
                                        cudaStream_t stream) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return launch(device, function, {grid, block, sharedBytes, stream}, arguments, true);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* wish, const void* hostFunction,
                                void** arguments) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    if (wish == nullptr) return CUDA_ERROR_INVALID_VALUE;
    bool isCooperative = false;
    for (const cudaLaunchAttribute& attribute : std::span(wish->attrs, wish->numAttrs)) {
      isCooperative |=
          attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
      if (const CUresult status = checkLaunchAttribute(attribute.id)) return status;
    }
    return launch(device, function,
                  {wish->gridDim, wish->blockDim, wish->dynamicSmemBytes, wish->stream}, arguments,
                  isCooperative);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* hostFunction) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    cudaFuncAttributes all{};
    CUresult status = CUDA_SUCCESS;
    const auto read = [&](auto& field, CUfunction_attribute attribute) {
      int value = 0;
      if (status == CUDA_SUCCESS)
        status = getFunctionAttribute(device, &value, attribute, function);
      field = value;
    };
    read(all.sharedSizeBytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    read(all.constSizeBytes, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES);
    read(all.localSizeBytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
    read(all.maxThreadsPerBlock, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    read(all.numRegs, CU_FUNC_ATTRIBUTE_NUM_REGS);
    read(all.ptxVersion, CU_FUNC_ATTRIBUTE_PTX_VERSION);
    read(all.binaryVersion, CU_FUNC_ATTRIBUTE_BINARY_VERSION);
    read(all.maxDynamicSharedSizeBytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    read(all.preferredShmemCarveout, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
    return status == CUDA_SUCCESS ? answer(attributes, all) : status;
  });
}

cudaError_t cudaFuncSetAttribute(const void* hostFunction, cudaFuncAttribute attribute, int value) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return setFunctionAttribute(device, function, attribute, value);
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* hostFunction, cudaFuncCache preference) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return setFunctionPreference(device, function, preference);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* hostFunction, cudaSharedMemConfig width) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return setFunctionPreference(device, function, width);
  });
}

cudaError_t cudaFuncGetName(const char** name, const void* hostFunction) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return getFunctionName(device, name, function);
  });
}

cudaError_t cudaFuncGetParamInfo(const void* hostFunction, std::size_t index, std::size_t* offset,
                                 std::size_t* bytes) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return getParameter(device, function, index, offset, bytes);
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* handle, const void* hostFunction) {
  return withFunction(hostFunction,
                      [&](Device&, CUfunction function) { return answer(handle, function); });
}

cudaError_t cudaGetKernel(cudaKernel_t* handle, const void* hostFunction) {
  return withFunction(hostFunction, [&](Device&, CUfunction function) {
    return answer(handle, reinterpret_cast<cudaKernel_t>(function));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* hostFunction,
                                                          int threads, std::size_t sharedBytes) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return getOccupancy(device, blocks, function, threads, sharedBytes);
  });
}

// The flags concern a kind of caching that only Maxwell and Pascal cards have.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                   const void* hostFunction,
                                                                   int threads,
                                                                   std::size_t sharedBytes,
                                                                   unsigned /*flags*/) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return getOccupancy(device, blocks, function, threads, sharedBytes);
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(std::size_t* bytes, const void* hostFunction,
                                                      int blocks, int threads) {
  return withFunction(hostFunction, [&](Device& device, CUfunction function) {
    return getSpareSharedMemory(device, bytes, function, blocks, threads);
  });
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* image, cudaJitOption*, void**,
                                unsigned, cudaLibraryOption*, void**, unsigned) {
  return inContext(
      [&](Device& device) { return loadModuleData(device, asModule(library), image); });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, cudaJitOption*,
                                    void**, unsigned, cudaLibraryOption*, void**, unsigned) {
  return inContext([&](Device& device) { return loadModuleFile(device, asModule(library), path); });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  return inContext([&](Device& device) { return unloadModule(device, *asModule(&library)); });
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  return inContext([&](Device& device) {
    return findFunction(device, reinterpret_cast<CUfunction*>(kernel), *asModule(&library), name);
  });
}

cudaError_t cudaLibraryGetGlobal(void** pointer, std::size_t* bytes, cudaLibrary_t library,
                                 const char* name) {
  return inContext([&](Device& device) {
    return findVariable(device, asAddress(pointer), bytes, *asModule(&library), name);
  });
}
