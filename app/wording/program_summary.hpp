// The sentences about a student's program that the window and the terminal both show.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"
#include "wording/strings.hpp"

namespace warpbook::wording {

// "2 errors, 1 warning", "No mistakes found in 3 launches", or the name of what went wrong.
std::string programVerdict(const report::Report& report, const Strings& say);

// Whether the report has an error whose explanation would add to what its findings say.
bool needsExplanation(const report::Report& report);

// "src/sum.cu:42", with the file as the user typed it.
std::string placeOf(const report::SourceLine& where);

// "error: Data race [race]".
std::string headingOf(const report::Finding& finding, const Strings& say);
std::string titleOf(const report::Finding& finding, const Strings& say);

// What the finding's second line is to it, and where. The finding must have one.
std::string otherSideOf(const report::Finding& finding, const Strings& say);

// "This happened 1,000 times; the first is shown."
std::string countOf(const report::Finding& finding, const Strings& say);

// "scale<<<4, 256>>> × 10".
std::string describe(const report::LaunchGroup& group, const Strings& say);

struct CountLine {
  std::string what;      // "Global loads"
  std::string requests;  // "64 requests"
  std::string cost;      // "256 sectors, 4.0 a request"
};

// One for each kind of instruction that the launches ran at all.
std::vector<CountLine> countLines(const report::LaunchGroup& group, const Strings& say);

}  // namespace warpbook::wording
