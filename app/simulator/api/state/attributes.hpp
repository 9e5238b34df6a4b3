// The device's properties, in the two forms in which CUDA gives them.
#pragma once

#include <cuda.h>
#include <driver_types.h>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// Throws std::runtime_error if the profile lacks one, so that later look-ups cannot fail.
void checkAttributes(const Profile& profile);

// What a profile does not describe (textures, graphs, PCI addresses) reads as 0: absent.
CUresult getAttribute(Device& device, int* value, int attribute);
CUresult getBusId(char* text, int capacity);
cudaDeviceProp propertiesOf(const Profile& profile);

// 0 for one that it does not know.
int attributeOf(const Profile& profile, int attribute);

}  // namespace warpbook::simulator
