// The kernels that PTX declares.
#pragma once

#include <string_view>
#include <vector>

#include "report/request.hpp"

namespace warpbook::sources {

// The PTX may lie within other bytes, as it does in a program that nvcc built uncompressed.
std::vector<report::Entry> kernelsInPtx(std::string_view bytes);

}  // namespace warpbook::sources
