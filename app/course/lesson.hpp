// One lesson: what its manifest declares, and its text in one language.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "course/exercise.hpp"
#include "course/ladder.hpp"
#include "course/prose.hpp"
#include "wording/strings.hpp"

namespace warpbook::course {

struct Source {
  std::string path;  // relative to the course's root, as the compiler names it
  std::vector<std::string> lines;

  [[nodiscard]] std::string name() const { return Path(path).filename(); }
  [[nodiscard]] bool isKernel() const {
    return path.starts_with("kernels/") && path.ends_with(".cu");
  }
};

// What a page has besides its text, its code and its picture, and their names in that order.
// clang-format off
enum class Tool { Verdict, Times, Launch, Calls, Timings, Checked, Output, Xray, Steps, Sweep,
                  Occupancy, Speed, Ptx, Sass, Careful, Pin, Export, Sectors, Banks, Splits };
inline constexpr auto kToolNames = std::to_array<std::string_view>(
    {"verdict", "times", "launch", "calls", "timings", "checked", "output", "xray", "steps", "sweep",
     "occupancy", "speed", "ptx", "sass", "careful", "pin", "export", "sectors", "banks", "splits"});
// clang-format on

// What the page shows beside a step's text.
struct Step {
  // All that the step uses, besides its source and its picture. The page leaves out the rest.
  struct Focus {
    std::vector<std::string> controls;
    std::set<Tool> tools;
    std::vector<std::string> morePictures;
    std::vector<std::string> moreSources;  // their paths
  };

  std::string id;  // what saved progress knows it by
  std::optional<std::size_t> source;
  std::optional<std::size_t> kernelAbove;  // a second source, shown over the first
  std::set<int> litLines;                  // from 1
  std::string picture;
  bool showsDiff = false;    // of a rung, from the rung before
  bool hidesResult = false;  // until its first question is answered
  std::optional<Focus> focus;
  // What a step with a focus opens with, its rung included. Its try buttons go on from these.
  Experiment opening;
  int line = 0;  // in the manifest
};

// Something that the text says about a number, which must hold on every card.
struct Claim {
  std::string step;
  std::string of;   // a fact, or one of the simulator's counts
  std::string per;  // another, that it is divided by
  Values settings;
  std::optional<Values> against;  // the number is then divided by the one that these give
  double atLeast = 0;
  double atMost = HUGE_VAL;
  int line = 0;
};

// A word that the lesson brings in, for the glossary.
struct Term {
  std::string step;
  wording::Titles names;
  wording::Titles meanings;
  std::map<std::string, std::vector<std::string>, std::less<>> otherForms;  // by language
};

// An experiment that only the tests run.
struct TestCase {
  Experiment experiment;
  std::string error;  // the name of the error expected with a FAIL, if any
};

// Where `when` holds, the longest launch takes as many milliseconds as `parameter` says.
struct LongLaunch {
  Values when;
  std::string parameter;
};

// One parameter to vary, on top of some settings.
struct SweepPlan {
  std::string parameter;
  std::vector<Value> values;  // none takes them from the slider
  Values settings;
};

struct Lesson {
  std::string id;
  Path folder;
  bool isOfPack = false;
  // It only carries one exercise of the same id. It has no program, and its one step is empty.
  bool isAssignment = false;
  int revision = 0;  // of its jobs, for whoever reads it more than once
  std::int64_t order = 0;
  wording::Titles titles;
  wording::Titles chapter;  // none if it is in no chapter; Course::read fills it
  report::Recipe recipe;
  Parameters parameters;
  std::vector<Source> sources;
  std::vector<Step> steps;
  std::vector<TestCase> testCases;
  std::vector<Claim> claims;
  std::vector<Term> terms;
  std::vector<SweepPlan> recordings;  // what `warpbook record` makes on a real GPU
  std::optional<Ladder> ladder;
  int simulatedWatchdogMs = 0;
  std::vector<LongLaunch> longLaunches;
  std::vector<Exercise> exercises;  // in their order; Course::read fills them

  [[nodiscard]] const std::string& title(std::string_view language) const;
  [[nodiscard]] report::Job job(const Values& settings, DeviceKind device,
                                report::Extras extras = {}, report::Edits edits = {}) const;
  // The same, for a reader who is shown its time. On the simulator it also models a chosen size
  // that is too large to run whole.
  [[nodiscard]] report::Job timedJob(const Values& settings, DeviceKind device,
                                     report::Extras extras = {}, report::Edits edits = {}) const;

  // The largest values, by name, for a run on a GPU that may have a watchdog. Nobody has timed an
  // edited rung, so it gets the lowest limit of any rung.
  [[nodiscard]] Values watchdogMaxima(const Values& values, const report::Edits& edits) const;

  // The rung that has this file, or that these values choose. Null if there is none.
  [[nodiscard]] const Rung* rungIn(std::string_view source) const;
  [[nodiscard]] const Rung* rungChosenBy(const Values& values) const;

  [[nodiscard]] const Rung* rungShownBy(const Step& step) const;

  // A timed job for each value. Parameters that follow the swept one go on following it.
  [[nodiscard]] std::vector<report::Job> jobs(const SweepPlan& plan, DeviceKind device,
                                              report::Extras extras,
                                              const report::Edits& edits = {}) const;
};

struct LessonText {
  std::vector<StepText> steps;
  wording::Strings strings;  // the application's and the lesson's own
};

// Another language stands in for whatever this one lacks. Throws Problem.
LessonText readLessonText(const Lesson& lesson, wording::Strings application,
                          std::string_view language);

}  // namespace warpbook::course
