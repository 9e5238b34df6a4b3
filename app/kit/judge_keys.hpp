// The phrases by which a judge's events tell app/judge where they belong.
#pragma once

#include <string_view>

namespace kit::keys {

// A note: the case's inputs, and the number of launches before it.
inline constexpr std::string_view kCaseBegins = "judge.case_begins";

// What a verification is of: the case's number from 1, and the array's name.
inline constexpr std::string_view kOutput = "judge.output";
inline constexpr std::string_view kInput = "judge.input";

}  // namespace kit::keys
