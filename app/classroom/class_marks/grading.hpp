// Judges a class's submissions, side by side on the simulator.
#pragma once

#include <functional>
#include <optional>

#include "base/layout.hpp"
#include "classroom/answer_check/judgement.hpp"
#include "classroom/class_marks/submissions.hpp"
#include "classroom/program_check/cases.hpp"

namespace warpbook::class_marks {

// What came of one student's answer to one exercise.
struct Outcome {
  std::size_t student = 0;  // places in the lists that were given
  std::size_t exercise = 0;
  Submission submission;
  std::optional<answer_check::Judgement> judgement;  // unless the submission was refused
  course::Points earned;

  // Empty for a PASS.
  [[nodiscard]] const std::string& reason() const {
    return judgement ? judgement->reason : submission.refusal;
  }
};

struct Plan {
  std::vector<Student> students;
  std::vector<const course::Exercise*> exercises;
  std::uint32_t seed = 0;  // as answer_check::gradingSeed takes it
  unsigned workers = 1;
  bool givesPartialCredit = true;
};

// Calls `onOutcome` once for each pair, from any thread but never from two at once. Throws Problem
// before the first if a submission could not be confined, or an exercise's own solution fails.
void grade(program_check::Setup setup, const Plan& plan,
           const std::function<void(const Outcome&)>& onOutcome);

}  // namespace warpbook::class_marks
