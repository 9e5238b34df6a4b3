// Memory that nothing wrote, from the host's side: copies that bring it back, and the copy or fill
// that was meant to write it and fell short.
#pragma once

#include "simulator/api/state/extent.hpp"

namespace warpbook::simulator {

// Before a copy to the host.
void warnIfUnwritten(Device& device, const Operation& copy, End from, Extent extent,
                     bool intoStructure);

// After a copy or a fill. A fill has no source.
void noteTransfer(Device& device, const Operation& transfer, End to, std::optional<End> from,
                  Extent extent);

// Before a launch, which may write over the evidence.
void forgetCompletedTransfers(const Device& device);

// Gives a kernel's read of unwritten global memory the cause, if the host's side knows it.
// Any other finding is left as it is.
void explainUnwritten(report::Finding& finding);

}  // namespace warpbook::simulator
