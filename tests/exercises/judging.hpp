// Judges answers as the terminal and the window do.
#pragma once

#include "judge/judge.hpp"
#include "judge/summary.hpp"
#include "runner/devices.hpp"
#include "runner/runner.hpp"
#include "support/support.hpp"

namespace warpbook::testing {

class Judging {
 public:
  judge::Judgement operator()(const course::Exercise& exercise, const std::string& answer,
                              judge::Seed seed = judge::kPracticeSeed) {
    return judge::conclude(exercise, runner_.run(judge::jobFor(exercise, answer, seed),
                                                 runner::simulatorDevice(product())));
  }

 private:
  runner::Runner runner_{product(), judge::kTimeLimit};
};

// All that the student is told.
inline std::string wordsOf(const judge::Judgement& judgement) {
  std::string words = headline(judgement, english()) + "\n" + advice(judgement, english()) + "\n";
  for (const report::Finding& finding : judgement.report.findings) {
    words += english()(finding.message) + "\n";
  }
  return words + (judgement.report.error ? judgement.report.error->detail : "");
}

}  // namespace warpbook::testing
