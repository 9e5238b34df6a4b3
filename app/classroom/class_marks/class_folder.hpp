// Who is in a class's folder, and every file that each has handed in. Nothing there is trusted.
#pragma once

#include <string>
#include <vector>

#include "classroom/class_marks/file_names.hpp"

namespace warpbook::class_marks {

inline constexpr std::size_t kMostStudents = 5000;
inline constexpr std::size_t kMostFilesOfStudent = 10'000;

struct HandedInFile {
  Path path;
  std::string name;      // from the student's folder, in UTF-8: "answers/x (1).cu"
  std::string exercise;  // that it is named for, if any
  FileKind kind = FileKind::Other;
  bool isPlain = false;    // and not a link, a folder or a pipe
  bool isClutter = false;  // hidden, or left by a system; such a folder is not opened
  std::filesystem::file_time_type changed;

  [[nodiscard]] bool isAnswer() const { return !exercise.empty() && kind != FileKind::Other; }
};

struct Student {
  std::string name;  // of the folder, in UTF-8
  Path folder;
  std::string place;  // of the folder, from the class's; empty if the student is graded alone
  std::vector<HandedInFile> files;  // at any depth, in the order of their names
};

// Something in the class's folder that is not graded.
struct PassedOver {
  std::string name;    // from the class's folder, in UTF-8
  std::string reason;  // its words are under "grade.passed_over.REASON"
};

struct ClassFolder {
  std::vector<Student> students;       // in the order of their names
  std::vector<PassedOver> passedOver;  // but for what is in the students' folders
  std::vector<report::Phrase> notes;   // for the instructor
};

// If unpacking left the class in a folder of its own, it is found there. `out` is the folder for
// the marks, which may not exist yet. Throws Problem.
ClassFolder readClass(const Path& folder, const Path& out, const ExerciseNames& names);

// The folder is one student's.
ClassFolder readSingleStudent(const Path& folder, const ExerciseNames& names);

}  // namespace warpbook::class_marks
