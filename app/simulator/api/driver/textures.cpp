// The driver API: CUDA arrays, textures and surfaces.
#include "simulator/api/memory/textures.hpp"

#include <algorithm>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/entry/entry.hpp"

using namespace warpbook::simulator;

namespace {

CUresult readFormat(CUarray_format given, unsigned channels, TexelFormat& format) {
  using Channel = TexelFormat::Kind;
  static constexpr std::pair<CUarray_format, TexelFormat> kFormats[] = {
      {CU_AD_FORMAT_UNSIGNED_INT8, {Channel::Unsigned, 1}},
      {CU_AD_FORMAT_UNSIGNED_INT16, {Channel::Unsigned, 2}},
      {CU_AD_FORMAT_UNSIGNED_INT32, {Channel::Unsigned, 4}},
      {CU_AD_FORMAT_SIGNED_INT8, {Channel::Signed, 1}},
      {CU_AD_FORMAT_SIGNED_INT16, {Channel::Signed, 2}},
      {CU_AD_FORMAT_SIGNED_INT32, {Channel::Signed, 4}},
      {CU_AD_FORMAT_HALF, {Channel::Float, 2}},
      {CU_AD_FORMAT_FLOAT, {Channel::Float, 4}}};
  for (const auto& [name, known] : kFormats) {
    if (name != given) continue;
    if (channels != 1 && channels != 2 && channels != 4)
      return reportMistake({.message = {"api.channel_format", {Call::name()}}});
    return answer(&format,
                  TexelFormat{known.kind, known.channelBytes, static_cast<std::uint8_t>(channels)});
  }
  return refuse("CUarray_format " + std::to_string(given));
}

CUresult allocateArray(Device& device, CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR& given) {
  TexelFormat format;
  if (const CUresult status = readFormat(given.Format, given.NumChannels, format)) return status;
  return createArray(device, array, format, {given.Width, given.Height, given.Depth}, given.Flags);
}

CUresult findTexels(Device& device, const CUDA_RESOURCE_DESC& resource, Texels& texels) {
  if (resource.resType == CU_RESOURCE_TYPE_ARRAY)
    return texelsInArray(device, resource.res.array.hArray, texels);
  const bool isLinear = resource.resType == CU_RESOURCE_TYPE_LINEAR;
  if (!isLinear && resource.resType != CU_RESOURCE_TYPE_PITCH2D) return CUDA_ERROR_INVALID_VALUE;
  const auto& row = resource.res.linear;
  const auto& rows = resource.res.pitch2D;
  TexelFormat format;
  // The two begin with the same members.
  if (const CUresult status = readFormat(row.format, row.numChannels, format)) return status;
  if (isLinear)
    return texelsInMemory(device, row.devPtr, format, row.sizeInBytes / format.bytes(), 1, 0,
                          texels);
  return texelsInMemory(device, rows.devPtr, format, rows.width, rows.height, rows.pitchInBytes,
                        texels);
}

}  // namespace

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* given) {
  return enter(Needs::Context, [&](Device& device) {
    if (given == nullptr) return CUDA_ERROR_INVALID_VALUE;
    return allocateArray(device, array,
                         {given->Width, given->Height, 0, given->Format, given->NumChannels});
  });
}

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* given) {
  return enter(Needs::Context, [&](Device& device) {
    return given != nullptr ? allocateArray(device, array, *given) : CUDA_ERROR_INVALID_VALUE;
  });
}

CUresult cuArrayDestroy(CUarray array) {
  return enter(Needs::Context, [&](Device& device) { return destroyArray(device, array); });
}

CUresult cuTexObjectCreate(CUtexObject* handle, const CUDA_RESOURCE_DESC* resource,
                           const CUDA_TEXTURE_DESC* sampler, const CUDA_RESOURCE_VIEW_DESC* view) {
  return enter(Needs::Context, [&](Device& device) {
    if (resource == nullptr || sampler == nullptr) return CUDA_ERROR_INVALID_VALUE;
    if (view != nullptr || (sampler->flags & (CU_TRSF_SRGB | CU_TRSF_SEAMLESS_CUBEMAP)) != 0)
      return refuse(view != nullptr ? "CUDA_RESOURCE_VIEW_DESC"
                                    : "CU_TRSF_SRGB, CU_TRSF_SEAMLESS_CUBEMAP");
    Texture texture{
        .filters = sampler->filterMode == CU_TR_FILTER_MODE_LINEAR,
        .hasNormalisedCoordinates = (sampler->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0,
        .readsFractions = (sampler->flags & CU_TRSF_READ_AS_INTEGER) == 0};
    std::ranges::transform(sampler->addressMode, texture.addressModes.begin(),
                           [](int mode) { return static_cast<Texture::AddressMode>(mode); });
    if (const CUresult status = findTexels(device, *resource, texture.texels)) return status;
    return createTexture(device, handle, texture, sampler->borderColor);
  });
}

CUresult cuSurfObjectCreate(CUsurfObject* handle, const CUDA_RESOURCE_DESC* resource) {
  return enter(Needs::Context, [&](Device& device) {
    if (resource == nullptr || resource->resType != CU_RESOURCE_TYPE_ARRAY)
      return reportMistake({.message = {"api.surface_needs_array", {Call::name()}}});
    return createSurface(device, handle, resource->res.array.hArray);
  });
}

CUresult cuTexObjectDestroy(CUtexObject handle) {
  return enter(Needs::Context, [&](Device& device) { return destroyTexture(device, handle); });
}

CUresult cuSurfObjectDestroy(CUsurfObject handle) {
  return enter(Needs::Context, [&](Device& device) { return destroyTexture(device, handle); });
}
