// The sentences about a judgement that the window and the terminal both show.
#pragma once

#include <string>

#include "course/strings.hpp"
#include "judge/judge.hpp"

namespace warpbook::judge {

// Beside PASS or FAIL: "All 5 cases are right", "Data race", "Right, but not yet efficient".
std::string headline(const Judgement& judgement, const course::Strings& say);

// A sentence or two on what to make of it, or empty. Findings speak for themselves, after this.
std::string advice(const Judgement& judgement, const course::Strings& say);

// "n = 40: scale<<<2, 32>>>".
std::string describe(const CaseResult& result, const course::Strings& say);

// "Sectors read from global memory in case 1: at most 128".
std::string describe(const course::Goal& goal, const course::Strings& say);

// "1,024 (32.0 a request)", or that it was not counted.
std::string countOf(const GoalResult& result, const course::Strings& say);

}  // namespace warpbook::judge
