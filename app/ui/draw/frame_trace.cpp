#include "ui/draw/frame_trace.hpp"

#include <imgui.h>

#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/files.hpp"

namespace warpbook::ui::trace {
namespace {

const std::string& file() {
  static const std::string name = environmentVariable("WARPBOOK_TRACE");
  return name;
}

nlohmann::json frame;

}  // namespace

bool enabled() { return !file().empty(); }

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void markItem(const std::string& name) {
  if (ImGui::IsItemFocused()) state("focus", name);
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  if (!enabled() || !ImGui::IsRectVisible(corner + size / 2, corner + size / 2)) return;
  frame["items"][name] = {corner.x, corner.y, size.x, size.y};
}

void state(const std::string& name, const std::string& value) {
  if (enabled()) frame["state"][name] = value;
}

void endFrame() {
  if (!enabled()) return;
  frame["number"] = ImGui::GetFrameCount();
  // Renamed into place so that a reader never sees half, and not synced, which would slow the
  // frame.
  const std::string draft = file() + ".part";
  std::ofstream(draft) << frame.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::error_code ignored;
  std::filesystem::rename(draft, file(), ignored);
  frame = {};
}

}  // namespace warpbook::ui::trace
