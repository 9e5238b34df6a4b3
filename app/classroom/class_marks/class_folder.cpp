#include "classroom/class_marks/class_folder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "archives/archives.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "classroom/class_marks/marks_folder.hpp"
#include "text/source_text.hpp"
#include "text/unicode.hpp"

namespace warpbook::class_marks {
namespace {

constexpr int kMostWrappers = 8;
constexpr std::size_t kLongestStudentName = 200;  // bytes

// A Mac adds this to the top of an archive.
constexpr std::string_view kMacFolder = "__MACOSX";

bool hasAnswers(const Student& student) {
  return std::ranges::any_of(student.files, &HandedInFile::isAnswer);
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
  if (std::ranges::count_if(all, hasAnswers) != 1 || (all.size() > 1 && !isTopOfArchive))
    return nullptr;
  const Student& only = *std::ranges::find_if(all, hasAnswers);
  if (only.folder.empty()) return nullptr;
  return wrapsClass(only, isTopOfArchive && all.size() == 1, names) ? &only : nullptr;
}

std::vector<Path> entriesOfLevel(const Path& folder) {
  std::error_code error;
  std::vector<Path> entries = entriesOf(folder, kMostEntriesOfClass + 1, error);
  if (error) throw Problem("file.unreadable", {folder, error.message()});
  if (entries.size() > kMostEntriesOfClass)
    throw Problem("grade.too_many", {folder, grouped(kMostStudents)});
  return entries;
}

// Those of the entries that an LMS has named. A stray file such as notes_2026_01_x.pdf among the
// students' folders does not make this an LMS's download.
std::map<Path, LmsName> lmsNamesAmong(const std::vector<Path>& entries) {
  std::map<Path, LmsName> named;
  std::size_t otherFolders = 0;
  for (const Path& entry : entries) {
    const std::string name = decodeName(entry.filename());
    std::error_code ignored;
    if (isClutterName(name)) continue;
    const bool isFolder = is_directory(entry, ignored);
    if (const std::optional<LmsName> found = readLmsName(entry, name, isFolder)) {
      named.emplace(entry, *found);
    } else if (isFolder) {
      ++otherFolders;
    }
  }
  if (named.size() <= otherFolders)
    std::erase_if(named, [](const auto& each) { return each.second.lms == Lms::Canvas; });
  return named;
}

class LevelReader {
 public:
  LevelReader(const Path& out, const ExerciseNames& names, ClassFolder& found)
      : out_(out), names_(names), found_(found) {}

  // Adds what is in this folder. Each of its folders and archives is a student, unless an LMS has
  // named it.
  void read(const Path& folder, const std::string& place) {
    const std::vector<Path> entries = entriesOfLevel(folder);
    const std::map<Path, LmsName> named = lmsNamesAmong(entries);
    std::set<std::string> people;
    for (const Path& entry : entries) {
      if (!isClutterName(entry.filename()))
        people.insert(named.contains(entry) ? named.at(entry).id : entry.string());
    }
    if (people.size() > kMostStudents)
      throw Problem("grade.too_many", {folder, grouped(kMostStudents)});
    for (const Path& entry : entries) {
      if (!named.contains(entry)) add(entry, below(place, decodeName(entry.filename())));
    }
    addStudentsOfLms(named, place);
  }

 private:
  void add(const Path& entry, const std::string& place) {
    const std::string name = decodeName(entry.filename());
    std::error_code ignored;
    if (isClutterName(name)) return found_.passedOver.push_back({place, "clutter"});
    if (!is_directory(entry, ignored)) return addFile(entry, place);
    Student student{name, entry, place};
    readUploads({{entry}}, names_, *found_.unpacked, student);
    if (isOutputFolder(student, out_)) return found_.passedOver.push_back({place, "output"});
    found_.students.push_back(std::move(student));
  }

  // An archive is a student's, unless it holds a whole class or has been unpacked beside itself.
  void addFile(const Path& entry, const std::string& place) {
    const std::string name = decodeName(entry.filename());
    Student student{.name = archives::withoutArchiveEnding(name),
                    .place = Path(place).parent_path()};
    if (std::error_code ignored;
        student.name != name && !exists(Path(archives::withoutArchiveEnding(entry)), ignored))
      readUploads({{entry, name}}, names_, *found_.unpacked, student);
    const auto isOfLms = [](const HandedInFile& file) {
      const std::vector<std::string> parts = split(file.name, '/');
      return parts.size() > 1 && readLmsName(file.path, parts[1], parts.size() > 2);
    };
    const bool isOnePersons = hasAnswers(student) && !wrapsClass(student, false, names_) &&
                              std::ranges::none_of(student.files, isOfLms);
    if (isOnePersons || !student.notes.empty())
      return found_.students.push_back(std::move(student));
    found_.passedOver.push_back({place, isOutput(entry) ? "output" : "no-student"});
  }

