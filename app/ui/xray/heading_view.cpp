#include <algorithm>

#include "base/numbers.hpp"
#include "report/position.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/draw/slider.hpp"
#include "ui/xray/parts.hpp"

namespace warpbook::ui {
namespace {

constexpr std::uint64_t kMostBlockStops = 128;

void drawLaunches(const Xray& xray, Box& row, const Strings& say, Requests& asked) {
  static const std::vector<report::Launch> kNone;
  const auto& launches = xray.report() != nullptr ? xray.report()->launches : kNone;
  const std::uint64_t chosen = xray.aim().launch;
  std::string label;
  if (chosen < launches.size()) label = toString(launches[chosen]);
  if (xray.block() != nullptr) label = toString(xray.replay().trace().launch);
  if (label.empty()) return;
  const bool hasChoice = launches.size() > 1;
  if (hasChoice)
    label =
        say("xray.launch_of", std::to_string(chosen + 1), std::to_string(launches.size()), label);
  const Type type = code(kSmallType);
  const float arrow = hasChoice ? px(28) : 0;
  Box box = row.cutLeft(std::min(type.widthOf(label) + arrow + px(2), 0.56F * row.size.x), px(14));
  const Box opener = box;
  if (hasChoice) {
    if (button("xray.launch", box, "")) ImGui::OpenPopup("launches");
    const ImVec2 tip = box.end() - ImVec2(px(11), box.size.y / 2 - px(3));
    ImGui::GetWindowDrawList()->AddTriangleFilled(tip - px(4, 5), tip + px(4, -5), tip,
                                                  colours().muted);
    box.cutLeft(px(7));
    box.cutRight(px(19));
  }
  type.drawIn(box.corner, box.size, label);
  if (box.hovered() && type.widthOf(label) > box.size.x) tooltip("`" + label + "`");

  ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, px(420)});
  if (!beginMenu("launches", {opener.corner, {px(460), opener.size.y}}, px(460))) return;
  for (std::size_t index = 0; index < launches.size(); ++index) {
    const std::string number = std::to_string(index + 1);
    if (menuItem("xray.launch." + number, number + "   " + toString(launches[index]),
                 index == chosen))
      asked.emplace_back(ask::AimAt{{index, xray.aim().block}});
  }
  ImGui::EndPopup();
}

void drawBlocks(const Xray& xray, Box row, const report::Dimensions& grid, const Strings& say,
                Requests& asked) {
  const std::uint64_t blocks = std::uint64_t{grid[0]} * grid[1] * grid[2];
  auto block = static_cast<std::int64_t>(std::min(xray.aim().block, blocks - 1));
  const Type type = strong(kSmallType);
  const std::string widest = say("xray.block", report::positionText(blocks - 1, grid));
  const Box label = row.cutLeft(type.widthOf(widest) + px(4), px(4));
  type.drawIn(label.corner, label.size, say("xray.block", report::positionText(block, grid)));
  if (blocks < 2) return;
  const std::int64_t before = block;
  const auto last = static_cast<std::int64_t>(blocks - 1);
  if (button("xray.block.back", row.cutLeft(px(24)), "‹", Emphasis::Quiet)) --block;
  const Box track = row.cutLeft(std::min(row.size.x - px(24), px(170)));
  if (button("xray.block.next", row.cutLeft(px(24)), "›", Emphasis::Quiet)) ++block;
  const auto count = static_cast<std::int64_t>(std::min(blocks, kMostBlockStops));
  std::vector<std::int64_t> stops(count);
  for (std::int64_t index = 0; index < count; ++index) {
    stops[index] = static_cast<std::int64_t>(
        static_cast<double>(last) * static_cast<double>(index) / static_cast<double>(count - 1));
  }
  block = std::clamp<std::int64_t>(block, 0, last);
  if (track.size.x > px(30)) slider("xray.block", track, stops, false, block);
  if (block != before)
    asked.emplace_back(ask::AimAt{{xray.aim().launch, static_cast<std::uint64_t>(block)}});
}

// "n = 1,024", for each value that the trace has other than the page's own run.
std::string differences(const Xray& xray, const report::Report& measured) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : xray.values()) {
    const auto* number = std::get_if<std::int64_t>(&value);
    if (measured.values.contains(name) && measured.values.at(name) != value)
      parts.push_back(name + " = " +
                      (number != nullptr ? grouped(*number) : report::toString(value)));
  }
  return join(parts, ", ");
}

std::string measurement(const report::Report& measured, const Strings& say) {
  if (measured.device.kind != report::DeviceKind::Gpu) return {};
  const auto kernel =
      std::ranges::find(measured.timings, report::Phase::Kernel, &report::Timing::phase);
  if (kernel == measured.timings.end()) return {};
  return say("xray.measured", duration(kernel->microseconds),
             replaced(measured.device.name, "NVIDIA ", ""));
}

}  // namespace

void drawXrayHeading(const Xray& xray, Box row, const report::Report* measured, const Strings& say,
                     Requests& asked) {
  const std::string real = measured != nullptr ? measurement(*measured, say) : "";
  const std::optional<process::Activity> activity = xray.activity();
  trace::state("xray.measured", real);
  const std::string smaller = measured != nullptr ? differences(xray, *measured) : "";
  std::string status = say(smaller.empty() ? "xray.simulated" : "xray.simulated_with", smaller);
  if (activity && activity->isNoticeable()) {
    const bool isChecking = !xray.isOutdated() && activity->progress.total == 0;
    status = isChecking ? say("xray.checking") : say(activity->describe());
  }
  const Type type = muted(kTinyType + 1);
  const float width = std::max({type.widthOf(status), strong(type.size).widthOf(real), px(120)});
  Box right = row.cutRight(std::min(width, 0.4F * row.size.x), px(10));
  if (right.hovered())
    tooltip(say("xray.about") + (real.empty() ? "" : "\n" + real + "\n" + status));
  if (!real.empty()) {
    const Box top = right.cutTop(right.size.y / 2);
    strong(kTinyType + 1, colours().accent).drawIn(top.corner, top.size, real, 1);
  }
  type.drawIn(right.corner, right.size, status, 1);

  drawLaunches(xray, row, say, asked);
  const report::Report* report = xray.report();
  if (xray.block() != nullptr) {
    drawBlocks(xray, row, xray.replay().trace().launch.grid, say, asked);
  } else if (report != nullptr && xray.aim().launch < report->launches.size()) {
    drawBlocks(xray, row, report->launches[xray.aim().launch].grid, say, asked);
  }
}

}  // namespace warpbook::ui
