#include "ui/draw/field.hpp"

#include "ui/draw/frame_trace.hpp"

namespace warpbook::ui {
namespace {

int makeRoom(ImGuiInputTextCallbackData* edit) {
  auto& text = *static_cast<std::string*>(edit->UserData);
  text.resize(edit->BufTextLen);
  edit->Buf = text.data();
  return 0;
}

bool edit(const std::string& name, const Box& box, std::string& text, const std::string& hint,
          bool severalLines) {
  constexpr ImGuiInputTextFlags kFlags =
      ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_EnterReturnsTrue;
  const Type type = code(kBodyType - 1);
  const ImVec2 padding(px(8), (px(kControlHeight) - type.height()) / 2);
  const std::string id = "##" + name;
  box.fill(colours().well, px(6));
  ImGui::SetCursorScreenPos(box.corner);
  ImGui::SetNextItemWidth(box.size.x);
  ImGui::PushFont(type.font(), type.height());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  const bool entered =
      severalLines ? ImGui::InputTextMultiline(id.c_str(), text.data(), text.capacity() + 1,
                                               box.size, kFlags, makeRoom, &text)
                   : ImGui::InputText(id.c_str(), text.data(), text.capacity() + 1,
                                      kFlags | ImGuiInputTextFlags_AutoSelectAll, makeRoom, &text);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  trace::markItem("field." + name);
  if (ImGui::IsItemActive()) box.outline(colours().accent, px(6));
  if (text.empty()) {
    Type{kSmallType, tint(colours().muted, 0.85F)}.drawIn(
        box.corner + px(10, 0), {box.size.x - px(16), px(kControlHeight)}, hint);
  }
  return entered;
}

}  // namespace

bool field(const std::string& name, const Box& box, std::string& text, const std::string& hint) {
  return edit(name, box, text, hint, false);
}

bool textArea(const std::string& name, const Box& box, std::string& text, const std::string& hint) {
  return edit(name, box, text, hint, true);
}

}  // namespace warpbook::ui
