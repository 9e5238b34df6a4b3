// A place in a program's source.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace warpbook::report {

// A place in host code, which a running program knows only by its return addresses.
struct HostSite {
  std::string call;                   // "cudaMalloc": all that is known if there is no runner
  std::vector<std::uint64_t> frames;  // innermost first

  [[nodiscard]] bool empty() const { return call.empty(); }
  auto operator<=>(const HostSite&) const = default;
};

struct SourceLine {
  std::string file;
  int line = 0;  // from 1; 0 when unknown
  // A program sends this in place of the other two. The runner looks them up, and empties it.
  HostSite hostSite{};

  bool operator==(const SourceLine&) const = default;
};

inline SourceLine lineAt(HostSite site) { return {{}, 0, std::move(site)}; }

}  // namespace warpbook::report
