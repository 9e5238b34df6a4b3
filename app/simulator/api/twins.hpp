// A module's unoptimised twin: the same source compiled with -G, on which findings are made.
#pragma once

#include "simulator/api/device.hpp"

namespace warpbook::simulator {

// For code that the program compiles while it runs. The rest is in the folder of the check.
void rememberTwin(const std::string& optimised, const std::string& unoptimised);

// For a lesson, whose runner sends twins with each request. A kernel that has no other takes the
// first of these that has its name.
void offerTwin(std::string unoptimised);
void forgetTwins();

// The kernel itself if it has no twin, or none that can run.
const Kernel& twinOf(Module& module, const Kernel& kernel);

}  // namespace warpbook::simulator
