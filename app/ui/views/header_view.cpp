#include "ui/views/header_view.hpp"

#include <numbers>

#include "ui/draw/frame_trace.hpp"
#include "ui/figures/picture.hpp"
#include "ui/views/device_view.hpp"
#include "ui/views/encoding_view.hpp"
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

void drawPlaygroundButtons(const session::Playground& playground, Box& bar, const Strings& say,
                           Requests& asked) {
  if (playground.isEmpty()) return;
  if (playground.isSlow()) {
    if (button("stop", bar.cutRight(px(234), px(6)), say("ui.stop"), Emphasis::Danger))
      asked.emplace_back(ask::StopProgram{});
    return;
  }
  if (button("profile", bar.cutRight(px(78), px(6)), say("playground.profile"), Emphasis::Outlined))
    asked.emplace_back(ask::RunProgram{session::ProgramMode::Profile});
  if (ImGui::IsItemHovered()) tooltip(say("playground.about_profile"));
  if (button("run", bar.cutRight(px(72), px(6)), say("ui.run"), Emphasis::Outlined))
    asked.emplace_back(ask::RunProgram{session::ProgramMode::Run});
  if (ImGui::IsItemHovered()) tooltip(say("playground.about_run"));
  if (button("check", bar.cutRight(px(72), px(6)), say("playground.check"), Emphasis::Primary))
    asked.emplace_back(ask::RunProgram{session::ProgramMode::Check});
  if (ImGui::IsItemHovered()) tooltip(say("playground.about_check"));
}

void drawRunButtons(const OpenPage& open, Box& bar, Requests& asked) {
  const Strings& say = open.say;
  const bool ofExercise = open.page.exercise() != nullptr;
  if (ofExercise && !open.preferences.presenting) {
    if (buttonAtRight("hand-in", bar, say("export.hand_in"), Emphasis::Quiet))
      asked.emplace_back(ask::Export::Answers);
    if (ImGui::IsItemHovered()) tooltip(say("export.answers"));
  }
  const bool isAsOpened = open.page.settings == open.page.currentStep().opening.settings;
  if (!ofExercise && (open.sight.showsEverything() || !isAsOpened) &&
      buttonAtRight("reset", bar, say("ui.reset"), Emphasis::Quiet))
    asked.emplace_back(ask::ResetSettings{});
  if (!ofExercise && !open.sight.hasCode() && !open.runs.slowActivity) return;
  const Box box = bar.cutRight(px(72), px(6));
  if (open.runs.slowActivity) {
    if (button("stop", box, say("ui.stop"), Emphasis::Danger)) asked.emplace_back(ask::Stop{});
  } else if (button("run", box, say(ofExercise ? "playground.check" : "ui.run"),
                    Emphasis::Primary)) {
    asked.emplace_back(ask::Run{});
  }
}

void drawXrayButton(bool isShown, Box& bar, const Strings& say, Requests& asked) {
  const std::string label = say("xray.name");
  if (button("xray", bar.cutRight(px(80), px(6)), isShown ? "✓ " + label : label,
             isShown ? Emphasis::Primary : Emphasis::Outlined))
    asked.emplace_back(ask::ToggleXray{});
  if (ImGui::IsItemHovered()) tooltip(say("xray.about_open"));
}

void drawLessonTitle(const HeaderView::Content& content, Box bar, Requests& asked) {
  const OpenPage& open = content.open;
  const bool ofPlayground = content.screen.isOfPlayground();
  const Type type = strong(kLargeType - 2);
  const std::string playground = open.say("playground.title");
  const std::string& title =
      ofPlayground ? playground : open.page.lesson->title(open.preferences.language);
  if (content.hasLessonList) return type.drawIn(bar.corner, bar.size, title);
  const Box opener = bar.cutLeft(std::min(bar.size.x, type.widthOf(title) + px(26)));
  if (pressable("lessons", opener)) ImGui::OpenPopup("lessons");
  type.drawIn(opener.corner, opener.size - px(20, 0), title);
  muted(kSmallType - 3).drawIn(opener.corner, opener.size - px(4, 0), "▼", 1);
  drawLessonsMenu({content.pages, ofPlayground, open.preferences.language, open.say}, opener,
                  asked);
}

