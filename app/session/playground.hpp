// The Playground: a student's programs, the latest run of the one in front, and the place in it
// that the reader is looking at.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diagnosis/build_advice.hpp"
#include "session/backend.hpp"
#include "session/program_files.hpp"
#include "session/program_tabs.hpp"
#include "session/requests.hpp"
#include "session/speed_record.hpp"

namespace warpbook::session {

class Playground {
 public:
  struct Selection {
    std::string file;  // the one in sight
    report::SourceLine line;
    std::optional<std::size_t> finding;
    Cues cues;
  };

  // With no `data` folder, nothing is remembered.
  Playground(Backend& backend, ProgramFiles& files, Path assets, const Path& data,
             Messages& messages);

  // Each also asks for a check. The first is for a command line, and the second for files and
  // folders that were dropped or picked; it throws Problem if there is no source among them.
  void open(const report::ProgramJob& job);
  void open(const std::vector<Path>& paths);

  void apply(const PlaygroundRequest& request);

  [[nodiscard]] const ProgramTabs& tabs() const { return tabs_; }
  // The rest are of the program in front.
  [[nodiscard]] bool isEmpty() const { return files().empty(); }
  [[nodiscard]] const std::vector<std::string>& files() const { return tabs_.front().files; }
  [[nodiscard]] const Path& folder() const { return tabs_.front().folder; }
  [[nodiscard]] const ProgramFields& fields() const { return tabs_.front().fields; }
  // It began from a template, and has not been saved under a name of the reader's.
  [[nodiscard]] bool isUnnamed() const { return !newFolder_.empty() && folder() == newFolder_; }
  // Its files, then the headers that its last run read.
  [[nodiscard]] std::vector<std::string> fileNames() const;
  // Each is null if there is none.
  [[nodiscard]] editing::Document* documentAt(const Path& file) const {
    return documents_.find(file);
  }
  [[nodiscard]] editing::Document* documentNamed(const std::string& name) const {
    return documentAt(folder() / name);
  }
  [[nodiscard]] const std::string* textRun(const std::string& name) const;
  // With what is typed.
  [[nodiscard]] report::ProgramJob jobFor(ProgramMode mode) const;

  // Of the file in sight. Throws Problem.
  void save() { documents_.save(folder() / selection_.file); }

  // A run that was asked for takes the place of any that is under way.
  void startIfAsked(const report::Device& chosen, const report::Device& simulator);

  [[nodiscard]] bool isBusy() const { return asked_ || run_ != nullptr; }
  // Busy for long enough that stopping is worth offering.
  [[nodiscard]] bool isSlow() const { return isBusy() && noticeable_; }

  // Takes in what the run has come to. Returns whether it has just ended.
  bool collect();

  // While a run is under way, what it has come to so far. Null before the first.
  [[nodiscard]] const report::Report* report() const { return report_ ? &*report_ : nullptr; }
  [[nodiscard]] const process::Activity& activity() const { return activity_; }
  // As last read. They stay in sight when a run fails before reading them.
  [[nodiscard]] const std::vector<report::SourceFile>& sources() const { return sources_; }
  // Its errors if it failed, or else its warnings.
  [[nodiscard]] const std::string& compilerOutput() const { return compilerOutput_; }
  [[nodiscard]] const std::vector<diagnosis::Remark>& compilerRemarks() const { return remarks_; }
  // Changes whenever the report or the sources may have.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] int runsEnded() const { return runsEnded_; }

  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] Cues& cues() { return selection_.cues; }
  // `side` is one of the finding's two lines.
  void selectFinding(std::size_t index, const std::optional<report::SourceLine>& side = {});
  void selectNextFinding(int direction);

  [[nodiscard]] SpeedState speed() const;
  [[nodiscard]] bool showsSpeed() const { return showsSpeed_; }

  // Call as the X-ray opens. It asks for a check unless the last run was of what is typed.
  void aimXray();
  // What was last run, for the X-ray to look into.
  [[nodiscard]] const xray::Subject& subject() const { return subject_; }

 private:
  // Throws Problem, as the next does.
  void beginFrom(const Path& pattern);
  void saveAs(const Path& file);
  void turnToFront();
  void showFile(const std::string& name);
  void askForRun(ProgramMode mode);
  void stop();
  void adopt(report::Report report);
  void keepSpeed();
  void pointAt(const report::SourceLine& line);
  // The next of the findings that have either side on this line, if any has.
  void selectFindingOn(const report::SourceLine& line);

  Backend& backend_;
  ProgramFiles& documents_;
  Messages& messages_;
  Path assets_;
  Path newFolder_;
  ProgramTabs tabs_;
  ProgramMode mode_ = ProgramMode::Check;
  bool asked_ = false;
  bool noticeable_ = false;
  std::optional<report::Report> report_;
  process::Activity activity_;
  std::vector<report::SourceFile> sources_;
  std::string compilerOutput_;
  std::vector<diagnosis::Remark> remarks_;
  int revision_ = 0;
  int runsEnded_ = 0;
  Selection selection_;
  SpeedRecord speed_;
  report::Values valuesRun_;  // the fields, as the latest run took them
  bool showsSpeed_ = false;
  xray::Subject subject_;
  std::unique_ptr<RunningProgram> run_;
};

}  // namespace warpbook::session
