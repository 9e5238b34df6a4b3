#include "course/questions.hpp"

#include <gmock/gmock.h>

#include "course/course.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace course;

TEST(Questions, AreNamedByTheirStepAndTheirPlaceAmongItsQuestions) {
  const Step step{.id = "mask"};
  const StepText text{.blocks = {Paragraph{}, Question{}, TryButton{}, Question{}}};
  EXPECT_EQ(questionKey(step, text, 1), "mask/1");
  EXPECT_EQ(questionKey(step, text, 3), "mask/2");
}

TEST(Questions, AlwaysChoosingOnePlaceIsNoBetterThanGuessing) {
  double questions = 0;
  double byGuessing = 0;
  double onTop = 0;
  double atBottom = 0;
  for (const Lesson& lesson : builtInCourse().lessons) {
    const LessonText text = readLessonText(lesson, {}, "en");
    for (std::size_t step = 0; step < text.steps.size(); ++step) {
      for (std::size_t block = 0; block < text.steps[step].blocks.size(); ++block) {
        const auto* question = std::get_if<Question>(&text.steps[step].blocks[block]);
        if (question == nullptr) continue;
        const std::vector<std::size_t> order = answerOrder(
            lesson, questionKey(lesson.steps[step], text.steps[step], block), *question);
        ASSERT_EQ(order.size(), question->answers.size());
        questions += 1;
        byGuessing += 1 / static_cast<double>(order.size());
        onTop += question->answers[order.front()].right ? 1 : 0;
        atBottom += question->answers[order.back()].right ? 1 : 0;
      }
    }
  }
  ASSERT_GT(questions, 100);
  EXPECT_LT(onTop / questions, byGuessing / questions + 0.1);
  EXPECT_LT(atBottom / questions, byGuessing / questions + 0.1);
}

}  // namespace
}  // namespace warpbook::testing
