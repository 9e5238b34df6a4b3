#include "classroom/class_marks/student_files.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "archives/archives.hpp"
#include "base/numbers.hpp"
#include "text/source_text.hpp"

namespace warpbook::class_marks {
namespace {

constexpr int kMostNestedArchives = 3;

bool holdsKernel(const Path& file) {
  std::error_code error;
  if (file_size(file, error) > kLargestUnpackedFile) return false;
  try {
    const std::optional<SavedText> saved = SavedText::of(readBytes(file));
    return saved && saved->text.find("__global__") != std::string::npos;
  } catch (const Problem&) {
    return false;
  }
}

class UploadReader {
 public:
  UploadReader(const ExerciseNames& names, const ScratchFolder& scratch, Student& student)
      : names_(names), scratch_(scratch), student_(student) {}

  void read(const std::vector<Upload>& uploads) {
    for (const Upload& upload : uploads) {
      upload.name.empty() ? waiting_.push_back({upload}) : add({upload}, student_.files);
    }
    for (; !waiting_.empty() && left_ > 0; waiting_.pop_front()) {
      readFolder(waiting_.front());
    }
    if (left_ == 0)
      student_.notes.push_back({"grade.too_many_files", {grouped(kMostFilesOfStudent)}});
    std::ranges::for_each(student_.files, [&](HandedInFile& file) { guessExercise(file); });
    std::ranges::stable_sort(student_.files, {}, &HandedInFile::name);
  }

 private:
  struct Place : Upload {
    int archives = 0;  // that it lies within
  };

  [[nodiscard]] HandedInFile describe(const Place& place) const {
    const std::string name = Path(place.name).filename();
    HandedInFile file{.path = place.path, .name = place.name, .isClutter = isClutterName(name)};
    if (file.isClutter) return file;
    std::error_code ignored;
    file.exercise = names_.exerciseIn(name);
    file.kind = kindOfFile(name);
    file.isPlain = is_regular_file(symlink_status(file.path, ignored));
    if (file.isPlain) file.changed = place.attempt.value_or(last_write_time(file.path, ignored));
    if (file.kind == FileKind::OtherText &&
        (file.exercise.empty() || !file.isPlain || !holdsKernel(file.path)))
      file.kind = FileKind::Other;
    return file;
  }

  void add(const Place& place, std::vector<HandedInFile>& files) {
    HandedInFile file = describe(place);
    std::error_code ignored;
    bool isOpened = !file.isClutter && is_directory(symlink_status(place.path, ignored));
    if (isOpened) waiting_.push_back(place);
    if (file.isPlain && archives::isArchiveName(place.name) && place.archives < kMostNestedArchives)
      isOpened = openArchive(place);
    if (!isOpened || file.isAnswer()) files.push_back(std::move(file));
  }

  bool openArchive(const Place& place) {
    static std::atomic<int> opened = 0;
    const Path folder = scratch_.path() / std::to_string(++opened);
    try {
      const archives::Unpacked unpacked =
          archives::unpack(place.path, folder, allowance_, kLargestUnpackedFile);
      if (!unpacked.refused.empty()) {
        student_.notes.push_back(
            {"grade.entries_refused",
             {place.name, grouped(std::ssize(unpacked.refused)), unpacked.refused.front()}});
      }
      if (unpacked.isCutShort) {
        student_.notes.push_back(
            {"grade.archive_cut_short",
             {place.name, grouped(kMostFilesOfStudent), byteSize(kMostUnpackedOfStudent)}});
      }
    } catch (const Problem& problem) {
      // A full disk is not the student's mistake.
      if (!problem.phrase().key.starts_with("archive.")) throw;
      student_.notes.push_back(problem.phrase());
      student_.notes.back().arguments.front() = place.name;
      return false;
    }
    waiting_.push_back({{folder, place.name, place.attempt}, place.archives + 1});
    return true;
  }

  void readFolder(const Place& folder) {
    std::error_code error;
    const std::vector<Path> entries = entriesOf(folder.path, left_, error);
    if (error) student_.notes.push_back({"grade.unopened", {"./" + folder.name, error.message()}});
    left_ -= entries.size();
    std::vector<HandedInFile> files;
    for (const Path& entry : entries) {
      add({{entry, below(folder.name, decodeName(entry.filename())), folder.attempt},
           folder.archives},
          files);
    }
    // As in "scale-one-line/kernel.cu".
    if (std::ranges::count(files, FileKind::Cuda, &HandedInFile::kind) == 1) {
      HandedInFile& only = *std::ranges::find(files, FileKind::Cuda, &HandedInFile::kind);
      if (only.exercise.empty()) only.exercise = names_.exerciseIn(Path(folder.name).filename());
    }
    std::ranges::move(files, std::back_inserter(student_.files));
  }

  void guessExercise(HandedInFile& file) const {
    if (file.kind != FileKind::Cuda || !file.exercise.empty()) return;
    file.exercise = names_.onlyProgramFor(Path(file.name).filename());
    file.isGuessed = !file.exercise.empty();
    file.hasKernel = file.isGuessed && file.isPlain && holdsKernel(file.path);
  }

  const ExerciseNames& names_;
  const ScratchFolder& scratch_;
  Student& student_;
  std::deque<Place> waiting_;
  std::size_t left_ = kMostFilesOfStudent + 1;
  archives::Allowance allowance_{kMostFilesOfStudent, kMostUnpackedOfStudent};
};

}  // namespace

bool isClutterName(const std::string& name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini" || name.ends_with(":Zone.Identifier");
}

std::vector<Path> entriesOf(const Path& folder, std::size_t most, std::error_code& error) {
  std::vector<Path> entries;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end && entries.size() < most; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

std::string below(const std::string& place, const std::string& name) {
  return place.empty() ? name : place + "/" + name;
}

void readUploads(const std::vector<Upload>& uploads, const ExerciseNames& names,
                 const ScratchFolder& scratch, Student& student) {
  UploadReader(names, scratch, student).read(uploads);
}

}  // namespace warpbook::class_marks
