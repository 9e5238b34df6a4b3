// Compiling that is not for a run: a kernel's listing, and the lessons that may be opened next.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "session/backend.hpp"
#include "session/pages.hpp"

namespace warpbook::session {

class Compilations {
 public:
  explicit Compilations(Backend& backend) : backend_(backend) {}

  // Of a kernel file of this page, with its edits. Null until it has been asked for and made.
  [[nodiscard]] const Listing* listing(const Page& page, const report::Device& device,
                                       const std::string& kernelFile) const;
  void makeListing(const Page& page, const report::Device& device, const std::string& kernelFile);
  void forgetListings() { listings_.clear(); }

  // Starts on the pages after the open one, unless that has been done for this device.
  void compileAhead(const Pages& pages, const report::Device& device);
  // Gives up what is being compiled for any other device.
  void keepOnlyFor(const report::Device& device);

 private:
  Backend& backend_;
  ListingSource listed_;
  std::map<std::string, Work<Listing>> listings_;
  report::Device aheadFor_;
  Work<bool> ahead_;
};

}  // namespace warpbook::session
