#include "simulator/api/state/attributes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace warpbook::simulator {
namespace {

// The runtime's cudaDeviceAttr has the same numbers.
constexpr std::pair<CUdevice_attribute, std::string_view> kKeys[] = {
    {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, "maxThreadsPerBlock"},
    {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, "maxThreadsDim[0]"},
    {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, "maxThreadsDim[1]"},
    {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, "maxThreadsDim[2]"},
    {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, "maxGridSize[0]"},
    {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, "maxGridSize[1]"},
    {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, "maxGridSize[2]"},
    {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, "sharedMemPerBlock"},
    {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, "sharedMemPerBlockOptin"},
    {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, "sharedMemPerMultiprocessor"},
    {CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, "reservedSharedMemPerBlock"},
    {CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, "totalConstMem"},
    {CU_DEVICE_ATTRIBUTE_WARP_SIZE, "warpSize"},
    {CU_DEVICE_ATTRIBUTE_MAX_PITCH, "memPitch"},
    {CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, "textureAlignment"},
    {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, "regsPerBlock"},
    {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, "regsPerMultiprocessor"},
    {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, "multiProcessorCount"},
    {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, "maxThreadsPerMultiProcessor"},
    {CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, "maxBlocksPerMultiProcessor"},
    {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, "major"},
    {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, "minor"},
    {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, "cudaDevAttrClockRate"},
    {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, "cudaDevAttrMemoryClockRate"},
    {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, "memoryBusWidth"},
    {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, "l2CacheSize"},
    {CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, "cudaDevAttrKernelExecTimeout"},
    {CU_DEVICE_ATTRIBUTE_INTEGRATED, "integrated"},
    {CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS, "concurrentKernels"},
    {CU_DEVICE_ATTRIBUTE_ECC_ENABLED, "ECCEnabled"},
    {CU_DEVICE_ATTRIBUTE_TCC_DRIVER, "tccDriver"},
    {CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT, "asyncEngineCount"},
    {CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, "unifiedAddressing"},
    {CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY, "managedMemory"},
    {CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED, "computePreemptionSupported"},
};

// What the simulator itself can do, whichever card it stands for.
constexpr CUdevice_attribute kAbilities[] = {
    CU_DEVICE_ATTRIBUTE_GPU_OVERLAP,
    CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY,
    CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS,
    CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM,
    CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH,
};

// The same on every card since Pascal. Each row is the first of a few attributes, and their values.
struct FixedLimits {
  CUdevice_attribute first;
  std::array<int, 3> values;
};
constexpr FixedLimits kFixedLimits[] = {
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH, {131072}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH, {131072, 65536}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH, {16384, 16384, 16384}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH, {32768, 32768, 2048}},
    {CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT, {512}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH, {32768, 2048}},
    {CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER, {1, 32768, 32768}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE, {8192, 8192, 32768}},
    {CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT, {32}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH, {32768}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH, {32768, 2046}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH, {32768}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH, {131072, 65536}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH, {16384, 16384, 16384}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH, {32768, 2048}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH, {32768, 32768, 2048}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH, {32768}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH, {32768, 2046}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, {1 << 28}},
    {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH, {131072, 65000, 2097120}},
};

// From this capability on, a part of the L2 cache can be set aside.
constexpr int kFirstWithPersistingCache = 80;

}  // namespace

void checkAttributes(const Profile& profile) {
  for (const auto& [attribute, key] : kKeys) {
    static_cast<void>(profile.number(key));
  }
}

CUresult getAttribute(Device& device, int* value, int attribute) {
  if (attribute < 1 || attribute >= CU_DEVICE_ATTRIBUTE_MAX) return CUDA_ERROR_INVALID_VALUE;
  if (attribute == CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS)
    device.askedAboutConcurrency = true;
  return answer(value, attributeOf(device.profile, attribute));
}

int attributeOf(const Profile& profile, int attribute) {
  for (const auto& [known, key] : kKeys) {
    if (known == attribute) return static_cast<int>(profile.integer(key));
  }
  for (const auto& [first, values] : kFixedLimits) {
    const auto place = static_cast<std::size_t>(attribute - first);
    if (place < values.size() && values[place] != 0) return values[place];
  }
  const bool persists = profile.capability() >= kFirstWithPersistingCache;
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE:
      return persists ? static_cast<int>(profile.integer("l2CacheSize") / 8 * 5) : 0;
    case CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE:
      return persists ? 128 << 20 : 0;
    case CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO:
      return static_cast<int>(std::lround(profile.number("time.countPerCycle.float") /
                                          profile.number("time.countPerCycle.double")));
    default:
      return static_cast<int>(std::ranges::count(kAbilities, attribute));
  }
}

CUresult getBusId(char* text, int capacity) {
  if (text == nullptr || capacity <= 0) return CUDA_ERROR_INVALID_VALUE;
  std::snprintf(text, capacity, "0000:00:00.0");
  return CUDA_SUCCESS;
}

