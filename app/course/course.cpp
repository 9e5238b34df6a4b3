#include "course/course.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "base/problem.hpp"
#include "course/manifest.hpp"
#include "course/manifest_parts.hpp"
#include "course/pack.hpp"
#include "text/toml_file.hpp"

namespace warpbook::course {
namespace {

const Exercise* exerciseNamed(const std::vector<Lesson>& lessons, std::string_view id) {
  for (const Lesson& lesson : lessons) {
    const auto found = std::ranges::find(lesson.exercises, id, &Exercise::id);
    if (found != lesson.exercises.end()) return &*found;
  }
  return nullptr;
}

// What goes wrong in `read` is added to `broken`.
void attempt(std::vector<Course::Broken>& broken, Course::Broken as, const auto& read) {
  try {
    return read();
  } catch (const Problem& problem) {
    as.problem = problem.phrase();
  } catch (const std::filesystem::filesystem_error& error) {
    as.problem = phraseOf(error);
  }
  broken.push_back(std::move(as));
}

// In the order of their names, and no drafts.
std::set<Path> foldersIn(const Path& folder) {
  std::set<Path> folders;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.is_directory(error) && !isDraft(entry.path())) folders.insert(entry.path());
  }
  return folders;
}

Exercise readNewExercise(const Pack& pack, const Path& folder, const std::string& lesson,
                         const Course& course) {
  if (const Exercise* namesake = exerciseNamed(course.lessons, folder.filename().string()))
    throw Problem("manifest.id_taken", {folder, namesake->folder});
  Exercise exercise = readExercise(pack.root, folder, lesson);
  exercise.isOfPack = !pack.titles.empty();
  for (const std::string_view language : wording::kLanguages) {
    readExerciseText(exercise, language);
  }
  return exercise;
}

// Those that the pack has for this lesson, after any that the lesson has already.
void readExercises(const Pack& pack, Lesson& lesson, Course& course) {
  const std::ptrdiff_t first = std::ssize(lesson.exercises);
  for (const Path& folder : foldersIn(pack.root / "lessons" / lesson.id / "exercises")) {
    attempt(course.brokenParts, {folder.filename(), {}, !pack.titles.empty()},
            [&] { lesson.exercises.push_back(readNewExercise(pack, folder, lesson.id, course)); });
  }
  std::ranges::sort(lesson.exercises.begin() + first, lesson.exercises.end(), {},
                    [](const Exercise& exercise) { return std::tie(exercise.order, exercise.id); });
}

void checkLessonId(const Path& folder, const Course& course) {
  const std::string id = folder.filename();
  if (id == kPlayground || id == kAnswers) throw Problem("manifest.id_reserved", {folder});
  const auto namesake = std::ranges::find(course.lessons, id, &Lesson::id);
  if (namesake != course.lessons.end())
    throw Problem("manifest.id_taken", {folder, namesake->folder});
}

void addAssignments(const Pack& pack, Course& course) {
  const std::ptrdiff_t first = std::ssize(course.lessons);
  for (const Path& folder : foldersIn(pack.root / "exercises")) {
    const std::string id = folder.filename();
    attempt(course.brokenParts, {id, {}, true}, [&] {
      checkLessonId(folder, course);
      const Exercise exercise = readNewExercise(pack, folder, id, course);
      course.lessons.push_back({.id = id,
                                .folder = folder,
                                .isOfPack = true,
                                .isAssignment = true,
                                .order = exercise.order,
                                .titles = exercise.titles,
                                .chapter = pack.titles,
                                .recipe = {pack.root},
                                .steps = {Step{}},
                                .exercises = {exercise}});
    });
  }
  std::ranges::stable_sort(course.lessons.begin() + first, course.lessons.end(), {},
                           &Lesson::order);
}

// A folder with exercises and no lesson of its own adds them to the lesson of its name.
void addToEarlierLesson(const Pack& pack, const Path& folder, Course& course) {
  const std::string id = folder.filename();
  attempt(course.brokenParts, {id, {}, !pack.titles.empty()}, [&] {
    const auto lesson = std::ranges::find(course.lessons, id, &Lesson::id);
    if (lesson == course.lessons.end() || lesson->isAssignment)
      throw Problem("pack.no_lesson_to_add_to", {folder, id, pack.root / "exercises"});
    readExercises(pack, *lesson, course);
  });
}

