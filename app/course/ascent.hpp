// The runs behind a ladder's pictures: each rung timed on the GPU and counted on the simulator, the
// library, and the card's ceilings. Whoever has a runner makes them, one after another.
#pragma once

#include <optional>
#include <vector>

#include "course/lesson.hpp"
#include "report/sweep.hpp"

namespace warpbook::course {

struct Leg {
  enum class Kind { Time, Count, MemoryCeiling, ArithmeticCeiling, Library };

  Kind kind = Kind::Time;
  const Rung* rung = nullptr;  // of a time or a count
  report::Job job;
  report::Device device;
  std::optional<report::Report> report;  // once it has run
};

class Ascent {
 public:
  struct Plan {
    Values settings;
    report::Edits edits;
    report::Device device;  // nothing is timed on the simulator, whose model misses the point
    report::Device simulator;
    bool careful = false;

    bool operator==(const Plan&) const = default;
  };

  // The lesson must have a ladder, and outlive this.
  explicit Ascent(const Lesson& lesson) : lesson_(&lesson) {}

  // Runs that the new plan has in common with the last are not made again.
  void follow(const Plan& plan);
  void forgetTimes();

  // Null once all have run.
  [[nodiscard]] const Leg* next() const;
  // Does nothing if the plan no longer has that run.
  void receive(const report::Job& job, const report::Device& device, report::Report report);

  [[nodiscard]] const Lesson& lesson() const { return *lesson_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }
  // Null until it has run.
  [[nodiscard]] const report::Report* reportOf(Leg::Kind kind, const Rung* rung = nullptr) const;

  // What has been timed so far. Nothing on the simulator.
  [[nodiscard]] std::optional<report::Climb> climb() const;
  // The recorded climb that agrees best with the plan's settings. Null if the plan is for a GPU or
  // for edited code.
  [[nodiscard]] const report::Climb* standIn(
      const std::optional<report::Recording>& recording) const;

  // The first run that went wrong, though its rung is not broken on purpose and its library is
  // installed. Null if there is none.
  [[nodiscard]] const Leg* mishap() const;

 private:
  const Lesson* lesson_;
  Plan plan_;
  std::vector<Leg> legs_;
};

// The error of a library's program that does not find its library.
inline constexpr std::string_view kNoLibrary = "missing-library";

}  // namespace warpbook::course
