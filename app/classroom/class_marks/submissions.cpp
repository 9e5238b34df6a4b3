#include "classroom/class_marks/submissions.hpp"

#include <algorithm>
#include <map>
#include <regex>
#include <tuple>

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "classroom/answer_check/judgement.hpp"
#include "classroom/class_marks/marks_folder.hpp"
#include "text/source_text.hpp"

namespace warpbook::class_marks {
namespace {

constexpr std::chrono::seconds kSameTime{1};
constexpr std::size_t kMostRivalsNamed = 5;
constexpr std::size_t kMostHeaders = 100;

using Files = std::vector<const HandedInFile*>;

// Those of the best sort that the student has: a link never hides a file, nor x.txt an x.cu.
Files filesFor(const Student& student, const course::Exercise& exercise) {
  const auto sortOf = [](const HandedInFile* file) {
    return std::tuple(file->isPlain, !file->isGuessed, file->kind, file->hasKernel);
  };
  Files files;
  for (const HandedInFile& file : student.files) {
    if (file.exercise != exercise.id || !file.isAnswer()) continue;
    if (!files.empty() && sortOf(&file) > sortOf(files.front())) files.clear();
    if (files.empty() || sortOf(&file) == sortOf(files.front())) files.push_back(&file);
  }
  return files;
}

// Null if there are none.
const HandedInFile* latestOf(const Files& files, const course::Exercise& exercise) {
  if (files.empty()) return nullptr;
  const auto latest = std::ranges::max(files, {}, &HandedInFile::changed)->changed;
  return std::ranges::max(files, {}, [&](const HandedInFile* file) {
    return std::tuple(file->changed > latest - kSameTime, copyNumbers(file->name),
                      file->path.filename() == exercise.answerName(),
                      -std::ranges::count(file->name, '/'), file->changed);
  });
}

Submission absence(const Student& student, const course::Exercise& exercise) {
  const auto named = std::ranges::find(student.files, exercise.id, &HandedInFile::exercise);
  if (student.files.empty()) return {"", "missing", {"grade.nothing_handed_in"}};
  if (named == student.files.end())
    return {"", "missing", {"grade.missing", {exercise.answerName()}}};
  return {"", "misnamed", {"grade.misnamed", {exercise.answerName(), named->name}}};
}

Submission contentOf(const HandedInFile& file, std::size_t largest) {
  // A link could lead to the solution, or to another student's answer.
  if (!file.isPlain) return {"", "unreadable", {"grade.not_a_file", {file.name}}};
  Submission tooLarge{"", "too-large", {"judge.too_large", {file.name, byteSize(largest)}}};
  std::error_code error;
  // UTF-16 with CRLF takes up to four bytes for one.
  if (file_size(file.path, error) > 4 * largest) return tooLarge;
  try {
    SavedText saved = readSavedText(file.path);
    if (saved.text.size() > largest) return tooLarge;
    return {.text = std::move(saved.text), .encoding = saved.isAssumed ? saved.encoding : ""};
  } catch (const Problem& problem) {
    report::Phrase why = problem.phrase();
    why.arguments.front() = file.name;  // the student is not told the grader's folders
    return {"", "unreadable", why};
  }
}

void noteRivals(const HandedInFile& taken, const Files& files, std::size_t largest,
                Submission& submission) {
  std::vector<std::string> rivals;
  bool isClose = false;
  for (const HandedInFile* file : files) {
    if (file == &taken) continue;
    const Submission other = contentOf(*file, largest);
    if (other.text == submission.text && other.refusal == submission.refusal) continue;
    isClose = isClose || file->changed > taken.changed - kSameTime;
    if (rivals.size() <= kMostRivalsNamed)
      rivals.push_back(rivals.size() < kMostRivalsNamed ? '"' + file->name + '"' : "…");
  }
  if (rivals.empty()) return;
  submission.notes.push_back(
      {isClose ? "grade.took_by_name" : "grade.took_latest", {taken.name, join(rivals, ", ")}});
}

// The headers that came with a program, by their names from its folder. The latest of each counts.
std::map<std::string, const HandedInFile*> headersOf(const HandedInFile& program,
                                                     const Student& student) {
  // Canvas numbers a file that is handed in again, but not the #include that names it.
  static const std::regex kCopyNumber(R"(-\d+(\.\w+)$)");
  const std::string folder = program.name.substr(0, program.name.rfind('/') + 1);
  std::map<std::string, const HandedInFile*> headers;
  for (const HandedInFile& file : student.files) {
    const std::string ending = endingOf(file.name);
    if (!file.isPlain || !file.name.starts_with(folder) || headers.size() >= kMostHeaders ||
        (ending != ".h" && ending != ".cuh" && ending != ".hpp") || &file == &program)
      continue;
    const std::string name = file.name.substr(folder.size());
    for (const std::string& each :
         {name, student.lms == Lms::Canvas ? std::regex_replace(name, kCopyNumber, "$1") : name}) {
      const HandedInFile*& kept = headers[each];
      if (kept == nullptr || file.changed >= kept->changed) kept = &file;
    }
  }
  return headers;
}

// The exercise's own file of this name, if it has one.
const report::SourceFile* givenAs(const Path& name, const course::Exercise& exercise) {
  if (!exercise.program) return nullptr;
  const std::vector<report::SourceFile>& given = exercise.program->given;
  const auto found = std::ranges::find(given, name.filename().string(), &report::SourceFile::name);
  return found != given.end() ? &*found : nullptr;
}

std::string whyUngraded(const HandedInFile& file,
                        const std::vector<const course::Exercise*>& exercises) {
  const auto isGivenBy = [&](const auto* exercise) { return givenAs(file.name, *exercise); };
  if (!file.isClutter && std::ranges::any_of(exercises, isGivenBy)) return "given";
  if (file.isClutter) return "clutter";
  if (file.isPlain && isOutput(file.path)) return "output";
  if (file.exercise.empty()) return file.kind == FileKind::Cuda ? "no-exercise" : "not-an-answer";
  if (!file.isAnswer()) return "not-an-answer";
  return std::ranges::count(exercises, file.exercise, &course::Exercise::id) > 0 ? "replaced"
                                                                                 : "not-set";
}

}  // namespace

std::vector<const course::Exercise*> exercisesSet(const course::Course& course,
                                                  const std::vector<std::string>& names) {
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
    if (names.empty() && lesson.isAssignment) choose(lesson.exercises.front());
  }
  return chosen;
}

