// Watches what a confined command uses, with all that it has started. The system's own limits do
// not fit: CUDA reserves far more addresses than it uses, and root has no limit on processes.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <set>

#include "base/files.hpp"
#include "report/events.hpp"

namespace warpbook::process {

inline constexpr std::uint64_t kMostConfinedMemory = std::uint64_t{4} << 30;
inline constexpr std::uint64_t kMostConfinedFileBytes = std::uint64_t{256} << 20;
inline constexpr std::uint64_t kMostConfinedFiles = 1000;
inline constexpr std::uint64_t kMostConfinedProcesses = 32;
inline constexpr std::uint64_t kMostConfinedThreads = 1024;

class LimitWatch {
 public:
  // `session` is the one that the command leads, and cannot leave.
  LimitWatch(pid_t session, Path folder) : session_(session), folder_(std::move(folder)) {}

  // The limit that has been passed, if any. It looks at most every 20 ms.
  std::optional<report::Error> look();

 private:
  pid_t session_;
  Path folder_;
  std::set<std::string> strangers_;  // processes of other sessions
  std::chrono::steady_clock::time_point nextLook_;
};

}  // namespace warpbook::process
