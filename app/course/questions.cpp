#include "course/questions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

#include "base/digest.hpp"

namespace warpbook::course {

std::string questionKey(const Step& step, const StepText& text, std::size_t block) {
  const auto before = std::ranges::count_if(
      text.blocks | std::views::take(block),
      [](const Block& other) { return std::holds_alternative<Question>(other); });
  return step.id + "/" + std::to_string(before + 1);
}

std::vector<std::size_t> answerOrder(const Lesson& lesson, const std::string& key,
                                     const Question& question) {
  std::vector<std::size_t> order(question.answers.size());
  std::iota(order.begin(), order.end(), 0);
  if (std::popcount(Digest().add(lesson.id).add(key).value()) % 2 == 1) std::ranges::reverse(order);
  return order;
}

}  // namespace warpbook::course
