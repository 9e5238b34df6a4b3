// A student's whole program: the asking for a run of it, and what only such a run reports.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/events.hpp"
#include "report/request.hpp"

namespace warpbook::report {

// One of the student's files, under the name that findings give it.
struct SourceFile {
  std::string name;
  std::string text;  // UTF-8, with LF line ends

  bool operator==(const SourceFile&) const = default;
};

// A run on one case of an exercise. It brings all that it needs, and runs in a new folder.
struct Trial {
  std::vector<SourceFile> sources;  // headers too
  Edits files;                      // the bytes of its input files, by their names
  std::string input;
  std::string outputFile;  // if it is to write its result there, and not to stdout
  bool isConfined = false;
  bool skipsKernels = false;  // the simulator accepts each launch, and runs nothing

  bool operator==(const Trial&) const = default;
};

struct ProgramJob {
  std::vector<std::string> files;  // as the user typed them
  std::vector<std::string> flags;  // as for nvcc
  std::vector<std::string> arguments;
  std::string folder;  // where it runs and where relative names start; empty is ours
  bool check = false;
  bool profile = false;  // reports its Speed
  std::optional<Trial> trial;
  Edits typed;  // texts that take the place of files, by the files' real paths

  bool operator==(const ProgramJob&) const = default;
};

// All the launches of one kernel with one shape. The counts are their sums.
struct LaunchGroup {
  Launch launch;
  std::uint64_t times = 0;
};

struct ProgramRun {
  std::vector<std::string> files;
  bool checked = false;
  // As a shell gives it: 128 and the number of a signal. Nothing unless it ended by itself.
  std::optional<int> exitStatus;
  std::string compilerWarnings;
  std::uint64_t launchesOmitted = 0;
  std::uint64_t findingsOmitted = 0;
  // These are not in the JSON.
  std::vector<SourceFile> sources;  // headers too
  std::vector<LaunchGroup> launchGroups;
  std::uint64_t launchesUngrouped = 0;
  std::string otherOutput;  // what a trial printed besides its result
};

// Without its indentation. Empty if there is no such line.
std::string textOfLine(const std::string& text, int line);
std::string textOfLine(const std::vector<SourceFile>& sources, const SourceLine& where);

}  // namespace warpbook::report
