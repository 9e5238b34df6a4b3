#include "report/json.hpp"

#include "report/codec.hpp"

namespace warpbook::report {

using codec::decode;
using codec::dump;
using codec::Json;
using codec::Words;
using codec::Writer;

std::string encode(const Request& request) { return codec::encode(request); }
std::string encode(const Event& event) { return codec::encode(event); }

std::optional<Request> decodeRequest(std::string_view line) { return decode<Request>(line); }
std::optional<Event> decodeEvent(std::string_view line) { return decode<Event>(line); }

std::string encode(const Recording& recording) { return codec::encode(recording); }
std::string encode(const LadderTimes& times) { return codec::encode(times); }
std::optional<Recording> decodeRecording(std::string_view line) { return decode<Recording>(line); }

std::string toJson(const Sweep& sweep) {
  Json json = {{"format", kReportFormat}};
  json.update(Writer{}(sweep));
  return dump(json, 2);
}

std::string toJson(const Report& report, const Words& words) {
  Json json = {{"format", kReportFormat}, {"verdict", report.verdict()}};
  json.update(Writer{words}(report));
  for (Json& call : json["calls"]) {
    for (const char* key : {"frames", "buffers", "from", "to"}) {
      call.erase(key);
    }
  }
  for (Json& note : json["notes"]) {
    note.erase("topic");
  }
  return dump(json, 2);
}

}  // namespace warpbook::report
