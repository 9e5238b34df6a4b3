// The programs that are open in the Playground, and those that were open lately.
// docs/reference/saved-work.md has the format.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace warpbook::saved {

struct ListedProgram {
  Path folder;
  std::vector<std::string> files;

  bool operator==(const ListedProgram&) const = default;
};

struct ProgramList {
  std::vector<ListedProgram> open;
  std::vector<ListedProgram> recent;  // the latest first
};

// Without programs whose files have gone. Empty if it cannot be read: it holds no work.
ProgramList readProgramList(const Path& data);
// Throws Problem.
void writeProgramList(const Path& data, const ProgramList& list);

// Where a program is until it is saved under a name of the reader's.
Path newProgramsFolder(const Path& data);

// Where the typed text of this file is kept until it is saved.
Path draftOf(const Path& data, const Path& file);

}  // namespace warpbook::saved
