// Judges answers as the terminal and the window do.
#pragma once

#include "classroom/answer_check/judgement.hpp"
#include "classroom/answer_check/summary.hpp"
#include "devices/devices.hpp"
#include "runner/runner.hpp"
#include "support/support.hpp"

namespace warpbook::testing {

class Judging {
 public:
  answer_check::Judgement operator()(const course::Exercise& exercise, const std::string& answer,
                                     answer_check::Seed seed = answer_check::kPracticeSeed) {
    return answer_check::conclude(exercise,
                                  runner_.run(answer_check::jobFor(exercise, answer, seed),
                                              devices::simulatorDevice(product())));
  }

 private:
  runner::Runner runner_{product(), answer_check::kTimeLimit};
};

// All that the student is told.
inline std::string wordsOf(const answer_check::Judgement& judgement) {
  std::string words = headline(judgement, english()) + "\n" + advice(judgement, english()) + "\n";
  for (const report::Finding& finding : judgement.report.findings) {
    words += english()(finding.message) + "\n";
  }
  return words + (judgement.report.error ? judgement.report.error->detail : "");
}

}  // namespace warpbook::testing
