// What a class has handed in: a folder for each student, and in it a file for each exercise.
// Nothing in those folders is trusted.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"

namespace warpbook::grader {

inline constexpr std::size_t kMostStudents = 5000;

struct Student {
  std::string name;  // of the folder, in UTF-8
  Path folder;
  std::vector<std::string> files;  // the names of what is in it
};

// In the order of their names. `ignored` is the folder for the marks. Throws Problem.
std::vector<Student> findStudents(const Path& folder, const Path& ignored);

// The folder of one student. If an archive left the answers a folder or two down, it is that one.
Student readStudent(const Path& folder);

// Those named, where a lesson stands for all of its own. With no names, every exercise that anyone
// has handed in. Throws Problem.
std::vector<const course::Exercise*> chooseExercises(const course::Course& course,
                                                     const std::vector<std::string>& names,
                                                     const std::vector<Student>& students);

struct Submission {
  std::string text;
  std::string
      refusal;  // "missing", "misnamed", "too-large" or "unreadable"; empty if there is text
  report::Phrase why;
};

Submission readSubmission(const Student& student, const course::Exercise& exercise);

}  // namespace warpbook::grader
