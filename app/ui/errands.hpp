// The slow things, besides runs, that the window has done on other threads. None of them throws.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "devices/devices.hpp"
#include "toolchain/builder.hpp"

namespace warpbook::ui {

using Abandoned = std::function<bool()>;

struct Devices {
  devices::GpuSurvey survey;
  report::Device simulator;
  devices::DeviceChoice initial;
  report::Phrase problem;  // why nothing can run, if so
};

// A kernel's PTX and SASS, or why there is none.
struct ListingOutcome {
  toolchain::Listing listing;
  report::Phrase problem;
};

Devices findDevices(const Layout& layout, const std::string& wanted);

// So that turning the page does not wait for a compiler. Returns whether it got to the end.
bool compileAhead(const Layout& layout, const std::vector<report::Recipe>& recipes,
                  const report::Device& device, const Abandoned& abandoned);

ListingOutcome makeListing(const Layout& layout, const Path& root, const std::string& kernelFile,
                           const report::Edits& edits, const report::Device& device,
                           const Abandoned& abandoned);

}  // namespace warpbook::ui
