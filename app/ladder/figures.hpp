// A ladder's own three pictures: its times with the count that explains a rung, its roofline, and
// all of its counts.
#pragma once

#include "ladder/plan.hpp"

namespace warpbook::ladder {

// Of what has run so far. `chosen` is the rung that they speak of.
std::vector<report::Figure> figuresOf(const Plan& plan, const course::Rung& chosen,
                                      const std::optional<report::Recording>& recording,
                                      const wording::Strings& say);

}  // namespace warpbook::ladder
