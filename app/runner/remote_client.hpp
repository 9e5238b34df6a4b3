// Runs lessons and programs at the far end of a link. Their files travel with them.
#pragma once

#include <mutex>
#include <set>

#include "remote/link.hpp"
#include "runner/program_options.hpp"

namespace warpbook::runner {

// Any thread may use it, and their runs take turns. Whatever goes wrong is in the report.
class RemoteClient {
 public:
  // Throws Problem.
  RemoteClient(Layout layout, remote::LinkOptions options)
      : link_(std::move(layout), std::move(options)) {}

  [[nodiscard]] remote::Link& link() { return link_; }

  report::Report run(const report::Job& job, const report::Device& device, Milliseconds timeLimit,
                     const process::Watcher& watcher);
  report::Report run(const report::ProgramJob& job, const report::Device& device,
                     const ProgramOptions& options);

 private:
  class Turn;

  report::Report runTrial(remote::ProgramOrder order, const ProgramOptions& options,
                          const report::Report& soFar);

  remote::Link link_;
  std::timed_mutex turns_;
  std::uint64_t runs_ = 0;
  std::set<std::pair<int, std::string>> sent_;  // sets of files, by opening and digest
};

}  // namespace warpbook::runner
