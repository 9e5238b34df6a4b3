#include "ui/views/page_view.hpp"

#include "devices/devices.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/views/banner_view.hpp"
#include "ui/views/keys.hpp"
#include "ui/views/keys_view.hpp"
#include "ui/views/lessons_view.hpp"
#include "ui/views/start_view.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

constexpr float kTextBesideXray = 0.85F;  // of its usual size

void traceWindow(const Preferences& preferences) {
  trace::state("scale", std::to_string(theme().scale));
  trace::state("width", std::to_string(static_cast<int>(ImGui::GetMainViewport()->Size.x)));
  trace::state("height", std::to_string(static_cast<int>(ImGui::GetMainViewport()->Size.y)));
  trace::state("theme", preferences.dark ? "dark" : "light");
}

void tracePage(const Page& page, bool isSettled) {
  trace::state("lesson", page.lesson->id);
  trace::state("step", std::to_string(page.step + 1));
  trace::state("step_id", page.currentStep().id);
  trace::state("title", page.text.steps[page.step].title);
  trace::state("finished",
               join({page.progress.finished.begin(), page.progress.finished.end()}, " "));
  trace::state("source", page.source);
  trace::state("exercise", page.progress.exercise);
  std::vector<std::string> passed;
  for (const auto& [id, exercise] : page.progress.exercises) {
    if (exercise.passed) passed.push_back(id);
  }
  trace::state("passed", join(passed, " "));
  trace::state("settled", isSettled ? "yes" : "no");
  const report::Report* report = page.reportInSight();
  if (report == nullptr) return;
  trace::state("verdict", report->verdict());
  trace::state("error", report->error ? report->error->name : "");
  trace::state("device", devices::deviceArgument(report->device));
  trace::state("host", report->device.host);
  trace::state("launch", join(wording::launchLines(*report), "\n"));
  for (const auto& [name, value] : report->values) {
    trace::state("value." + name, report::toString(value));
  }
}

SpeedContent speedContentOf(const session::Session& session) {
  using Subject = SpeedContent::Subject;
  const Page& page = session.pages().current();
  const session::Playground& playground = session.playground();
  const bool ofProgram = session.screen().isOfPlayground();
  const Subject ofPage = page.exercise() != nullptr ? Subject::Answer : Subject::Lesson;
  return {.state = ofProgram ? playground.speed() : session.profiler().state(),
          .subject = ofProgram ? Subject::Program : ofPage,
          .pointed = ofProgram ? playground.selection().line : page.pointedLine,
          .pages = session.pages(),
          .language = session.preferences().language,
          .say = page.text.strings};
}

OpenPage openPageOf(const session::Session& session) {
  const session::Pages& pages = session.pages();
  return {.page = pages.current(),
          .preferences = session.preferences(),
          .say = pages.current().text.strings,
          .runs = session.scheduler().state(),
          .device = session.devices().kind(),
          .hasPrevious = pages.canTurn(-1),
          .hasNext = pages.canTurn(1),
          .speed = speedContentOf(session),
          .pages = pages,
          .sight = {pages.current(), session.preferences()},
          .proofreader = session.proofreader()};
}

const report::Report* propertiesOf(const session::Session& session) {
  const Page* page = session.pages().find(session::kPropertiesLesson);
  return page != nullptr && !session.scheduler().isOutdated(*page) ? page->report() : nullptr;
}

// It is one of all the tools. There is no room when presenting or zoomed far in.
bool showsLessonList(const session::Screen& screen, const Preferences& preferences) {
  return preferences.allTools && !preferences.presenting && preferences.maximised == Pane::None &&
         !screen.is<session::XrayScreen>() && !screen.is<session::StartScreen>() &&
         ImGui::GetMainViewport()->Size.x >= px(1280);
}

}  // namespace

WholeWindow::WholeWindow() {
  const ImGuiViewport& viewport = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(viewport.Pos);
  ImGui::SetNextWindowSize(viewport.Size);
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   kNoScrolling);
}

