#include "ui/views/encoding_view.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/encoding.hpp"
#include "text/source_text.hpp"
#include "ui/platform/trace.hpp"

namespace warpbook::ui {
namespace {

// --encoding takes any that iconv knows.
constexpr auto kListedEncodings =
    std::to_array<const char*>({"Windows-1252", "GB18030", "Big5", "CP932", "CP949", "Windows-1250",
                                "Windows-1251", "Windows-1254", kUtf8});

// Progress is saved by its changes, so this does not disturb the workbook's own saves.
void rememberEncoding(Workbook& workbook, const std::string& chosen) {
  try {
    saved::ProgressFile file(dataFolder());
    saved::Progress progress = file.load();
    progress.encoding = chosen;
    file.save(progress);
    if (const auto notice = file.takeNotice()) workbook.warn(*notice);
  } catch (const Problem& problem) {
    workbook.warn({"progress.not_saved", {workbook.say()(problem.phrase())}});
  }
}

}  // namespace

void EncodingView::update(Workbook& workbook) {
  const EncodingSetting before = encodingSetting();
  const EncodingSetting now{picked_.value_or(before.chosen), workbook.language()};
  if (std::exchange(picked_, std::nullopt)) rememberEncoding(workbook, now.chosen);
  if (now != before) setEncodingSetting(now);
  const bool changed = now.encoding() != before.encoding();
  if (changed && !readInAssumedEncoding().empty()) {
    workbook.desk().readInNewEncoding();
    workbook.reloadPacks();
    if (workbook.showsPlayground()) workbook.playground().askAgain();
  }

  const std::vector<std::string> files = readInAssumedEncoding();
  if (changed || files != files_) showNote(workbook, files);
}

void EncodingView::showNote(Workbook& workbook, const std::vector<std::string>& files) {
  files_ = files;
  std::erase(workbook.messages(), Message{note_});
  if (files.empty()) return;
  // The latest come first, since they are of what the reader has just opened.
  std::vector<std::string> names(files.rbegin(), files.rend());
  for (std::string& name : names) {
    name = Path(name).filename();
  }
  note_ = encodingNote(names, "menu");
  workbook.warn(note_);
}

void EncodingView::draw(Workbook& workbook, Box& bar) {
  if (files_.empty()) return;
  const wording::Strings& say = workbook.say();
  const EncodingSetting setting = encodingSetting();
  trace::state("encoding", setting.encoding());
  const std::string label = setting.encoding() + " ▼";
  const Box opener = bar.cutRight(buttonWidth(label), px(6));
  if (button("encoding", opener, label, Emphasis::Quiet)) ImGui::OpenPopup("encodings");
  if (!beginMenu("encodings", opener, px(380))) return;

  paragraph(say("encoding.about"), muted());
  const std::string usual = EncodingSetting{"", setting.language}.encoding();
  if (menuItem("usual-encoding", say("encoding.by_language", usual), setting.chosen.empty()))
    picked_ = "";
  ImGui::Separator();
  for (const std::string name : kListedEncodings) {
    if (menuItem("encoding." + name, name + " · " + say("encoding.name." + name),
                 name == setting.chosen))
      picked_ = name;
  }
  if (!setting.chosen.empty() && std::ranges::count(kListedEncodings, setting.chosen) == 0)
    menuItem("given-encoding", setting.chosen, true);
  ImGui::EndPopup();
}

}  // namespace warpbook::ui
