// The checks of a lesson that run it.
#pragma once

#include <map>
#include <set>

#include "classroom/pack_check/remarks.hpp"
#include "course/lesson.hpp"
#include "runner/runner.hpp"

namespace warpbook::pack_check {

// A built-in lesson's largest run takes 5 s, and a busy computer many times that.
inline constexpr Milliseconds kTimeLimit{60'000};

// What the checks run things with.
struct RunSetup {
  const Layout& layout;
  runner::Runner& runner;
  report::Device device;
  report::Device simulator;
  const wording::Strings& say;  // the application's
  std::string language;
  runner::RemoteClient* remote = nullptr;
};

class LessonRuns {
 public:
  // Throws Problem.
  LessonRuns(const course::Lesson& lesson, RunSetup setup);

  // Makes every check below, unless the lesson fails with its defaults.
  Remarks all();

 private:
  // That run has a picture, a line for every call and a time for its kernel.
  void defaults(const report::Report& report);
  // Every step's settings and every try button give their verdict, and every step's picture is
  // drawn and named.
  void buttons();
  // On the simulator, every try button changes its step's picture.
  void idleButtons();
  // Each size that the simulator samples gets a time at its largest.
  void samples();
  void testCases();
  // Every choice and both ends of every range pass, unless a button or a test has those values.
  void ranges();
  // Every buffer is named and freed.
  void stepping();
  // The simulator's checks find nothing, and the X-ray follows the first block to its end.
  void checks();
  // Only a broken rung has a finding, and each rung's count differs from the one before.
  void rungs();

  report::Report run(const report::Values& settings, report::Extras extras = {});
  void expect(const course::Experiment& experiment, const std::string& error, const Path& file);
  void addFailure(const std::string& key, const report::Report& report, const Path& file, int line);
  void addAdvice(const std::string& text);

  const course::Lesson& lesson_;
  RunSetup setup_;
  course::LessonText text_;
  Path manifest_;
  Path strings_;
  std::set<std::string> pictures_;
  std::set<report::Values> declared_;  // of the buttons and tests, with every parameter's value
  std::map<report::Values, report::Report> plainRuns_;  // by their values
  Remarks remarks_;
};

}  // namespace warpbook::pack_check
