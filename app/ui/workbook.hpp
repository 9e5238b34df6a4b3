// The window's state, with no drawing in it: the pages, the device, and the runs under way.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/editor/desk.hpp"
#include "ui/errands.hpp"
#include "ui/pack_watch.hpp"
#include "ui/page.hpp"
#include "ui/playground.hpp"
#include "ui/task.hpp"
#include "ui/window.hpp"
#include "ui/xray/xray.hpp"

namespace warpbook::ui {

inline constexpr int kLeastZoom = 70;
inline constexpr int kMostZoom = 200;

struct Preferences {
  bool dark = false;
  int zoomPercent = 100;
  bool careful = false;
  bool presenting = false;
  bool presentsSource = false;  // in place of the text
  bool enlargesEditor = false;
};

// Shown above the page until it is dismissed.
struct Message {
  report::Phrase text;
  bool isWarning = true;

  bool operator==(const Message&) const = default;
};

class Workbook {
 public:
  // `wake` is called from other threads when collect() has something to do. Throws Problem.
  Workbook(Layout layout, const course::Course& course, const WindowOptions& options,
           std::function<void()> wake);

  ~Workbook();
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;

  // Takes in what other threads have finished. Returns whether there was anything.
  bool collect();
  // Whether it will have more to take in soon, with nothing to wake the window for it.
  [[nodiscard]] bool isWaitingForNews() const {
    return isAwaitingLink() || packWatch_.isSettling();
  }

  // Runs the page in sight, unless it already has the result for its settings, be that a failure.
  void runIfOutdated();
  void runAgain();
  // The same, with whatever has been typed since the last time.
  void runEdits();
  void stop();
  [[nodiscard]] std::optional<process::Activity> activity() const { return runner_.activity(); }
  // The same, once it has gone on long enough to be worth showing.
  [[nodiscard]] std::optional<process::Activity> slowActivity() const;
  // Whether the last run ordered is one of a ladder's, which the reader does not wait for.
  [[nodiscard]] bool isRunningLadder() const;
  [[nodiscard]] bool isOutdated(const Page& shown) const;
  // Whether what is in sight has its result, and nothing runs.
  [[nodiscard]] bool isSettled();
  [[nodiscard]] int resultsReceived() const { return resultsReceived_; }

  // What a run of the page would now be: the exercise in sight, or the lesson with its settings and
  // edits on that kind of device. Nothing for an answer that is too large.
  [[nodiscard]] std::optional<report::Job> jobInSight(report::DeviceKind device);
  // The files in sight, as they were in the run whose result is shown.
  [[nodiscard]] std::vector<report::SourceFile> textsRun();
  // Every click on a finding of the page comes here. `side` is one of its two lines.
  void selectFinding(std::size_t index, const std::optional<report::SourceLine>& side = {});

  [[nodiscard]] Desk& desk() { return desk_; }
  // Makes sure that its file exists and is watched, or else warns and returns false.
  bool share(Document& document);
  void openOutside(Document& document);
  // False, with a warning, if an edit cannot be saved, unless that warning is in sight.
  bool mayClose();

  // Over the page's chosen parameter. It ends early on stop(), or if the page or its settings
  // change.
  void startSweep();
  [[nodiscard]] std::optional<report::Progress> sweepProgress() const;

  // Writes whatever has changed. A failure is reported once, and tried again at the next change.
  void saveProgress();

  [[nodiscard]] std::vector<Page>& pages() { return pages_; }
  [[nodiscard]] Page& page() { return pages_[current_]; }
  [[nodiscard]] std::size_t pageIndex() const { return current_; }
  void open(std::size_t index);

  // It takes the place of the lesson's page, which stays as it was.
  [[nodiscard]] Playground& playground() { return playground_; }
  [[nodiscard]] bool showsPlayground() const { return showsPlayground_; }
  void showPlayground(bool shown);
  // Files or folders. Warns if there is no source among them.
  void openProgram(const std::vector<Path>& paths);
  void askToPickFiles();
  bool takePickRequest() { return std::exchange(wantsPicker_, false); }

  // It takes the place of the page, and looks into that page's run.
  [[nodiscard]] Xray& xray() { return xray_; }
  [[nodiscard]] bool canShowXray() const;
  [[nodiscard]] bool showsXray() const { return showsXray_ && canShowXray(); }
  void showXray(bool shown);
  // At the moment of a finding of the page, if it is a kernel's.
  void showXray(const report::Finding& finding);

  // Of whichever is in sight.
  [[nodiscard]] bool hasFirstResult();

  // To the next or the previous step or exercise, which may be in another lesson. Going on ticks
  // a step.
  [[nodiscard]] bool canTurn(int direction) const;
  void turn(int direction);

