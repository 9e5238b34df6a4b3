// The JSON form of a judgement. docs/reference/json.md lists its keys.
#pragma once

#include <string>

#include "classroom/answer_check/judgement.hpp"
#include "wording/strings.hpp"

namespace warpbook::answer_check {

// Its report's keys, and the exercise's own after them.
std::string toJson(const course::Exercise& exercise, const Judgement& judgement,
                   const wording::Strings& say);

}  // namespace warpbook::answer_check
