#include "ui/views/tools_view.hpp"

#include "ui/exports.hpp"
#include "ui/platform/trace.hpp"

namespace warpbook::ui {
namespace {

void drawExportMenu(Workbook& workbook, const Box& opener) {
  if (!beginMenu("export", opener, px(340))) return;
  const wording::Strings& say = workbook.say();
  ImGui::BeginDisabled(workbook.page().report() == nullptr);
  if (menuItem("export.json", say("export.json"))) exportJson(workbook);
  if (menuItem("export.csv", say("export.csv"))) exportCsv(workbook);
  ImGui::EndDisabled();
  if (menuItem("export.png", say("export.png"))) workbook.askForScreenshot();
  if (menuItem("export.program", say("export.program"))) exportProgram(workbook);
  if (menuItem("export.answers", say("export.answers"))) exportAnswers(workbook);
  if (menuItem("export.command", say("export.command"))) {
    const std::string line = commandLineOf(workbook);
    ImGui::SetClipboardText(line.c_str());
    workbook.tell({"export.copied", {line}});
  }
  ImGui::EndPopup();
}

// A switch shows that it is on by a tick as well as by its colour.
bool toggle(const char* name, Box& row, bool on, const wording::Strings& say) {
  const std::string label = say(std::string("tools.") + name);
  const Box box = row.cutRight(buttonWidth(label) + px(6), px(2));
  const bool pressed =
      button(name, box, on ? "✓ " + label : label, on ? Emphasis::Primary : Emphasis::Quiet);
  if (ImGui::IsItemHovered()) tooltip(say(std::string("tools.about_") + name));
  return pressed;
}

}  // namespace

void drawTools(Workbook& workbook, Box row) {
  const wording::Strings& say = workbook.say();
  Page& page = workbook.page();
  const Box exporter = row.cutRight(buttonWidth(say("export.menu")), px(2));
  if (toggle("pin", row, page.pinned.has_value(), say)) page.togglePin();
  if (toggle("careful", row, workbook.preferences().careful, say))
    workbook.preferences().careful ^= true;
  if (button("export", exporter, say("export.menu"), Emphasis::Quiet)) ImGui::OpenPopup("export");
  drawExportMenu(workbook, exporter);

  std::vector<Tab> views;
  views.reserve(kViewNames.size());
  for (const std::string_view name : kViewNames) {
    views.push_back({std::string(name), say("tools." + std::string(name))});
  }
  std::string chosen = views[static_cast<std::size_t>(page.view)].name;
  trace::state("view", chosen);
  const Panel panel("views", row, Panel::Look::Bare, kNoScrolling);
  tabs("view", views, chosen);
  const auto picked = static_cast<View>(std::ranges::find(kViewNames, chosen) - kViewNames.begin());
  if (picked != page.view) page.show(picked);
}

}  // namespace warpbook::ui
