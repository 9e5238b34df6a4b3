#include "session/playground.hpp"

#include <algorithm>
#include <utility>

#include "base/overloaded.hpp"
#include "base/problem.hpp"
#include "base/words.hpp"
#include "session/folder_listing.hpp"
#include "text/source_text.hpp"

namespace warpbook::session {
namespace {

report::Values valuesOf(const ProgramFields& fields) {
  return {{"arguments", fields.arguments},
          {"flags", fields.flags},
          {"input", replaced(fields.input, "\n", " ")}};
}

}  // namespace

Playground::Playground(Backend& backend, ProgramFiles& files, Path assets, const Path& data,
                       Messages& messages)
    : backend_(backend),
      documents_(files),
      messages_(messages),
      assets_(std::move(assets)),
      newFolder_(data.empty() ? data : saved::newProgramsFolder(data)),
      tabs_(data, messages) {
  for (const OpenProgram& program : tabs_.all()) {
    documents_.open(program.folder / program.files.front());
  }
  turnToFront();
}

void Playground::turnToFront() {
  run_.reset();
  asked_ = showsSpeed_ = false;
  report_.reset();
  sources_.clear();
  remarks_.clear();
  compilerOutput_.clear();
  speed_ = {};
  subject_ = {.revision = subject_.revision + 1};
  selection_ = {.file = isEmpty() ? "" : files().front()};
  ++revision_;
  for (const std::string& file : files()) {
    documents_.open(folder() / file);
  }
}

void Playground::open(const report::ProgramJob& job) {
  std::error_code ignored;
  const OpenProgram program{
      {job.folder.empty() ? std::filesystem::current_path(ignored) : Path(job.folder), job.files},
      {joinWords(job.arguments), joinWords(job.flags)}};
  // Opening the same program again keeps what was typed for it, and its times.
  const bool isInFront = program.folder == folder() && program.files == files();
  SpeedRecord times = isInFront ? speed_ : SpeedRecord{};
  tabs_.open(program);
  if (program.fields != ProgramFields{}) tabs_.front().fields = program.fields;
  turnToFront();
  speed_ = std::move(times);
  askForRun(ProgramMode::Check);
}

void Playground::beginFrom(const Path& pattern) {
  if (newFolder_.empty()) throw Problem("file.no_home", {"HOME"});
  createFolder(newFolder_);
  const Path file = unusedName(newFolder_ / pattern.filename());
  writeAtomically(file, readBytes(pattern));
  tabs_.open({{newFolder_, {file.filename()}}});
  turnToFront();
}

void Playground::saveAs(const Path& file) {
  const auto old = std::ranges::find(files(), selection_.file);
  documents_.saveAs(folder() / selection_.file, file);
  messages_.tell({"export.saved", {file}});
  // A header's copy is no part of the program, until an #include names it.
  if (old == files().end()) return;
  saved::ListedProgram renamed{file.parent_path(), {file.filename()}};
  if (files().size() > 1) {
    renamed = tabs_.front();
    renamed.files[old - files().begin()] = file.lexically_proximate(folder());
  }
  tabs_.renameFront(renamed);
  turnToFront();
}

std::vector<std::string> Playground::fileNames() const {
  std::vector<std::string> names = files();
  for (const report::SourceFile& source : sources_) {
    if (std::ranges::count(files(), source.name) == 0) names.push_back(source.name);
  }
  return names;
}

const std::string* Playground::textRun(const std::string& name) const {
  const auto found = std::ranges::find(sources_, name, &report::SourceFile::name);
  return found != sources_.end() ? &found->text : nullptr;
}

report::ProgramJob Playground::jobFor(ProgramMode mode) const {
  return {.files = files(),
          .flags = splitWords(fields().flags),
          .arguments = splitWords(fields().arguments),
          .folder = folder(),
          .check = mode == ProgramMode::Check,
          .profile = mode != ProgramMode::Run,
          .typed = documents_.typed()};
}

void Playground::open(const std::vector<Path>& paths) {
  std::vector<Path> sources;
  for (const Path& path : paths) {
    std::error_code ignored;
    if (is_directory(path, ignored)) {
      for (const std::string& name : listFolder(path).sources) {
        sources.push_back(path / name);
      }
    } else if (isSourceName(path)) {
      sources.push_back(path);
    }
  }
  if (sources.empty())
    throw Problem("playground.no_source", {join({paths.begin(), paths.end()}, ", ")});
  report::ProgramJob job{.folder = sources.front().parent_path()};
  for (const Path& source : sources) {
    job.files.push_back(source.lexically_proximate(job.folder));
  }
  open(job);
}

void Playground::apply(const PlaygroundRequest& request) try {
  const auto show = [&](std::size_t index) {
    tabs_.bringToFront(index);
    turnToFront();
  };
  const std::size_t count = tabs_.all().size();
  std::visit(Overloaded{
                 [&](ask::RunProgram run) { askForRun(run.mode.value_or(mode_)); },
                 [&](ask::StopProgram) { stop(); },
                 [&](ask::OpenExample) {
                   beginFrom(assets_ / "examples/reverse.cu");
                   askForRun(ProgramMode::Check);
                 },
                 [&](const ask::NewProgram& fresh) {
                   beginFrom(assets_ / "templates" / (fresh.from + ".cu"));
                   selection_.cues.insert(Cue::EnterEditor);
                 },
                 [&](ask::OpenRecent recent) {
                   if (recent.index >= tabs_.recent().size()) return;
                   tabs_.open({tabs_.recent()[recent.index]});
                   turnToFront();
                 },
                 [&](ask::ShowProgram program) { show(program.index); },
                 [&](ask::ChangeProgram change) {
                   if (count > 1) show((tabs_.frontIndex() + count + change.direction) % count);
                 },
                 [&](ask::CloseProgram) {
                   tabs_.closeFront();
                   turnToFront();
                 },
                 [&](const ask::SaveProgramAs& wanted) { saveAs(wanted.file); },
                 [&](const ask::SetFields& typed) { tabs_.front().fields = typed.fields; },
                 [&](const ask::ShowProgramFile& file) { showFile(file.name); },
                 [&](const ask::PointAtProgramLine& place) { pointAt(place.line); },
                 [&](const ask::SelectFindingOn& place) { selectFindingOn(place.line); },
                 [&](ask::ShowProgramSpeed speed) { showsSpeed_ = speed.shown; },
             },
             request);
} catch (const Problem& problem) {
  messages_.warn(problem.phrase());
}

void Playground::showFile(const std::string& name) {
  selection_.file = name;
  documents_.open(folder() / name);
}

void Playground::askForRun(ProgramMode mode) {
  if (isEmpty()) return;
  mode_ = mode;
  asked_ = true;
  if (mode != ProgramMode::Check) showsSpeed_ = mode == ProgramMode::Profile;
}

void Playground::startIfAsked(const report::Device& chosen, const report::Device& simulator) {
  if (!std::exchange(asked_, false)) return;
  documents_.readAllAgain();
  const report::ProgramJob job = jobFor(mode_);
  const report::Device& device = job.check ? simulator : chosen;
  std::string input = fields().input;
  if (!input.empty() && !input.ends_with('\n')) input += '\n';
  report::ProgramJob traced = job;
  traced.profile = false;
  subject_ = {traced, input, subject_.revision + 1};
  valuesRun_ = valuesOf(fields());

  run_.reset();
  activity_ = {};
  noticeable_ = false;
  selection_ = {.file = selection_.file};
  adopt({.device = device, .program = report::ProgramRun{files(), job.check}});
  run_ = backend_.startProgram(job, device, input);
}

void Playground::stop() {
  asked_ = false;
  if (run_) run_->stop();
}

void Playground::aimXray() {
  documents_.readAllAgain();
  const auto* traced = std::get_if<report::ProgramJob>(&subject_.job);
  const auto hasChanged = [&](const report::SourceFile& source) {
    const editing::Document* document = documentNamed(source.name);
    return document != nullptr && document->text() != source.text;
  };
  if (traced == nullptr || std::ranges::any_of(sources_, hasChanged)) askForRun(ProgramMode::Check);
}

bool Playground::collect() {
  if (!run_) return false;
  const report::Report* result = run_->result();
  if (result == nullptr) {
    activity_ = run_->activity();
    noticeable_ |= activity_.isNoticeable();
    if (auto soFar = run_->takeReportSoFar()) adopt(std::move(*soFar));
    return false;
  }
  const report::SourceLine failedAt = result->error ? result->error->where : report::SourceLine{};
  adopt(*result);
  run_.reset();
  ++runsEnded_;
  selection_.finding.reset();
  keepSpeed();
  pointAt(failedAt);
  if (!showsSpeed_) selectNextFinding(1);
  return true;
}

// A mistake comes before any advice. With no finding, the advice is what there is to read.
void Playground::keepSpeed() {
  if (report_->speed && !report_->failed())
    speed_.add({*report_->speed, report_->device, valuesRun_, sources_});
  const SpeedState state = speed();
  showsSpeed_ = !report_->failed() &&
                (showsSpeed_ || (report_->findings.empty() && state.slowdownCount() > 0));
  if (showsSpeed_ && state.current() != nullptr) pointAt(state.current()->firstLineToSee());
}

SpeedState Playground::speed() const {
  if (isBusy())
    return {speed_, mode_ == ProgramMode::Run ? Freshness::NotAsked : Freshness::Coming};
  if (report_ && report_->failed()) return {speed_, Freshness::Refused};
  return {speed_, report_ && report_->speed ? Freshness::Current : Freshness::NotAsked};
}

void Playground::adopt(report::Report report) {
  if (!report.program->sources.empty()) sources_ = report.program->sources;
  const bool failed = report.error && !report.error->detail.empty();
  compilerOutput_ = failed ? report.error->detail : report.program->compilerWarnings;
  remarks_ = diagnosis::remarksIn(compilerOutput_, sources_);
  report_ = std::move(report);
  ++revision_;
}

void Playground::pointAt(const report::SourceLine& line) {
  if (std::ranges::count(sources_, line.file, &report::SourceFile::name) == 0) return;
  showFile(line.file);
  selection_.line = line;
  selection_.cues.insert(Cue::ScrollToLines);
}

void Playground::selectFinding(std::size_t index, const std::optional<report::SourceLine>& side) {
  if (!report_ || index >= report_->findings.size()) return;
  selection_.finding = index;
  showsSpeed_ = false;
  pointAt(report_->findings[index].where);
  if (side) pointAt(*side);
}

void Playground::selectNextFinding(int direction) {
  const std::size_t count = report_ ? report_->findings.size() : 0;
  if (count == 0) return;
  const std::size_t from = selection_.finding.value_or(direction > 0 ? count - 1 : 0);
  selectFinding((from + count + direction) % count);
  selection_.cues.insert(Cue::ScrollToFinding);
}

void Playground::selectFindingOn(const report::SourceLine& line) {
  if (!report_) return;
  const std::vector<report::Finding>& findings = report_->findings;
  const std::size_t first = selection_.line == line ? selection_.finding.value_or(0) + 1 : 0;
  for (std::size_t tried = 0; tried < findings.size(); ++tried) {
    const std::size_t index = (first + tried) % findings.size();
    if (findings[index].where != line && findings[index].other != line) continue;
    selection_ = {
        .file = line.file, .line = line, .finding = index, .cues = {Cue::ScrollToFinding}};
    showsSpeed_ = false;
    return;
  }
}

}  // namespace warpbook::session
