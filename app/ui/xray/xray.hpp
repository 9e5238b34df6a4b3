// The X-ray's state, with no drawing in it: the trace in sight, and the reader's place in it.
#pragma once

#include <chrono>

#include "ui/task.hpp"
#include "xray/listing.hpp"
#include "xray/moments.hpp"
#include "xray/session.hpp"

namespace warpbook::ui {

class Xray {
 public:
  struct Selection {
    std::uint32_t thread = 0;
    report::SourceLine line;             // shared by the source, the PTX and the SASS
    std::optional<std::size_t> request;  // among the warp's at this step; else its dearest
    int revealed = 0;                    // changes when the line should be brought into sight
  };

  // A finding that the reader went to.
  struct Mark {
    report::Finding finding;
    std::optional<xray::Moment> moment;  // nothing if the trace does not reach it
  };

  struct Assembly {
    xray::Listing listing;
    report::Phrase problem;
  };

  // `wake` is called from other threads when collect() has something to do.
  Xray(Layout layout, Milliseconds timeLimit, std::function<void()> wake);

  // The reader's place is kept while the page's name stays.
  struct Page {
    std::string name;
    xray::Subject subject;
    std::function<std::vector<report::SourceFile>()> sources;  // unless it is a program
    std::function<report::Report(report::Report)> conclude;    // rewords an exercise's report
  };

  // Call in each frame in which it is in sight.
  void look(const Page& page, const report::Device& simulator);
  // And this when it is not. A run that is under way is given up, to be made again later.
  void rest();
  void rerun() { isAsked_ = hasReport_ = false; }

  // Takes in what other threads have finished, and plays on. Returns whether there was anything.
  bool collect();
  [[nodiscard]] std::optional<process::Activity> activity() const { return session_.activity(); }
  [[nodiscard]] bool isBusy() const { return isInSight_ && (!isAsked_ || !isComplete_); }

  // Each may be of an earlier question until the answer comes. Null before the first.
  [[nodiscard]] const xray::Film* film() const { return film_.get(); }
  [[nodiscard]] const report::Report* report() const { return report_ ? &*report_ : nullptr; }
  [[nodiscard]] bool isOutdated() const { return !isAsked_ || !hasFilm_; }
  [[nodiscard]] bool isChecked() const { return hasReport_; }

  // A lesson's parameters, as they are on the simulator.
  [[nodiscard]] report::Values values() const;

  [[nodiscard]] const xray::Aim& aim() const { return aim_; }
  void aimAt(const xray::Aim& aim);
  // Goes to the launch, block and step of a finding of `page` that has a culprit.
  void goTo(const std::string& page, const report::Finding& finding);
  void goTo(const report::Finding& finding) { goTo(page_, finding); }
  void goTo(const xray::Side& side);
  void goToNextFinding(int direction);
  [[nodiscard]] const Mark* mark() const { return mark_ && !markIsPending_ ? &*mark_ : nullptr; }
  [[nodiscard]] bool isMarked(const report::Finding& finding) const;
  void dropMark() { mark_.reset(); }

  // All of these need a film.
  [[nodiscard]] const xray::Replay& replay() const { return film_->replay; }
  void seek(std::ptrdiff_t step);
  void step(int direction) { seek(static_cast<std::ptrdiff_t>(replay().step()) + direction); }
  void stepToBarrier(int direction);
  void runTo(const report::SourceLine& line);
  void select(const report::SourceLine& line);
  void chooseThread(std::uint32_t thread);
  void chooseRequest(std::size_t index) { selection_.request = index; }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] std::uint32_t warp() const { return selection_.thread / xray::kLanes; }

  [[nodiscard]] bool isPlaying() const { return isPlaying_; }
  void togglePlaying();
  // Nothing unless it is playing.
  [[nodiscard]] std::optional<double> secondsToNextStep() const;
  int stepsPerSecond = 2;

  [[nodiscard]] const xray::Listing& ptx() const { return ptx_; }
  // Starts making it, and is null until it is made.
  [[nodiscard]] const Assembly* sass();

 private:
  using Clock = std::chrono::steady_clock;

  void turnTo(const std::string& page);
  void adopt(std::unique_ptr<xray::Film> film);
  void adopt(report::Report report);
  void placeMark();
  void moveTo(std::ptrdiff_t step);

  Layout layout_;
  std::function<void()> wake_;
  std::string page_;
  std::optional<xray::Subject> subject_;
  std::function<report::Report(report::Report)> conclude_;
  report::Device simulator_;
  xray::Aim aim_;
  bool isInSight_ = false;
  // Of the present subject and aim.
  bool isAsked_ = false;
  bool hasFilm_ = false;
  bool hasReport_ = false;
  bool isComplete_ = false;
  Clock::time_point askedAt_;

  std::unique_ptr<xray::Film> film_;
  std::optional<report::Report> report_;
  Selection selection_;
  std::optional<Mark> mark_;
  bool markIsPending_ = false;
  bool isPlaying_ = false;
  Clock::time_point nextStepAt_;
  xray::Listing ptx_;
  std::unique_ptr<Task<Assembly>> sass_;
  xray::Session session_;
};

}  // namespace warpbook::ui