Requests PageView::draw(const session::Session& session) {
  Requests asked;
  const session::Screen& screen = session.screen();
  const OpenPage open = openPageOf(session);
  const Listings listings{session.compilations(), session.devices().device()};
  const bool hasLessonList = showsLessonList(screen, open.preferences);

  const ImGuiViewport& viewport = *ImGui::GetMainViewport();
  Box box{viewport.Pos + px(kGap, 8), viewport.Size - px(2 * kGap, 8 + kGap)};
  header_.draw({open, screen, session.pages(), session.playground(), session.devices(),
                hasLessonList, session.encoding().isInUse(), propertiesOf(session)},
               box.cutTop(px(30), px(8)), asked);
  drawLinkBanner(session.devices(), box, open.say, asked);
  if (const session::Message* message = session.messages().first())
    drawMessage(*message, box, open.say, asked);
  drawWayBack(session.detour(), open, box, asked);
  if (hasLessonList) {
    drawLessons({session.pages(), screen.isOfPlayground(), open.preferences.language, open.say},
                box.cutLeft(px(kLessonsWidth), px(kGap)), asked);
  }
  bool isLaidOut = true;
  if (screen.is<session::StartScreen>()) {
    drawStart(open, session.devices(), box, asked);
  } else if (screen.is<session::XrayScreen>()) {
    drawXray(session, open, box, asked);
  } else if (screen.is<session::PlaygroundScreen>()) {
    playground_.draw(session.playground(), session.proofreader(), open.speed, box, asked);
    picker_.draw(session.playground(), open.say, asked);
    if (trace::enabled()) tracePlayground(session.playground(), session.hasFirstResult());
  } else if (open.page.exercise() != nullptr) {
    exercise_.draw(open, box, asked);
  } else {
    lesson_.draw(open, listings, box, asked);
    isLaidOut = !lesson_.isFindingItsPlace();
  }
  search_.draw(open, screen, asked);
  review_.draw(open, screen, asked);
  drawKeys(screen, open.page, keysTab_);
  if (trace::enabled()) {
    traceWindow(open.preferences);
    trace::state("start", screen.is<session::StartScreen>() ? "yes" : "no");
    const bool isSettled = session.scheduler().isSettled() && !session.profiler().isAwaited();
    if (!screen.isOfPlayground()) tracePage(open.page, isSettled && isLaidOut);
  }
  return asked;
}

void PageView::drawXray(const session::Session& session, const OpenPage& open, const Box& box,
                        Requests& asked) {
  const bool ofLesson = !session.screen().isOfPlayground() && open.page.exercise() == nullptr;
  const bool isMeasured = ofLesson && !open.runs.isOutdated;
  XrayView::Frame frame{
      .drawAbove =
          [&](Box& column) {
            if (ofLesson) lesson_.drawControls(open, column, asked);
          },
      .afterPane = [&](Pane pane, const Box& card) { offerToMaximise(pane, card, open, asked); },
      .maximised = open.preferences.maximised};
  if (ofLesson) {
    const auto shows = std::bind_front(&session::Sight::showsInXray, &open.sight);
    frame.detail = {shows(Tool::Sectors), shows(Tool::Banks), shows(Tool::Splits), shows(Tool::Ptx),
                    shows(Tool::Sass)};
    frame.textHeight = [&](float width) {
      const Rescaled smaller(theme().scale * kTextBesideXray);
      return lesson_.textHeightAt(open, width);
    };
  }
  // A class has heard the text, and needs the room for the threads.
  if (ofLesson && (!open.preferences.presenting || frame.maximised == Pane::Text))
    frame.drawText = [&](const Box& card) {
      const Rescaled smaller(theme().scale * (frame.maximised == Pane::Text ? 1 : kTextBesideXray));
      lesson_.drawText(open, card, asked);
    };
  const Rescaled larger(frame.maximised != Pane::None
                            ? maximisedScale(frame.maximised, true, open.preferences)
                            : theme().scale);
  xray_.draw(session.xray(), box, frame, isMeasured ? open.page.report() : nullptr, open.say,
             asked);
}

}  // namespace warpbook::ui
