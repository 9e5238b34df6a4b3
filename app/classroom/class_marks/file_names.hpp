// Which exercise a file is for, however a student, a browser or a course website has renamed it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace warpbook::class_marks {

// What a name's ending says of the file. A better kind is always preferred, however old it is.
enum class FileKind {
  Other,      // x.pdf, x.cu.bak: never graded
  OtherText,  // x.txt, x.cpp, x: graded if it holds a kernel
  Cuda,       // x.cu, X.CU, x.cu.txt, x.cu (1)
};

// Every name here is UTF-8.
FileKind kindOfFile(const std::string& name);

// The numbers in a path, by which copies count up: "answers-2/x (1).cu" has 2 and 1.
std::vector<std::uint64_t> copyNumbers(const std::string& path);

class ExerciseNames {
 public:
  // `set` are the exercises to be graded, if that is known.
  explicit ExerciseNames(const course::Course& course,
                         const std::vector<const course::Exercise*>& set = {});

  // The id that stands in the name as whole words, in any case and with any punctuation:
  // "Ann_ScaleOneLine (1).cu". Of several it is the longest. Empty if there is none.
  [[nodiscard]] std::string exerciseIn(const std::string& name) const;

  // If one program is all that was set, its id, unless it gives students a file of this name.
  [[nodiscard]] std::string onlyProgramFor(const std::string& name) const;

  // Whether a folder is named for what is in it, as "answers-2" is, and not for a student.
  [[nodiscard]] bool namesWork(const std::string& folder) const;

 private:
  struct Id {
    std::string id;
    std::string letters;
  };

  std::vector<Id> exercises_;  // the longest first
  std::vector<Id> lessons_;
  const course::Exercise* onlyProgram_ = nullptr;
};

}  // namespace warpbook::class_marks
