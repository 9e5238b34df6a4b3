// CUDA arrays, and the texture and surface objects through which kernels use them.
#pragma once

#include "simulator/api/state/device.hpp"
#include "simulator/api/state/extent.hpp"

namespace warpbook::simulator {

// The two APIs number an array's flags alike.
CUresult createArray(Device& device, CUarray* handle, TexelFormat format,
                     std::array<std::size_t, 3> extent, unsigned flags);
CUresult destroyArray(Device& device, CUarray handle);
CUresult findArray(const Device& device, CUarray handle, TexelArray& array);

// A box in an array, as one end of a copy. `corner` has bytes, rows and slices.
CUresult endInArray(const Device& device, CUarray handle, std::array<std::size_t, 3> corner,
                    Extent extent, End& end);

CUresult texelsInArray(const Device& device, CUarray handle, Texels& texels);
// Plain memory as texels. With a pitch of 0 it is one row.
CUresult texelsInMemory(Device& device, CUdeviceptr address, TexelFormat format, std::size_t width,
                        std::size_t height, std::size_t pitch, Texels& texels);

// `border` has the four values that the program gave.
CUresult createTexture(Device& device, unsigned long long* handle, Texture texture,
                       const float* border);
CUresult createSurface(Device& device, unsigned long long* handle, CUarray array);
CUresult destroyTexture(Device& device, std::uint64_t handle);

}  // namespace warpbook::simulator
