#include "ui/views/banner_view.hpp"

#include "ui/platform/trace.hpp"

namespace warpbook::ui {
namespace {

// Returns the name of the button that was pressed, if any.
std::string drawBanner(Box& box, const std::string& words, ImU32 colour,
                       const std::vector<Tab>& buttons) {
  float width = box.size.x - px(40);
  for (const Tab& each : buttons) {
    width -= buttonWidth(each.label);
  }
  const Paragraph text(marked(words), {}, width);
  const Box banner = box.cutTop(text.size().y + px(18), px(kGap));
  banner.fill(tint(colour, 0.16F), px(9));
  text.draw(banner.corner + px(12, 9));
  Box row{banner.corner + px(0, 5), {banner.size.x - px(6), px(kControlHeight)}};
  std::string pressed;
  for (const Tab& each : buttons) {
    if (buttonAtRight(each.name, row, each.label)) pressed = each.name;
  }
  return pressed;
}

void drawLink(Workbook& workbook, Box& box) {
  using State = remote::LinkStatus::State;
  const remote::LinkStatus& link = workbook.link();
  const wording::Strings& say = workbook.say();
  std::string words;
  std::vector<Tab> buttons = {{"link-dismiss", say("ui.dismiss")}};
  if (link.state == State::Waiting) {
    words = say("via.waiting", workbook.linkCommand(), std::to_string(link.waited.count() / 1000));
    if (workbook.device() != nullptr && workbook.device()->host.empty())
      words += " " + say("via.meanwhile");
    if (!link.lastWords.empty()) words += "\n" + link.lastWords;
    buttons = {{"link-cancel", say("via.cancel")}};
  } else if (workbook.hidesLinkNews()) {
    return;
  } else if (link.state == State::GivenBack) {
    words = say(link.problem);
  } else if (link.state == State::Failed || link.state == State::Cancelled) {
    words = say("via.fell_back") + " " + say(link.problem);
    buttons.push_back({"link-again", say("via.again")});
  }
  trace::state("link", words);
  if (words.empty()) return;
  const std::string pressed = drawBanner(
      box, words, link.state == State::Failed ? colours().warning : colours().accent, buttons);
  if (pressed == "link-cancel") workbook.cancelLink();
  if (pressed == "link-again") workbook.openLink();
  if (pressed == "link-dismiss") workbook.hideLinkNews();
}

}  // namespace

void drawBanners(Workbook& workbook, Box& box) {
  drawLink(workbook, box);
  std::vector<Message>& messages = workbook.messages();
  if (messages.empty()) return;
  const std::string words = workbook.say()(messages.front().text);
  trace::state("message", words);
  const ImU32 colour = messages.front().isWarning ? colours().warning : colours().good;
  if (!drawBanner(box, words, colour, {{"dismiss", workbook.say()("ui.dismiss")}}).empty())
    messages.erase(messages.begin());
}

}  // namespace warpbook::ui
