// What every entry point of the two APIs does around its own work. The first makes the device.
#pragma once

#include <functional>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// Reads the profile and the environment, the first time.
CUresult initialise();

// What an entry point needs before it can do its work. The runtime provides these by itself.
enum class Needs { Driver, Context, RuntimeDriver, RuntimeContext };

using Body = std::function<CUresult(Device&)>;

// Runs an entry point's body under the device's lock, and charges the cost of a call.
CUresult enter(Needs needs, const Body& body, const char* name = __builtin_FUNCTION());

// The same for one that names a device.
CUresult enterDevice(Needs needs, int ordinal, const Body& body,
                     const char* name = __builtin_FUNCTION());

}  // namespace warpbook::simulator
