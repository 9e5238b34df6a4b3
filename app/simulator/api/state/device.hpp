// The one simulated device of a process, which the runtime and the driver library share.
// The functions that they call return statuses: no exception may cross into those libraries.
#pragma once

#include <cuda.h>

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "simulator/api/calls/call.hpp"
#include "simulator/api/state/graph.hpp"
#include "simulator/api/timeline/timeline.hpp"
#include "simulator/core/simulator.hpp"

namespace warpbook::simulator {

struct Module {
  CUcontext context = nullptr;
  std::vector<std::string> sources;  // PTX; several if they were linked
  int maxRegisters = 0;              // 0 leaves it to ptxas
  bool registered = false;           // it came with the program, from nvcc
  bool debugPtxSought = false;
  LoadedPtx program;
  std::map<std::string, CUfunction, std::less<>> functions;
};

struct Function {
  Module* module = nullptr;
  const KernelInfo* kernel = nullptr;
  int maxDynamicSharedBytes = 0;
  int preferredCarveout = -1;
  std::string nameInSource;
};

struct Event {
  CUcontext context = nullptr;
  bool timed = true;
  SharedOperation mark;  // of the latest record
  CapturePoint captured;
};

struct Stream {
  CUcontext context = nullptr;
  unsigned flags = 0;
  int priority = 0;
  SharedOperation last;
  CapturePoint captured;
  std::map<int, CUlaunchAttributeValue> attributes;  // hints, which change nothing here
};

// A CUDA array. Its texels are in an allocation whose address the program never sees.
struct TexelArray {
  Texels texels;
  std::array<std::size_t, 3> extent{};  // as it was asked for, with 0 for an axis that it lacks
  unsigned flags = 0;
};

enum class MemoryKind { Device, Managed, Pinned, Registered };

// Memory that the program asked for, as opposed to its variables.
struct OwnedMemory {
  CUcontext context = nullptr;
  MemoryKind kind = MemoryKind::Device;
  unsigned flags = 0;
  bool misfreed = false;  // that mistake has been reported, and its leak need not be
};

// What a program may set and read back. Only the stack and heap limits change how a kernel runs.
struct Settings {
  unsigned flags = 0;
  int cachePreference = CU_FUNC_CACHE_PREFER_NONE;
  std::uint64_t poolThreshold = 0;
  std::map<int, std::size_t> limits{
      {CU_LIMIT_STACK_SIZE, 1024},
      {CU_LIMIT_PRINTF_FIFO_SIZE, 8'650'752},
      {CU_LIMIT_MALLOC_HEAP_SIZE, 8 << 20},
      {CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT, 2048},
      {CU_LIMIT_MAX_L2_FETCH_GRANULARITY, 64},
  };
};

struct Device {
  Device(Profile card, const SimulatorOptions& options);

  // Handles are numbers that are never used twice, so a stale one is always noticed.
  template <class Handle>
  Handle newHandle() {
    return reinterpret_cast<Handle>(++lastHandle);
  }

  Simulator simulator;
  const Profile& profile = simulator.profile();
  const TimeModel& time = simulator.time();
  DeviceMemory& memory = simulator.memory();
  const HostTimes hostTimes{profile};
  Timeline timeline{hostTimes};
  std::optional<Nanoseconds> watchdog;
  std::mutex mutex;
  std::uint64_t calls = 0;
  std::uint64_t checkedLaunches = 0;
  std::uint32_t schedule = 0;             // as Schedule::order
  std::optional<std::uint64_t> heapUsed;  // nothing until a kernel has called malloc
  bool latestLaunchHadAtomics = false;    // on global memory; known only when checking

  std::uintptr_t lastHandle = 0x100;  // above the numbers of the default streams
  CUcontext primaryContext = newHandle<CUcontext>();
  CUmemoryPool pool = newHandle<CUmemoryPool>();
  int primaryRetains = 0;
  std::vector<CUcontext> createdContexts;
  Settings settings;
  std::map<CUdeviceptr, OwnedMemory> allocations;
  std::map<CUmodule, std::unique_ptr<Module>> modules;
  std::map<CUfunction, Function> functions;
  std::map<CUevent, Event> events;
  std::map<CUstream, Stream> streams{{CU_STREAM_LEGACY, {}}};
  std::map<CUarray, TexelArray> arrays;
  Textures textures;
  std::map<CUgraph, std::shared_ptr<Graph>> graphs;
  std::map<CUgraphNode, std::weak_ptr<Graph>> graphOfNode;
  std::map<CUgraphExec, RunnableGraph> runnableGraphs;
  std::map<std::uint64_t, std::uint32_t> conditions;  // of graphs, by handle
  std::map<CUdeviceptr, std::uint64_t> graphMemory;   // the size for each address of a memory node
  std::vector<std::shared_ptr<Capture>> captures;     // that are under way
  // What the legacy stream's next operation waits for, even if its stream is gone.
  std::map<CUstream, SharedOperation> beforeLegacy;
  bool usedStreams = false;
  // A program that asks whether it has concurrent managed access is trusted to act on the answer.
  bool askedAboutConcurrency = false;
};

// Null until an entry point has needed it.
Device* currentDevice();
void setCurrentDevice(std::unique_ptr<Device> device);

// The calling thread's contexts. The last is current.
CUcontext currentContext();
void pushContext(CUcontext context);
CUcontext popContext();
void usePrimaryContext(Device& device);

bool isLive(const Device& device, CUcontext context);
// Frees everything that was made in it.
void clearContext(Device& device, CUcontext context);

CUresult getLimit(const Device& device, std::size_t* value, int limit);
CUresult setLimit(Device& device, int limit, std::size_t value);
CUresult setFlags(Device& device, unsigned flags);
CUresult setCachePreference(Device& device, int preference);

// Gives an entry point's answer through the caller's pointer.
template <class T, class Value>
CUresult answer(T* destination, Value value) {
  if (destination == nullptr) return CUDA_ERROR_INVALID_VALUE;
  *destination = static_cast<T>(std::move(value));
  return CUDA_SUCCESS;
}

inline CUdeviceptr toAddress(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }
inline CUdeviceptr* asAddress(void** pointer) { return reinterpret_cast<CUdeviceptr*>(pointer); }
inline void* toPointer(CUdeviceptr address) { return reinterpret_cast<void*>(address); }

}  // namespace warpbook::simulator
