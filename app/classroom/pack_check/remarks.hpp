// What the checks have to say about a lesson. `warpbook pack check` prints these, and the tests
// allow the built-in lessons none of either weight.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"
#include "wording/strings.hpp"

namespace warpbook::pack_check {

struct Remark {
  bool isMistake = true;  // or else advice: a habit of the built-in lessons
  Path file;
  int line = 0;  // 0 if it is about the whole file
  std::string text;
  std::string detail;  // a compiler's own words

  // "FILE:LINE: TEXT"
  [[nodiscard]] std::string describe() const;
};

using Remarks = std::vector<Remark>;

inline Remark mistake(Path file, int line, std::string text) {
  return {true, std::move(file), line, std::move(text)};
}

inline Remark advice(Path file, int line, std::string text) {
  return {false, std::move(file), line, std::move(text)};
}

// Leaves out those that are there already.
void add(Remarks& remarks, const Remarks& more);

// Why a run did not pass, in a sentence or two.
std::string whyFailed(const report::Report& report, const wording::Strings& say);

}  // namespace warpbook::pack_check
