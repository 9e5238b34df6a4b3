// What the reader has done with one lesson, and what came of it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include <memory>
#include "ladder/plan.hpp"
#include "report/sweep.hpp"
#include "saved/progress.hpp"
#include "session/exercise_page.hpp"
#include "session/order.hpp"
#include "session/requests.hpp"

namespace warpbook::session {

struct Page {
  // It shares the course that the lesson was read with, which is freed with its last page.
  std::shared_ptr<const course::Lesson> lesson;
  course::LessonText text;
  std::optional<report::Recording> recording;

  // The lesson's files in its order, then any edited ones that it no longer has.
  std::vector<editing::Document*> documents;
  std::vector<ExercisePage> exercises;
  std::optional<std::size_t> exerciseIndex;  // of the one that is shown in place of the step

  report::Values settings;  // only those that the reader set
  std::size_t step = 0;
  saved::LessonProgress progress;
  std::optional<Result> result;
  std::optional<report::Measurement> pinned;
  report::Edits pinnedEdits;

  std::string sweepParameter;
  std::map<std::string, report::Sweep> sweeps;  // the latest over each parameter
  report::Edits sweptEdits;
  std::optional<report::Sweep> pinnedSweep;

  std::optional<ladder::Plan> ladderPlan;
  PageSpeed speed;

  View view = View::Picture;
  std::size_t call = 0;  // the one reached by stepping
  std::string source;    // the path of the source shown, or "PTX" or "SASS"
  std::string picture;
  report::SourceLine pointedLine;      // of a call or an error
  std::optional<std::size_t> finding;  // the one last clicked
  std::set<std::string> revealed;      // steps whose reader went on without answering
  Cues cues = {Cue::ScrollToLines};

  // An assignment has none to show.
  [[nodiscard]] std::size_t stepCount() const {
    return lesson->isAssignment ? 0 : lesson->steps.size();
  }
  [[nodiscard]] const course::Step& currentStep() const { return lesson->steps[step]; }
  [[nodiscard]] const report::Report* report() const { return result ? &result->report : nullptr; }
  [[nodiscard]] ExercisePage* exercise() {
    return exerciseIndex ? &exercises[*exerciseIndex] : nullptr;
  }
  [[nodiscard]] const ExercisePage* exercise() const {
    return exerciseIndex ? &exercises[*exerciseIndex] : nullptr;
  }
  [[nodiscard]] saved::ExerciseProgress progressOf(const ExercisePage& each) const;

  // These are of the exercise if one is in sight, and else of the lesson.
  [[nodiscard]] const report::Report* reportInSight() const;
  [[nodiscard]] PageSpeed& speedInSight() { return exerciseIndex ? exercise()->speed : speed; }
  [[nodiscard]] const PageSpeed& speedInSight() const {
    return exerciseIndex ? exercise()->speed : speed;
  }
  [[nodiscard]] std::vector<editing::Document*> documentsInSight() const;
  [[nodiscard]] const std::string& textRun(const editing::Document& document) const;
  // The files as they were in the run whose result is shown, and as a run would now take them.
  [[nodiscard]] std::vector<report::SourceFile> textsRun() const;
  [[nodiscard]] std::vector<report::SourceFile> textsOffered() const;
  // The one in the editor. Null while a listing is shown.
  [[nodiscard]] editing::Document* documentShown() const;

  // Whether one of the ladder's own pictures is in sight.
  [[nodiscard]] bool showsLadder() const;

  // The lesson's files that a run would now take in the reader's version.
  [[nodiscard]] report::Edits edits() const;
  // The same with whatever has been typed since.
  [[nodiscard]] report::Edits typedEdits() const;

  // Throws Problem.
  [[nodiscard]] Order orderToJudge(const ExercisePage& each, const std::string& answer,
                                   const report::Device& simulator) const;

  // Takes what still fits the lesson, which may have changed since it was saved.
  void restore(const saved::LessonProgress& saved);

  void apply(const PageRequest& request);

  void receive(Result arrived);
  void receive(ExercisePage& answered, std::string answer, answer_check::Judgement judgement);
  void goToStep(std::size_t index);
  // The same, and it runs with the step's settings or rung.
  void turnToStep(std::size_t index);
  void goToExercise(std::size_t index);
  // Does nothing if the lesson has none of this id.
  void goToExercise(std::string_view id);
  void show(View chosen);

  // Held to the calls that there are.
  void goToCall(std::ptrdiff_t index);

  // Does nothing for a file that the page does not show.
  void pointAt(const report::SourceLine& line);

  // Of the report in sight. `side` is one of the finding's two lines.
  void selectFinding(std::size_t index, const std::optional<report::SourceLine>& side = {});
  void selectNextFinding(int direction);

  [[nodiscard]] bool isFinished(std::size_t index) const {
    return progress.finished.contains(lesson->steps[index].id);
  }
};

}  // namespace warpbook::session
