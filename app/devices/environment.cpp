#include "devices/environment.hpp"

#include "base/problem.hpp"
#include "devices/simulated_cards.hpp"
#include "report/channel.hpp"

namespace warpbook::devices {
namespace {

// Puts an entry in front of a list of the loader's. What the user had there stays, since tools
// such as compute-sanitizer come in that way.
void prepend(process::Environment& environment, const char* variable, const std::string& entry) {
  if (entry.find_first_of(":;") != std::string::npos) throw Problem("process.odd_path", {entry});
  std::string& list =
      environment.try_emplace(variable, environmentVariable(variable)).first->second;
  list = list.empty() ? entry : entry + ":" + list;
}

process::Environment deviceEnvironment(const Layout& layout, const toolchain::Toolchain& toolchain,
                                       const report::Device& device) {
  process::Environment environment;
  if (device.kind == report::DeviceKind::Simulator) {
    environment = simulatorEnvironment(layout, device.profile);
    environment["WARPBOOK_PTXAS_CACHE"] = cacheFolder() / ("ptxas-" + toolchain.version);
    environment["WARPBOOK_SIMULATOR_WATCHDOG_MS"] = "";
    environment["WARPBOOK_SIMULATOR_CHECK"] = "";
  } else {
    prepend(environment, "LD_LIBRARY_PATH", layout.libraries());
    prepend(environment, "LD_PRELOAD", "libwarpbook_older_driver.so");
  }
  environment["WARPBOOK_PTXAS"] = toolchain.tool("ptxas").value_or("");
  prepend(environment, "LD_LIBRARY_PATH", toolchain.libraries);
  environment[report::channel::kVariable] = std::to_string(process::kChannelDescriptor);
  return environment;
}

}  // namespace

// LD_PRELOAD splits at spaces, so it gets bare names, and LD_LIBRARY_PATH says where they are.
process::Environment simulatorEnvironment(const Layout& layout, const std::string& profile) {
  process::Environment environment;
  prepend(environment, "LD_LIBRARY_PATH", layout.libraries());
  prepend(environment, "LD_PRELOAD", "libwarpbook_cuda.so");
  prepend(environment, "LD_PRELOAD", "libwarpbook_cudart.so");
  environment["WARPBOOK_SIMULATOR_PROFILE"] = profileFile(layout, profile);
  return environment;
}

process::Environment lessonEnvironment(const Layout& layout, const toolchain::Toolchain& toolchain,
                                       const report::Device& device, int simulatedWatchdogMs,
                                       bool checked) {
  process::Environment environment = deviceEnvironment(layout, toolchain, device);
  if (device.kind == report::DeviceKind::Simulator && simulatedWatchdogMs > 0)
    environment["WARPBOOK_SIMULATOR_WATCHDOG_MS"] = std::to_string(simulatedWatchdogMs);
  if (checked) {
    prepend(environment, "LD_PRELOAD", "libwarpbook_nvrtc.so");
    // This folder has no PTX in it: a lesson's debug PTX comes with each request.
    environment["WARPBOOK_SIMULATOR_CHECK"] = ".";
  }
  prepend(environment, "LD_PRELOAD", "libwarpbook_tap.so");
  return environment;
}

process::Environment programEnvironment(const Layout& layout, const toolchain::Toolchain& toolchain,
                                        const report::Device& device, const Path& unoptimised) {
  process::Environment environment = deviceEnvironment(layout, toolchain, device);
  if (device.kind == report::DeviceKind::Simulator) {
    prepend(environment, "LD_PRELOAD", "libwarpbook_nvrtc.so");
    environment["WARPBOOK_SIMULATOR_CHECK"] = unoptimised;
  } else if (device.ordinal > 0) {
    // A program takes device 0 unless it says otherwise.
    const auto visible = split(environmentVariable("CUDA_VISIBLE_DEVICES"), ',');
    environment["CUDA_VISIBLE_DEVICES"] = device.ordinal < std::ssize(visible)
                                              ? visible[device.ordinal]
                                              : std::to_string(device.ordinal);
  }
  prepend(environment, "LD_PRELOAD", "libwarpbook_crash_reporter.so");
  return environment;
}

void addProfiling(report::DeviceKind device, bool sampled, process::Environment& environment) {
  environment["WARPBOOK_SPEED"] = "1";
  environment["WARPBOOK_SIMULATOR_SAMPLE"] = sampled ? "1" : "";
  if (device == report::DeviceKind::Gpu) prepend(environment, "LD_PRELOAD", "libwarpbook_tap.so");
}

process::Command confinedOnDevice(process::Command command, process::Sandbox sandbox) {
  process::Environment& environment = command.environment;
  // One submission must not leave anything for the next.
  environment.erase("WARPBOOK_PTXAS_CACHE");
  sandbox.readable.push_back(Path(command.arguments.front()).parent_path());
  const auto profile = environment.find("WARPBOOK_SIMULATOR_PROFILE");
  sandbox.hasGpu = profile == environment.end();
  if (sandbox.hasGpu) {
    // Containers keep the driver's libraries in the second.
    sandbox.readable.insert(sandbox.readable.end(), {"/sys", "/usr/local/nvidia"});
    environment.try_emplace("CUDA_VISIBLE_DEVICES", environmentVariable("CUDA_VISIBLE_DEVICES"));
  } else {
    sandbox.readable.emplace_back(profile->second);
  }
  return confined(command, sandbox);
}

void divertWrites(const Path& scratch, process::Environment& environment) {
  environment["WARPBOOK_SCRATCH"] = scratch;
  prepend(environment, "LD_PRELOAD", "libwarpbook_scratch_writes.so");
}

}  // namespace warpbook::devices
