#include "ui/errands.hpp"

#include "base/problem.hpp"
#include "runner/runner.hpp"

namespace warpbook::ui {

Devices findDevices(const Layout& layout, const std::string& wanted) {
  Devices devices;
  try {
    devices.survey = devices::surveyGpus(layout);
    devices.simulator = devices::simulatorDevice(layout);
    devices.initial = devices::chooseDevice(wanted, devices.survey, devices.simulator);
  } catch (const Problem& problem) {
    devices.problem = problem.phrase();
  }
  return devices;
}

bool compileAhead(const Layout& layout, const std::vector<report::Recipe>& recipes,
                  const report::Device& device, const Abandoned& abandoned) {
  for (const report::Recipe& recipe : recipes) {
    try {
      std::ignore = toolchain::usualBuilder(layout).program(recipe, device, {abandoned, true});
    } catch (...) {
      // The lesson's own run will meet the same trouble, and explain it.
      if (abandoned()) return false;
    }
  }
  return true;
}

ListingOutcome makeListing(const Layout& layout, const Path& root, const std::string& kernelFile,
                           const report::Edits& edits, const report::Device& device,
                           const Abandoned& abandoned) {
  try {
    return {toolchain::usualBuilder(layout).listing(root, kernelFile, device, {abandoned}, edits)};
  } catch (const Problem& problem) {
    return {{}, problem.phrase()};
  } catch (const toolchain::CompileError& error) {
    return {{}, report::literal(error.output)};
  } catch (...) {
    return {{}, {"run.stopped"}};
  }
}

}  // namespace warpbook::ui
