// The runtime API: CUDA arrays, textures and surfaces.
#include "simulator/api/memory/textures.hpp"

#include <algorithm>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/runtime/copying.hpp"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

using namespace warpbook::simulator;

namespace {

CUresult readFormat(const cudaChannelFormatDesc* given, TexelFormat& format) {
  if (given == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (given->f > cudaChannelFormatKindNone)
    return refuse("cudaChannelFormatKind " + std::to_string(given->f));
  const int bits = given->x;
  const std::array<int, 4> all{bits, given->y, given->z, given->w};
  const auto channels = std::ranges::count(all, bits);
  const bool isFloat = given->f == cudaChannelFormatKindFloat;
  if ((bits != 32 && bits != 16 && (bits != 8 || isFloat)) || channels == 3 ||
      given->f == cudaChannelFormatKindNone ||
      std::count(all.begin() + channels, all.end(), 0) != 4 - channels) {
    return reportMistake({.message = {"api.channel_format", {Call::name()}}},
                         runtimeStatus(cudaErrorInvalidChannelDescriptor));
  }
  format = {static_cast<TexelFormat::Kind>(given->f), static_cast<std::uint8_t>(bits / 8),
            static_cast<std::uint8_t>(channels)};
  return CUDA_SUCCESS;
}

CUresult allocateArray(Device& device, cudaArray_t* array, const cudaChannelFormatDesc* given,
                       cudaExtent extent, unsigned flags) {
  TexelFormat format;
  if (const CUresult status = readFormat(given, format)) return status;
  return createArray(device, reinterpret_cast<CUarray*>(array), format,
                     {extent.width, extent.height, extent.depth}, flags);
}

CUresult describeArray(const Device& device, cudaArray_const_t handle,
                       cudaChannelFormatDesc* described, cudaExtent* extent, unsigned* flags) {
  TexelArray array;
  if (const CUresult status = findArray(device, asArray(handle), array)) return status;
  const TexelFormat format = array.texels.format;
  const auto bitsOf = [&](int channel) {
    return channel < format.channels ? 8 * format.channelBytes : 0;
  };
  answer(described, cudaChannelFormatDesc{bitsOf(0), bitsOf(1), bitsOf(2), bitsOf(3),
                                          static_cast<cudaChannelFormatKind>(format.kind)});
  answer(extent, cudaExtent{array.extent[0], array.extent[1], array.extent[2]});
  answer(flags, array.flags);
  return CUDA_SUCCESS;
}

// One end of a copy: a place in an array, or else plain memory.
struct Place {
  cudaArray_const_t array = nullptr;
  std::size_t x = 0;  // in bytes
  std::size_t y = 0;
  End memory;
};

Place inMemory(const void* pointer, std::size_t pitch = 0) {
  return {.memory = {pointer, Side::Any, pitch}};
}

CUresult copyBetween(Device& device, const Place& to, const Place& from, Extent extent,
                     cudaMemcpyKind kind, Queue queue) {
  Copy copy{to.memory, from.memory, extent, kind};
  for (const auto& [place, end] : {std::pair(&to, &copy.to), std::pair(&from, &copy.from)}) {
    if (place->memory.address != nullptr) continue;
    if (const CUresult status =
            endInArray(device, asArray(place->array), {place->x, place->y, 0}, extent, *end))
      return status;
  }
  return submitCopy(device, copy, queue);
}

// The bytes may run on from row to row.
CUresult copyBytes(Device& device, const Place& to, const Place& from, std::size_t bytes,
                   cudaMemcpyKind kind, Queue queue) {
  Copy copy{to.memory, from.memory, {bytes}, kind};
  const Place& inArray = to.array != nullptr ? to : from;
  End& end = to.array != nullptr ? copy.to : copy.from;
  if (const CUresult status =
          endInArray(device, asArray(inArray.array), {inArray.x, inArray.y, 0}, {0}, end))
    return status;
  end = {end.address, Side::Device};
  return submitCopy(device, copy, queue);
}

CUresult findTexels(Device& device, const cudaResourceDesc& resource, Texels& texels) {
  if (resource.resType == cudaResourceTypeArray)
    return texelsInArray(device, asArray(resource.res.array.array), texels);
  const bool isLinear = resource.resType == cudaResourceTypeLinear;
  if (!isLinear && resource.resType != cudaResourceTypePitch2D) return CUDA_ERROR_INVALID_VALUE;
  const auto& row = resource.res.linear;
  const auto& rows = resource.res.pitch2D;
  TexelFormat format;
  if (const CUresult status = readFormat(isLinear ? &row.desc : &rows.desc, format)) return status;
  if (isLinear)
    return texelsInMemory(device, toAddress(row.devPtr), format, row.sizeInBytes / format.bytes(),
                          1, 0, texels);
  return texelsInMemory(device, toAddress(rows.devPtr), format, rows.width, rows.height,
                        rows.pitchInBytes, texels);
}

}  // namespace

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                            std::size_t width, std::size_t height, unsigned flags) {
  return inContext([&](Device& device) {
    return allocateArray(device, array, format, {width, height, 0}, flags);
  });
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return inContext(
      [&](Device& device) { return allocateArray(device, array, format, extent, flags); });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return inContext([&](Device& device) { return destroyArray(device, asArray(array)); });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return inContext(
      [&](Device& device) { return describeArray(device, array, format, extent, flags); });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return inContext(
      [&](Device& device) { return describeArray(device, array, format, nullptr, nullptr); });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                                std::size_t pitch, std::size_t width, std::size_t height,
                                cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copyBetween(device, {to, x, y}, inMemory(from, pitch), {width, height}, kind, {});
  });
}

