#include "simulator/api/memory/textures.hpp"

#include <driver_types.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/api/memory/allocations.hpp"
#include "simulator/api/state/attributes.hpp"
#include "simulator/api/state/pointers.hpp"
#include "simulator/instructions/formats.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

constexpr std::size_t kFaces = 6;

// The attribute that limits the width. Those of its other axes follow it.
int firstLimitOf(std::array<std::size_t, 3> extent, unsigned flags) {
  if ((flags & CUDA_ARRAY3D_LAYERED) != 0 || (flags & CUDA_ARRAY3D_CUBEMAP) != 0)
    return CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH;
  if (extent[2] > 0) return CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH;
  return CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH;
}

bool isPossible(const Profile& profile, std::array<std::size_t, 3> extent, unsigned flags) {
  const auto [width, height, depth] = extent;
  const bool hasLayers = (flags & CUDA_ARRAY3D_LAYERED) != 0;
  if (width == 0 || (hasLayers ? depth == 0 : height == 0 && depth > 0)) return false;
  if ((flags & CUDA_ARRAY3D_CUBEMAP) != 0 &&
      (width != height || (hasLayers ? depth % kFaces != 0 : depth != kFaces)))
    return false;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::cmp_greater(extent[axis], attributeOf(profile, firstLimitOf(extent, flags) + axis)))
      return false;
  }
  return true;
}

// As a texel would hold it.
std::uint32_t storedBitsOf(float value, const Texture& texture) {
  const TexelFormat format = texture.texels.format;
  if (format.kind == TexelFormat::Kind::Float && format.channelBytes == 2)
    return narrow(value, formatOf({Kind::Half, 2}));
  if (!texture.readsFractions) return std::bit_cast<std::uint32_t>(value);
  const bool isSigned = format.kind == TexelFormat::Kind::Signed;
  const int largest = (1 << (8 * format.channelBytes - (isSigned ? 1 : 0))) - 1;
  return static_cast<std::uint32_t>(
      std::lround(std::clamp(value, isSigned ? -1.0F : 0.0F, 1.0F) * static_cast<float>(largest)));
}

CUresult addObject(Device& device, unsigned long long* handle, const Texture& texture) {
  if (handle == nullptr) return CUDA_ERROR_INVALID_VALUE;
  *handle = ++device.lastHandle;
  device.textures[*handle] = texture;
  return CUDA_SUCCESS;
}

}  // namespace

