// A kernel's PTX or SASS as lines to read, each with the line of the source that it came from.
#pragma once

#include <string>
#include <vector>

#include "report/program.hpp"

namespace warpbook::xray {

struct Listing {
  std::vector<std::string> lines;
  std::vector<report::SourceLine> origins;  // under the sources' names; empty if of none of them
};

// Of one kernel in a whole module's text.
Listing ptxListing(const std::string& ptx, const std::string& symbol,
                   const std::vector<report::SourceFile>& sources);
Listing sassListing(const std::string& sass, const std::string& symbol,
                    const std::vector<report::SourceFile>& sources);

}  // namespace warpbook::xray
