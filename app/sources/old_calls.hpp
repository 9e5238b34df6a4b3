// Calls that CUDA 13 removed or changed, which assets/headers/old_calls.h supplies again.
#pragma once

#include <string>
#include <vector>

#include "report/events.hpp"
#include "sources/source_tree.hpp"

namespace warpbook::sources {

// The macros that choose the parts of that header which this source may need. Usually none.
std::vector<std::string> oldCallMacros(const SourceTree& tree, std::size_t source);

// A note for each old call that was compiled into the executable, naming today's.
std::vector<report::Note> oldCallNotes(const SourceTree& tree, std::string_view executable);

}  // namespace warpbook::sources
