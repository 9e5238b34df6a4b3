// The menu of a right click in the editor.
#pragma once

#include <imgui.h>

#include <optional>

#include "wording/strings.hpp"

namespace warpbook::ui {

inline constexpr const char* kContextMenu = "editor-menu";

// Each item stands for one of the editor's keys. Returns that of the item that was chosen.
std::optional<ImGuiKeyChord> drawContextMenu(const wording::Strings& say);

}  // namespace warpbook::ui
