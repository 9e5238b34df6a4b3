// One exercise: what its manifest declares, and its text in one language.
// docs/instructors/writing-exercises.md describes its files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "course/prose.hpp"
#include "report/request.hpp"
#include "wording/strings.hpp"

namespace warpbook::course {

enum class ExerciseKind { FillIn, FindTheBug, MakeItEfficient };

// "fill-in", "find-the-bug" or "make-it-efficient". Its words are under "exercise.kind.NAME".
std::string nameOf(ExerciseKind kind);

// A limit on one of the simulator's counts, summed over the launches of one case. It is a total and
// not a ratio, which an answer could water down with requests that do nothing.
struct Goal {
  std::string count;  // as in the JSON: "global_load_sectors"
  std::uint64_t atMost = 0;
  std::size_t inCase = 1;  // from 1
};

// An answer that comes with the exercise and must not pass.
struct FailingAnswer {
  Path file;
  std::string reason;  // as answer_check::Judgement gives it
};

struct Exercise {
  std::string id;  // its folder's name: unique in the course, and good as a file name
  std::string lesson;
  Path root;
  Path folder;
  std::int64_t order = 0;
  ExerciseKind kind = ExerciseKind::FillIn;
  wording::Titles titles;
  std::string judge;  // relative to the root
  FailingAnswer starter;
  Path solution;
  std::vector<FailingAnswer> wrongAnswers;
  std::vector<Goal> goals;
  report::Edits headers;  // its .cuh files, which are all of the course that an answer may include

  [[nodiscard]] const std::string& title(std::string_view language) const;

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
  std::vector<Block> explanation;         // of the solution
};

// The exercise in ROOT/lessons/LESSON/exercises/ID. Throws Problem.
Exercise readExercise(const Path& root, const std::string& lesson, const std::string& id);

// Another language stands in for one that it lacks. Throws Problem.
ExerciseText readExerciseText(const Exercise& exercise, std::string_view language);

}  // namespace warpbook::course
