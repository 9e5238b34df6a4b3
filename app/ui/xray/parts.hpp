// The parts of the X-ray that keep no state of their own. All but the heading need a film.
#pragma once

#include "ui/xray/looks.hpp"

namespace warpbook::ui {

// The launch, the block, and where the figures come from. `measured` is the page's own result.
void drawXrayHeading(Xray& xray, Box row, const report::Report* measured, const Strings& say);

// The buttons and the scrubber.
inline constexpr float kTransportHeight = 50;
void drawTransport(Xray& xray, Box box, const Strings& say);

// Every lane of the block, beside the strips. Its height depends on the number of warps.
float warpsHeight(const Trace& trace);
void drawWarps(Xray& xray, Box box, const Strings& say);

// Each array as a strip, with what the whole block reads and writes at this step.
void drawArrayStrips(const Xray& xray, Box box, const Strings& say);

// Each array's cells, in ImGui's layout within a window that scrolls.
void drawArrayCells(const Xray& xray, std::uint32_t array);

// The chosen warp's lanes, between the cells that they read and those that they write.
void drawFlow(Xray& xray, Box box, const Strings& say);

// The sectors, or the banks, of the chosen request.
void drawCost(Xray& xray, Box box, const Strings& say);

// The finding that the reader went to. Takes its room off the top of `box`.
void drawMoment(Xray& xray, Box& box, const Strings& say);

}  // namespace warpbook::ui
