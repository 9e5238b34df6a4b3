// The checks of an exercise that judge its own answers.
#pragma once

#include "review/runs.hpp"

namespace warpbook::review {

// The solution passes cleanly, and each of the others fails for its stated reason. Throws Problem.
Remarks reviewAnswers(const course::Exercise& exercise, const Bench& bench);

}  // namespace warpbook::review
