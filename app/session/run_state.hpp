// How the runs stand, for the views of the open page.
#pragma once

#include <optional>

#include "process/activity.hpp"
#include "report/report.hpp"

namespace warpbook::session {

struct RunState {
  std::optional<process::Activity> activity;  // nothing when nothing runs
  // The same, once the reader has waited long enough for it to be worth showing.
  std::optional<process::Activity> slowActivity;
  std::optional<report::Progress> sweep;
  bool isOutdated = false;  // the page's result is not of its settings, edits and device
  int resultsReceived = 0;  // of pages and exercises
};

}  // namespace warpbook::session
