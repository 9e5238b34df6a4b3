// The checks of an exercise that judge its own answers.
#pragma once

#include "classroom/pack_check/runs.hpp"

namespace warpbook::pack_check {

// The solution passes cleanly, and each of the others fails for its stated reason. Nor does a
// verdict change with the inputs: those of practice are the first of `seeds` sets, and the others
// are those of `grade --seed 0`, 1 and so on. Throws Problem.
Remarks checkAnswers(const course::Exercise& exercise, const RunSetup& setup, int seeds);

}  // namespace warpbook::pack_check
