// Which variable a line of source gives the memory that it allocates, for a finding to name it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpbook::sources {

// For each time that the line makes this call, the variable whose address is its first argument,
// or else nothing: "dIn" for `cudaMalloc((void**)&dIn, bytes)`.
std::vector<std::string> variablesSetBy(std::string_view line, std::string_view call);

}  // namespace warpbook::sources
