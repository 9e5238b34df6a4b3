// Takes in what a running child writes: events on its channel, and text on stdout and stderr.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace warpbook::runner {

inline constexpr std::size_t kMostEventBytes = std::size_t{16} << 20;

// Cuts the channel's bytes into events.
class EventReader {
 public:
  std::vector<report::Event> read(std::string_view bytes);

  // A line was no event, or longer than kMostEventBytes.
  [[nodiscard]] bool garbled() const { return garbled_; }

 private:
  std::string pending_;
  bool garbled_ = false;
};

// Adds to the report's output until that has `most` bytes, and counts the rest.
void keepOutput(std::string_view output, std::size_t most, report::Report& report);

}  // namespace warpbook::runner
