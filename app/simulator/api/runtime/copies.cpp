// The runtime API: copies and fills.
#include "simulator/api/calls/messages.hpp"
#include "simulator/api/kernels/registration.hpp"
#include "simulator/api/memory/transfers.hpp"
#include "simulator/api/runtime/copying.hpp"
#include "simulator/api/runtime/entry.hpp"

using namespace warpbook::simulator;

namespace {

CUresult copy(Device& device, End to, End from, Extent extent, cudaMemcpyKind kind, Queue queue) {
  return submitCopy(device, {to, from, extent, kind}, queue);
}

End rows(const void* pointer, std::size_t pitch) { return {pointer, Side::Any, pitch}; }

End slices(cudaPitchedPtr pitched) {
  return {pitched.ptr, Side::Any, pitched.pitch, pitched.ysize};
}

Extent extentOf(cudaExtent extent) { return {extent.width, extent.height, extent.depth}; }

CUresult copyBox(Device& device, const cudaMemcpy3DParms* box, Queue queue) {
  Copy described;
  if (const CUresult status = describeBox(device, box, described)) return status;
  return submitCopy(device, described, queue);
}

struct SymbolCopy {
  const void* symbol;
  std::size_t offset;
  const void* other;
  std::size_t bytes;
  cudaMemcpyKind kind;
};

// `usual` is the direction in which the other end is on the host.
CUresult copySymbol(Device& device, const SymbolCopy& request, cudaMemcpyKind usual, Queue queue) {
  const auto& [symbol, offset, other, bytes, kind] = request;
  Copy described{{other}, {other}, {bytes}, kind};
  if (const CUresult status =
          describeSymbolCopy(device, symbol, offset, usual == cudaMemcpyHostToDevice, described))
    return status;
  return submitCopy(device, described, queue);
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return inContext([&](Device& device) { return copy(device, {to}, {from}, {bytes}, kind, {}); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return inContext(
      [&](Device& device) { return copy(device, {to}, {from}, {bytes}, kind, stream); });
}

cudaError_t cudaMemcpy2D(void* to, std::size_t toPitch, const void* from, std::size_t fromPitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copy(device, rows(to, toPitch), rows(from, fromPitch), {width, height}, kind, {});
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t toPitch, const void* from,
                              std::size_t fromPitch, std::size_t width, std::size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copy(device, rows(to, toPitch), rows(from, fromPitch), {width, height}, kind, stream);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* box) {
  return inContext([&](Device& device) { return copyBox(device, box, {}); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* box, cudaStream_t stream) {
  return inContext([&](Device& device) { return copyBox(device, box, stream); });
}

cudaError_t cudaMemcpyPeer(void* to, int toOrdinal, const void* from, int fromOrdinal,
                           std::size_t bytes) {
  return inContext([&](Device& device) {
    if (toOrdinal != 0 || fromOrdinal != 0) return CUDA_ERROR_INVALID_DEVICE;
    return copy(device, {to}, {from}, {bytes}, cudaMemcpyDeviceToDevice, {});
  });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toOrdinal, const void* from, int fromOrdinal,
                                std::size_t bytes, cudaStream_t stream) {
  return inContext([&](Device& device) {
    if (toOrdinal != 0 || fromOrdinal != 0) return CUDA_ERROR_INVALID_DEVICE;
    return copy(device, {to}, {from}, {bytes}, cudaMemcpyDeviceToDevice, stream);
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t bytes,
                               std::size_t offset, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copySymbol(device, {symbol, offset, from, bytes, kind}, cudaMemcpyHostToDevice, {});
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t bytes,
                                    std::size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copySymbol(device, {symbol, offset, from, bytes, kind}, cudaMemcpyHostToDevice, stream);
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t bytes,
                                 std::size_t offset, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copySymbol(device, {symbol, offset, to, bytes, kind}, cudaMemcpyDeviceToHost, {});
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, std::size_t bytes,
                                      std::size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copySymbol(device, {symbol, offset, to, bytes, kind}, cudaMemcpyDeviceToHost, stream);
  });
}

cudaError_t cudaMemset(void* pointer, int value, std::size_t bytes) {
  return inContext(
      [&](Device& device) { return fillMemory(device, {pointer}, value, 1, {bytes}, {}); });
}

cudaError_t cudaMemsetAsync(void* pointer, int value, std::size_t bytes, cudaStream_t stream) {
  return inContext(
      [&](Device& device) { return fillMemory(device, {pointer}, value, 1, {bytes}, stream); });
}

cudaError_t cudaMemset2D(void* pointer, std::size_t pitch, int value, std::size_t width,
                         std::size_t height) {
  return inContext([&](Device& device) {
    return fillMemory(device, rows(pointer, pitch), value, 1, {width, height}, {});
  });
}

cudaError_t cudaMemset2DAsync(void* pointer, std::size_t pitch, int value, std::size_t width,
                              std::size_t height, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return fillMemory(device, rows(pointer, pitch), value, 1, {width, height}, stream);
  });
}

cudaError_t cudaMemset3D(cudaPitchedPtr pitched, int value, cudaExtent extent) {
  return inContext([&](Device& device) {
    return fillMemory(device, slices(pitched), value, 1, extentOf(extent), {});
  });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pitched, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return inContext([&](Device& device) {
    return fillMemory(device, slices(pitched), value, 1, extentOf(extent), stream);
  });
}
