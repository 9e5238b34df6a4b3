#include "classroom/class_marks/class_folder.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/new_folder.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "classroom/answer_check/judgement.hpp"
#include "classroom/class_marks/marks_folder.hpp"
#include "text/source_text.hpp"

namespace warpbook::class_marks {
namespace {

constexpr int kMostWrappers = 8;

// A Mac adds this to the top of an archive.
constexpr std::string_view kMacFolder = "__MACOSX";

bool isClutterName(const std::string& name) {
  return name.starts_with('.') || name == kMacFolder || name == "Thumbs.db" ||
         name == "desktop.ini" || name.ends_with(":Zone.Identifier");
}

std::string below(const std::string& place, const std::string& name) {
  return place.empty() ? name : place + "/" + name;
}

// Sorted. It stops after `most`.
std::vector<Path> entriesOf(const Path& folder, std::size_t most, std::error_code& error) {
  std::vector<Path> entries;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end && entries.size() < most; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool holdsKernel(const Path& file) {
  std::error_code error;
  if (file_size(file, error) > 4 * answer_check::kLargestAnswer) return false;
  try {
    const std::optional<SavedText> saved = SavedText::of(readBytes(file));
    return saved && saved->text.find("__global__") != std::string::npos;
  } catch (const Problem&) {
    return false;
  }
}

HandedInFile describeFile(const Path& path, const std::string& place, const ExerciseNames& names) {
  const std::string name = decodeName(path.filename());
  HandedInFile file{.path = path, .name = below(place, name), .isClutter = isClutterName(name)};
  if (file.isClutter) return file;
  std::error_code ignored;
  file.exercise = names.exerciseIn(name);
  file.kind = kindOfFile(name);
  file.isPlain = is_regular_file(symlink_status(path, ignored));
  if (file.isPlain) file.changed = last_write_time(path, ignored);
  if (file.kind == FileKind::OtherText &&
      (file.exercise.empty() || !file.isPlain || !holdsKernel(path)))
    file.kind = FileKind::Other;
  return file;
}

// As in "scale-one-line/kernel.cu".
void nameByFolder(std::vector<HandedInFile>& files, const std::string& exercise) {
  if (std::ranges::count(files, FileKind::Cuda, &HandedInFile::kind) != 1) return;
  HandedInFile& only = *std::ranges::find(files, FileKind::Cuda, &HandedInFile::kind);
  if (only.exercise.empty()) only.exercise = exercise;
}

// The nearest files come first, should there be too many. No link is followed.
Student readStudent(const Path& folder, const std::string& place, const ExerciseNames& names,
                    std::vector<report::Phrase>& notes) {
  Student student{decodeName(nameOfFolder(folder)), folder, place};
  std::deque<std::pair<Path, std::string>> waiting = {{folder, ""}};
  std::size_t left = kMostFilesOfStudent + 1;
  for (; !waiting.empty() && left > 0; waiting.pop_front()) {
    const auto [inner, innerPlace] = waiting.front();
    std::error_code error;
    const std::vector<Path> entries = entriesOf(inner, left, error);
    if (error)
      notes.push_back({"grade.unopened", {below(student.name, innerPlace), error.message()}});
    left -= entries.size();
    std::vector<HandedInFile> files;
    for (const Path& entry : entries) {
      HandedInFile file = describeFile(entry, innerPlace, names);
      const bool isOpened = !file.isClutter && is_directory(symlink_status(entry, error));
      if (isOpened) waiting.emplace_back(entry, file.name);
      if (!isOpened || file.isAnswer()) files.push_back(std::move(file));
    }
    if (!innerPlace.empty()) nameByFolder(files, names.exerciseIn(Path(innerPlace).filename()));
    std::ranges::move(files, std::back_inserter(student.files));
  }
  if (left == 0)
    notes.push_back({"grade.too_many_files", {student.name, grouped(kMostFilesOfStudent)}});
  std::ranges::sort(student.files, {}, &HandedInFile::name);
  return student;
}

bool isAtTop(const HandedInFile& file) { return file.name.find('/') == std::string::npos; }

bool isWithin(const Path& inner, const Path& outer) {
  std::error_code ignored;
  const Path relative = weakly_canonical(absolute(inner), ignored)
                            .lexically_relative(weakly_canonical(absolute(outer), ignored));
  return !relative.empty() && *relative.begin() != "..";
}

// A student may have been given their own feedback, but has no table of marks beside others'.
bool isOutputFolder(const Student& candidate, const Path& out) {
  const auto has = [&](const auto& test) { return std::ranges::any_of(candidate.files, test); };
  const auto isOurs = [](const HandedInFile& file) { return file.isPlain && isOutput(file.path); };
  const auto isTable = [&](const auto& file) { return file.name == kMarksFile && isOurs(file); };
  const auto isOthers = [&](const auto& file) { return !isAtTop(file) && isOurs(file); };
  if (!has(&HandedInFile::isAnswer))
    return isWithin(out, candidate.folder) || has(isTable) || has(isOthers);
  return has(isTable) && has(isOthers) &&
         !has([](const HandedInFile& file) { return file.isAnswer() && isAtTop(file); });
}

// The names of the folders, `depth` below the student's own, that have answers somewhere in them.
std::set<std::string> foldersWithAnswers(const Student& student, std::size_t depth) {
  std::set<std::string> folders;
  for (const HandedInFile& file : student.files) {
    const std::vector<std::string> parts = split(file.name, '/');
    if (file.isAnswer() && depth + 1 < parts.size()) folders.insert(parts[depth]);
  }
  return folders;
}

// Whether the only folder with answers holds students, and is not one itself. Where its folders
// first part ways, two must be named like people. At the top of a Mac's archive one is enough.
bool wrapsClass(const Student& only, bool isTopOfArchive, const ExerciseNames& names) {
  const auto peopleAmong = [&](const std::set<std::string>& folders) {
    return std::ranges::count_if(folders, [&](const auto& name) { return !names.namesWork(name); });
  };
  const bool hasOwnAnswer = std::ranges::any_of(
      only.files, [](const HandedInFile& file) { return file.isAnswer() && isAtTop(file); });
  std::set<std::string> folders = foldersWithAnswers(only, 0);
  if (hasOwnAnswer) return peopleAmong(folders) > 1;
  if (isTopOfArchive && peopleAmong(folders) > 0) return true;
  for (std::size_t depth = 1; folders.size() == 1; ++depth) {
    folders = foldersWithAnswers(only, depth);
  }
  return peopleAmong(folders) > 1;
}

// The one that unpacking has put around the class, if any. Beside a Mac's own folder it may also
// have neighbours with no answers, such as the instructor's notes.
const Student* wrapperAmong(const std::vector<Student>& all, bool isTopOfArchive,
                            const ExerciseNames& names) {
  const auto hasAnswers = [](const Student& each) {
    return std::ranges::any_of(each.files, &HandedInFile::isAnswer);
  };
  if (std::ranges::count_if(all, hasAnswers) != 1 || (all.size() > 1 && !isTopOfArchive))
    return nullptr;
  const Student& only = *std::ranges::find_if(all, hasAnswers);
  return wrapsClass(only, isTopOfArchive && all.size() == 1, names) ? &only : nullptr;
}

// Adds what is in this folder, with each of its folders as a student.
void readLevel(const Path& folder, const std::string& place, const Path& out,
               const ExerciseNames& names, ClassFolder& found) {
  std::error_code error;
  const std::vector<Path> entries = entriesOf(folder, 2 * kMostStudents, error);
  if (error) throw Problem("file.unreadable", {folder, error.message()});
  const auto isClutter = [](const Path& entry) { return isClutterName(entry.filename()); };
  if (entries.size() == 2 * kMostStudents ||
      entries.size() - std::ranges::count_if(entries, isClutter) > kMostStudents)
    throw Problem("grade.too_many", {folder, grouped(kMostStudents)});
  for (const Path& entry : entries) {
    const std::string name = below(place, decodeName(entry.filename()));
    if (isClutter(entry)) {
      found.passedOver.push_back({name, "clutter"});
    } else if (!is_directory(entry, error)) {
      found.passedOver.push_back({name, isOutput(entry) ? "output" : "no-student"});
    } else if (Student student = readStudent(entry, name, names, found.notes);
               isOutputFolder(student, out)) {
      found.passedOver.push_back({name, "output"});
    } else {
      found.students.push_back(std::move(student));
    }
  }
}

// Two spellings of one name must not share a folder of marks.
void separateNames(std::vector<Student>& students) {
  std::set<std::string> taken = {kMarksFile, kNotesFile};
  for (Student& student : students) {
    while (!taken.insert(student.name).second) {
      student.name += "+";
    }
  }
}

}  // namespace

ClassFolder readClass(const Path& folder, const Path& out, const ExerciseNames& names) {
  ClassFolder found;
  Path level = folder;
  std::string place;
  for (int down = 0;; ++down) {
    readLevel(level, place, out, names, found);
    std::error_code ignored;
    const Student* wrapper =
        wrapperAmong(found.students, exists(level / kMacFolder, ignored), names);
    if (wrapper == nullptr || down == kMostWrappers) break;
    level = wrapper->folder;
    place = wrapper->place;
    for (const Student& other : found.students) {
      if (&other != wrapper) found.passedOver.push_back({other.place, "no-student"});
    }
    found.students.clear();
    found.notes = {{"grade.class_within", {place}}};
  }
  if (found.students.empty()) throw Problem("grade.no_students", {folder});
  separateNames(found.students);
  return found;
}

ClassFolder readSingleStudent(const Path& folder, const ExerciseNames& names) {
  ClassFolder found;
  found.students.push_back(readStudent(folder, "", names, found.notes));
  return found;
}

}  // namespace warpbook::class_marks
