// A run that the session has ordered, what it is for, and what came of it.
#pragma once

#include <string>
#include <variant>

#include "report/report.hpp"

namespace warpbook::session {

// The lesson with the reader's settings and edits.
struct ForPage {
  bool operator==(const ForPage&) const = default;
};

struct ForExercise {
  std::string id;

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

struct Order {
  report::Job job;
  report::Device device;
  Purpose purpose;

  bool operator==(const Order&) const = default;
};

struct Result {
  Order order;
  report::Report report;
};

}  // namespace warpbook::session
