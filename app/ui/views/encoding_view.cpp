#include "ui/views/encoding_view.hpp"

#include <algorithm>
#include <array>

#include "ui/draw/frame_trace.hpp"

namespace warpbook::ui {
namespace {

// --encoding takes any that iconv knows.
constexpr auto kListedEncodings =
    std::to_array<const char*>({"Windows-1252", "GB18030", "Big5", "CP932", "CP949", "Windows-1250",
                                "Windows-1251", "Windows-1254", kUtf8});

}  // namespace

void drawEncodingMenu(const EncodingSetting& setting, Box& bar, const Strings& say,
                      Requests& asked) {
  trace::state("encoding", setting.encoding());
  const std::string label = setting.encoding() + " ▼";
  const Box opener = bar.cutRight(buttonWidth(label), px(6));
  if (button("encoding", opener, label, Emphasis::Quiet)) ImGui::OpenPopup("encodings");
  if (!beginMenu("encodings", opener, px(380))) return;

  paragraph(say("encoding.about"), muted());
  const std::string usual = EncodingSetting{"", setting.language}.encoding();
  if (menuItem("usual-encoding", say("encoding.by_language", usual), setting.chosen.empty()))
    asked.emplace_back(ask::ChooseEncoding{});
  ImGui::Separator();
  for (const std::string name : kListedEncodings) {
    if (menuItem("encoding." + name, name + " · " + say("encoding.name." + name),
                 name == setting.chosen))
      asked.emplace_back(ask::ChooseEncoding{name});
  }
  if (!setting.chosen.empty() && std::ranges::count(kListedEncodings, setting.chosen) == 0)
    menuItem("given-encoding", setting.chosen, true);
  ImGui::EndPopup();
}

}  // namespace warpbook::ui
