// Every file that one student has handed in, also within archives. Nothing there is trusted.
#pragma once

#include <string>
#include <vector>

#include "base/scratch_folder.hpp"
#include "classroom/class_marks/file_names.hpp"
#include "classroom/class_marks/lms_names.hpp"

namespace warpbook::class_marks {

inline constexpr std::size_t kMostFilesOfStudent = 10'000;
inline constexpr std::uint64_t kMostUnpackedOfStudent = std::uint64_t{256} << 20;

// A larger file is no answer, in any encoding, so its content is not unpacked.
inline constexpr std::uint64_t kLargestUnpackedFile = std::uint64_t{1} << 20;

struct HandedInFile {
  Path path;
  std::string name;      // from the student's folder, in UTF-8: "answers/x (1).cu"
  std::string exercise;  // that it is named for, if any
  FileKind kind = FileKind::Other;
  bool isPlain = false;    // and not a link, a folder or a pipe
  bool isClutter = false;  // hidden, or left by a system; such a folder is not opened
  std::filesystem::file_time_type changed;
  bool isGuessed = false;  // it has no exercise's name, and only one program was set
  bool hasKernel = false;  // known only if it is guessed

  [[nodiscard]] bool isAnswer() const { return !exercise.empty() && kind != FileKind::Other; }
};

struct Student {
  std::string name;   // in UTF-8, and good as a folder's
  Path folder;        // empty unless all of the work is in one
  std::string place;  // of the work, from the class's folder; empty if the student is graded alone
  std::vector<HandedInFile> files;  // at any depth, in the order of their names
  Lms lms = Lms::None;
  std::string lmsId;
  bool isLate = false;
  std::vector<report::Phrase> notes;  // on what could not be read
};

// A file, an archive or a folder of a student's.
struct Upload {
  Path path;
  std::string name;                                        // empty for the student's own folder
  std::optional<std::filesystem::file_time_type> attempt;  // goes before the dates of its files
};

// Whether it is hidden, or left by a system.
bool isClutterName(const std::string& name);

// Sorted. It stops after `most`.
std::vector<Path> entriesOf(const Path& folder, std::size_t most, std::error_code& error);

std::string below(const std::string& place, const std::string& name);

// Fills the student's files and notes. Archives are unpacked within `scratch`. The nearest files
// come first, should there be too many. No link is followed.
void readUploads(const std::vector<Upload>& uploads, const ExerciseNames& names,
                 const ScratchFolder& scratch, Student& student);

}  // namespace warpbook::class_marks
