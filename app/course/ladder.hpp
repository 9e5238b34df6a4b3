// What a manifest says of a ladder: one problem solved again and again, with one more idea in each
// rung. docs/students/ladders.md describes the page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/request.hpp"

namespace warpbook::course {

// The parameter whose choices are the rungs.
inline const std::string kRungParameter = "variant";

struct Rung {
  std::string name;
  std::string source;             // its kernel file
  std::string count;              // the one that explains it, as in the JSON
  bool broken = false;            // on purpose, so it has no time
  report::Values watchdogMaxima;  // its largest sizes on a GPU that may have a watchdog
};

struct Ladder {
  // A program of its own, which takes the lesson's parameters. It is built only for a GPU.
  struct Library {
    std::string name;
    report::Recipe recipe;
  };

  std::vector<Rung> rungs;
  std::optional<Library> library;
  report::Values countedAt;                // sizes for the simulator, whatever the sliders say
  std::vector<report::Values> recordedAt;  // what `warpbook record` times
  bool ratedInOperations = false;          // and not in bytes
  std::string ceilingsRoot;                // the course that has the program to measure them
};

}  // namespace warpbook::course
