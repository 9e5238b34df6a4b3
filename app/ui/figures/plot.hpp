// An ImPlot plot in the theme's manner, for as long as the object lives.
#pragma once

#include <implot.h>

#include <cmath>
#include <cstdio>

#include "base/numbers.hpp"
#include "ui/draw/widgets.hpp"

namespace warpbook::ui {

class Plot {
 public:
  Plot(const Box& box, const std::string& xLabel, const std::string& yLabel) {
    // The last tick's label may stand half outside the axes, and "100" would be cut to "10".
    // ImPlot pads both sides alike, so the left side's share lies outside the box.
    const ImVec2 overhang = px(14, 0);
    ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, ImPlot::GetStyle().PlotPadding + overhang);
    ImGui::SetCursorScreenPos(box.corner - overhang);
    ImGui::PushFont(theme().fonts.text, px(kSmallType));
    open_ = ImPlot::BeginPlot("##plot", box.size + overhang,
                              ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs);
    if (!open_) return;
    ImPlot::SetupAxes(xLabel.c_str(), yLabel.c_str(), ImPlotAxisFlags_NoGridLines);
    ImPlot::SetupAxisFormat(ImAxis_X1, formatTick);
    ImPlot::SetupAxisFormat(ImAxis_Y1, formatTick);
  }

  ~Plot() {
    if (open_) ImPlot::EndPlot();
    ImGui::PopFont();
    ImPlot::PopStyleVar();
  }

  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;

  // False if it is scrolled out of sight, and nothing may be drawn.
  explicit operator bool() const { return open_; }

  [[nodiscard]] static bool hovered() {
    return Box{ImPlot::GetPlotPos(), ImPlot::GetPlotSize()}.hovered();
  }

  static void line(const std::vector<double>& x, const std::vector<double>& y, ImU32 colour,
                   ImPlotMarker marker, float markerSize) {
    const ImVec4 ink = ImGui::ColorConvertU32ToFloat4(colour);
    ImPlot::SetNextLineStyle(ink, 2 * theme().scale);
    ImPlot::SetNextMarkerStyle(marker, markerSize * theme().scale, ink, 1, ink);
    ImPlot::PlotLine("##line", x.data(), y.data(), static_cast<int>(x.size()));
  }

  static std::string tickText(double value) {
    if (std::abs(value - std::round(value)) < 1e-9) return grouped(std::llround(value));
    std::string text = significant(value, 4);
    if (text.find('.') != std::string::npos && text.find('e') == std::string::npos) {
      text.erase(text.find_last_not_of('0') + 1);
    }
    return text;
  }

 private:
  static int formatTick(double value, char* text, int size, void*) {
    return std::snprintf(text, size, "%s", tickText(value).c_str());
  }

  bool open_ = false;
};

}  // namespace warpbook::ui
