#include "ui/views/playground_view.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/wsl.hpp"
#include "devices/devices.hpp"
#include "ui/draw/field.hpp"
#include "ui/draw/frame_trace.hpp"
#include "wording/program_summary.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

constexpr std::size_t kLongestLineShown = 2000;

void drawEmpty(const session::Playground& playground, const Box& box, const Strings& say,
               Requests& asked) {
  const Panel card("empty", box, Panel::Look::Card, kNoScrolling);
  const float width = std::min(px(600), box.size.x - px(40));
  const Paragraph title(marked(say("playground.welcome")), strong(kLargeType + 5), width);
  // WSLg passes on nothing that is dragged from Windows.
  static const char* const kInvitation =
      runningUnderWsl() ? "playground.invitation_wsl" : "playground.invitation";
  trace::state("invitation", say(kInvitation));
  const Paragraph invitation(marked(say(kInvitation)), {kProseType}, width);
  const Paragraph details(marked(say("playground.details")), muted(kBodyType), width);
  const float height = title.size().y + invitation.size().y + details.size().y + px(100);
  Box rest{box.corner + ImVec2((box.size.x - width) / 2, 0.4F * (box.size.y - height)),
           {width, height}};
  title.draw(rest.cutTop(title.size().y, px(12)).corner);
  invitation.draw(rest.cutTop(invitation.size().y, px(22)).corner);
  Box row = rest.cutTop(px(36), px(28));
  const auto offer = [&](const std::string& name, const std::string& label, Emphasis emphasis) {
    return button(name, row.cutLeft(buttonWidth(label) + px(16), px(10)), label, emphasis);
  };
  const auto menu = [&](const std::string& name, const std::string& label, Emphasis emphasis) {
    const Box opener{row.corner, {px(340), row.size.y}};
    if (offer(name, label + " ▼", emphasis)) ImGui::OpenPopup(name.c_str());
    return beginMenu(name, opener, opener.size.x);
  };
  if (menu("new", say("playground.new_program"), Emphasis::Primary)) {
    drawTemplateItems(say, asked);
    ImGui::EndPopup();
  }
  if (offer("open-first", say("playground.open_file"), Emphasis::Plain))
    asked.emplace_back(ask::PickFiles{});
  if (!playground.tabs().recent().empty() &&
      menu("recent", say("playground.recent"), Emphasis::Plain)) {
    drawRecentItems(playground, asked);
    ImGui::EndPopup();
  }
  if (offer("example", say("playground.example"), Emphasis::Plain))
    asked.emplace_back(ask::OpenExample{});
  details.draw(rest.corner);
}

// Takes its card off the top of `column`.
void drawFields(const session::Playground& playground, Box& column, const Strings& say,
                Requests& asked) {
  session::ProgramFields fields = playground.fields();
  const auto inputLines = std::min<std::ptrdiff_t>(std::ranges::count(fields.input, '\n'), 3);
  const float inputHeight = px(kControlHeight) + code().height() * static_cast<float>(inputLines);
  const Panel card("fields", column.cutTop(px(kControlHeight + 26) + inputHeight, px(kGap)),
                   Panel::Look::Card, kNoScrolling);
  const Type type = strong(kSmallType, colours().muted);
  const auto labelled = [&](Box row, const std::string& label, float width) {
    const Box place = row.cutLeft(width + px(10));
    type.drawIn(place.corner, {place.size.x, px(kControlHeight)}, label);
    return row;
  };
  const std::string arguments = say("playground.arguments");
  const std::string flags = say("playground.flags");
  const std::string input = say("playground.input");
  const float labelWidth = std::max(type.widthOf(arguments), type.widthOf(input));

  Box rest = remainingBox();
  Box row = rest.cutTop(px(kControlHeight), px(6));
  bool entered =
      field("arguments", labelled(row.cutLeft(row.size.x / 2, px(12)), arguments, labelWidth),
            fields.arguments, say("playground.arguments_hint"));
  entered |= field("flags", labelled(row, flags, type.widthOf(flags)), fields.flags,
                   say("playground.flags_hint"));
  entered |= textArea("input", labelled(rest.cutTop(inputHeight), input, labelWidth), fields.input,
                      say("playground.input_hint"));
  if (fields != playground.fields()) asked.emplace_back(ask::SetFields{fields});
  if (entered) asked.emplace_back(ask::RunProgram{});
}

}  // namespace

void tracePlayground(const session::Playground& playground, bool isSettled) {
  trace::state("lesson", "playground");
  trace::state("files", join(playground.files(), " "));
  trace::state("tabs", std::to_string(playground.tabs().all().size()));
  trace::state("settled", isSettled ? "yes" : "no");
  trace::state("runs", std::to_string(playground.runsEnded()));
  trace::state("source", playground.selection().file);
  trace::state("pointed", wording::placeOf(playground.selection().line));
  const report::Report* report = playground.report();
  if (report == nullptr) return;
  trace::state("output", report->output.substr(0, kLongestLineShown));
  if (playground.isBusy()) return;
  trace::state("verdict", report->passed() ? "PASS" : "FAIL");
  trace::state("error", report->error ? report->error->name : "");
  trace::state("device", devices::deviceArgument(report->device));
}

void PlaygroundView::draw(const session::Playground& playground,
                          const session::Proofreader& proofreader, const SpeedContent& speed,
                          Box box, Requests& asked) {
  const Strings& say = speed.say;
  if (playground.isEmpty()) {
    drawEmpty(playground, box, say, asked);
  } else {
    const float width = box.size.x;
    source_.draw(playground, proofreader, box.cutLeft(width * sourceWidthShare_), say, asked);
    splitter("playground-columns", box.cutLeft(px(kGap)), width, sourceWidthShare_);
    sourceWidthShare_ = std::min(sourceWidthShare_, 0.6F);

    drawFields(playground, box, say, asked);
    const float height = box.size.y;
    // With little to say, the result leaves its room to the output.
    float& share = playground.showsSpeed() ? speedHeightShare_ : resultHeightShare_;
    result_.draw(playground, speed, box.cutTop(std::min(height * share, result_.wantedHeight())),
                 asked);
    splitter("playground-rows", box.cutTop(px(kGap)), height, share);
    drawOutput(playground, box, say);
  }
}

void PlaygroundView::drawOutput(const session::Playground& playground, const Box& box,
                                const Strings& say) {
  const Panel card("output", box, Panel::Look::Card, kNoScrolling);
  Box heading = takeRow(px(20));
  const report::Report* report = playground.report();
  if (report != nullptr && !report->output.empty()) {
    if (buttonAtRight("copy-output", heading, say("playground.copy"), Emphasis::Quiet))
      ImGui::SetClipboardText(report->output.c_str());
    if (report->outputBytesOmitted > 0) {
      Type{kSmallType, colours().warning}.drawIn(
          heading.corner, heading.size,
          say("report.output_omitted", byteSize(report->outputBytesOmitted)), 1);
    }
  }
  strong(kSmallType, colours().muted).drawIn(heading.corner, heading.size, say("report.output"));
  if (report == nullptr) return;
  if (!report->output.empty()) {
    output_.draw("printed", report->output, playground.revision(), OutputView::Start::AtEnd);
  } else if (!playground.isBusy() && report->program->exitStatus) {
    paragraph(say("ui.no_output"), muted());
  }
}

}  // namespace warpbook::ui
