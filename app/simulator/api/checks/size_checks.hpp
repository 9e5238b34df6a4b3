// Sizes that CUDA accepts, but that are probably not what the program meant.
#pragma once

#include "simulator/api/state/extent.hpp"

namespace warpbook::simulator {

// A size of 8 may be sizeof(pointer), and one of 24 sizeof(vector). Only the source text can tell,
// so these findings are suspicions, which sources/finding_evidence confirms or drops.
void suspectAllocationSize(std::uint64_t bytes);
void suspectTransferSize(Device& device, std::initializer_list<End> ends, Extent extent);

// A copy that takes the rows of a pitched allocation to follow one another with no gap.
void warnOfIgnoredPitch(Device& device, End end, Extent extent);

}  // namespace warpbook::simulator
