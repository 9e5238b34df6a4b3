// What an instructor makes of a program or of a pack. Each returns files and writes none. All throw
// Problem.
#pragma once

#include "base/new_folder.hpp"
#include "classroom/program_check/cases.hpp"
#include "course/course.hpp"

namespace warpbook::pack_making {

struct OwnProgram {
  report::ProgramJob job;  // students are to write its first file
  Path input;              // for its stdin
  std::vector<Path> data;  // files that it opens, besides those among its arguments
  std::string outputFile;
};

struct NewAssignment {
  std::string id;
  FolderContents files;                     // of a whole pack
  std::vector<report::Phrase> notes;        // on what the instructor should look at
  std::optional<report::Report> failedRun;  // there are then no files
};

// The program becomes the solution, and one run of it the first case. Its id is its file's name,
// unless the course has that already.
NewAssignment assignmentFrom(const OwnProgram& program, const course::Course& course,
                             const program_check::Setup& setup);

// What students get: no solution, explanation, wrong answer or hidden case. `course` has the pack.
FolderContents handoutOf(const Path& pack, const course::Course& course,
                         const program_check::Setup& setup);

// Gradescope's autograder: its two scripts, this very Warpbook, and the whole pack if there is one.
FolderContents autograderOf(const Layout& layout, const Path& pack,
                            const std::vector<std::string>& optionsOfGrade);

// The program without the bodies of its kernels, and without its `__device__` functions or their
// comments.
std::string starterOf(const std::string& program);

// Every file under `folder` that `isWanted`, by its path from there after `prefix`. Drafts are left
// out, and so is all that is within a folder which is not wanted.
void addFilesIn(const Path& folder, const Path& prefix, FolderContents& files,
                const std::function<bool(const Path&)>& isWanted = {});

}  // namespace warpbook::pack_making
