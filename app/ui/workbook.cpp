#include "ui/workbook.hpp"

#include <algorithm>

#include "ui/editor/outside_editor.hpp"
#include "ui/page_opening.hpp"

namespace warpbook::ui {
namespace {

constexpr std::string_view kPropertiesLesson = "device-query";

// A lesson is its steps and then its exercises.
std::size_t placesIn(const Page& page) { return page.lesson->steps.size() + page.exercises.size(); }

std::size_t placeIn(const Page& page) {
  return page.exerciseIndex ? page.lesson->steps.size() + *page.exerciseIndex : page.step;
}

}  // namespace

Workbook::Workbook(Layout layout, const course::Course& course, const WindowOptions& options,
                   std::function<void()> wake)
    : layout_(std::move(layout)),
      wake_(std::move(wake)),
      packs_(course.packs),
      packWatch_(packs_, wake_),
      desk_(wake_, [this](const report::Phrase& warning) { warn(warning); }),
      compilesAhead_(options.screenshot.empty()),
      remote_(options.remote),
      wantedDevice_(options.device),
      devices_([layout = layout_, wanted = remote_ != nullptr ? "sim" : options.device](
                   const Abandoned&) { return findDevices(layout, wanted); },
               wake_),
      runner_(layout_, options.timeLimit.value_or(runner::kDefaultTimeLimit), wake_, remote_),
      playground_(layout_, options.timeLimit, wake_, remote_),
      xray_(layout_, options.timeLimit.value_or(runner::kDefaultTimeLimit), wake_) {
  if (options.screenshot.empty()) loadProgress();
  openPages(course, options.lesson.empty() ? progress_.lesson : options.lesson);
  obey(options);
  loadText();
  if (!packWatch_.isComplete()) warn({"pack.not_watched"});
  if (remote_ == nullptr) return;
  remote_->link().onChange(wake_);
  openLink();
}

Workbook::~Workbook() {
  if (remote_ != nullptr) remote_->link().onChange({});
}

saved::LessonProgress Workbook::savedProgress(const std::string& lesson) const {
  const auto saved = progress_.lessons.find(lesson);
  return saved != progress_.lessons.end() ? saved->second : saved::LessonProgress{};
}

void Workbook::addPage(const course::Lesson& lesson, const saved::LessonProgress& saved) {
  pages_.push_back(openPage(lesson, saved, desk_, progressFile_ ? dataFolder() : Path(),
                            [this](const report::Phrase& warning) { warn(warning); }));
}

void Workbook::openPages(const course::Course& course, const std::string& wanted) {
  std::vector<std::string> known;
  for (const course::Lesson& lesson : course.lessons) {
    if (lesson.id == wanted) current_ = pages_.size();
    addPage(lesson, savedProgress(lesson.id));
    known.push_back(lesson.id);
  }
  for (const course::Course::Broken& broken : course.broken) {
    known.push_back(broken.id);
  }
  warnOfBroken(course);
  if (!progressFile_) return;
  for (const Path& folder : saved::takeOrphanedEdits(dataFolder(), known)) {
    warn({"editor.lesson_gone", {folder.filename(), folder}});
  }
}

void Workbook::loadProgress() {
  try {
    progress_ = progressFile_.emplace(dataFolder()).load();
    if (const auto notice = progressFile_->takeNotice()) warn(*notice);
  } catch (const Problem& problem) {
    warn(problem.phrase());
  }
}

// The command line goes before what was saved, and that before the locale.
void Workbook::obey(const WindowOptions& options) {
  const bool savedLanguage = std::ranges::count(wording::kLanguages, progress_.language) > 0;
  language_ = savedLanguage ? progress_.language : wording::languageOfLocale();
  if (!options.language.empty()) language_ = options.language;
  preferences_ = {options.theme.empty() ? progress_.dark : options.theme == "dark",
                  std::clamp(progress_.zoomPercent, kLeastZoom, kMostZoom), options.careful,
                  options.present};
  showsPlayground_ = options.playground;
  if (!options.program.files.empty()) playground_.open(options.program);
  if (options.step > 0 || !options.settings.empty()) page().settings.clear();
  if (options.step > 0) page().turnToStep(options.step - 1);
  for (const auto& [name, value] : options.settings) {
    page().settings[name] = value;
  }
  showsXray_ = options.view == "xray";
  if (!options.settings.empty() || !options.view.empty()) page().goToStep(page().step);
  page().goToExercise(options.exercise);
  if (!options.view.empty() && !showsXray_)
    page().show(
        static_cast<View>(std::ranges::find(kViewNames, options.view) - kViewNames.begin()));
}

void Workbook::loadText() {
  const wording::Strings application = wording::Strings::ofApplication(layout_.assets(), language_);
  for (Page& each : pages_) {
    try {
      each.text = course::readLessonText(*each.lesson, application, language_);
    } catch (const Problem& problem) {
      // A pack's author is at work on it. The page keeps what it has, or else gets empty steps.
      if (each.text.steps.empty())
        each.text = {std::vector<course::StepText>(each.lesson->steps.size()), application};
      warnUntilReload(problem.phrase());
    }
    for (ExercisePage& exercise : each.exercises) {
      try {
        exercise.text = course::readExerciseText(*exercise.exercise, language_);
      } catch (const Problem& problem) {
        warnUntilReload(problem.phrase());
      }
    }
  }
}

void Workbook::switchLanguage() {
  language_ = wording::kLanguages[language_ == wording::kLanguages[0] ? 1 : 0];
  try {
    loadText();
  } catch (const Problem& problem) {
    warn(problem.phrase());
  }
}

void Workbook::saveProgress() {
  if (!progressFile_) return;
  saved::Progress now = progress_;
  now.lesson = page().lesson->id;
  if (!now.language.empty() || language_ != wording::languageOfLocale()) now.language = language_;
  now.dark = preferences_.dark;
  now.zoomPercent = preferences_.zoomPercent;
  for (const Page& each : pages_) {
    if (each.progress != saved::LessonProgress{}) now.lessons[each.lesson->id] = each.progress;
  }
  if (std::exchange(progress_, now) == now) return;
  try {
    progressFile_->save(now);
    saveFailed_ = false;
  } catch (const Problem& problem) {
    if (!std::exchange(saveFailed_, true)) warn({"progress.not_saved", {say()(problem.phrase())}});
  }
  if (const auto notice = progressFile_->takeNotice()) warn(*notice);
}

void Workbook::warn(const report::Phrase& warning) {
  if (std::ranges::count(messages_, Message{warning}) == 0) messages_.push_back({warning});
  wake_();
}

void Workbook::tell(const report::Phrase& news) {
  std::erase_if(messages_, [](const Message& message) { return !message.isWarning; });
  messages_.insert(messages_.begin(), {news, false});
  wake_();
}

bool Workbook::share(Document& document) {
  if (!desk_.save(document)) return false;
  if (!desk_.watch(document)) warn({"editor.not_watched"});
  return true;
}

void Workbook::openOutside(Document& document) {
  if (!share(document)) return;
  const Path file = document.file()->path();
  tell({"editor.opened", {file}});
  openingOutside_ =
      std::make_unique<Task<report::Phrase>>(std::bind_front(openInOutsideEditor, file), wake_);
}

bool Workbook::mayClose() {
  const Message warning{{"editor.closing_unsaved"}};
  if (desk_.saveAll() || (!messages_.empty() && messages_.front() == warning)) return true;
  messages_.insert(messages_.begin(), warning);
  return false;
}

void Workbook::open(std::size_t index) {
  current_ = index;
  showsPlayground_ = showsXray_ = false;
}

void Workbook::showPlayground(bool shown) {
  if (shown && sweeping_) stop();
  showsPlayground_ = shown;
  showsXray_ = false;
}

void Workbook::openProgram(const std::vector<Path>& paths) {
  try {
    playground_.open(paths);
    showPlayground(true);
  } catch (const Problem& problem) {
    warn(problem.phrase());
  }
}

void Workbook::askToPickFiles() {
  showPlayground(true);
  wantsPicker_ = true;
}

bool Workbook::hasFirstResult() {
  if (showsXray() && (!device_ || xray_.isBusy())) return false;
  if (nextLadderRun() || isAwaitingLink()) return false;
  if (remote_ != nullptr && (activity() || (!showsPlayground_ && !isSettled()))) return false;
  return showsPlayground_ ? device_ && !playground_.isBusy() : page().reportInSight() != nullptr;
}

bool Workbook::canTurn(int direction) const {
  const Page& shown = pages_[current_];
  if (direction < 0) return placeIn(shown) > 0 || current_ > 0;
  return placeIn(shown) + 1 < placesIn(shown) || current_ + 1 < pages_.size();
}

void Workbook::turn(int direction) {
  if (std::exchange(showsXray_, false)) return;
  if (direction > 0 && !page().exerciseIndex)
    page().progress.finished.insert(page().lesson->steps[page().step].id);
  if (!canTurn(direction)) return;
  std::size_t place = placeIn(page()) + direction;
  if (place >= placesIn(page())) {
    open(current_ + direction);
    place = direction > 0 ? 0 : placesIn(page()) - 1;
  }
  const std::size_t steps = page().lesson->steps.size();
  if (place < steps) return page().turnToStep(place);
  page().goToExercise(place - steps);
}

Page* Workbook::propertiesPage() {
  const auto found = std::ranges::find(pages_, kPropertiesLesson,
                                       [](const Page& each) { return each.lesson->id; });
  return found != pages_.end() ? &*found : nullptr;
}

void Workbook::useDevice(const report::Device& device) {
  device_ = device;
  compilingAhead_.reset();
  listings_.clear();
}

const ListingOutcome* Workbook::listing(const std::string& kernelFile) {
  if (!device_) return nullptr;
  const report::Edits edits = page().edits();
  if (std::exchange(listedEdits_, edits) != edits) listings_.clear();
  const auto work = std::bind_front(makeListing, layout_, page().lesson->recipe.root, kernelFile,
                                    edits, *device_);
  return listings_.try_emplace(kernelFile, work, wake_).first->second.result();
}

}  // namespace warpbook::ui