  void addStudentsOfLms(const std::map<Path, LmsName>& named, const std::string& place) {
    std::map<std::string, std::pair<Student, std::vector<Upload>>> byId;
    for (const auto& [entry, name] : named) {
      auto& [student, uploads] = byId[name.id];
      student = {.name = name.student,
                 .place = below(place, name.student),
                 .lms = name.lms,
                 .lmsId = name.id,
                 .isLate = student.isLate || name.isLate};
      if (std::error_code ignored; is_directory(symlink_status(entry, ignored))) {
        uploads.push_back({entry});
      } else if (!name.ownName.empty()) {
        uploads.push_back({entry, name.ownName, name.attempt});
      }
    }
    for (auto& [id, each] : byId) {
      readUploads(each.second, names_, *found_.unpacked, each.first);
      found_.students.push_back(std::move(each.first));
    }
  }

  const Path& out_;
  const ExerciseNames& names_;
  ClassFolder& found_;
};

// Returns the folder that it is unpacked to.
Path unpackClass(const Path& archive, ClassFolder& found) {
  Path folder = found.unpacked->path() / "class";
  archives::Allowance allowance{kMostEntriesOfClass, kMostUnpackedOfClass};
  const archives::Unpacked unpacked =
      archives::unpack(archive, folder, allowance, kLargestUnpackedFile);
  if (unpacked.isCutShort) {
    throw Problem("grade.archive_too_large",
                  {archive, grouped(kMostEntriesOfClass), byteSize(kMostUnpackedOfClass)});
  }
  for (const std::string& name : unpacked.refused) {
    found.passedOver.push_back({name, "unsafe"});
  }
  return folder;
}

// The only folder here, if it is an LMS's download that has been unpacked.
std::optional<Path> downloadWithin(const Path& level) {
  std::vector<Path> folders = entriesOfLevel(level);
  if (!lmsNamesAmong(folders).empty()) return std::nullopt;
  std::erase_if(folders, [](const Path& entry) {
    std::error_code ignored;
    return isClutterName(entry.filename()) || !is_directory(entry, ignored);
  });
  if (folders.size() != 1) return std::nullopt;
  std::error_code ignored;
  const bool isDownload =
      lmsNamesAmong(entriesOf(folders.front(), kMostEntriesOfClass, ignored)).size() > 1;
  return isDownload ? std::optional(folders.front()) : std::nullopt;
}

}  // namespace

void separateNames(std::vector<Student>& students) {
  std::set<std::string> taken(kOutputFiles.begin(), kOutputFiles.end());
  for (Student& student : students) {
    std::string& name = student.name;
    name.resize(startOfCharacterAt(name, std::min(name.size(), kLongestStudentName)));
    std::ranges::replace(name, '/', '_');
    if (name.empty() || name.starts_with('.')) name.insert(0, "_");
    while (!taken.insert(name).second) {
      name += "+";
    }
  }
}

ClassFolder readClass(const Path& source, const Path& out, const ExerciseNames& names) {
  ClassFolder found;
  Path level = is_directory(source) ? source : unpackClass(source, found);
  std::string place;
  if (const std::optional<Path> download = downloadWithin(level)) {
    level = *download;
    place = decodeName(level.filename());
  }
  for (int down = 0;; ++down) {
    LevelReader(out, names, found).read(level, place);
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
  if (found.students.empty()) throw Problem("grade.no_students", {source});
  separateNames(found.students);
  return found;
}

ClassFolder readSingleStudent(const Path& source, const ExerciseNames& names) {
  ClassFolder found;
  const std::string name = decodeName(nameOfFolder(source));
  const bool isFolder = is_directory(source);
  Student& student =
      found.students.emplace_back(isFolder ? name : archives::withoutArchiveEnding(name));
  readUploads({{source, isFolder ? "" : name}}, names, *found.unpacked, student);
  return found;
}

}  // namespace warpbook::class_marks
