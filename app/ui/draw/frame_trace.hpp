// What is on the screen, for a program that drives the window: the tests and the benchmarks.
// With WARPBOOK_TRACE=FILE, that file holds a JSON description of the latest frame.
#pragma once

#include <string>

namespace warpbook::ui::trace {

bool enabled();

// Seconds on the monotonic clock, which all processes share.
double now();

// Records where ImGui's last item is, if it is in sight.
void markItem(const std::string& name);

// Records something that this frame shows.
void state(const std::string& name, const std::string& value);

// Call once the frame is on the screen.
void endFrame();

}  // namespace warpbook::ui::trace
