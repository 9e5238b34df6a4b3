// D = A × B + C, to the last bit as the tensor cores of an H100 work it out.
#pragma once

#include <vector>

#include "simulator/machine/warp.hpp"
#include "simulator/ptx/fragments.hpp"

namespace warpbook::simulator {

// All 32 lanes take part. `saturates` is for integers.
void multiplyMatrices(const Warp& warp, const MatrixProduct& product, bool saturates);

// A matrix that the warp's registers hold, row by row.
std::vector<double> matrixIn(const Warp& warp, const Fragment& fragment,
                             std::span<const Operand> rows);

}  // namespace warpbook::simulator
