// All that a window knows, with no drawing in it. It owns the parts and passes each request to one
// of them. A frame is: collect(), draw the parts, apply() what was asked, and startRuns().
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "session/assumed_encoding.hpp"
#include "session/compilations.hpp"
#include "session/document_actions.hpp"
#include "session/navigator.hpp"
#include "session/options.hpp"
#include "session/pack_watch.hpp"
#include "session/profiler.hpp"
#include "session/proofreader.hpp"

namespace warpbook::session {

// What was asked for, but only a window can do.
struct WindowWork {
  std::optional<std::string> clipboard;
  bool picksFiles = false;
  bool picksNewName = false;
  bool exportsPicture = false;  // see Session::exportPicture
};

class Session {
 public:
  // The course must have a lesson. `wake` is called, also from other threads, when collect() has
  // something to do. Throws Problem.
  Session(Layout layout, course::Course course, const Options& options, Backend& backend,
          const std::function<void()>& wake);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Takes in what has finished or changed outside. Returns whether there was anything. Throws
  // Problem if there is no device at all.
  bool collect();
  WindowWork apply(const Requests& requests);
  void startRuns();

  // Both wait for the disk. The first returns whether it has just caught up with the typing.
  bool saveEdits();
  void saveProgress() { progress_.save(pages_.all(), pages_.current(), preferences_); }
  bool mayClose() { return documentActions_.mayClose(); }

  // `write` puts a picture of the window in the file, or throws Problem.
  void exportPicture(const std::function<void(const Path&)>& write);

  // Whether collect() may soon have more, with nothing to wake the window for it.
  [[nodiscard]] bool isBusy() const;
  // Of whatever is in sight.
  [[nodiscard]] bool hasFirstResult() const;

  [[nodiscard]] Messages& messages() { return messages_; }
  [[nodiscard]] const Messages& messages() const { return messages_; }
  [[nodiscard]] const Screen& screen() const { return screen_; }
  [[nodiscard]] const Preferences& preferences() const { return preferences_; }
  [[nodiscard]] const DeviceSelection& devices() const { return devices_; }
  [[nodiscard]] const Pages& pages() const { return pages_; }
  [[nodiscard]] const AssumedEncoding& encoding() const { return encoding_; }
  [[nodiscard]] const Scheduler& scheduler() const { return scheduler_; }
  [[nodiscard]] const Profiler& profiler() const { return profiler_; }
  [[nodiscard]] const Detour& detour() const { return detour_; }
  [[nodiscard]] const Compilations& compilations() const { return compilations_; }
  [[nodiscard]] const Playground& playground() const { return playground_; }
  [[nodiscard]] const Proofreader& proofreader() const { return proofreader_; }
  [[nodiscard]] const Xray& xray() const { return xray_; }

 private:
  [[nodiscard]] Navigator navigator();
  [[nodiscard]] const wording::Strings& say() const { return pages_.current().text.strings; }
  void begin(const Options& options);
  void apply(const SessionRequest& request, WindowWork& work);
  void exportAs(ask::Export kind, WindowWork& work);
  void follow(const std::string& address);
  void switchLanguage();
  void useEncoding(const std::string& chosen);
  void reloadPacks();
  void followChanges();
  bool proofread();
  void saveWhatIsInSight(WindowWork& work);

  Layout layout_;
  bool compilesAhead_;
  Screen screen_;
  Preferences preferences_;
  Messages messages_;
  DeviceSelection devices_;
  PackWatch packWatch_;
  ProgressStore progress_;
  editing::OpenDocuments documents_;
  DocumentActions documentActions_;
  Pages pages_;
  AssumedEncoding encoding_;
  std::optional<std::string> chosenEncoding_;  // by a request that is being applied
  Scheduler scheduler_;
  Profiler profiler_;
  Compilations compilations_;
  ProgramFiles programFiles_;
  Playground playground_;
  Proofreader proofreader_;
  Xray xray_;
  Detour detour_;
};

}  // namespace warpbook::session
