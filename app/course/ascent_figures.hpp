// A ladder's own three pictures: its times with the count that explains a rung, its roofline, and
// all of its counts.
#pragma once

#include "course/ascent.hpp"

namespace warpbook::course {

// Of what has run so far. `chosen` is the rung that they speak of.
std::vector<report::Figure> figuresOf(const Ascent& ascent, const Rung& chosen,
                                      const std::optional<report::Recording>& recording,
                                      const Strings& say);

}  // namespace warpbook::course
