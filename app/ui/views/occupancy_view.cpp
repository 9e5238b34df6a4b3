#include "ui/views/occupancy_view.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/figures/plot.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

using report::Occupancy;

// The shortest bar decides.
void drawLimits(const Occupancy& occupancy, const Strings& say) {
  const auto limits = wording::limitsOf(occupancy);
  const std::array<std::string, 4> needs = {
      say("occupancy.needs_warps", grouped((occupancy.threads + 31) / 32)),
      say("occupancy.needs_registers", grouped(occupancy.registers)),
      say("occupancy.needs_shared", byteSize(occupancy.sharedBytes)), ""};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
  for (std::size_t index = 0; index < limits.size(); ++index) {
    const auto& [key, blocks] = limits[index];
    const bool binding = blocks == occupancy.blocks;
    Box row = takeRow(px(20));
    const auto write = [](const Box& box, const Type& type, const std::string& text) {
      type.drawIn(box.corner, box.size, text);
    };
    write(row.cutLeft(px(116)), binding ? strong(kSmallType) : Type{kSmallType}, say(key));
    write(row.cutLeft(px(130)), muted(), needs[index]);
    const int most = std::max(1, occupancy.limits.blocks);
    const float share =
        blocks < 0 ? 1 : static_cast<float>(std::min(blocks, most)) / static_cast<float>(most);
    const Box bar = row.cutLeft((row.size.x - px(150)) * share, px(6));
    Box{bar.corner + px(0, 3), bar.size - px(0, 6)}.fill(
        binding ? colours().group(1) : tint(colours().muted, 0.3F), px(2));
    write(row, binding ? strong(kSmallType) : muted(),
          blocks < 0 ? say("occupancy.no_limit") : say("occupancy.room", grouped(blocks)));
  }
  ImGui::PopStyleVar();
}

void drawOccupancyCurve(const Occupancy& occupancy, const Strings& say) {
  const double percentOfWarp = 100.0 / std::max(1, occupancy.mostWarps);
  std::vector<double> threads;
  std::vector<double> percents;
  for (const int blocks : occupancy.blocksByWarps) {
    const auto warps = static_cast<double>(threads.size() + 1);
    threads.push_back(32 * warps);
    percents.push_back(blocks * warps * percentOfWarp);
  }
  const Plot plot(remainingBox(), say("occupancy.x_axis"), say("occupancy.y_axis"));
  if (!plot) return;
  ImPlot::SetupAxesLimits(0, 1056, 0, 108, ImPlotCond_Always);
  ImPlot::SetupAxisTicks(ImAxis_X1, 0, 1024, 9);
  ImPlot::SetupAxisTicks(ImAxis_Y1, 0, 100, 5);
  Plot::line(threads, percents, colours().group(0), ImPlotMarker_Circle, 2);
  Plot::line({static_cast<double>(occupancy.threads)}, {occupancy.warps() * percentOfWarp},
             colours().group(1), ImPlotMarker_Diamond, 8);
  if (!Plot::hovered() || threads.empty()) return;
  const std::size_t nearest = std::clamp<long>(std::lround(ImPlot::GetPlotMousePos().x / 32) - 1, 0,
                                               std::ssize(threads) - 1);
  tooltip(say("occupancy.hint", Plot::tickText(threads[nearest]),
              grouped(occupancy.blocksByWarps[nearest]), grouped(std::lround(percents[nearest]))));
}

}  // namespace

void drawOccupancy(const report::Report& report, const Strings& say) {
  const Occupancy* occupancy = wording::mainOccupancy(report);
  if (occupancy == nullptr) {
    paragraph(say("occupancy.none"), muted(kBodyType));
    return;
  }
  paragraph(wording::describe(*occupancy, say));
  trace::state("occupancy", wording::describe(*occupancy, say));
  drawLimits(*occupancy, say);
  takeRow(px(2));
  const std::string api = report.device.kind == report::DeviceKind::Gpu
                              ? say("occupancy.api", grouped(occupancy->blocksByApi)) + " "
                              : "";
  paragraph(api + say("occupancy.curve", report.device.name), muted());
  drawOccupancyCurve(*occupancy, say);
}

}  // namespace warpbook::ui
