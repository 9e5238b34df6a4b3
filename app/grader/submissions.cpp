#include "grader/submissions.hpp"

#include <algorithm>
#include <cctype>

#include "base/new_folder.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "base/source_text.hpp"
#include "judge/judge.hpp"

namespace warpbook::grader {
namespace {

constexpr std::size_t kMostNamesRead = 1000;  // in one student's folder
constexpr int kMostFoldersDown = 2;

// A Mac adds these to an archive.
bool isClutter(const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; }

std::vector<std::string> namesIn(const Path& folder, std::size_t most) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end && names.size() < most; entry.increment(error)) {
    if (!isClutter(entry->path().filename())) names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

// What "Scale_One_Line (1).cu.txt" and "scale-one-line" have in common.
std::string lettersOf(const std::string& name) {
  std::string letters;
  for (const unsigned char byte : name) {
    if (std::isalnum(byte) != 0) letters += static_cast<char>(std::tolower(byte));
  }
  return letters;
}

Submission absence(const Student& student, const course::Exercise& exercise) {
  for (const std::string& file : student.files) {
    if (lettersOf(file).find(lettersOf(exercise.id)) != std::string::npos)
      return {"", "misnamed", {"grade.misnamed", {exercise.answerName(), decodeName(file)}}};
  }
  return {"", "missing", {"grade.missing", {exercise.answerName()}}};
}

}  // namespace

Student readStudent(const Path& folder) {
  Student student{decodeName(nameOfFolder(folder)), folder, namesIn(folder, kMostNamesRead)};
  for (int down = 0; down < kMostFoldersDown; ++down) {
    std::vector<Path> inner;
    for (const std::string& name : student.files) {
      std::error_code ignored;
      if (endingOf(name) == ".cu") return student;
      if (is_directory(symlink_status(student.folder / name, ignored)))
        inner.push_back(student.folder / name);
    }
    if (inner.size() != 1) break;
    student.folder = inner.front();
    student.files = namesIn(student.folder, kMostNamesRead);
  }
  return student;
}

std::vector<Student> findStudents(const Path& folder, const Path& ignored) {
  const std::vector<std::string> names = namesIn(folder, kMostStudents + 1);
  if (names.size() > kMostStudents)
    throw Problem("grade.too_many", {folder, grouped(kMostStudents)});
  std::vector<Student> students;
  for (const std::string& name : names) {
    std::error_code error;
    if (!is_directory(folder / name, error) || equivalent(folder / name, ignored, error)) continue;
    students.push_back(readStudent(folder / name));
    // Two spellings of one name must not share a folder of marks.
    while (std::ranges::count(students, students.back().name, &Student::name) > 1) {
      students.back().name += "+";
    }
  }
  if (students.empty()) throw Problem("grade.no_students", {folder});
  return students;
}

std::vector<const course::Exercise*> chooseExercises(const course::Course& course,
                                                     const std::vector<std::string>& names,
                                                     const std::vector<Student>& students) {
  std::vector<const course::Exercise*> chosen;
  const auto choose = [&](const course::Exercise& exercise) {
    if (std::ranges::count(chosen, &exercise) == 0) chosen.push_back(&exercise);
  };
  for (const std::string& name : names) {
    const auto lesson = std::ranges::find(course.lessons, name, &course::Lesson::id);
    if (lesson != course.lessons.end()) {
      std::ranges::for_each(lesson->exercises, choose);
    } else {
      choose(course.findExercise(name));
    }
  }
  for (const course::Lesson& lesson : course.lessons) {
    for (const course::Exercise& exercise : lesson.exercises) {
      const auto handedIn = [&](const Student& student) {
        return std::ranges::binary_search(student.files, exercise.answerName());
      };
      if (names.empty() && std::ranges::any_of(students, handedIn)) choose(exercise);
    }
  }
  if (chosen.empty()) throw Problem("grade.no_exercises");
  return chosen;
}

Submission readSubmission(const Student& student, const course::Exercise& exercise) {
  const std::string name = exercise.answerName();
  const Path file = student.folder / name;
  std::error_code error;
  const std::filesystem::file_status status = symlink_status(file, error);
  if (status.type() == std::filesystem::file_type::not_found) return absence(student, exercise);
  // A link could lead to the solution, or to another student's answer.
  if (!is_regular_file(status)) return {"", "unreadable", {"grade.not_a_file", {name}}};
  Submission tooLarge{
      "", "too-large", {"judge.too_large", {name, byteSize(judge::kLargestAnswer)}}};
  // UTF-16 with CRLF takes up to four bytes for one.
  if (file_size(file, error) > 4 * judge::kLargestAnswer) return tooLarge;
  try {
    std::string text = readSource(file);
    return text.size() > judge::kLargestAnswer ? tooLarge : Submission{std::move(text)};
  } catch (const Problem& problem) {
    report::Phrase why = problem.phrase();
    why.arguments.front() = name;  // the student is not told the grader's folders
    return {"", "unreadable", why};
  }
}

}  // namespace warpbook::grader
