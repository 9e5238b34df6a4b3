// One exercise: what its manifest declares, and its text in one language.
// docs/instructors/writing-exercises.md describes its files.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "course/program_task.hpp"
#include "course/prose.hpp"
#include "report/request.hpp"
#include "wording/strings.hpp"

namespace warpbook::course {

enum class ExerciseKind { FillIn, FindTheBug, MakeItEfficient, WriteAProgram };

// As a manifest spells it: "fill-in". Its words are under "exercise.kind.NAME".
std::string nameOf(ExerciseKind kind);

// A limit on one of the simulator's counts, summed over the launches of one case. It is a total and
// not a ratio, which an answer could water down with requests that do nothing.
struct Goal {
  std::string count;  // as in the JSON: "global_load_sectors"
  std::uint64_t atMost = 0;
  std::size_t inCase = 1;  // from 1
  std::uint64_t atLeast = 0;
  double weight = 1;

  [[nodiscard]] bool allows(std::uint64_t counted) const {
    return atLeast <= counted && counted <= atMost;
  }
  [[nodiscard]] bool hasMost() const { return atMost != UINT64_MAX; }
  [[nodiscard]] bool needsGpu() const { return count == kMeasuredCount; }
};

// What an exercise is worth, or what an answer has earned.
struct Points {
  double cases = 0;
  double noFindings = 0;
  double goals = 0;

  [[nodiscard]] double total() const { return cases + noFindings + goals; }
};

// An answer that comes with the exercise and must not pass.
struct FailingAnswer {
  Path file;
  std::string reason;  // as answer_check::Judgement gives it; empty allows any
};

struct Exercise {
  std::string id;  // its folder's name: unique in the course, and good as a file name
  std::string lesson;
  Path root;
  Path folder;
  std::int64_t order = 0;
  ExerciseKind kind = ExerciseKind::FillIn;
  wording::Titles titles;
  // It has one of these two. An answer to the first is device code only.
  std::string judge;  // relative to the root
  std::optional<ProgramTask> program;
  FailingAnswer starter;
  Path solution;  // empty in a handout
  std::vector<FailingAnswer> wrongAnswers;
  std::vector<Goal> goals;
  report::Edits headers;  // its .cuh files, which are all of the course that an answer may include
  Points points;
  bool givesPartialCredit = true;
  bool isHandout = false;
  bool isOfPack = false;

  [[nodiscard]] const std::string& title(std::string_view language) const;

  [[nodiscard]] bool hasTimedGoal() const { return std::ranges::any_of(goals, &Goal::needsGpu); }

  // "ID.cu": what the student's file is called, and how a report names the answer.
  [[nodiscard]] std::string answerName() const { return id + ".cu"; }

  // Where the student's work is kept. It may not exist yet. Throws Problem.
  [[nodiscard]] Path savedWork() const;

  // The wrong answers, then the starter.
  [[nodiscard]] std::vector<FailingAnswer> failingAnswers() const;
};

struct ExerciseText {
  std::vector<Block> task;
  std::vector<std::vector<Block>> hints;  // from a nudge to nearly the answer
  std::vector<Block> explanation;         // of the solution, if it has one
};

// `folder` is within `root`, and its name is the exercise's id. Throws Problem.
Exercise readExercise(const Path& root, const Path& folder, const std::string& lesson);

// Another language stands in for one that it lacks. Throws Problem.
ExerciseText readExerciseText(const Exercise& exercise, std::string_view language);

}  // namespace warpbook::course
