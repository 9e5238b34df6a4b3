// Which of a student's files is the answer to an exercise, and what is left ungraded.
#pragma once

#include <string>
#include <vector>

#include "classroom/class_marks/class_folder.hpp"

namespace warpbook::class_marks {

// Those named, where a lesson stands for all of its own. With no names, the packs' assignments.
// Throws Problem.
std::vector<const course::Exercise*> exercisesSet(const course::Course& course,
                                                  const std::vector<std::string>& names);

// Every exercise that anyone has handed in. Throws Problem if there is none.
std::vector<const course::Exercise*> exercisesHandedIn(const course::Course& course,
                                                       const std::vector<Student>& students);

struct Submission {
  std::string text;
  // "missing", "misnamed", "too-large" or "unreadable"; empty if there is text.
  std::string refusal;
  report::Phrase why;
  std::string file;                         // as a HandedInFile's name; empty if there is none
  std::string encoding;                     // that it was read in, if that was not certain
  std::vector<report::Phrase> notes;        // for the student and the instructor
  std::vector<report::SourceFile> headers;  // of a program, that the student wrote too
};

// Of several files it takes the latest. Within one second, as when they were unpacked together,
// it takes the one with the highest number of a copy, and then the one with the plainest name.
Submission readSubmission(const Student& student, const course::Exercise& exercise);

// Everything but the files that readSubmission takes, with what may be somebody's work first.
std::vector<PassedOver> listUngraded(const ClassFolder& folder,
                                     const std::vector<const course::Exercise*>& exercises);

// Whether this is no more than what a system or an earlier run has left, or the exercise gave.
bool isHarmless(const PassedOver& item);

}  // namespace warpbook::class_marks
