#include "ui/views/header_view.hpp"

#include <numbers>

#include "ui/exports.hpp"
#include "ui/figures/picture.hpp"
#include "ui/platform/trace.hpp"
#include "ui/views/lessons_view.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

// Four lanes of a warp, a little out of step.
void drawLogo(const Box& box) {
  const ImVec2 start = box.corner + px(6, 6);
  int lane = 0;
  for (const float indent : {0.0F, 4.0F, 8.0F, 4.0F}) {
    Box{start + ImVec2(px(indent), px(5) * static_cast<float>(lane)), px(15, 3)}.fill(
        colours().group(lane == 2 ? 1 : 0), px(1));
    ++lane;
  }
}

bool themeButton(const Box& box) {
  const bool pressed = button("theme", box, "", Emphasis::Quiet);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 centre = box.corner + box.size / 2;
  canvas.AddCircle(centre, px(8), colours().text, 0, 1.5F * theme().scale);
  canvas.PathArcTo(centre, px(8), std::numbers::pi_v<float> / 2, 3 * std::numbers::pi_v<float> / 2);
  canvas.PathFillConvex(colours().text);
  return pressed;
}

bool deviceButton(Box& bar, const std::string& label, ImU32 dot) {
  const Box box = bar.cutRight(strong(kBodyType - 1).widthOf(label) + px(54), px(6));
  const bool pressed = pressable("device", box);
  box.fill(ImGui::IsItemHovered() ? colours().well : colours().card, box.size.y / 2);
  box.outline(colours().line, box.size.y / 2);
  strong(kBodyType - 1).drawIn(box.corner + px(27, 0), box.size, label);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddCircleFilled(box.corner + ImVec2(px(15), box.size.y / 2), px(5), dot);
  const ImVec2 tip(box.end().x - px(15), box.corner.y + box.size.y / 2 + px(3));
  canvas.AddTriangleFilled(tip, tip + px(-4, -5), tip + px(4, -5), colours().muted);
  if (pressed) ImGui::OpenPopup("devices");
  return beginMenu("devices", box, px(420));
}

void drawPlaygroundButtons(Workbook& workbook, Box& bar) {
  const wording::Strings& say = workbook.say();
  Playground& playground = workbook.playground();
  if (buttonAtRight("open", bar, say("playground.open"), Emphasis::Quiet))
    workbook.askToPickFiles();
  if (playground.isEmpty()) return;
  if (playground.isSlow()) {
    if (button("stop", bar.cutRight(px(150), px(6)), say("ui.stop"), Emphasis::Danger))
      playground.stop();
    return;
  }
  if (button("run", bar.cutRight(px(72), px(6)), say("ui.run"), Emphasis::Outlined))
    playground.ask(Playground::Mode::Run);
  if (ImGui::IsItemHovered()) tooltip(say("playground.about_run"));
  if (button("check", bar.cutRight(px(72), px(6)), say("playground.check"), Emphasis::Primary))
    playground.ask(Playground::Mode::Check);
  if (ImGui::IsItemHovered()) tooltip(say("playground.about_check"));
}

void drawRunButtons(Workbook& workbook, Box& bar) {
  if (workbook.showsPlayground()) return drawPlaygroundButtons(workbook, bar);
  const wording::Strings& say = workbook.say();
  const bool ofExercise = workbook.page().exercise() != nullptr;
  if (ofExercise && !workbook.preferences().presenting) {
    if (buttonAtRight("hand-in", bar, say("export.hand_in"), Emphasis::Quiet))
      exportAnswers(workbook);
    if (ImGui::IsItemHovered()) tooltip(say("export.answers"));
  }
  if (!ofExercise && buttonAtRight("reset", bar, say("ui.reset"), Emphasis::Quiet))
    workbook.page().settings.clear();
  const Box box = bar.cutRight(px(72), px(6));
  if (workbook.slowActivity()) {
    if (button("stop", box, say("ui.stop"), Emphasis::Danger)) workbook.stop();
  } else if (button("run", box, say(ofExercise ? "playground.check" : "ui.run"),
                    Emphasis::Primary)) {
    workbook.runEdits();
  }
}

void drawXrayButton(Workbook& workbook, Box& bar) {
  if (!workbook.canShowXray()) return;
  const bool isShown = workbook.showsXray();
  const std::string label = workbook.say()("xray.name");
  if (button("xray", bar.cutRight(px(80), px(6)), isShown ? "✓ " + label : label,
             isShown ? Emphasis::Primary : Emphasis::Outlined))
    workbook.showXray(!isShown);
  if (ImGui::IsItemHovered()) tooltip(workbook.say()("xray.about_open"));
}

void drawTitle(Workbook& workbook, Box bar) {
  const Type type = strong(kLargeType - 2);
  const std::string playground = workbook.say()("playground.title");
  const std::string& title =
      workbook.showsPlayground() ? playground : workbook.page().lesson->title(workbook.language());
  if (hasRoomForLessons(workbook)) return type.drawIn(bar.corner, bar.size, title);
  const Box opener = bar.cutLeft(std::min(bar.size.x, type.widthOf(title) + px(26)));
  if (pressable("lessons", opener)) ImGui::OpenPopup("lessons");
  type.drawIn(opener.corner, opener.size - px(20, 0), title);
  muted(kSmallType - 3).drawIn(opener.corner, opener.size - px(4, 0), "▼", 1);
  drawLessonsMenu(workbook, opener);
}

}  // namespace

