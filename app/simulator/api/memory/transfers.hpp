// Copying and filling memory, in one, two or three dimensions.
#pragma once

#include "simulator/api/state/extent.hpp"

namespace warpbook::simulator {

// The stream of an asynchronous call, or nothing for a blocking one.
using Queue = std::optional<CUstream>;

CUresult copyMemory(Device& device, End to, End from, Extent extent, Queue queue = {});

// Writes the low `elementBytes` of the value over and over.
CUresult fillMemory(Device& device, End to, std::uint32_t value, std::size_t elementBytes,
                    Extent extent, Queue queue = {});

}  // namespace warpbook::simulator
