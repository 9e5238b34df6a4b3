#include "ui/editor/context_menu.hpp"

#include "ui/draw/widgets.hpp"

namespace warpbook::ui {
namespace {

struct Item {
  const char* name;
  ImGuiKeyChord key;  // with Ctrl
  const char* shown;
  bool beginsGroup = false;
};

constexpr Item kItems[] = {{"undo", ImGuiKey_Z, "Z"},
                           {"redo", ImGuiKey_Y, "Y"},
                           {"cut", ImGuiKey_X, "X", true},
                           {"copy", ImGuiKey_C, "C"},
                           {"paste", ImGuiKey_V, "V"},
                           {"select_all", ImGuiKey_A, "A"},
                           {"duplicate", ImGuiKey_D, "D", true},
                           {"comment", ImGuiKey_Slash, "/"},
                           {"find", ImGuiKey_F, "F", true},
                           {"replace", ImGuiKey_H, "H"},
                           {"go_to_line", ImGuiKey_G, "G"}};

}  // namespace

std::optional<ImGuiKeyChord> drawContextMenu(const wording::Strings& say) {
  if (!ImGui::IsPopupOpen(kContextMenu)) return std::nullopt;
  ImGui::SetNextWindowSizeConstraints({px(270), 0}, {px(270), ImGui::GetMainViewport()->Size.y});
  if (!ImGui::BeginPopup(kContextMenu)) return std::nullopt;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
  std::optional<ImGuiKeyChord> chosen;
  for (const Item& item : kItems) {
    if (item.beginsGroup) ImGui::Separator();
    const std::string name = std::string("edit_menu.") + item.name;
    if (menuItem(name, say(name))) chosen = ImGuiMod_Ctrl | item.key;
    muted(kSmallType - 1)
        .drawIn(ImGui::GetItemRectMin(), ImGui::GetItemRectSize() - px(8, 0),
                std::string("Ctrl+") + item.shown, 1);
  }
  ImGui::PopStyleVar();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace warpbook::ui
