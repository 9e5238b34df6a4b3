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

// Each of the next two applies where the parameters have the values of `when`.
struct Limit {
  warpbook::report::Values when;
  std::string parameter;
  warpbook::report::Value most;
};

struct LongLaunch {
  warpbook::report::Values when;
  std::string parameter;  // its milliseconds
};

// What a GPU that may have a watchdog is spared.
struct Guard {
  std::vector<Limit> limits;
  std::vector<LongLaunch> longLaunches;
  std::int64_t longestSafeMs = 0;
  bool untriedEdits = false;  // Warpbook has not seen the edited code come to an end
};

// The values to run with in place of those that are too large.
warpbook::report::Values heldDown(const Guard& guard, const warpbook::report::Values& values);

// Why this must not run on `device` at all, or nothing.
warpbook::report::Phrase objection(const Guard& guard, const warpbook::report::Values& values,
                                   const std::string& device);

struct Lesson {
  std::string title;
  std::vector<Parameter> parameters;
  Guard guard;
  std::map<std::string, std::string> strings;
};

// Each export has its own.
Lesson describeLesson();

std::string inWords(const warpbook::report::Phrase& phrase);

// Prints it, and returns the exit status.
int printVerdict();

}  // namespace kit::standalone