// A chapter has the lessons from its `order` on, up to the next chapter's.
void readChapters(const Path& file, std::span<Lesson> lessons) {
  const toml::table table = readToml(file);
  allowOnly(table, {"chapter"});
  std::map<std::int64_t, wording::Titles> chapters;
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

// Any other is of shared files. One whose manifest is misnamed still counts, and so is reported.
bool isLessonFolder(const Path& folder) {
  std::error_code ignored;
  return exists(folder / "lesson.toml", ignored) ||
         exists(wording::filesByLanguage(folder, wording::kEnglish, ".md").front(), ignored);
}

// The built-in lessons are a pack with no title.
void addLessons(const Pack& pack, const Path& builtIn, Course& course) {
  const bool isOfPack = !pack.titles.empty();
  const std::ptrdiff_t first = std::ssize(course.lessons);
  for (const Path& folder : foldersIn(pack.root / "lessons")) {
    if (!isLessonFolder(folder)) {
      if (exists(folder / "exercises")) addToEarlierLesson(pack, folder, course);
      continue;
    }
    const std::string id = folder.filename();
    attempt(course.broken, {id, {}, isOfPack}, [&] {
      checkLessonId(folder, course);
      Lesson lesson = readLesson(pack.root, id);
      for (const std::string_view language : wording::kLanguages) {
        readLessonText(lesson, {}, language);
      }
      lesson.isOfPack = isOfPack;
      lesson.chapter = pack.titles;
      if (lesson.ladder) lesson.ladder->ceilingsRoot = builtIn;
      course.lessons.push_back(std::move(lesson));
    });
  }
  const std::span added(course.lessons.begin() + first, course.lessons.end());
  std::ranges::sort(added, {},
                    [](const Lesson& lesson) { return std::tie(lesson.order, lesson.id); });
  for (Lesson& lesson : added) {
    readExercises(pack, lesson, course);
  }
  attempt(course.brokenParts, {"chapters.toml", {}, isOfPack}, [&] {
    if (const Path file = pack.root / "lessons/chapters.toml"; exists(file))
      readChapters(file, added);
  });
}

}  // namespace

Course Course::read(const Path& root, const std::vector<Path>& packs) {
  Course course{.packs = packs};
  addLessons({root}, root, course);
  if (course.lessons.empty() && course.broken.empty())
    throw Problem("course.empty", {root / "lessons"});
  std::set<Path> added;
  for (const Path& folder : packs) {
    attempt(course.broken, {kWholePack, {}, true}, [&] {
      const Pack pack = readPack(folder);
      if (!added.insert(pack.root).second) return;
      addLessons(pack, root, course);
      addAssignments(pack, course);
    });
  }
  return course;
}

std::vector<Course::Broken> Course::allBroken() const {
  std::vector<Broken> all = broken;
  all.insert(all.end(), brokenParts.begin(), brokenParts.end());
  return all;
}

const Lesson& Course::find(std::string_view id) const {
  std::vector<std::string> known;
  for (const Lesson& lesson : lessons) {
    if (lesson.id == id && lesson.isAssignment) throw Problem("course.is_assignment", {lesson.id});
    if (lesson.id == id) return lesson;
    if (!lesson.isAssignment) known.push_back(lesson.id);
  }
  for (const Broken& lesson : broken) {
    if (lesson.id == id || lesson.id == kWholePack) throw Problem(lesson.problem);
  }
  throw Problem("course.unknown_lesson", {std::string(id), join(known, ", ")});
}

const Exercise& Course::findExercise(std::string_view id) const {
  if (const Exercise* exercise = exerciseNamed(lessons, id)) return *exercise;
  for (const Broken& exercise : brokenParts) {
    if (exercise.id == id) throw Problem(exercise.problem);
  }
  // A broken lesson takes its exercises with it.
  for (const Broken& lesson : broken) {
    for (const Path& pack : packs) {
      std::error_code ignored;
      if (lesson.id == kWholePack ||
          exists(pack / "lessons" / lesson.id / "exercises" / id, ignored))
        throw Problem(lesson.problem);
    }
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
