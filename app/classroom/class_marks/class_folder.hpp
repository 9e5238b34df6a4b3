// Who is in a class's folder or archive, as a person or an LMS has laid it out.
#pragma once

#include <memory>

#include "classroom/class_marks/student_files.hpp"

namespace warpbook::class_marks {

inline constexpr std::size_t kMostStudents = 5000;
inline constexpr std::uint64_t kMostEntriesOfClass = 200'000;
inline constexpr std::uint64_t kMostUnpackedOfClass = std::uint64_t{8} << 30;

// Something in the class's folder that is not graded.
struct PassedOver {
  std::string name;    // from the class's folder, in UTF-8
  std::string reason;  // its words are under "grade.passed_over.REASON"
};

struct ClassFolder {
  std::vector<Student> students;       // in the order of their names
  std::vector<PassedOver> passedOver;  // but for what is in the students' folders
  std::vector<report::Phrase> notes;   // for the instructor
  std::shared_ptr<ScratchFolder> unpacked = std::make_shared<ScratchFolder>();
};

// `source` is a folder or an archive. If unpacking left the class in a folder of its own, it is
// found there. `out` is the folder for the marks, which may not exist yet. Throws Problem.
ClassFolder readClass(const Path& source, const Path& out, const ExerciseNames& names);

// The folder or the archive is one student's.
ClassFolder readSingleStudent(const Path& source, const ExerciseNames& names);

// Makes each name good as that of a folder of marks, and unlike any other.
void separateNames(std::vector<Student>& students);

}  // namespace warpbook::class_marks
