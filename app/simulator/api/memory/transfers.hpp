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

// The same as nodes of a graph. Their memory is checked at each launch.
GraphNode copyingNode(End to, End from, Extent extent);
GraphNode fillingNode(End to, std::uint32_t value, std::size_t elementBytes, Extent extent);

}  // namespace warpbook::simulator
