// The phrases by which a judge's events tell answer_check where they belong.
#pragma once

#include <string_view>

namespace kit::keys {

// A note: the case's inputs, the number of launches before it, its own number from 1, the name of
// its pattern of values, and its schedule.
inline constexpr std::string_view kCaseBegins = "case-begins";

// A note: an array's name, the line of the judge that made it, and the size of an element.
inline constexpr std::string_view kArray = "array-made";

// A note: the number of launches before one that only asks the answer for a launch's shape.
inline constexpr std::string_view kAsksShape = "asks-shape";

// Among the job's values: the cases go on after a failure, and each right one sends the note.
inline constexpr std::string_view kEveryCase = "every-case";
inline constexpr std::string_view kCaseIsRight = "case-is-right";

// What a verification is of, with an array's name, if the answer changed that input.
inline constexpr std::string_view kInput = "judge.input";

// The order of warps and blocks that every case gets first, and the opposite. Others are shuffles.
inline constexpr unsigned kLowestFirst = 0;
inline constexpr unsigned kHighestFirst = 1;

// Among the job's values: where the random inputs start from.
inline constexpr std::string_view kSeed = "seed";

}  // namespace kit::keys
