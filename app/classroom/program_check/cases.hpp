// An exercise's cases made ready to run: with their inputs, and the output that each must give.
#pragma once

#include <optional>

#include "classroom/answer_check/judgement.hpp"
#include "runner/program_runner.hpp"

namespace warpbook::program_check {

// Where and how programs are run.
struct Setup {
  Layout layout;
  report::Device simulator;
  std::optional<report::Device> gpu;  // with none, goals of measured time are left out
  runner::RemoteClient* remote = nullptr;
  bool confines = false;
  std::optional<Milliseconds> timeLimit;  // in place of the exercise's own
  process::Watcher watcher;
};

// The answer, which is named exercise.answerName(), and then any headers of the student's own.
using Answer = std::vector<report::SourceFile>;

struct ReadyCase {
  std::string input;
  report::Edits files;
  std::string expected;  // empty for a case that needs a GPU, if there is none
};

// The first case is the same for every seed. Throws Problem, and Abandoned.
std::vector<ReadyCase> prepareCases(const course::Exercise& exercise, answer_check::Seed seed,
                                    const Setup& setup);

// A plain run, with no checks. `number` counts from 0.
report::ProgramJob jobFor(const course::Exercise& exercise, const Answer& answer,
                          std::size_t number, const ReadyCase& ready);

// Runs on a GPU take turns, so that none slows another. Throws Abandoned.
report::Report runCase(const course::Exercise& exercise, report::ProgramJob job,
                       const report::Device& device, const Setup& setup);

}  // namespace warpbook::program_check
