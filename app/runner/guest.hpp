// The environment that gives a program its device: NVIDIA's libraries or the simulator's.
#pragma once

#include "base/layout.hpp"
#include "report/report.hpp"
#include "runner/process.hpp"
#include "runner/toolchain.hpp"

namespace warpbook::runner {

// Throws Problem if the loader could not be told where Warpbook's libraries are.
Environment simulatorEnvironment(const Layout& layout);

// The same for either device, with the tap in front and the channel announced.
Environment guestEnvironment(const Layout& layout, const Toolchain& toolchain,
                             report::DeviceKind device, int simulatedWatchdogMs,
                             bool checked = false);

// For a student's program, which runs with no tap. Given a folder of unoptimised PTX, the simulator
// checks it.
Environment programEnvironment(const Layout& layout, const Toolchain& toolchain,
                               const report::Device& device, const Path& unoptimised);

}  // namespace warpbook::runner