cudaError_t cudaMemcpy2DFromArray(void* to, std::size_t pitch, cudaArray_const_t from,
                                  std::size_t x, std::size_t y, std::size_t width,
                                  std::size_t height, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copyBetween(device, inMemory(to, pitch), {from, x, y}, {width, height}, kind, {});
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                              std::size_t bytes, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copyBytes(device, {to, x, y}, inMemory(from), bytes, kind, {});
  });
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, std::size_t x, std::size_t y,
                                std::size_t bytes, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copyBytes(device, inMemory(to), {from, x, y}, bytes, kind, {});
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                                     std::size_t pitch, std::size_t width, std::size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copyBetween(device, {to, x, y}, inMemory(from, pitch), {width, height}, kind, stream);
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, std::size_t pitch, cudaArray_const_t from,
                                       std::size_t x, std::size_t y, std::size_t width,
                                       std::size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copyBetween(device, inMemory(to, pitch), {from, x, y}, {width, height}, kind, stream);
  });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                                   std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copyBytes(device, {to, x, y}, inMemory(from), bytes, kind, stream);
  });
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, std::size_t x, std::size_t y,
                                     std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return inContext([&](Device& device) {
    return copyBytes(device, inMemory(to), {from, x, y}, bytes, kind, stream);
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, std::size_t toX, std::size_t toY,
                                     cudaArray_const_t from, std::size_t fromX, std::size_t fromY,
                                     std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  return inContext([&](Device& device) {
    return copyBetween(device, {to, toX, toY}, {from, fromX, fromY}, {width, height}, kind, {});
  });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampler,
                                    const cudaResourceViewDesc* view) {
  return inContext([&](Device& device) {
    if (resource == nullptr || sampler == nullptr) return CUDA_ERROR_INVALID_VALUE;
    if (view != nullptr || sampler->sRGB != 0 || sampler->seamlessCubemap != 0)
      return refuse(view != nullptr ? "cudaResourceViewDesc"
                                    : "cudaTextureDesc::sRGB, seamlessCubemap");
    Texture texture{.filters = sampler->filterMode == cudaFilterModeLinear,
                    .hasNormalisedCoordinates = sampler->normalizedCoords != 0,
                    .readsFractions = sampler->readMode == cudaReadModeNormalizedFloat};
    std::ranges::transform(sampler->addressMode, texture.addressModes.begin(),
                           [](int mode) { return static_cast<Texture::AddressMode>(mode); });
    if (const CUresult status = findTexels(device, *resource, texture.texels)) return status;
    return createTexture(device, handle, texture, sampler->borderColor);
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* handle, const cudaResourceDesc* resource) {
  return inContext([&](Device& device) {
    if (resource == nullptr || resource->resType != cudaResourceTypeArray)
      return reportMistake({.message = {"api.surface_needs_array", {Call::name()}}});
    return createSurface(device, handle, asArray(resource->res.array.array));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  return inContext([&](Device& device) { return destroyTexture(device, handle); });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t handle) {
  return inContext([&](Device& device) { return destroyTexture(device, handle); });
}
