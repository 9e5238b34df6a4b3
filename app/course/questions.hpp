// How a step's questions are named, and how their answers are laid out.
#pragma once

#include <string>
#include <vector>

#include "course/lesson.hpp"

namespace warpbook::course {

// What saved progress knows the question by that is this block of the step's text.
std::string questionKey(const Step& step, const StepText& text, std::size_t block);

// The answers' numbers from top to bottom. Authors tend to write the right answer last, so about
// half of all questions are turned over: always the same ones, in every language. Turning over
// keeps answers that are numbers in order.
std::vector<std::size_t> answerOrder(const Lesson& lesson, const std::string& key,
                                     const Question& question);

}  // namespace warpbook::course
