#include "runner/child_output.hpp"

#include <utility>

#include "report/json.hpp"

namespace warpbook::runner {

std::vector<report::Event> EventReader::read(std::string_view bytes) {
  std::vector<report::Event> events;
  for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
    pending_ += bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    std::optional<report::Event> event = report::decodeEvent(std::exchange(pending_, {}));
    garbled_ |= !event;
    if (event) events.push_back(std::move(*event));
  }
  pending_ += bytes;
  garbled_ |= pending_.size() > kMostEventBytes;
  return events;
}

void keepOutput(std::string_view output, std::size_t most, report::Report& report) {
  const std::string_view kept = output.substr(0, most - report.output.size());
  report.output += kept;
  report.outputBytesOmitted += output.size() - kept.size();
}

}  // namespace warpbook::runner
