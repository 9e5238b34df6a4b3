#include "session/standing.hpp"

#include <algorithm>

namespace warpbook::session {
namespace {

bool isRight(const course::PlacedQuestion& placed, const saved::LessonProgress& progress) {
  const auto given = progress.answers.find(placed.key);
  const std::vector<course::Question::Answer>& answers = placed.question->answers;
  return given != progress.answers.end() && given->second >= 0 &&
         given->second < std::ssize(answers) && answers[given->second].right;
}

bool isRight(const Page& page, const std::string& key) {
  return std::ranges::any_of(course::questionsOf(*page.lesson, page.text), [&](const auto& each) {
    return each.key == key && isRight(each, page.progress);
  });
}

}  // namespace

bool Standing::isDone() const {
  if (questions + exercises == 0) return stepsRead == steps;
  return questionsRight == questions && (exercises == 0 || exercisesPassed > 0);
}

float Standing::share() const {
  if (isDone()) return 1;
  const std::size_t done = stepsRead + questionsRight + std::min<std::size_t>(exercisesPassed, 1);
  const std::size_t all = steps + questions + std::min<std::size_t>(exercises, 1);
  return static_cast<float>(done) / static_cast<float>(all);
}

Standing standingOf(const Page& page) {
  Standing standing{.steps = page.stepCount(), .exercises = page.exercises.size()};
  for (std::size_t step = 0; step < standing.steps; ++step) {
    if (page.isFinished(step)) ++standing.stepsRead;
  }
  for (const course::PlacedQuestion& question : course::questionsOf(*page.lesson, page.text)) {
    ++standing.questions;
    if (isRight(question, page.progress)) ++standing.questionsRight;
  }
  for (const ExercisePage& exercise : page.exercises) {
    if (page.progressOf(exercise).passed) ++standing.exercisesPassed;
  }
  return standing;
}

void answerQuestion(Page& page, const std::string& key, int answer) {
  // Whoever has found the right answer may read why the others are wrong.
  if (isRight(page, key)) return;
  const bool wasWrong = page.progress.answers.contains(key);
  page.progress.answers[key] = answer;
  if (wasWrong || !isRight(page, key)) page.progress.missed.insert(key);
}

void reviewQuestion(Page& page, const std::string& key, int answer) {
  const saved::LessonProgress before = page.progress;
  page.progress.answers[key] = answer;
  page.progress.missed.erase(key);
  if (!isRight(page, key)) page.progress = before;
}

std::vector<course::PlacedQuestion> questionsDue(const Page& page) {
  std::vector<course::PlacedQuestion> questions = course::questionsOf(*page.lesson, page.text);
  std::erase_if(questions, [&](const course::PlacedQuestion& each) {
    const bool isWrong = page.progress.answers.contains(each.key) && !isRight(each, page.progress);
    return !isWrong && !page.progress.missed.contains(each.key);
  });
  return questions;
}

}  // namespace warpbook::session
