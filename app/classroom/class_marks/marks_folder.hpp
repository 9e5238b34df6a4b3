// The folder that `grade` writes to. The instructor may keep other files there too.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace warpbook::class_marks {

inline constexpr const char* kMarksFile = "marks.csv";
inline constexpr const char* kNotesFile = "grading-notes.txt";
inline constexpr const char* kFeedbackFile = "feedback.txt";
inline constexpr const char* kResultsFile = "results.json";
inline constexpr const char* kSimilarFile = "similar-answers.txt";
inline constexpr const char* kImportFile = "marks-to-import.csv";
inline constexpr std::array kOutputFiles = {kMarksFile,   kNotesFile,   kFeedbackFile,
                                            kResultsFile, kSimilarFile, kImportFile};

// Under the heading of the notes, and between the exercises of a student's feedback.
inline const std::string kRule(100, '-');

// Whether this has the name and the content of a file that some version of `grade` wrote.
bool isOutput(const Path& file);

// Deletes what earlier runs wrote into `out` and its students' folders, but for the files in
// `current`, and then each folder that this leaves empty. Throws Problem.
void removeOldOutput(const Path& out, const std::vector<Path>& current);

}  // namespace warpbook::class_marks