bool searchButton(const Box& box, const Strings& say) {
  const bool pressed = button("search", box, "", Emphasis::Quiet);
  if (ImGui::IsItemHovered()) tooltip(say("search.about"));
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 centre = box.corner + box.size / 2 - px(2, 2);
  canvas.AddCircle(centre, px(6), colours().text, 0, 1.5F * theme().scale);
  canvas.AddLine(centre + px(4, 4), centre + px(9, 9), colours().text, 1.8F * theme().scale);
  return pressed;
}

// When presenting, it takes the place of the buttons that a class has no use for.
void drawViewMenu(const HeaderView::Content& content, Box& bar, Requests& asked) {
  const Strings& say = content.open.say;
  const Preferences& preferences = content.open.preferences;
  const std::string label = say("panes.menu") + " ▼";
  const Box opener = bar.cutRight(buttonWidth(label), px(4));
  if (button("views", opener, label, Emphasis::Quiet)) ImGui::OpenPopup("views");
  if (!beginMenu("views", opener, px(300))) return;
  const bool isXray = content.screen.is<session::XrayScreen>();
  const auto offer = [&](const std::string& name, Pane pane, std::optional<bool> inXray) {
    const bool isShown = preferences.maximised == pane && inXray.value_or(isXray) == isXray;
    if (!menuItem("view." + name, say("panes." + name), isShown) || isShown) return;
    if (inXray.value_or(isXray) != isXray) asked.emplace_back(ask::ToggleXray{});
    if (preferences.maximised != pane) asked.emplace_back(ask::Maximise{pane});
  };
  offer("whole", Pane::None, std::nullopt);
  offer("text_only", Pane::Text, false);
  offer("code_only", Pane::Code, std::nullopt);
  offer("picture_only", Pane::Picture, false);
  offer("xray_only", Pane::Picture, true);
  ImGui::Separator();
  if (menuItem("view.source", say("panes.source"), preferences.presentsSource))
    asked.emplace_back(ask::Toggle{&Preferences::presentsSource});
  if (menuItem("all-tools", say("panes.all_tools"), preferences.allTools))
    asked.emplace_back(ask::Toggle{&Preferences::allTools});
  if (menuItem("theme", say("ui.theme"))) asked.emplace_back(ask::Toggle{&Preferences::dark});
  Box row = takeRow(px(kControlHeight));
  if (buttonAtRight("zoom-in", row, "+")) asked.emplace_back(ask::Zoom{1});
  if (buttonAtRight("zoom-out", row, "−")) asked.emplace_back(ask::Zoom{-1});
  row.cutLeft(px(kMenuIndent));
  strong(kBodyType - 1)
      .drawIn(row.corner, row.size, say("panes.zoom", std::to_string(preferences.zoomPercent)));
  ImGui::EndPopup();
}

void drawReadersButtons(const HeaderView::Content& content, Box& bar, Requests& asked) {
  const Strings& say = content.open.say;
  if (button("keys", bar.cutRight(px(30)), "?", Emphasis::Quiet)) ImGui::OpenPopup("keys");
  if (ImGui::IsItemHovered()) tooltip(say("keys.title"));
  if (themeButton(bar.cutRight(px(32)))) asked.emplace_back(ask::Toggle{&Preferences::dark});
  if (ImGui::IsItemHovered()) tooltip(say("ui.theme"));
  if (searchButton(bar.cutRight(px(32)), say))
    asked.emplace_back(ask::ShowDialog{session::Dialog::Search});
}

