// Unoptimised code may move a float4 as four floats, which would show as four wasteful requests
// that no card ever makes. This joins them again, where the optimised code has such a wide access.
#pragma once

#include <map>
#include <tuple>

#include "report/trace.hpp"
#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

class Widening {
 public:
  explicit Widening(const Kernel& optimised);

  // The requests from `first` on are those of one warp on this line.
  void apply(const report::SourceLine& line, std::size_t first, report::Trace& trace) const;

 private:
  // The file's last name, since the two builds may reach it by different paths.
  using Key = std::tuple<std::string, int, report::Trace::Act>;

  std::map<Key, std::uint32_t> widest_;  // in bytes for each lane
};

}  // namespace warpbook::simulator
