// The driver API: copies and fills.
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/entry/entry.hpp"
#include "simulator/api/memory/textures.hpp"
#include "simulator/api/memory/transfers.hpp"

using namespace warpbook::simulator;

namespace {

End deviceEnd(CUdeviceptr address) { return {toPointer(address), Side::Device}; }

End hostEnd(const void* pointer) { return {pointer, Side::Host}; }

End endOf(CUmemorytype type, const void* host, CUdeviceptr address, std::size_t pitch) {
  if (type == CU_MEMORYTYPE_HOST) return {host, Side::Host, pitch};
  return {toPointer(address), type == CU_MEMORYTYPE_DEVICE ? Side::Device : Side::Any, pitch};
}

CUresult copyBytes(End to, End from, std::size_t bytes, Queue queue,
                   const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device) { return copyMemory(device, to, from, {bytes}, queue); };
  return enter(Needs::Context, body, name);
}

// The two structures differ only in that one has slices.
template <class Box>
CUresult copyBoxOn(Device& device, const Box* box, Queue queue) {
  if (box == nullptr) return CUDA_ERROR_INVALID_VALUE;
  End to = endOf(box->dstMemoryType, box->dstHost, box->dstDevice, box->dstPitch);
  End from = endOf(box->srcMemoryType, box->srcHost, box->srcDevice, box->srcPitch);
  Extent extent{box->WidthInBytes, box->Height};
  std::array<std::size_t, 3> toCorner{box->dstXInBytes, box->dstY, 0};
  std::array<std::size_t, 3> fromCorner{box->srcXInBytes, box->srcY, 0};
  if constexpr (requires { box->Depth; }) {
    to.rowsPerSlice = box->dstHeight;
    from.rowsPerSlice = box->srcHeight;
    toCorner[2] = box->dstZ;
    fromCorner[2] = box->srcZ;
    extent.depth = box->Depth;
  }
  const auto moveTo = [&](CUmemorytype type, CUarray array, std::array<std::size_t, 3> corner,
                          End& end) {
    if (type == CU_MEMORYTYPE_ARRAY) return endInArray(device, array, corner, extent, end);
    return answer(&end, end.at(corner[0], corner[1], corner[2]));
  };
  if (const CUresult status = moveTo(box->dstMemoryType, box->dstArray, toCorner, to))
    return status;
  if (const CUresult status = moveTo(box->srcMemoryType, box->srcArray, fromCorner, from))
    return status;
  return copyMemory(device, to, from, extent, queue);
}

template <class Box>
CUresult copyBox(const Box* box, Queue queue, const char* name = __builtin_FUNCTION()) {
  return enter(Needs::Context, [&](Device& device) { return copyBoxOn(device, box, queue); }, name);
}

template <class Element>
CUresult fill(CUdeviceptr address, std::size_t pitch, Element value, std::size_t width,
              std::size_t height, Queue queue, const char* name = __builtin_FUNCTION()) {
  const auto body = [&](Device& device) {
    if (width > SIZE_MAX / sizeof value) return CUDA_ERROR_INVALID_VALUE;
    return fillMemory(device, {toPointer(address), Side::Device, pitch}, value, sizeof value,
                      {width * sizeof value, height}, queue);
  };
  return enter(Needs::Context, body, name);
}

}  // namespace

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, std::size_t bytes) {
  return copyBytes({toPointer(to)}, {toPointer(from)}, bytes, {});
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, std::size_t bytes, CUstream stream) {
  return copyBytes({toPointer(to)}, {toPointer(from)}, bytes, stream);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, std::size_t bytes) {
  return copyBytes(deviceEnd(to), hostEnd(from), bytes, {});
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, std::size_t bytes, CUstream stream) {
  return copyBytes(deviceEnd(to), hostEnd(from), bytes, stream);
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, std::size_t bytes) {
  return copyBytes(hostEnd(to), deviceEnd(from), bytes, {});
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, std::size_t bytes, CUstream stream) {
  return copyBytes(hostEnd(to), deviceEnd(from), bytes, stream);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, std::size_t bytes) {
  return copyBytes(deviceEnd(to), deviceEnd(from), bytes, {});
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, std::size_t bytes, CUstream stream) {
  return copyBytes(deviceEnd(to), deviceEnd(from), bytes, stream);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* box) { return copyBox(box, {}); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* box, CUstream stream) { return copyBox(box, stream); }

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* box) { return copyBox(box, {}); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D* box) { return copyBox(box, {}); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* box, CUstream stream) { return copyBox(box, stream); }

CUresult cuMemsetD8(CUdeviceptr address, unsigned char value, std::size_t count) {
  return fill(address, 0, value, count, 1, {});
}

CUresult cuMemsetD8Async(CUdeviceptr address, unsigned char value, std::size_t count,
                         CUstream stream) {
  return fill(address, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D8(CUdeviceptr address, std::size_t pitch, unsigned char value,
                      std::size_t width, std::size_t height) {
  return fill(address, pitch, value, width, height, {});
}

CUresult cuMemsetD2D8Async(CUdeviceptr address, std::size_t pitch, unsigned char value,
                           std::size_t width, std::size_t height, CUstream stream) {
  return fill(address, pitch, value, width, height, stream);
}

CUresult cuMemsetD16(CUdeviceptr address, unsigned short value, std::size_t count) {
  return fill(address, 0, value, count, 1, {});
}

CUresult cuMemsetD16Async(CUdeviceptr address, unsigned short value, std::size_t count,
                          CUstream stream) {
  return fill(address, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D16(CUdeviceptr address, std::size_t pitch, unsigned short value,
                       std::size_t width, std::size_t height) {
  return fill(address, pitch, value, width, height, {});
}

CUresult cuMemsetD2D16Async(CUdeviceptr address, std::size_t pitch, unsigned short value,
                            std::size_t width, std::size_t height, CUstream stream) {
  return fill(address, pitch, value, width, height, stream);
}

CUresult cuMemsetD32(CUdeviceptr address, unsigned value, std::size_t count) {
  return fill(address, 0, value, count, 1, {});
}

CUresult cuMemsetD32Async(CUdeviceptr address, unsigned value, std::size_t count, CUstream stream) {
  return fill(address, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D32(CUdeviceptr address, std::size_t pitch, unsigned value, std::size_t width,
                       std::size_t height) {
  return fill(address, pitch, value, width, height, {});
}

CUresult cuMemsetD2D32Async(CUdeviceptr address, std::size_t pitch, unsigned value,
                            std::size_t width, std::size_t height, CUstream stream) {
  return fill(address, pitch, value, width, height, stream);
}
