// Runs lessons and programs at the far end of a link. Their files travel with them.
#pragma once

#include <mutex>
#include <set>

#include "runner/program_runner.hpp"
#include "runner/remote/link.hpp"

namespace warpbook::runner::remote {

// Any thread may use it, and their runs take turns. Whatever goes wrong is in the report.
class Client {
 public:
  // Throws Problem.
  Client(Layout layout, LinkOptions options) : link_(std::move(layout), std::move(options)) {}

  [[nodiscard]] Link& link() { return link_; }

  report::Report run(const report::Job& job, const report::Device& device, Milliseconds timeLimit,
                     const process::Watcher& watcher);
  report::Report run(const report::ProgramJob& job, const report::Device& device,
                     const ProgramOptions& options);

 private:
  class Turn;

  Link link_;
  std::timed_mutex turns_;
  std::uint64_t runs_ = 0;
  std::set<std::pair<int, std::string>> sent_;  // sets of files, by opening and digest
};

// What `--device` means at the far end. Throws Problem.
DeviceChoice chooseDevice(std::string_view wanted, const Site& site);

}  // namespace warpbook::runner::remote