cudaDeviceProp propertiesOf(const Profile& profile) {
  cudaDeviceProp properties{};
  const auto set = [&]<class T>(T& field, std::string_view key) {
    field = static_cast<T>(profile.integer(key));
  };
  profile.name.copy(properties.name, sizeof properties.name - 1);
  set(properties.totalGlobalMem, "totalGlobalMem");
  set(properties.maxThreadsPerBlock, "maxThreadsPerBlock");
  set(properties.maxThreadsDim[0], "maxThreadsDim[0]");
  set(properties.maxThreadsDim[1], "maxThreadsDim[1]");
  set(properties.maxThreadsDim[2], "maxThreadsDim[2]");
  set(properties.maxGridSize[0], "maxGridSize[0]");
  set(properties.maxGridSize[1], "maxGridSize[1]");
  set(properties.maxGridSize[2], "maxGridSize[2]");
  set(properties.sharedMemPerBlock, "sharedMemPerBlock");
  set(properties.sharedMemPerBlockOptin, "sharedMemPerBlockOptin");
  set(properties.sharedMemPerMultiprocessor, "sharedMemPerMultiprocessor");
  set(properties.reservedSharedMemPerBlock, "reservedSharedMemPerBlock");
  set(properties.totalConstMem, "totalConstMem");
  set(properties.warpSize, "warpSize");
  set(properties.memPitch, "memPitch");
  set(properties.textureAlignment, "textureAlignment");
  set(properties.regsPerBlock, "regsPerBlock");
  set(properties.regsPerMultiprocessor, "regsPerMultiprocessor");
  set(properties.multiProcessorCount, "multiProcessorCount");
  set(properties.maxThreadsPerMultiProcessor, "maxThreadsPerMultiProcessor");
  set(properties.maxBlocksPerMultiProcessor, "maxBlocksPerMultiProcessor");
  set(properties.major, "major");
  set(properties.minor, "minor");
  set(properties.memoryBusWidth, "memoryBusWidth");
  set(properties.l2CacheSize, "l2CacheSize");
  set(properties.integrated, "integrated");
  set(properties.concurrentKernels, "concurrentKernels");
  set(properties.ECCEnabled, "ECCEnabled");
  set(properties.tccDriver, "tccDriver");
  set(properties.asyncEngineCount, "asyncEngineCount");
  set(properties.unifiedAddressing, "unifiedAddressing");
  set(properties.managedMemory, "managedMemory");
  set(properties.computePreemptionSupported, "computePreemptionSupported");
  for (int* ability :
       {&properties.canMapHostMemory, &properties.streamPrioritiesSupported,
        &properties.globalL1CacheSupported, &properties.localL1CacheSupported,
        &properties.concurrentManagedAccess, &properties.canUseHostPointerForRegisteredMem,
        &properties.hostRegisterSupported, &properties.memoryPoolsSupported,
        &properties.cooperativeLaunch}) {
    *ability = 1;
  }
  const auto copy = [&]<class T>(T& field, int first) {
    if constexpr (std::is_array_v<T>) {
      std::ranges::generate(field, [&] { return attributeOf(profile, first++); });
    } else {
      field = attributeOf(profile, first);
    }
  };
  copy(properties.maxTexture1D, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH);
  copy(properties.maxTexture2D, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH);
  copy(properties.maxTexture3D, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH);
  copy(properties.maxTexture3DAlt, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE);
  copy(properties.maxTexture1DLayered, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH);
  copy(properties.maxTexture2DLayered, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH);
  copy(properties.maxTexture2DLinear, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH);
  copy(properties.maxTexture2DGather, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH);
  copy(properties.maxTextureCubemap, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH);
  copy(properties.maxTextureCubemapLayered,
       CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH);
  copy(properties.maxSurface1D, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH);
  copy(properties.maxSurface2D, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH);
  copy(properties.maxSurface3D, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH);
  copy(properties.maxSurface1DLayered, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH);
  copy(properties.maxSurface2DLayered, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH);
  copy(properties.maxSurfaceCubemap, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH);
  copy(properties.maxSurfaceCubemapLayered,
       CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH);
  copy(properties.surfaceAlignment, CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT);
  copy(properties.texturePitchAlignment, CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
  copy(properties.persistingL2CacheMaxSize, CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE);
  copy(properties.accessPolicyMaxWindowSize, CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE);
#if CUDA_VERSION < 13000
  properties.deviceOverlap = 1;
  set(properties.clockRate, "cudaDevAttrClockRate");
  set(properties.memoryClockRate, "cudaDevAttrMemoryClockRate");
  set(properties.kernelExecTimeoutEnabled, "cudaDevAttrKernelExecTimeout");
#endif
  return properties;
}

}  // namespace warpbook::simulator
