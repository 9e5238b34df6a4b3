// What an exported lesson has in place of Warpbook: its parameters come from its command line, and
// its results are printed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "report/phrase.hpp"
#include "report/request.hpp"

namespace kit::standalone {

struct Parameter {
  std::string name;
  warpbook::report::Value value;
  std::vector<warpbook::report::Value> choices;  // none for a range
  std::int64_t least = 0;
  std::int64_t most = 0;
  // Unless it is set, it is follows * times / dividedBy, rounded up.
  std::string follows;
  std::int64_t times = 1;
  std::string dividedBy;
};

struct Lesson {
  std::string title;
  std::vector<Parameter> parameters;
  std::map<std::string, std::string> strings;
};

// Each export has its own.
Lesson describeLesson();

std::string inWords(const warpbook::report::Phrase& phrase);

// Prints it, and returns the exit status.
int printVerdict();

}  // namespace kit::standalone
