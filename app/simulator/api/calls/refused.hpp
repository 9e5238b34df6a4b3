// Stands in for an entry point that is not simulated, so that a program which calls it is told
// its name and gets a status, where the loader would have ended it.
#pragma once

namespace warpbook::simulator {

// Each of the two libraries defines its own. Returns the not-supported status.
int refuseEntryPoint(const char* name);

}  // namespace warpbook::simulator

// Weak, so that a real definition takes its place. The arguments are never looked at.
#define WARPBOOK_REFUSED(name) \
  extern "C" [[gnu::weak]] int name() { return warpbook::simulator::refuseEntryPoint(#name); }
