// The points that an answer earns. docs/instructors/grading.md gives the rule.
#pragma once

#include "classroom/answer_check/judgement.hpp"

namespace warpbook::answer_check {

// The shares are from 0 to 1.
struct Credit {
  double rightCases = 0;
  double cleanCases = 0;  // right, and with no finding
};

// For a judgement that lists every case, as that of a whole program does.
Credit creditOf(const Judgement& judgement);

// For a kernel that has failed, from the report of everyCase(). `cases` is how many there are.
Credit creditOf(const Judgement& judgement, const report::Report& ofEveryCase, std::size_t cases);

// Each part is rounded to hundredths. A PASS earns all that the exercise is worth.
course::Points pointsFor(const course::Exercise& exercise, const Judgement& judgement,
                         const Credit& credit);

}  // namespace warpbook::answer_check
