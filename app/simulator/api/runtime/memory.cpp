// The runtime API: allocating memory of each kind, and asking about it.
#include "simulator/api/kernels/registration.hpp"
#include "simulator/api/memory/allocations.hpp"
#include "simulator/api/runtime/entry.hpp"

using namespace warpbook::simulator;

cudaError_t cudaMemGetInfo(std::size_t* available, std::size_t* total) {
  return inContext([&](Device& device) { return getMemoryInfo(device, available, total); });
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return inContext(
      [&](Device& device) { return allocateMemory(device, asAddress(pointer), bytes); });
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  return inContext([&](Device& device) {
    return allocatePitched(device, asAddress(pointer), pitch, width, height);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
  return inContext([&](Device& device) {
    if (pitched == nullptr) return CUDA_ERROR_INVALID_VALUE;
    std::size_t rows = 0;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) rows = SIZE_MAX;
    *pitched = {nullptr, 0, extent.width, extent.height};
    return allocatePitched(device, asAddress(&pitched->ptr), &pitched->pitch, extent.width, rows);
  });
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned flags) {
  return inContext([&](Device& device) {
    return allocateMemory(device, asAddress(pointer), bytes, MemoryKind::Managed, flags);
  });
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
  return inContext([&](Device& device) {
    return allocateMemory(device, asAddress(pointer), bytes, MemoryKind::Pinned);
  });
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
  return inContext([&](Device& device) {
    return allocateMemory(device, asAddress(pointer), bytes, MemoryKind::Pinned, flags);
  });
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned flags) {
  return inContext([&](Device& device) { return registerMemory(device, pointer, bytes, flags); });
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t stream) {
  return inContext(
      [&](Device& device) { return allocateInStream(device, asAddress(pointer), bytes, stream); });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, std::size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return inContext([&](Device& device) {
    if (pool != device.pool) return CUDA_ERROR_INVALID_VALUE;
    return allocateInStream(device, asAddress(pointer), bytes, stream);
  });
}

cudaError_t cudaFree(void* pointer) {
  return inContext([&](Device& device) { return freeMemory(device, toAddress(pointer)); });
}

cudaError_t cudaFreeHost(void* pointer) {
  return inContext(
      [&](Device& device) { return freeMemory(device, toAddress(pointer), MemoryKind::Pinned); });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return inContext([&](Device& device) {
    return freeMemory(device, toAddress(pointer), MemoryKind::Registered);
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return inContext(
      [&](Device& device) { return freeInStream(device, toAddress(pointer), stream); });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int ordinal) {
  return onDevice(ordinal, [&](Device& device) { return answer(pool, device.pool); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int ordinal) {
  return onDevice(ordinal, [&](Device& device) { return answer(pool, device.pool); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return inContext(
      [&](Device& device) { return getPoolAttribute(device, pool, attribute, value); });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return inContext(
      [&](Device& device) { return setPoolAttribute(device, pool, attribute, value); });
}

// The pool keeps nothing back.
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, std::size_t /*bytesKept*/) {
  return inContext([&](Device& device) {
    return pool == device.pool ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaHostGetDevicePointer(void** mapped, void* pointer, unsigned flags) {
  return inContext([&](Device& device) {
    if (flags != 0) return CUDA_ERROR_INVALID_VALUE;
    return getMappedAddress(device, asAddress(mapped), nullptr, pointer);
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer) {
  return inContext(
      [&](Device& device) { return getMappedAddress(device, nullptr, flags, pointer); });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return inContext([&](Device& device) {
    void* const address = const_cast<void*>(pointer);
    const std::optional<PointerFacts> facts = factsAbout(device, toAddress(pointer));
    cudaPointerAttributes all{cudaMemoryTypeHost, 0, address, address};
    if (!facts) {
      all = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
    } else if (facts->kind == MemoryKind::Device) {
      all = {cudaMemoryTypeDevice, 0, address, nullptr};
    } else if (facts->kind == MemoryKind::Managed) {
      all.type = cudaMemoryTypeManaged;
    }
    return answer(attributes, all);
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return inContext([&](Device& device) {
    Region variable;
    if (const CUresult status = resolveSymbol(device, symbol, variable)) return status;
    return answer(pointer, toPointer(variable.start));
  });
}

cudaError_t cudaGetSymbolSize(std::size_t* bytes, const void* symbol) {
  return inContext([&](Device& device) {
    Region variable;
    if (const CUresult status = resolveSymbol(device, symbol, variable)) return status;
    return answer(bytes, variable.bytes);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, std::size_t bytes,
                                     unsigned flags) {
  return inContext([&](Device& device) {
    return attachToStream(device, toAddress(pointer), bytes, flags, stream);
  });
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return prefetchManaged(device, toAddress(pointer), bytes, ordinalOf(location), stream);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return inContext([&](Device& device) {
    return adviseManaged(device, toAddress(pointer), bytes, advice, ordinalOf(location));
  });
}
#else
cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, int ordinal,
                                 cudaStream_t stream) {
  return inContext([&](Device& device) {
    return prefetchManaged(device, toAddress(pointer), bytes, ordinal, stream);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t bytes, cudaMemoryAdvise advice,
                          int ordinal) {
  return inContext([&](Device& device) {
    return adviseManaged(device, toAddress(pointer), bytes, advice, ordinal);
  });
}
#endif
