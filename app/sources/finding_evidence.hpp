// Some of the simulator's findings hold only if the program's source confirms them.
#pragma once

#include "report/program.hpp"

namespace warpbook::sources {

// False if the finding is to be dropped. One that stays may gain a name from the text.
// Its place must have been resolved.
bool confirmInSource(report::Finding& finding, const std::vector<report::SourceFile>& sources);

}  // namespace warpbook::sources
