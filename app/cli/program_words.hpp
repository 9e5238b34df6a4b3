// nvcc's flags and a program's own arguments follow other rules than Warpbook's options, so they
// are taken out of the command line first. So are the files for the window, which otherwise takes a
// lesson.
#pragma once

#include <string>
#include <vector>

#include "report/program.hpp"

namespace warpbook::cli {

// Returns the words that are left. Paths of Windows become those of WSL2, but for the program's
// own.
std::vector<std::string> takeProgram(std::vector<std::string> words,
                                     const std::vector<std::string>& commands,
                                     report::ProgramJob& program);

}  // namespace warpbook::cli
