// The environment that gives a program its device: NVIDIA's libraries or the simulator's.
#pragma once

#include "base/layout.hpp"
#include "process/sandbox.hpp"
#include "report/report.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::devices {

// Throws Problem if the loader could not be told where Warpbook's libraries are.
process::Environment simulatorEnvironment(const Layout& layout, const std::string& profile = "");

// The same for either device, with the tap in front and the channel announced.
process::Environment lessonEnvironment(const Layout& layout, const toolchain::Toolchain& toolchain,
                                       const report::Device& device, int simulatedWatchdogMs,
                                       bool checked = false);

// For a student's program, which runs with no tap. Given a folder of unoptimised PTX, the simulator
// checks it.
process::Environment programEnvironment(const Layout& layout, const toolchain::Toolchain& toolchain,
                                        const report::Device& device, const Path& unoptimised);

// Makes a student's program report its Speed. With `sampled`, the simulator runs only a sample of
// each launch's blocks.
void addProfiling(report::DeviceKind device, bool sampled, process::Environment& environment);

// For a command that has one of the environments above. It can also read its own program's folder,
// and reach its device.
process::Command confinedOnDevice(process::Command command, process::Sandbox sandbox);

// Makes the files that it writes go to this folder.
void divertWrites(const Path& scratch, process::Environment& environment);

}  // namespace warpbook::devices
