// How long each instruction of a kernel takes.
#pragma once

#include "simulator/device/time_model.hpp"
#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

// Sets the waitTicks and issueTicks of every instruction.
void assignCosts(const TimeModel& time, Kernel& kernel);

}  // namespace warpbook::simulator
