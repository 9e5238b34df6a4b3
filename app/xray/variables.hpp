// A thread's own variables at the replay's step.
#pragma once

#include <optional>
#include <string>

#include "xray/replay.hpp"

namespace warpbook::xray {

struct Reading {
  std::uint32_t variable = 0;
  std::uint64_t bits = 0;
  std::uint32_t assignment = 0;  // that gave it, in Trace::assignments
  bool isNew = false;            // this very step gave it
};

// Nothing before the thread has given it a value.
std::optional<Reading> readingOf(const Replay& replay, std::uint32_t variable,
                                 std::uint32_t thread);

// Those in scope at the last line that the thread ran, in the order of their declarations.
std::vector<Reading> variablesOf(const Replay& replay, std::uint32_t thread);

// The last one that this step changed in the warp.
std::optional<std::uint32_t> variableSetBy(const Replay& replay, std::uint32_t warp);

// A pointer into an array is told as "&input[512]".
std::string textOf(const Replay& replay, const Reading& reading, int digits = 6);

}  // namespace warpbook::xray
