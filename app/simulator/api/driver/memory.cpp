// The driver API: allocating memory of each kind, and asking about it.
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/entry/entry.hpp"
#include "simulator/api/memory/allocations.hpp"

using namespace warpbook::simulator;

namespace {

template <class Value>
CUresult give(void* destination, Value value) {
  return answer(static_cast<Value*>(destination), value);
}

CUresult getPointerAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address,
                             const std::optional<PointerFacts>& facts) {
  const bool onHost =
      facts && (facts->kind == MemoryKind::Pinned || facts->kind == MemoryKind::Registered);
  switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
      return give(value, facts ? currentContext() : nullptr);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
      if (!facts) return give(value, 0U);
      return give(value, onHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return give(value, facts ? address : 0);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
      return give(value, facts && facts->kind == MemoryKind::Device ? 0 : address);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
      return give<unsigned>(value, facts && facts->kind == MemoryKind::Managed);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return give(value, facts ? 0 : CU_DEVICE_INVALID);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return give(value, facts ? facts->region.start : 0);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
      return give(value, facts ? facts->region.bytes : 0);
    default:
      return refuse("CUpointer_attribute " + std::to_string(attribute));
  }
}

}  // namespace

CUresult cuMemGetInfo(std::size_t* available, std::size_t* total) {
  return enter(Needs::Context,
               [&](Device& device) { return getMemoryInfo(device, available, total); });
}

CUresult cuMemAlloc(CUdeviceptr* address, std::size_t bytes) {
  return enter(Needs::Context,
               [&](Device& device) { return allocateMemory(device, address, bytes); });
}

CUresult cuMemAllocPitch(CUdeviceptr* address, std::size_t* pitch, std::size_t width,
                         std::size_t height, unsigned elementBytes) {
  return enter(Needs::Context, [&](Device& device) {
    if (elementBytes != 4 && elementBytes != 8 && elementBytes != 16)
      return CUDA_ERROR_INVALID_VALUE;
    return allocatePitched(device, address, pitch, width, height);
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* address, std::size_t bytes, unsigned flags) {
  return enter(Needs::Context, [&](Device& device) {
    return allocateMemory(device, address, bytes, MemoryKind::Managed, flags);
  });
}

CUresult cuMemAllocHost(void** pointer, std::size_t bytes) {
  return enter(Needs::Context, [&](Device& device) {
    return allocateMemory(device, asAddress(pointer), bytes, MemoryKind::Pinned);
  });
}

CUresult cuMemHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
  return enter(Needs::Context, [&](Device& device) {
    return allocateMemory(device, asAddress(pointer), bytes, MemoryKind::Pinned, flags);
  });
}

CUresult cuMemHostRegister(void* pointer, std::size_t bytes, unsigned flags) {
  return enter(Needs::Context,
               [&](Device& device) { return registerMemory(device, pointer, bytes, flags); });
}

CUresult cuMemAllocAsync(CUdeviceptr* address, std::size_t bytes, CUstream stream) {
  return enter(Needs::Context,
               [&](Device& device) { return allocateInStream(device, address, bytes, stream); });
}

CUresult cuMemFree(CUdeviceptr address) {
  return enter(Needs::Context, [&](Device& device) { return freeMemory(device, address); });
}

CUresult cuMemFreeHost(void* pointer) {
  return enter(Needs::Context, [&](Device& device) {
    return freeMemory(device, toAddress(pointer), MemoryKind::Pinned);
  });
}

CUresult cuMemHostUnregister(void* pointer) {
  return enter(Needs::Context, [&](Device& device) {
    return freeMemory(device, toAddress(pointer), MemoryKind::Registered);
  });
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
  return enter(Needs::Context,
               [&](Device& device) { return freeInStream(device, address, stream); });
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice ordinal) {
  return enterDevice(Needs::Driver, ordinal,
                     [&](Device& device) { return answer(pool, device.pool); });
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return enter(Needs::Context,
               [&](Device& device) { return getPoolAttribute(device, pool, attribute, value); });
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return enter(Needs::Context,
               [&](Device& device) { return setPoolAttribute(device, pool, attribute, value); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* address, void* pointer, unsigned flags) {
  return enter(Needs::Context, [&](Device& device) {
    return flags == 0 ? getMappedAddress(device, address, nullptr, pointer)
                      : CUDA_ERROR_INVALID_VALUE;
  });
}

CUresult cuMemHostGetFlags(unsigned* flags, void* pointer) {
  return enter(Needs::Context,
               [&](Device& device) { return getMappedAddress(device, nullptr, flags, pointer); });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, std::size_t* bytes, CUdeviceptr address) {
  return enter(Needs::Context, [&](Device& device) {
    const std::optional<PointerFacts> facts = factsAbout(device, address);
    if (!facts) return Call::explained(CUDA_ERROR_NOT_FOUND);
    answer(start, facts->region.start);
    answer(bytes, facts->region.bytes);
    return CUDA_SUCCESS;
  });
}

// Failing is how this says that an address is ordinary host memory.
CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr address) {
  return enter(Needs::Driver, [&](Device& device) {
    const std::optional<PointerFacts> facts = factsAbout(device, address);
    if (!facts) return Call::explained(CUDA_ERROR_INVALID_VALUE);
    return getPointerAttribute(value, attribute, address, facts);
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr address) {
  return enter(Needs::Driver, [&](Device& device) {
    if (attributes == nullptr || values == nullptr) return CUDA_ERROR_INVALID_VALUE;
    const std::optional<PointerFacts> facts = factsAbout(device, address);
    for (unsigned index = 0; index < count; ++index) {
      if (const CUresult status =
              getPointerAttribute(values[index], attributes[index], address, facts))
        return status;
    }
    return CUDA_SUCCESS;
  });
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, std::size_t bytes,
                                unsigned flags) {
  return enter(Needs::Context, [&](Device& device) {
    return attachToStream(device, address, bytes, flags, stream);
  });
}

#if CUDA_VERSION >= 13000
CUresult cuMemPrefetchAsync(CUdeviceptr address, std::size_t bytes, CUmemLocation location,
                            unsigned /*flags*/, CUstream stream) {
  return enter(Needs::Context, [&](Device& device) {
    return prefetchManaged(device, address, bytes, ordinalOf(location), stream);
  });
}

CUresult cuMemAdvise(CUdeviceptr address, std::size_t bytes, CUmem_advise advice,
                     CUmemLocation location) {
  return enter(Needs::Context, [&](Device& device) {
    return adviseManaged(device, address, bytes, advice, ordinalOf(location));
  });
}
#else
CUresult cuMemPrefetchAsync(CUdeviceptr address, std::size_t bytes, CUdevice ordinal,
                            CUstream stream) {
  return enter(Needs::Context, [&](Device& device) {
    return prefetchManaged(device, address, bytes, ordinal, stream);
  });
}

CUresult cuMemAdvise(CUdeviceptr address, std::size_t bytes, CUmem_advise advice,
                     CUdevice ordinal) {
  return enter(Needs::Context, [&](Device& device) {
    return adviseManaged(device, address, bytes, advice, ordinal);
  });
}
#endif
