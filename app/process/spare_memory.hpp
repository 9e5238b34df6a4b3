// How many compilers this computer's free memory has room for.
#pragma once

#include <cstdint>
#include <functional>

#include "base/files.hpp"

namespace warpbook::process {

inline constexpr std::uint64_t kBytesForEachJob = 600'000'000;

// From 1 to `wanted`.
unsigned jobsThatFit(unsigned wanted, const Path& root = "/");

// Held while a compiler runs. One can always be had, and more only while memory is free for all.
class CompilerSlot {
 public:
  // Waits for room. Throws Abandoned.
  explicit CompilerSlot(const std::function<bool()>& abandoned, const Path& root = "/");
  ~CompilerSlot();
  CompilerSlot(const CompilerSlot&) = delete;
  CompilerSlot& operator=(const CompilerSlot&) = delete;
};

}  // namespace warpbook::process
