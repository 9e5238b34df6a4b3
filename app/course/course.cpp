#include "course/course.hpp"

#include <algorithm>
#include <tuple>

#include "base/problem.hpp"
#include "course/manifest.hpp"
#include "course/toml_file.hpp"

namespace warpbook::course {
namespace {

const Exercise* exerciseNamed(const std::vector<Lesson>& lessons, std::string_view id) {
  for (const Lesson& lesson : lessons) {
    const auto found = std::ranges::find(lesson.exercises, id, &Exercise::id);
    if (found != lesson.exercises.end()) return &*found;
  }
  return nullptr;
}

void readExercises(const Path& root, Lesson& lesson, Course& course) {
  std::error_code error;
  for (const auto& entry :
       std::filesystem::directory_iterator(lesson.folder / "exercises", error)) {
    const std::string id = entry.path().filename();
    if (!entry.is_directory(error) || id.starts_with('.')) continue;
    try {
      if (const Exercise* twin = exerciseNamed(course.lessons, id))
        throw Problem("exercise.id_taken", {entry.path(), twin->folder});
      Exercise exercise = readExercise(root, lesson.id, id);
      for (const std::string_view language : kLanguages) {
        readExerciseText(exercise, language);
      }
      lesson.exercises.push_back(std::move(exercise));
    } catch (const Problem& problem) {
      course.brokenParts.push_back({id, problem.phrase()});
    }
  }
  std::ranges::sort(lesson.exercises, {},
                    [](const Exercise& exercise) { return std::tie(exercise.order, exercise.id); });
}

// A chapter has the lessons from its `order` on, up to the next chapter's.
void readChapters(const Path& file, std::vector<Lesson>& lessons) {
  const toml::table table = readToml(file);
  allowOnly(table, {"chapter"});
  std::map<std::int64_t, Titles> chapters;
  for (const toml::node* node : itemsOf(table, "chapter")) {
    const toml::table& chapter = asTable(*node);
    allowOnly(chapter, {"title", "order"});
    const std::int64_t order = asNumber(required(chapter, "order"));
    if (!chapters.emplace(order, readTitles(chapter)).second)
      throw problemAt(chapter, "manifest.declared_twice", {"order " + std::to_string(order)});
  }
  for (Lesson& lesson : lessons) {
    const auto later = chapters.upper_bound(lesson.order);
    if (later != chapters.begin()) lesson.chapter = std::prev(later)->second;
  }
}

}  // namespace

Course Course::read(const Path& root) {
  Course course;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(root / "lessons", error)) {
    if (!exists(entry.path() / "lesson.toml", error)) continue;
    const std::string id = entry.path().filename();
    try {
      Lesson lesson = readLesson(root, id);
      for (const std::string_view language : kLanguages) {
        readLessonText(lesson, {}, language);
      }
      course.lessons.push_back(std::move(lesson));
    } catch (const Problem& problem) {
      course.broken.push_back({id, problem.phrase()});
    }
  }
  if (course.lessons.empty() && course.broken.empty())
    throw Problem("course.empty", {root / "lessons"});
  std::ranges::sort(course.lessons, {},
                    [](const Lesson& lesson) { return std::tie(lesson.order, lesson.id); });
  for (Lesson& lesson : course.lessons) {
    readExercises(root, lesson, course);
  }
  try {
    if (const Path file = root / "lessons/chapters.toml"; exists(file, error))
      readChapters(file, course.lessons);
  } catch (const Problem& problem) {
    course.brokenParts.push_back({"chapters.toml", problem.phrase()});
  }
  return course;
}

const Lesson& Course::find(std::string_view id) const {
  std::vector<std::string> known;
  for (const Lesson& lesson : lessons) {
    if (lesson.id == id) return lesson;
    known.push_back(lesson.id);
  }
  for (const Broken& lesson : broken) {
    if (lesson.id == id) throw Problem(lesson.problem);
  }
  throw Problem("course.unknown_lesson", {std::string(id), join(known, ", ")});
}

const Exercise& Course::findExercise(std::string_view id) const {
  if (const Exercise* exercise = exerciseNamed(lessons, id)) return *exercise;
  for (const Broken& exercise : brokenParts) {
    if (exercise.id == id) throw Problem(exercise.problem);
  }
  std::vector<std::string> known;
  for (const Lesson& lesson : lessons) {
    if (lesson.id != id) continue;
    for (const Exercise& exercise : lesson.exercises) {
      known.push_back(exercise.id);
    }
  }
  if (known.empty()) throw Problem("exercise.unknown", {std::string(id)});
  throw Problem("exercise.is_a_lesson", {std::string(id), join(known, ", ")});
}

}  // namespace warpbook::course
