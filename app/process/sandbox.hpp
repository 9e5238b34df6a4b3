// Runs a command that is not trusted: with no network, few files, and limits on what it uses.
// docs/instructors/sandbox.md says what that stops, and what it does not.
#pragma once

#include "process/process.hpp"

namespace warpbook::process {

struct Sandbox {
  Path entry;       // warpbook_sandbox, which sets it up and then becomes the command
  Path bubblewrap;  // empty uses Landlock
  std::vector<Path> readable;
  bool hasGpu = false;

  [[nodiscard]] const char* name() const { return bubblewrap.empty() ? "Landlock" : "bubblewrap"; }
};

// The command can write only to its folder, which it must have. Its environment is only the
// command's own, and nothing of ours.
Command confined(Command command, const Sandbox& sandbox);

}  // namespace warpbook::process
