// What the reader has done with one lesson, and what came of it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "ladder/plan.hpp"
#include "report/sweep.hpp"
#include "runner/background_runner.hpp"
#include "saved/progress.hpp"
#include "ui/exercise_page.hpp"

namespace warpbook::ui {

// Ways of looking at a result, and their names in that order.
enum class View { Picture, Steps, Sweep, Occupancy };
inline constexpr std::array<std::string_view, 4> kViewNames = {"picture", "steps", "sweep",
                                                               "occupancy"};

struct Page {
  const course::Lesson* lesson = nullptr;
  course::LessonText text;
  std::optional<report::Recording> recording;

  // The lesson's files in its order, then any edited ones that it no longer has.
  std::vector<Document*> documents;
  std::vector<ExercisePage> exercises;
  std::optional<std::size_t> exerciseIndex;  // of the one that is shown in place of the step

  report::Values settings;  // only those that the reader set
  std::size_t step = 0;
  saved::LessonProgress progress;
  std::optional<runner::Result> result;
  std::optional<report::Measurement> pinned;
  report::Edits pinnedEdits;

  std::string sweepParameter;
  std::map<std::string, report::Sweep> sweeps;  // the latest over each parameter
  report::Edits sweptEdits;
  std::optional<report::Sweep> pinnedSweep;

  std::optional<ladder::Plan> ladderPlan;

  View view = View::Picture;
  std::size_t call = 0;  // the one reached by stepping
  std::string source;    // the path of the source shown, or "PTX" or "SASS"
  std::string picture;
  report::SourceLine pointedLine;      // of a call or an error
  bool scrollSource = true;            // asks the source view to bring the lit lines into sight
  bool wantsEditor = false;            // asks it for the keyboard
  bool wantsDiff = false;              // asks it for the changes since the rung before
  std::optional<std::size_t> finding;  // the one last clicked
  bool scrollFinding = false;

  [[nodiscard]] const report::Report* report() const { return result ? &result->report : nullptr; }
  [[nodiscard]] ExercisePage* exercise() {
    return exerciseIndex ? &exercises[*exerciseIndex] : nullptr;
  }
  [[nodiscard]] saved::ExerciseProgress progressOf(const ExercisePage& each) const;

  // These three are of the exercise if one is in sight, and else of the lesson.
  [[nodiscard]] const report::Report* reportInSight() const;
  [[nodiscard]] std::vector<Document*> documentsInSight() const;
  [[nodiscard]] const std::string& textRun(const Document& document) const;

  // Whether one of the ladder's own pictures is in sight.
  [[nodiscard]] bool showsLadder() const;

  // The lesson's files that a run would now take in the reader's version.
  [[nodiscard]] report::Edits edits() const;

  // Takes what still fits the lesson, which may have changed since it was saved.
  void restore(const saved::LessonProgress& saved);

  void receive(runner::Result arrived);
  void receive(ExercisePage& answered, std::string answer, report::Report report);
  void goToStep(std::size_t index);
  // The same, and a step that shows a rung also runs it.
  void turnToStep(std::size_t index);
  void goToExercise(std::size_t index);
  // Does nothing if the lesson has none of this id.
  void goToExercise(std::string_view id);
  void show(View chosen);

  // Held to the calls that there are.
  void goToCall(std::ptrdiff_t index);

  // Does nothing for a file that the page does not show.
  void pointAt(const report::SourceLine& line);

  // Pins the result and the sweep in sight, or lets go of them.
  void togglePin();

  [[nodiscard]] bool isFinished(std::size_t index) const {
    return progress.finished.contains(lesson->steps[index].id);
  }
  [[nodiscard]] bool isFinished() const;
};

}  // namespace warpbook::ui
