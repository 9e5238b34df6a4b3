// Allocating and freeing each kind of memory.
#pragma once

#include "simulator/api/state/device.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {

// With no bytes, the runtime gives a null pointer and the driver an error, except for pinned
// memory.
CUresult allocateMemory(Device& device, CUdeviceptr* address, std::size_t bytes,
                        MemoryKind kind = MemoryKind::Device, unsigned flags = 0);
CUresult allocatePitched(Device& device, CUdeviceptr* address, std::size_t* pitch,
                         std::size_t width, std::size_t rows);
CUresult allocateInStream(Device& device, CUdeviceptr* address, std::size_t bytes, CUstream stream);
CUresult makeAllocationNode(Device& device, GraphNode& node, std::size_t bytes);
CUresult makeFreeingNode(const Device& device, GraphNode& node, CUdeviceptr address);
CUresult registerMemory(Device& device, void* pointer, std::size_t bytes, unsigned flags);

// `kind` is what the call is meant for. MemoryKind::Device covers managed memory too.
CUresult freeMemory(Device& device, CUdeviceptr address, MemoryKind kind = MemoryKind::Device);
CUresult freeInStream(Device& device, CUdeviceptr address, CUstream stream);

CUresult getMemoryInfo(const Device& device, std::size_t* available, std::size_t* total);

// Of pinned or registered memory, whose device address is its own.
CUresult getMappedAddress(Device& device, CUdeviceptr* address, unsigned* flags, void* pointer);

// Only prefetching moves pages. Advice is checked, and has no effect.
CUresult prefetchManaged(Device& device, CUdeviceptr address, std::size_t bytes, int ordinal,
                         CUstream stream);
CUresult adviseManaged(Device& device, CUdeviceptr address, std::size_t bytes, int advice,
                       int ordinal);
CUresult attachToStream(Device& device, CUdeviceptr address, std::size_t bytes, unsigned flags,
                        CUstream stream);

// The ordinal for a hint, from either API's location. They number its types alike.
template <class Location>
int ordinalOf(Location location) {
  const auto type = static_cast<CUmemLocationType>(location.type);
  return type == CU_MEM_LOCATION_TYPE_DEVICE ? location.id : CU_DEVICE_CPU;
}

// The memory pool's attributes, which the two APIs number alike.
CUresult getPoolAttribute(Device& device, CUmemoryPool pool, int attribute, void* value);
CUresult setPoolAttribute(Device& device, CUmemoryPool pool, int attribute, const void* value);

}  // namespace warpbook::simulator