void HeaderView::draw(Workbook& workbook, Box bar) {
  encoding_.update(workbook);
  const wording::Strings& say = workbook.say();
  drawLogo(bar.cutLeft(px(36)));
  if (hasRoomForLessons(workbook)) {
    const Box name = bar.cutLeft(px(kLessonsWidth + kGap - 36 + 4));
    strong(kLargeType - 2).drawIn(name.corner, name.size, "Warpbook");
  }

  Preferences& preferences = workbook.preferences();
  if (buttonAtRight("present", bar, say(preferences.presenting ? "ui.leave" : "ui.present"),
                    Emphasis::Quiet))
    preferences.presenting ^= true;
  if (button("keys", bar.cutRight(px(30)), "?", Emphasis::Quiet)) ImGui::OpenPopup("keys");
  if (ImGui::IsItemHovered()) tooltip(say("keys.title"));
  if (themeButton(bar.cutRight(px(32)))) preferences.dark ^= true;
  if (ImGui::IsItemHovered()) tooltip(say("ui.theme"));
  if (button("language", bar.cutRight(px(44)), say("ui.other_language"), Emphasis::Quiet))
    workbook.switchLanguage();
  if (!preferences.presenting && workbook.propertiesPage() != nullptr &&
      buttonAtRight("properties", bar, say("ui.properties"), Emphasis::Quiet)) {
    ImGui::OpenPopup("properties");
  }
  if (!preferences.presenting) encoding_.draw(workbook, bar);
  const report::Device* device = workbook.device();
  const ImU32 dot =
      workbook.deviceKind() == report::DeviceKind::Gpu ? colours().good : colours().group(1);
  if (deviceButton(bar,
                   device != nullptr ? wording::describe(*device, say) : say("ui.looking_for_gpu"),
                   device != nullptr ? dot : colours().muted)) {
    drawDeviceMenu(workbook);
    ImGui::EndPopup();
  }
  drawRunButtons(workbook, bar);
  drawXrayButton(workbook, bar);
  drawTitle(workbook, bar);
  drawProperties(workbook);
}

void HeaderView::drawDeviceMenu(Workbook& workbook) {
  const wording::Strings& say = workbook.say();
  if (workbook.device() == nullptr) {
    paragraph(say("ui.looking_for_gpu"));
    return;
  }
  const auto offer = [&](const report::Device& device, bool usable, const std::string& remark) {
    ImGui::BeginDisabled(!usable);
    if (menuItem((device.host.empty() ? "device." : "remote.") + devices::deviceArgument(device),
                 wording::describe(device, say), device == *workbook.device())) {
      workbook.useDevice(device);
    }
    ImGui::EndDisabled();
    ImGui::Indent(px(kMenuIndent));
    if (!remark.empty()) paragraph(remark, muted());
    ImGui::Unindent(px(kMenuIndent));
  };
  using State = remote::LinkStatus::State;
  if (const auto& link = workbook.link();
      link.state == State::Open || link.state == State::GivenBack) {
    for (const devices::Gpu& gpu : link.site.survey.gpus) {
      offer(gpu.device, gpu.problem.empty(), say(gpu.problem));
    }
    if (link.site.survey.gpus.empty()) offer(link.site.simulator, true, "");
    if (link.state == State::Open && menuItem("link-close", say("via.give_back")))
      workbook.cancelLink();
  } else if (link.state == State::Failed || link.state == State::Cancelled) {
    if (menuItem("link-open", say("via.again"))) workbook.openLink();
  }
  const Devices& devices = *workbook.devices();
  for (const devices::Gpu& gpu : devices.survey.gpus) {
    const bool chosenForUs = gpu.device == devices.initial.device;
    offer(gpu.device, gpu.problem.empty(), say(chosenForUs ? devices.initial.reason : gpu.problem));
  }
  offer(devices.simulator, true, say("ui.about_simulator"));
  if (!devices.survey.problem.empty() && workbook.linkCommand().empty())
    notice(say(devices.survey.problem), colours().warning);
}

void HeaderView::drawProperties(Workbook& workbook) {
  const std::string title =
      workbook.device() != nullptr ? wording::describe(*workbook.device(), workbook.say()) : "";
  const bool open = beginDialog("properties", px(900, 620), title, workbook.say()("ui.close"));
  workbook.showProperties(open);
  if (!open) return;

  const Page& page = *workbook.propertiesPage();
  const wording::Strings& say = page.text.strings;
  if (workbook.isOutdated(page)) {
    paragraph(say("activity.running"), muted(kBodyType));
  } else {
    const report::Report& report = *page.report();
    trace::state("properties", report.device.name);
    if (report.error) notice(say(report.error->explanation), colours().bad);
    drawPictures(report, propertiesPicture_, say);
  }
  ImGui::EndPopup();
}

}  // namespace warpbook::ui