CUresult createArray(Device& device, CUarray* handle, TexelFormat format,
                     std::array<std::size_t, 3> extent, unsigned flags) {
  if (handle == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (!isPossible(device.profile, extent, flags)) {
    return reportMistake({.message = {"api.array_size",
                                      {Call::name(), to_string(extent[0]), to_string(extent[1]),
                                       to_string(extent[2])}}});
  }
  TexelArray array{{.pitch = extent[0] * format.bytes(), .format = format}, extent, flags};
  std::ranges::transform(extent, array.texels.size.begin(),
                         [](std::size_t side) { return std::max<std::uint32_t>(side, 1); });
  CUdeviceptr address = 0;
  if (const CUresult status =
          allocateMemory(device, &address, volume(array.texels.size) * format.bytes()))
    return status;
  array.texels.address = address;
  *handle = device.newHandle<CUarray>();
  device.arrays[*handle] = array;
  return CUDA_SUCCESS;
}

CUresult destroyArray(Device& device, CUarray handle) {
  if (handle == nullptr) return CUDA_SUCCESS;
  const auto entry = device.arrays.extract(handle);
  return entry ? freeMemory(device, entry.mapped().texels.address) : CUDA_ERROR_INVALID_HANDLE;
}

CUresult findArray(const Device& device, CUarray handle, TexelArray& array) {
  const auto found = device.arrays.find(handle);
  return found != device.arrays.end() ? answer(&array, found->second) : CUDA_ERROR_INVALID_HANDLE;
}

CUresult texelsInArray(const Device& device, CUarray handle, Texels& texels) {
  TexelArray array;
  const CUresult status = findArray(device, handle, array);
  texels = array.texels;
  return status;
}

CUresult endInArray(const Device& device, CUarray handle, std::array<std::size_t, 3> corner,
                    Extent extent, End& end) {
  Texels texels;
  if (const CUresult status = texelsInArray(device, handle, texels)) return status;
  const std::array<std::size_t, 3> wanted{extent.width, extent.height, extent.depth};
  const std::array<std::size_t, 3> room{texels.pitch, texels.size[1], texels.size[2]};
  for (std::size_t axis = 0; axis < room.size(); ++axis) {
    if (corner[axis] <= room[axis] && wanted[axis] <= room[axis] - corner[axis]) continue;
    return reportMistake({FindingKind::InvalidCopy,
                          {axis == 0 ? "api.array_copy_width" : "api.array_copy_rows",
                           {Call::name(), to_string(wanted[axis]), to_string(corner[axis]),
                            to_string(room[axis])}}});
  }
  end = End{toPointer(texels.address), Side::Device, texels.pitch, texels.size[1]}.at(
      corner[0], corner[1], corner[2]);
  return CUDA_SUCCESS;
}

CUresult texelsInMemory(Device& device, CUdeviceptr address, TexelFormat format, std::size_t width,
                        std::size_t height, std::size_t pitch, Texels& texels) {
  const int alignment = attributeOf(device.profile, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
  const int rowAlignment = attributeOf(device.profile, CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
  if (!factsAbout(device, address))
    return reportMistake({FindingKind::InvalidPointer, {"api.texture_memory", {Call::name()}}});
  if (address % alignment != 0 || pitch % rowAlignment != 0 ||
      (pitch != 0 && pitch / format.bytes() < width)) {
    return reportMistake(
        {.message = {"api.texture_alignment",
                     {Call::name(), to_string(alignment), to_string(rowAlignment)}}});
  }
  if (width == 0 || height == 0 || width > INT32_MAX || height > INT32_MAX)
    return CUDA_ERROR_INVALID_VALUE;
  texels = {address,
            pitch,
            {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1},
            format};
  return CUDA_SUCCESS;
}

CUresult createTexture(Device& device, unsigned long long* handle, Texture texture,
                       const float* border) {
  const TexelFormat format = texture.texels.format;
  if (format.kind == TexelFormat::Kind::Float && (format.channelBytes == 2 || !Call::isRuntime()))
    texture.readsFractions = false;
  if (texture.readsFractions && format.channelBytes == 4) {
    if (Call::isRuntime())
      return reportMistake({.message = {"api.texture_fractions", {Call::name()}}},
                           runtimeStatus(cudaErrorInvalidNormSetting));
    texture.readsFractions = false;
  }
  if (texture.filters && format.kind != TexelFormat::Kind::Float && !texture.readsFractions)
    return reportMistake({.message = {"api.texture_filter", {Call::name()}}},
                         runtimeStatus(cudaErrorInvalidFilterSetting));
  if (std::ranges::max(texture.addressModes) > Texture::AddressMode::Border)
    return CUDA_ERROR_INVALID_VALUE;
  // An index beyond plain memory always gives zeros.
  for (std::size_t channel = 0; channel < texture.borderBits.size() && texture.texels.pitch != 0;
       ++channel) {
    texture.borderBits[channel] = storedBitsOf(border[channel], texture);
  }
  return addObject(device, handle, texture);
}

CUresult createSurface(Device& device, unsigned long long* handle, CUarray array) {
  Texture surface{.isSurface = true};
  if (const CUresult status = texelsInArray(device, array, surface.texels)) return status;
  return addObject(device, handle, surface);
}

// A launch that is still queued has a copy of it.
CUresult destroyTexture(Device& device, std::uint64_t handle) {
  return handle == 0 || device.textures.erase(handle) > 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

}  // namespace warpbook::simulator
