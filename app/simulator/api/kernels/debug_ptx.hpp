// A module's debug PTX: the same source compiled with -G, on which findings are made.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// For code that the program compiles while it runs. The rest is in the folder of the check.
void rememberDebugPtx(const std::string& optimised, const std::string& unoptimised);

// For a lesson, whose runner sends debug PTX with each request. A kernel that has no other takes
// the first of these that has its name.
void offerDebugPtx(std::string unoptimised);
void forgetDebugPtx();

// Gives the module the debug PTX that has this kernel. A note tells if none can run.
void findDebugPtx(Module& module, const KernelInfo& kernel);

}  // namespace warpbook::simulator
