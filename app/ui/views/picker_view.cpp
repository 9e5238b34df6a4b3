#include "ui/views/picker_view.hpp"

#include <utility>
#include "base/numbers.hpp"
#include "text/source_text.hpp"
#include "ui/draw/field.hpp"
#include "ui/draw/frame_trace.hpp"

namespace warpbook::ui {
namespace {

void drawFolderIcon(const Box& box) {
  const ImVec2 corner = box.corner + (box.size - px(16, 13)) / 2;
  Box{corner, px(8, 5)}.fill(colours().group(1), px(2));
  Box{corner + px(0, 2), px(16, 11)}.fill(colours().group(1), px(2));
}

bool tickBox(const std::string& name, const Box& box, bool ticked) {
  const bool pressed = pressable(name, box);
  const Box square{box.corner + (box.size - px(16, 16)) / 2, px(16, 16)};
  if (ticked) {
    square.fill(colours().accent, px(4));
    strong(kSmallType - 1, colours().onAccent).drawIn(square.corner, square.size, "✓", 0.5F);
  } else {
    square.outline(ImGui::IsItemHovered() ? colours().accent : colours().muted, px(4));
  }
  return pressed;
}

bool entry(const std::string& name, const Box& box, const Type& type) {
  const bool pressed = pressable("pick." + name, box);
  if (!ImGui::IsItemVisible()) return pressed;
  if (ImGui::IsItemHovered()) box.fill(colours().well, px(6));
  type.drawIn(box.corner + px(6, 0), box.size - px(12, 0), name);
  return pressed;
}

}  // namespace

void PickerView::enter(const Path& folder) {
  folder_ = folder;
  listing_ = session::listFolder(folder_);
  typed_ = folder_;
  problem_ = {};
  if (!listing_.problem.empty()) problem_ = {"file.unreadable", {folder_, listing_.problem}};
  if (listing_.cutShort) problem_ = {"playground.too_many", {grouped(session::kMostListed)}};
}

void PickerView::draw(const session::Playground& playground, const Strings& say, Requests& asked) {
  if (std::exchange(opening_, false)) {
    std::error_code ignored;
    if (folder_.empty())
      folder_ = playground.isEmpty() || playground.isUnnamed()
                    ? std::filesystem::current_path(ignored)
                    : playground.folder();
    enter(Path(folder_));
    ticked_.clear();
    newName_ = Path(playground.selection().file).filename();
    ImGui::OpenPopup("picker");
  }
  const bool saves = purpose_ == Purpose::SaveAs;
  if (!beginDialog("picker", px(720, 560),
                   say(saves ? "playground.save_title" : "playground.open_title"), say("ui.close")))
    return;
  trace::state("dialog", "picker");
  std::vector<Path> chosen = drawPath(say);
  if (!problem_.empty()) {
    notice(say(problem_), colours().warning);
    trace::state("explanation", say(problem_));
  }

  Box rest = remainingBox();
  {
    const Panel list(folder_.c_str(), rest.cutTop(rest.size.y - px(kControlHeight + 8), px(8)),
                     Panel::Look::Card);
    if (std::vector<Path> clicked = drawEntries(say); !clicked.empty()) chosen = std::move(clicked);
  }
  if (saves) {
    if (!chosen.empty()) newName_ = chosen.front().filename();
    ticked_.clear();
    if (const std::optional<Path> file = drawNewName(rest, say)) {
      asked.emplace_back(ask::SaveProgramAs{*file});
      ImGui::CloseCurrentPopup();
    }
    return ImGui::EndPopup();
  }
  if (!ticked_.empty() &&
      buttonAtRight("open-ticked", rest,
                    say("playground.open_ticked", std::to_string(ticked_.size())),
                    Emphasis::Primary))
    chosen.assign(ticked_.begin(), ticked_.end());
  muted().drawIn(rest.corner, rest.size, say("playground.how_to_pick"));
  if (!chosen.empty()) {
    asked.emplace_back(ask::OpenProgram{chosen});
    folder_ = chosen.front().parent_path();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

std::optional<Path> PickerView::drawNewName(Box row, const Strings& say) {
  const bool pressed = buttonAtRight("save-here", row, say("playground.save"), Emphasis::Primary);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const bool entered = field("name", row, newName_, say("playground.name_hint"));
  if ((!pressed && !entered) || newName_.empty()) return std::nullopt;
  Path file = session::typedPath(newName_, folder_);
  std::error_code ignored;
  if (is_directory(file, ignored)) {
    enter(file);
    return std::nullopt;
  }
  if (!file.has_extension()) file += ".cu";
  if (!exists(file, ignored)) return file;
  problem_ = {"playground.name_taken", {file}};
  return std::nullopt;
}

std::vector<Path> PickerView::drawPath(const Strings& say) {
  Box row = takeRow(px(kControlHeight));
  const ImVec2 below = ImGui::GetCursorScreenPos();
  const std::string up = say("playground.up");
  const std::string home = say("playground.home");
  if (button("pick-up", row.cutLeft(buttonWidth(up), px(6)), up)) enter(folder_.parent_path());
  if (button("pick-home", row.cutLeft(buttonWidth(home), px(6)), home))
    enter(session::typedPath("~", "/"));
  static const std::optional<Path> windows = session::windowsUsersFolder();
  if (windows && button("pick-windows", row.cutLeft(buttonWidth("Windows"), px(6)), "Windows"))
    enter(*windows);
  if (ImGui::IsWindowAppearing() && purpose_ == Purpose::Open) ImGui::SetKeyboardFocusHere();
  const bool entered = field("path", row, typed_, say("playground.path_hint"));
  ImGui::SetCursorScreenPos(below);
  if (!entered) return {};

  std::vector<Path> paths = session::typedPaths(typed_, folder_);
  std::error_code ignored;
  if (paths.size() == 1 && is_directory(paths.front(), ignored)) {
    enter(paths.front());
    return {};
  }
  for (const Path& path : paths) {
    if (exists(path, ignored)) continue;
    problem_ = {"playground.not_there", {path}};
    return {};
  }
  // Headers that were copied along with the sources are found through #include.
  const Path first = paths.front();
  std::erase_if(paths, [](const Path& path) { return !isSourceName(path); });
  if (paths.empty()) problem_ = {"playground.no_source", {first}};
  return paths;
}

std::vector<Path> PickerView::drawEntries(const Strings& say) {
  std::vector<Path> chosen;
  Path entered;
  if (listing_.sources.empty()) paragraph(say("playground.none_here"), muted());
  const float pitch = px(26);
  Box rest = takeRow(pitch * static_cast<float>(listing_.sources.size() + listing_.folders.size()));
  for (const std::string& name : listing_.sources) {
    Box row = rest.cutTop(pitch);
    const Path file = folder_ / name;
    const Box tick = row.cutLeft(pitch);
    if (purpose_ == Purpose::Open && tickBox("tick." + name, tick, ticked_.contains(file)) &&
        ticked_.erase(file) == 0)
      ticked_.insert(file);
    if (!entry(name, row, strong(kBodyType - 1))) continue;
    ticked_.insert(file);
    chosen.assign(ticked_.begin(), ticked_.end());
  }
  for (const std::string& name : listing_.folders) {
    Box row = rest.cutTop(pitch);
    const Box icon = row.cutLeft(pitch);
    if (ImGui::IsRectVisible(icon.corner, icon.end())) drawFolderIcon(icon);
    if (entry(name, row, {kBodyType - 1})) entered = folder_ / name;
  }
  if (!entered.empty()) enter(entered);
  return chosen;
}

}  // namespace warpbook::ui