  // The lesson whose pictures serve as the device's properties; null if the course has none.
  [[nodiscard]] Page* propertiesPage();
  void showProperties(bool shown) { showsProperties_ = shown; }

  // Both are null until the driver has answered.
  [[nodiscard]] const Devices* devices() const { return devices_.result(); }
  [[nodiscard]] const report::Device* device() const { return device_ ? &*device_ : nullptr; }
  [[nodiscard]] report::DeviceKind deviceKind() const {
    return device_ ? device_->kind : report::DeviceKind::Gpu;
  }
  void useDevice(const report::Device& device);

  // Of --via. Without that the command is empty, and the link stays closed.
  [[nodiscard]] std::string linkCommand() const {
    return remote_ != nullptr ? remote_->link().options().command : "";
  }
  [[nodiscard]] const remote::LinkStatus& link() const { return link_; }
  void openLink();
  void cancelLink();
  [[nodiscard]] bool hidesLinkNews() const { return hidesLinkNews_; }
  void hideLinkNews() { hidesLinkNews_ = true; }

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // Of the kernel file on this page. Starts making it, and is null until it is made.
  [[nodiscard]] const ListingOutcome* listing(const std::string& kernelFile);

  [[nodiscard]] Preferences& preferences() { return preferences_; }
  [[nodiscard]] const std::string& language() const { return language_; }
  void switchLanguage();
  // Reads the packs again, and replaces their pages.
  void reloadPacks();
  [[nodiscard]] const wording::Strings& say() { return page().text.strings; }

  [[nodiscard]] std::vector<Message>& messages() { return messages_; }
  void warn(const report::Phrase& warning);
  void tell(const report::Phrase& news);

  void askForScreenshot() { wantsScreenshot_ = true; }
  bool takeScreenshotRequest() { return std::exchange(wantsScreenshot_, false); }

 private:
  struct Sweeping {
    runner::Order pageOrder;  // when it began
    std::string parameter;
    std::vector<report::Job> jobs;
    std::size_t done = 0;
  };

  void loadProgress();
  void openPages(const course::Course& course, const std::string& wanted);
  void addPage(const course::Lesson& lesson, const saved::LessonProgress& saved);
  [[nodiscard]] saved::LessonProgress savedProgress(const std::string& lesson) const;
  void warnUntilReload(const report::Phrase& problem);
  void warnOfBroken(const course::Course& course);
  // Returns whether its state has changed.
  bool followLink();
  [[nodiscard]] bool isAwaitingLink() const;
  void loadText();
  void obey(const WindowOptions& options);
  void continueSweep(const runner::Result& result);
  [[nodiscard]] runner::Order orderFor(const Page& shown) const;
  void planLadder(Page& owner);
  // The next run that the ladder in sight needs, if any.
  [[nodiscard]] std::optional<runner::Order> nextLadderRun();
  void deliver(runner::Result result);
  void judgeAnswer(bool evenIfPlaced);
  void aimXray();
  [[nodiscard]] std::string nameOfPage();
  void place(const runner::Order& order);

  Layout layout_;
  std::function<void()> wake_;
  std::string language_;
  Preferences preferences_;
  std::vector<Message> messages_;
  std::optional<saved::ProgressFile> progressFile_;  // none for a screenshot
  saved::Progress progress_;                         // as last loaded, or offered for saving
  bool saveFailed_ = false;
  bool wantsScreenshot_ = false;
  std::vector<Path> packs_;
  PackWatch packWatch_;
  std::deque<course::Course> reloaded_;  // all are kept, since pages and runs may point into any
  std::vector<report::Phrase> courseWarnings_;
  Desk desk_;
  std::vector<Page> pages_;
  std::size_t current_ = 0;
  bool showsProperties_ = false;
  bool showsPlayground_ = false;
  bool showsXray_ = false;
  bool wantsPicker_ = false;
  bool compilesAhead_;

  runner::RemoteClient* remote_;
  std::string wantedDevice_;
  remote::LinkStatus link_;
  bool hidesLinkNews_ = false;
  std::optional<report::Device> device_;
  bool surveyed_ = false;
  std::optional<runner::Order> lastOrder_;
  int resultsReceived_ = 0;
  std::optional<Sweeping> sweeping_;
  int sweepsStarted_ = 0;

  Task<Devices> devices_;
  std::unique_ptr<Task<bool>> compilingAhead_;
  std::map<std::string, Task<ListingOutcome>> listings_;
  report::Edits listedEdits_;
  std::unique_ptr<Task<report::Phrase>> openingOutside_;
  runner::BackgroundRunner runner_;
  Playground playground_;
  Xray xray_;
};

}  // namespace warpbook::ui
