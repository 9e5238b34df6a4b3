// A copy as the runtime API describes it, for the calls that make one and for the nodes of graphs.
#pragma once

#include "simulator/api/memory/transfers.hpp"
#include "simulator/api/runtime/entry.hpp"

namespace warpbook::simulator {

struct Copy {
  End to;
  End from;
  Extent extent;
  cudaMemcpyKind kind = cudaMemcpyDefault;
};

// Each of these checks what it is given. The last says on which side each end must be.
CUresult describeBox(const Device& device, const cudaMemcpy3DParms* box, Copy& copy);
CUresult describeSymbolCopy(Device& device, const void* symbol, std::size_t offset, bool toSymbol,
                            Copy& copy);
CUresult applyDirection(Copy& copy);

CUresult submitCopy(Device& device, Copy copy, Queue queue);

}  // namespace warpbook::simulator
