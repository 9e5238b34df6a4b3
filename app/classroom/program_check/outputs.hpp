// Compares what a program printed with what it should have printed.
#pragma once

#include <string>
#include <vector>

#include "report/events.hpp"

namespace warpbook::program_check {

// Number by number and word by word, so spaces, line ends and the spelling of a number do not
// matter. `tolerance` is relative to the larger of the expected number and 1. A line that holds one
// of the `ignored` texts is left out on both sides.
report::Verification compareOutputs(std::string_view actual, std::string_view expected,
                                    double tolerance, const std::vector<std::string>& ignored);

// The first few lines, each cut short, as valid UTF-8.
std::string excerptOf(std::string_view text);

}  // namespace warpbook::program_check
