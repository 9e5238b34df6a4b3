// Judges a whole program: it is built once, and run with every check on each of the cases.
#pragma once

#include "classroom/program_check/cases.hpp"

namespace warpbook::program_check {

// Whatever goes wrong with the answer is in the judgement, which tells nothing of a hidden case but
// why it failed. Throws Abandoned.
answer_check::Judgement judgeProgram(const course::Exercise& exercise,
                                     const std::vector<ReadyCase>& cases, const Answer& answer,
                                     const Setup& setup);

// The same for one file, on the cases of this seed. It throws nothing: a fault of the exercise's
// own, or a stop, is an error in the judgement's report.
answer_check::Judgement judgeProgram(const course::Exercise& exercise, const std::string& answer,
                                     answer_check::Seed seed, const Setup& setup);

}  // namespace warpbook::program_check
