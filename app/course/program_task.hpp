// What a whole program must do to answer an exercise: its cases, and the rules that it keeps.
// docs/instructors/assignments.md describes the keys.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/milliseconds.hpp"
#include "report/program.hpp"

namespace warpbook::course {

inline constexpr std::size_t kMostProgramCases = 100;
inline constexpr std::int64_t kMostRandomNumbers = 1'000'000;  // of one case

// What a goal can limit besides the simulator's counts. The last needs a GPU.
inline constexpr auto kProgramCounts = std::to_array<std::string_view>(
    {"launches", "copies_to_device", "copies_to_host", "bytes_to_device", "bytes_to_host",
     "streams", "modelled_kernel_us", "modelled_busy_us", "measured_kernel_us"});
inline constexpr std::string_view kMeasuredCount = kProgramCounts.back();

struct RandomNumbers {
  std::int64_t count = 0;
  double least = 0;
  double most = 0;
  bool areWhole = false;
};

struct ProgramCase {
  struct InputLine {
    std::string text;
    std::optional<RandomNumbers> random;  // in place of the text
  };

  std::string name;  // what the student is told of it
  std::vector<std::string> arguments;
  std::vector<InputLine> input;  // its stdin, unless it has a file for that
  Path inputFile;
  std::vector<Path> files;  // put in its working folder
  std::string outputFile;   // that holds its result; empty is stdout
  Path expected;            // empty if the reference prints that
  double tolerance = 0;
  double weight = 1;
  bool isHidden = false;
  bool isOnGpu = false;  // it is there only to be timed, and the simulator does not run it
};

struct ProgramTask {
  std::vector<ProgramCase> cases;
  std::vector<report::SourceFile> given;  // sources and headers that are built with the answer
  std::string includedAs;                 // the name by which a given file includes the answer
  std::vector<std::string> flags;
  Path reference;  // a program for the CPU; if empty, the solution gives the expected outputs
  std::vector<std::string> mustUse;  // names, or <<<
  std::vector<std::string> mustNotUse;
  std::vector<std::string> failingWarnings;  // kinds of finding
  std::vector<std::string> ignoredLines;     // an output line that holds one is not compared
  bool needsKernels = true;
  Milliseconds timeLimit{20'000};  // of each case
};

}  // namespace warpbook::course
