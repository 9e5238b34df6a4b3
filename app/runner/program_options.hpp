// How a student's program is to be run, on this computer or on another.
#pragma once

#include <functional>
#include <optional>

#include "process/activity.hpp"
#include "process/process.hpp"
#include "report/report.hpp"

namespace warpbook::runner {

class RemoteClient;

inline constexpr std::size_t kMostProgramOutputBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMostTrialOutputBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMostOtherOutputBytes = std::size_t{64} << 10;

struct ProgramOptions {
  process::Streams streams = process::Streams::Captured;
  std::string input;                        // only if the streams are captured
  std::array<int, 3> descriptors{};         // only if they are given
  std::vector<report::SourceFile> brought;  // from another computer, in place of the files here
  std::optional<Milliseconds> timeLimit;
  process::Environment environment;  // added to the program's own
  bool sampled = false;              // the simulator runs only a sample of each launch's blocks
  Path scratch;                      // if set, the files that the program writes go there instead
  // Called once, before the program starts. The report has the compiler's warnings and notes.
  std::function<void(const report::Report&, bool fromCache)> onBuilt;
  // Called many times a second with the report so far. Returns whether to go on.
  std::function<bool(const process::Activity&, const report::Report&)> watcher;
  RemoteClient* remote = nullptr;  // for a device that has a host
};

}  // namespace warpbook::runner
