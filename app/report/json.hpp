// The JSON form of requests, events and reports.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "report/sweep.hpp"

namespace warpbook::report {

inline constexpr int kReportFormat = 1;

// One line each, without its newline. Bytes that are not UTF-8 are replaced.
std::string encode(const Request& request);
std::string encode(const Event& event);
std::string encode(const Recording& recording);
std::string encode(const LadderTimes& times);

// Nothing if the line is malformed: it comes from a program that may have gone wrong.
std::optional<Request> decodeRequest(std::string_view line);
std::optional<Event> decodeEvent(std::string_view line);
std::optional<Recording> decodeRecording(std::string_view line);

// The public form that `--json` prints, with every phrase put into words.
std::string toJson(const Report& report, const std::function<std::string(const Phrase&)>& words);

std::string toJson(const Sweep& sweep);

}  // namespace warpbook::report
