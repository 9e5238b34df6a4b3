// A run that the session has ordered, what it is for, and what came of it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "classroom/answer_check/judgement.hpp"
#include "report/report.hpp"

namespace warpbook::session {

// The lesson with the reader's settings and edits.
struct ForPage {
  bool operator==(const ForPage&) const = default;
};

struct ForExercise {
  std::string id;
  // Set for a whole program. The order's job then only carries the answer, as its one edit.
  std::shared_ptr<const course::Exercise> program;

  bool operator==(const ForExercise&) const = default;
};

struct ForSweep {
  int number = 0;  // so that a late result of one sweep is not taken for the next one's

  bool operator==(const ForSweep&) const = default;
};

struct ForLadder {
  bool operator==(const ForLadder&) const = default;
};

using Purpose = std::variant<ForPage, ForExercise, ForSweep, ForLadder>;

// Null unless it is to judge a whole program.
inline const course::Exercise* programToJudge(const Purpose& purpose) {
  const auto* exercise = std::get_if<ForExercise>(&purpose);
  return exercise != nullptr ? exercise->program.get() : nullptr;
}

struct Order {
  report::Job job;
  report::Device device;
  Purpose purpose;

  bool operator==(const Order&) const = default;
};

struct ProgramToBuild {
  report::ProgramJob job;
  report::Device device;
};

// Something to compile, and not to run.
using ProofOrder = std::variant<Order, ProgramToBuild>;

struct Result {
  Order order;
  report::Report report;
  std::optional<answer_check::Judgement> judgement;  // of a whole program, in place of the report
};

}  // namespace warpbook::session