std::vector<const course::Exercise*> exercisesHandedIn(const course::Course& course,
                                                       const std::vector<Student>& students) {
  std::vector<const course::Exercise*> chosen;
  for (const course::Lesson& lesson : course.lessons) {
    for (const course::Exercise& exercise : lesson.exercises) {
      const auto handedIn = [&](const Student& student) {
        return !filesFor(student, exercise).empty();
      };
      if (std::ranges::any_of(students, handedIn)) chosen.push_back(&exercise);
    }
  }
  if (chosen.empty()) throw Problem("grade.no_exercises");
  return chosen;
}

Submission readSubmission(const Student& student, const course::Exercise& exercise) {
  const Files files = filesFor(student, exercise);
  const HandedInFile* taken = latestOf(files, exercise);
  if (taken == nullptr) return absence(student, exercise);
  const std::size_t largest = answer_check::largestAnswerTo(exercise);
  Submission submission = contentOf(*taken, largest);
  submission.file = taken->name;
  noteRivals(*taken, files, largest, submission);
  if (!exercise.program) return submission;
  for (const auto& [name, header] : headersOf(*taken, student)) {
    Submission content = contentOf(*header, largest);
    if (content.refusal.empty() &&
        (name.find('/') != name.npos || givenAs(name, exercise) == nullptr))
      submission.headers.push_back({name, std::move(content.text)});
  }
  for (const HandedInFile& file : student.files) {
    const report::SourceFile* given = file.isClutter ? nullptr : givenAs(file.name, exercise);
    if (given != nullptr && &file != taken && contentOf(file, largest).text != given->text)
      submission.notes.push_back({"grade.given_differs", {file.name}});
  }
  return submission;
}

std::vector<PassedOver> listUngraded(const ClassFolder& folder,
                                     const std::vector<const course::Exercise*>& exercises) {
  std::vector<PassedOver> ungraded = folder.passedOver;
  for (const Student& student : folder.students) {
    Files taken;
    for (const course::Exercise* exercise : exercises) {
      const HandedInFile* answer = latestOf(filesFor(student, *exercise), *exercise);
      taken.push_back(answer);
      if (answer == nullptr || !exercise->program) continue;
      for (const auto& [name, header] : headersOf(*answer, student)) {
        taken.push_back(header);
      }
    }
    for (const HandedInFile& file : student.files) {
      if (std::ranges::count(taken, &file) == 0)
        ungraded.push_back({Path(student.place) / file.name, whyUngraded(file, exercises)});
    }
  }
  std::ranges::stable_sort(ungraded, {}, [](const PassedOver& item) {
    return std::pair(isHarmless(item), item.reason == "replaced" || item.reason == "not-set");
  });
  return ungraded;
}

bool isHarmless(const PassedOver& item) {
  return item.reason == "clutter" || item.reason == "output" || item.reason == "given";
}

}  // namespace warpbook::class_marks
