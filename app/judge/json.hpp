// The JSON form of a judgement. docs/exercises.md lists its keys.
#pragma once

#include <string>

#include "course/strings.hpp"
#include "judge/judge.hpp"

namespace warpbook::judge {

// Its report's keys, and the exercise's own after them.
std::string toJson(const course::Exercise& exercise, const Judgement& judgement,
                   const course::Strings& say);

}  // namespace warpbook::judge