void drawAllToolsButton(const OpenPage& open, Box& bar, Requests& asked) {
  const std::string label = (open.preferences.allTools ? "✓ " : "") + open.say("panes.all_tools");
  if (button("all-tools", bar.cutRight(buttonWidth(label) - px(6)), label, Emphasis::Quiet))
    asked.emplace_back(ask::Toggle{&Preferences::allTools});
  if (ImGui::IsItemHovered()) tooltip(open.say("panes.about_all_tools"));
}

}  // namespace

void HeaderView::draw(const Content& content, Box bar, Requests& asked) {
  const OpenPage& open = content.open;
  const Strings& say = open.say;
  const bool isAtStart = content.screen.is<session::StartScreen>();
  const bool hasName = content.hasLessonList || isAtStart;
  Box home = bar.cutLeft(px(hasName ? kLessonsWidth + kGap + 4 : 36));
  if (pressable("home", home)) asked.emplace_back(ask::ShowStart{});
  if (ImGui::IsItemHovered()) tooltip(say("start.name"));
  drawLogo(home.cutLeft(px(36)));
  if (hasName) strong(kLargeType - 2).drawIn(home.corner, home.size, "Warpbook");

  const Preferences& preferences = open.preferences;
  if (buttonAtRight("present", bar, say(preferences.presenting ? "ui.leave" : "ui.present"),
                    Emphasis::Quiet))
    asked.emplace_back(ask::Toggle{&Preferences::presenting});
  preferences.presenting ? drawViewMenu(content, bar, asked)
                         : drawReadersButtons(content, bar, asked);
  if (button("language", bar.cutRight(px(44)), say("ui.other_language"), Emphasis::Quiet))
    asked.emplace_back(ask::SwitchLanguage{});
  if (!preferences.presenting && !isAtStart) drawAllToolsButton(open, bar, asked);
  if (!preferences.presenting && preferences.allTools &&
      content.pages.find(session::kPropertiesLesson) != nullptr &&
      buttonAtRight("properties", bar, say("ui.properties"), Emphasis::Quiet))
    ImGui::OpenPopup("properties");
  if (!preferences.presenting && content.offersEncodings)
    drawEncodingMenu(encodingSetting(), bar, say, asked);
  drawDeviceChoice(content.devices, bar, say, asked);
  drawProperties(content, asked);
  if (isAtStart) return;

  const bool ofPlayground = content.screen.isOfPlayground();
  const bool isXray = content.screen.is<session::XrayScreen>();
  ofPlayground ? drawPlaygroundButtons(content.playground, bar, say, asked)
               : drawRunButtons(open, bar, asked);
  const bool isOfUse = isXray || open.page.exercise() != nullptr || open.sight.shows(Tool::Xray);
  if (ofPlayground ? !content.playground.isEmpty() : isOfUse)
    drawXrayButton(isXray, bar, say, asked);
  drawLessonTitle(content, bar, asked);
}

void HeaderView::drawProperties(const Content& content, Requests& asked) {
  const report::Device* device = content.devices.device();
  const std::string title = device != nullptr ? wording::describe(*device, content.open.say) : "";
  const bool isOpen = beginDialog("properties", px(900, 620), title, content.open.say("ui.close"));
  if (isOpen != (content.screen.dialog == session::Dialog::DeviceProperties))
    asked.emplace_back(
        ask::ShowDialog{isOpen ? session::Dialog::DeviceProperties : session::Dialog::None});
  if (!isOpen) return;

  const Strings& say = content.pages.find(session::kPropertiesLesson)->text.strings;
  if (content.properties == nullptr) {
    paragraph(say("activity.running"), muted(kBodyType));
  } else {
    const report::Report& report = *content.properties;
    trace::state("properties", report.device.name);
    if (report.error) notice(say(report.error->explanation), colours().bad);
    drawPictures(report, propertiesPicture_, say);
  }
  ImGui::EndPopup();
}

}  // namespace warpbook::ui
