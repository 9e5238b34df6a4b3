#include "session/session.hpp"

#include <algorithm>
#include <utility>

#include "base/overloaded.hpp"
#include "base/problem.hpp"
#include "session/exports.hpp"
#include "session/proof_subjects.hpp"
#include "text/encoding.hpp"

namespace warpbook::session {
namespace {

// Small steps near the usual size, and large ones for the back row.
int zoomedFrom(int percent, int direction) {
  constexpr int kLargeStepsFrom = 150;
  if (direction == 0) return 100;
  const int step = percent + direction > kLargeStepsFrom ? 25 : 10;
  return std::clamp(percent + step * direction, kLeastZoom, kMostZoom);
}

// The command line goes before what was saved, and that before the locale.
Preferences firstPreferences(const Options& options, const saved::Progress& saved) {
  const bool hasSavedLanguage = std::ranges::count(wording::kLanguages, saved.language) > 0;
  std::string language = hasSavedLanguage ? saved.language : wording::languageOfLocale();
  if (!options.language.empty()) language = options.language;
  return {.language = language,
          .dark = options.theme.empty() ? saved.dark : options.theme == "dark",
          .zoomPercent = std::clamp(saved.zoomPercent, kLeastZoom, kMostZoom),
          .careful = options.careful,
          .presenting = options.present,
          .allTools = options.allTools || saved.allTools,
          .revealsAll = options.revealsAll};
}

void goToFirstPlace(const Options& options, Page& page) {
  if (options.step > 0 || !options.settings.empty()) page.settings.clear();
  if (options.step > 0) page.turnToStep(options.step - 1);
  for (const auto& [name, value] : options.settings) {
    page.settings[name] = value;
  }
  if (!options.settings.empty() || !options.view.empty()) page.goToStep(page.step);
  page.goToExercise(options.exercise);
  if (ExercisePage* exercise = page.exercise()) exercise->wasAsked = !options.view.empty();
  if (const auto* view = std::ranges::find(kViewNames, options.view); view != kViewNames.end())
    page.show(static_cast<View>(view - kViewNames.begin()));
}

// `write` returns what to tell the reader.
void tellOutcome(Messages& messages, const std::function<report::Phrase()>& write) {
  try {
    messages.tell(write());
  } catch (const Problem& problem) {
    messages.warn(problem.phrase());
  } catch (const std::filesystem::filesystem_error& error) {
    messages.warn(phraseOf(error));
  }
}

}  // namespace

Session::Session(Layout layout, course::Course course, const Options& options, Backend& backend,
                 const std::function<void()>& wake)
    : layout_(std::move(layout)),
      compilesAhead_(!options.isForScreenshot),
      messages_(wake),
      devices_(backend, options.device, messages_),
      packWatch_(course.packs, wake),
      progress_(!options.isForScreenshot, messages_),
      documents_(wake, [this](const report::Phrase& warning) { messages_.warn(warning); }),
      documentActions_(documents_, backend, messages_),
      pages_(layout_, std::move(course), documents_, progress_, messages_),
      encoding_(messages_),
      scheduler_(backend.runs(), pages_, devices_, preferences_, screen_),
      profiler_(backend.profiles(), pages_, devices_, scheduler_, screen_, compilesAhead_),
      compilations_(backend),
      programFiles_(documents_, progress_.folder(), messages_, wake),
      playground_(backend, programFiles_, layout_.assets(), progress_.folder(), messages_),
      proofreader_(backend),
      xray_(backend) {
  begin(options);
}

void Session::begin(const Options& options) {
  preferences_ = firstPreferences(options, progress_.progress());
  pages_.open(options.lesson.empty() ? progress_.progress().lesson : options.lesson);
  goToFirstPlace(options, pages_.current());
  if (!options.program.files.empty()) playground_.open(options.program);
  if (options.lesson.empty() && options.step == 0 && options.view.empty() && !options.present)
    screen_.page = StartScreen{};
  if (options.playground) screen_.page = PlaygroundScreen{};
  if (options.playground && options.view == "speed")
    playground_.apply(ask::RunProgram{ProgramMode::Profile});
  // Not through the navigator, which would offer saved edits that may never end.
  if (options.view == "xray" && !options.playground) screen_.page = XrayScreen{CourseScreen{}};
  if (options.view == "xray" && options.playground) navigator().openXray();
  pages_.loadText(preferences_.language);
  if (!packWatch_.isComplete()) messages_.warn({"pack.not_watched"});
  useEncoding(encodingSetting().chosen);
}

Navigator Session::navigator() {
  return {screen_,    preferences_, messages_, documents_, pages_,
          scheduler_, playground_,  xray_,     detour_};
}

bool Session::collect() {
  bool changed = devices_.collect();
  if (packWatch_.takeChange()) {
    reloadPacks();
    changed = true;
  }
  const bool hasResults = scheduler_.collect();
  documentActions_.collect();
  changed |= profiler_.collect();
  changed |= playground_.collect();
  changed |= xray_.collect();
  changed |= documents_.collect();
  changed |= programFiles_.collect();
  changed |= proofread();
  followChanges();
  // Not before the first result, which would have to share the processor.
  if (hasResults && compilesAhead_) compilations_.compileAhead(pages_, *devices_.device());
  return changed || hasResults;
}

bool Session::proofread() {
  Proofreader::Subject subject;
  if (devices_.device() != nullptr && screen_.is<PlaygroundScreen>())
    subject = proofSubjectOf(playground_, devices_.chosenSimulator());
  if (devices_.device() != nullptr && screen_.is<CourseScreen>())
    subject = proofSubjectOf(pages_.current(), devices_.simulator());
  return proofreader_.follow(subject, std::chrono::steady_clock::now());
}

void Session::saveWhatIsInSight(WindowWork& work) {
  documents_.saveAll();
  if (!screen_.is<PlaygroundScreen>()) return;
  work.picksNewName = playground_.isUnnamed();
  try {
    if (!work.picksNewName) playground_.save();
  } catch (const Problem& problem) {
    messages_.warn({"playground.not_saved", {say()(problem.phrase())}});
  }
}

// What depends on the state of several parts.
void Session::followChanges() {
  encoding_.updateNote();
  detour_.endIfBack(pages_, screen_);
  scheduler_.planLadderInSight();
  if (devices_.device() != nullptr) compilations_.keepOnlyFor(*devices_.device());
}

WindowWork Session::apply(const Requests& requests) {
  // First, since another request may turn the page or give the same cue again.
  Cues& cues = screen_.isOfPlayground() ? playground_.cues() : pages_.current().cues;
  for (const Request& request : requests) {
    if (const auto* taken = std::get_if<ask::CueTaken>(&request)) cues.erase(taken->cue);
  }
  WindowWork work;
  for (const Request& request : requests) {
    std::visit(Overloaded{
                   [&](const PageRequest& each) { pages_.current().apply(each); },
                   [&](const PlaygroundRequest& each) { playground_.apply(each); },
                   [&](const XrayRequest& each) { xray_.apply(each); },
                   [&](const DeviceRequest& each) { devices_.apply(each); },
                   [&](const ScreenRequest& each) { navigator().apply(each); },
                   [&](const RunRequest& each) { scheduler_.apply(each); },
                   [&](const ask::ForDocument& each) {
                     if (auto text = documentActions_.apply(each, say())) work.clipboard = text;
                   },
                   [&](const SessionRequest& each) { apply(each, work); },
                   [](ask::CueTaken) {},
               },
               request);
  }
  // Last, since it may replace a pack's pages and with them the documents of other requests.
  if (!requests.empty()) useEncoding(chosenEncoding_.value_or(encodingSetting().chosen));
  chosenEncoding_.reset();
  followChanges();
  return work;
}

void Session::apply(const SessionRequest& request, WindowWork& work) {
  std::visit(Overloaded{
                 [&](ask::Toggle toggle) { preferences_.*toggle.preference ^= true; },
                 [&](ask::Zoom zoom) {
                   preferences_.zoomPercent = zoomedFrom(preferences_.zoomPercent, zoom.direction);
                 },
                 [&](ask::SwitchLanguage) { switchLanguage(); },
                 [&](const ask::ChooseEncoding& encoding) {
                   progress_.saveEncoding(encoding.name, say());
                   chosenEncoding_ = encoding.name;
                 },
                 [&](const ask::MakeListing& listing) {
                   if (const report::Device* device = devices_.device())
                     compilations_.makeListing(pages_.current(), *device, listing.kernelFile);
                 },
                 [&](ask::PickFiles) {
                   navigator().apply(ask::ShowPlayground{});
                   work.picksFiles = true;
                 },
                 [&](ask::PickNewName) { work.picksNewName = !playground_.isEmpty(); },
                 [&](ask::SaveEdits) { saveWhatIsInSight(work); },
                 [&](ask::DismissMessage) { messages_.dismissFirst(); },
                 [&](const ask::FollowLink& link) { follow(link.address); },
                 [&](ask::Export kind) { exportAs(kind, work); },
             },
             request);
}

void Session::follow(const std::string& address) {
  if (const course::Glossary::Entry* term = pages_.glossary().behind(address))
    return navigator().apply(ask::ShowDialog{Dialog::Search, term->name});
  if (!address.starts_with(course::kLessonLink)) return documentActions_.openInBrowser(address);
  std::vector<std::string> ids = split(address.substr(course::kLessonLink.size()), '/');
  ids.resize(2);
  navigator().apply(ask::VisitStep{ids[0], ids[1]});
}

void Session::startRuns() {
  const report::Device* device = devices_.device();
  if (device != nullptr) playground_.startIfAsked(*device, devices_.chosenSimulator());
  navigator().aimXray(devices_);
  scheduler_.runWhatIsOutdated();
  profiler_.runIfWanted();
}

void Session::switchLanguage() {
  using wording::kLanguages;
  preferences_.language = kLanguages[preferences_.language == kLanguages[0] ? 1 : 0];
  try {
    pages_.loadText(preferences_.language);
  } catch (const Problem& problem) {
    messages_.warn(problem.phrase());
  }
}

void Session::useEncoding(const std::string& chosen) {
  if (!encoding_.set(chosen, preferences_.language)) return;
  documents_.readInNewEncoding();
  programFiles_.readAllAgain();
  reloadPacks();
  if (screen_.isOfPlayground()) playground_.apply(ask::RunProgram{});
}

void Session::reloadPacks() {
  scheduler_.stopSweep();
  saveProgress();
  if (!pages_.reloadPacks(preferences_.language)) return;
  compilations_.forgetListings();
  scheduler_.forgetLastOrder();
  if (pages_.current().lesson->isOfPack) xray_.rerun();
}

bool Session::saveEdits() {
  // Its folder may only just have come to be.
  if (editing::Document* shown = pages_.current().documentShown()) documents_.watch(*shown);
  if (!documents_.isWaitingToSave()) return false;
  documents_.saveChanges();
  return !documents_.isWaitingToSave();
}

void Session::exportAs(ask::Export kind, WindowWork& work) {
  const Page& page = pages_.current();
  switch (kind) {
    case ask::Export::Json:
      return tellOutcome(messages_, [&] { return exportJson(page); });
    case ask::Export::Csv:
      return tellOutcome(messages_, [&] { return exportCsv(page); });
    case ask::Export::Program:
      return tellOutcome(messages_,
                         [&] { return exportProgram(page, layout_, preferences_.language); });
    case ask::Export::Answers:
      if (!documents_.saveAll()) return messages_.warn({"export.unsaved"});
      return tellOutcome(messages_, [&] { return exportAnswers(pages_.all()); });
    case ask::Export::CommandLine:
      work.clipboard = commandLineOf(page, devices_, preferences_);
      return messages_.tell({"export.copied", {*work.clipboard}});
    case ask::Export::Picture:
      work.exportsPicture = true;
      return;
  }
}

void Session::exportPicture(const std::function<void(const Path&)>& write) {
  tellOutcome(messages_, [&] {
    const Path file = exportFile(pages_.current(), ".png");
    write(file);
    return report::Phrase{"export.saved", {file}};
  });
}

bool Session::isBusy() const {
  return scheduler_.isBusy() || playground_.isBusy() || xray_.isBusy() || proofreader_.isBusy() ||
         documents_.isWaitingToSave() || devices_.isAwaitingLink() || packWatch_.isSettling();
}

bool Session::hasFirstResult() const {
  const bool hasDevice = devices_.device() != nullptr;
  const bool ofProgram = screen_.isOfPlayground();
  const ExercisePage* exercise = ofProgram ? nullptr : pages_.current().exercise();
  if (screen_.is<StartScreen>() || (exercise != nullptr && exercise->isHeld())) return hasDevice;
  if (screen_.is<XrayScreen>() && (!hasDevice || xray_.isBusy())) return false;
  if (scheduler_.hasLadderRunsLeft() || profiler_.isAwaited() || devices_.isAwaitingLink())
    return false;
  const report::Report* shown = pages_.current().reportInSight();
  if (screen_.is<CourseScreen>() && shown != nullptr && shown->sampled && shown->sampled->pending)
    return false;
  if (devices_.hasLink() && (scheduler_.isBusy() || (!ofProgram && !scheduler_.isSettled())))
    return false;
  return ofProgram ? hasDevice && !playground_.isBusy() : shown != nullptr;
}

}  // namespace warpbook::session
