#include "session/page.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "course/recording.hpp"

namespace warpbook::session {
namespace {

using editing::Document;

bool wasCutShort(const report::Report& report) {
  const std::string error = report.error ? report.error->name : "";
  return error == "time-limit" || error == "stopped" || error == "killed";
}

// The same, or else ended by a watchdog, which some lessons provoke on purpose.
bool mayNeverEnd(const report::Report& report) {
  const std::string error = report.error ? report.error->name : "";
  return wasCutShort(report) || error == "endless" || error == "cudaErrorLaunchTimeout" ||
         error == "CUDA_ERROR_LAUNCH_TIMEOUT";
}

report::Edits editsAmong(const std::vector<Document*>& documents,
                         const std::string& (Document::*text)() const) {
  report::Edits edits;
  for (const Document* document : documents) {
    if (!document->isGone() && (document->*text)() != document->courseText())
      edits[document->path()] = (document->*text)();
  }
  return edits;
}

// Only what is known to end is run again without being asked for.
void offerIfEnded(const std::vector<Document*>& documents, const std::string& digest) {
  if (saved::digestOf(editsAmong(documents, &Document::text)) != digest) return;
  // An edit of a host file that has since been rewritten may not even compile with the rest.
  const auto isLeftBehind = [](const Document* document) {
    return document->isOfAnOlderCourse() && document->path().starts_with("lessons/");
  };
  if (std::ranges::any_of(documents, isLeftBehind)) return;
  std::ranges::for_each(documents, &Document::offer);
}

// What a new result makes of the line and the finding that were pointed at.
void turnTo(const report::Report& report, Page& page) {
  page.finding.reset();
  page.pointedLine = {};
  if (report.error && report.error->name == "compile-error") page.pointAt(report.error->where);
  // In the reader's own code. What a lesson does wrong on purpose leaves its step's lines in sight.
  for (const Document* document : page.documentsInSight()) {
    if (!report.findings.empty() && report.findings.front().where.file == document->path() &&
        page.textRun(*document) != document->courseText())
      page.pointAt(report.findings.front().where);
  }
}

// Until its sampled run arrives, a result shows the last one's figures with their labels. Those of
// the small size would only flash by.
void keepSampledFigures(const report::Report& last, report::Report& next) {
  if (!next.sampled || !next.sampled->pending || last.figures.size() != next.figures.size()) return;
  for (std::size_t index = 0; index < next.figures.size(); ++index) {
    const report::Figure& kept = last.figures[index];
    if (!kept.sampled.empty() && kept.picture == next.figures[index].picture)
      next.figures[index] = kept;
  }
}

}  // namespace

saved::ExerciseProgress Page::progressOf(const ExercisePage& each) const {
  const auto found = progress.exercises.find(each.exercise->id);
  return found != progress.exercises.end() ? found->second : saved::ExerciseProgress{};
}

const report::Report* Page::reportInSight() const {
  if (!exerciseIndex) return report();
  const std::optional<answer_check::Judgement>& judgement = exercises[*exerciseIndex].judgement;
  return judgement ? &judgement->report : nullptr;
}

std::vector<Document*> Page::documentsInSight() const {
  return exerciseIndex ? std::vector{exercises[*exerciseIndex].answer} : documents;
}

const std::string& Page::textRun(const Document& document) const {
  if (exerciseIndex) return exercises[*exerciseIndex].judged;
  const bool edited = result && result->order.job.edits.contains(document.path());
  return edited ? result->order.job.edits.at(document.path()) : document.courseText();
}

std::vector<report::SourceFile> Page::textsRun() const {
  std::vector<report::SourceFile> files;
  for (const Document* document : documentsInSight()) {
    if (!document->isGone()) files.push_back({document->path(), textRun(*document)});
  }
  return files;
}

std::vector<report::SourceFile> Page::textsOffered() const {
  std::vector<report::SourceFile> files;
  for (const Document* document : documentsInSight()) {
    if (!document->isGone()) files.push_back({document->path(), document->offered()});
  }
  return files;
}

Document* Page::documentShown() const {
  if (exerciseIndex) return exercise()->answer;
  const auto found = std::ranges::find(documents, source, &Document::path);
  return found != documents.end() ? *found : nullptr;
}

report::Edits Page::edits() const { return editsAmong(documents, &Document::offered); }

report::Edits Page::typedEdits() const { return editsAmong(documents, &Document::text); }

Order Page::orderToJudge(const ExercisePage& each, const std::string& answer,
                         const report::Device& simulator) const {
  ForExercise purpose{each.exercise->id};
  if (each.exercise->program) purpose.program = {lesson, each.exercise};
  return {answer_check::jobFor(*each.exercise, answer), simulator, purpose};
}

bool Page::showsLadder() const {
  if (!ladderPlan || exerciseIndex || view != View::Picture || !result || report()->error)
    return false;
  // They come first, and the first stands in for a picture that this run does not have.
  return std::ranges::count(report()->figures, picture, &report::Figure::picture) == 0;
}

void Page::restore(const saved::LessonProgress& saved) {
  progress = saved;
  for (const auto& [name, typed] : saved.settings) {
    try {
      settings[name] =
          course::findParameter(lesson->parameters, name).parse(typed, report::DeviceKind::Gpu);
    } catch (const Problem&) {
      settings.erase(name);
    }
  }
  const auto reached = std::ranges::find(lesson->steps, saved.step, &course::Step::id);
  goToStep(reached == lesson->steps.end() ? 0 : reached - lesson->steps.begin());
  if (saved.step.empty() && saved.settings.empty()) settings = currentStep().opening.settings;
  progress.step = saved.step;
  goToExercise(saved.exercise);
  offerIfEnded(documents, saved.ended);
  for (const ExercisePage& each : exercises) {
    offerIfEnded({each.answer}, progressOf(each).ended);
  }

  const auto slider = std::ranges::find_if(lesson->parameters,
                                           [](const auto& each) { return each.choices.empty(); });
  if (!lesson->parameters.empty())
    sweepParameter =
        (slider != lesson->parameters.end() ? *slider : lesson->parameters.front()).name;
  if (!lesson->recordings.empty()) sweepParameter = lesson->recordings.front().parameter;
}

void Page::receive(Result arrived) {
  // The source follows the reader from rung to rung.
  const course::Rung* rung = lesson->rungChosenBy(arrived.report.values);
  if (rung != nullptr && lesson->rungIn(source) != nullptr && source != rung->source &&
      (!result || rung != lesson->rungChosenBy(report()->values)) &&
      rung ==
          lesson->rungChosenBy(resolve(lesson->parameters, settings, arrived.order.device.kind)))
    source = rung->source;
  course::useRecording(recording, arrived.report, !arrived.order.job.edits.empty());
  if (result) keepSampledFigures(*report(), arrived.report);
  result = std::move(arrived);
  const report::Edits& ran = result->order.job.edits;
  if (!exerciseIndex) {
    turnTo(*report(), *this);
    if (view == View::Steps) goToCall(static_cast<std::ptrdiff_t>(call));
  }

  // Settings and edits are kept once they have run to an end, so that reopening never restarts a
  // hang.
  if (mayNeverEnd(*report())) progress.ended.clear();
  if (wasCutShort(*report()) ||
      course::resolve(lesson->parameters, settings, result->order.device.kind) !=
          result->order.job.values)
    return;
  if (!mayNeverEnd(*report())) progress.ended = saved::digestOf(ran);
  progress.settings.clear();
  for (const auto& [name, value] : settings) {
    progress.settings[name] = report::toString(value);
  }
}

void Page::receive(ExercisePage& answered, std::string answer, answer_check::Judgement judgement) {
  const bool wasRight = answered.isRight();
  answered.judgement = std::move(judgement);
  answered.judged = std::move(answer);
  // The check of a whole program has profiled it too.
  if (const report::Report& run = answered.judgement->report;
      run.program && run.speed && answered.isRight())
    answered.speed.record.add({*run.speed, run.device, {}, run.program->sources});
  const report::Report& verdict = answered.judgement->report;
  if (exercise() == &answered) turnTo(verdict, *this);
  // The reasons for a wrong answer must not stay hidden behind its speed.
  if (exercise() == &answered && wasRight && !answered.isRight()) view = View::Picture;
  if (answered.judged == answered.answer->courseText()) return;
  saved::ExerciseProgress& done = progress.exercises[answered.exercise->id];
  done.passed = done.passed || verdict.passed();
  done.ended =
      mayNeverEnd(verdict) ? "" : saved::digestOf({{answered.answer->path(), answered.judged}});
}

void Page::goToExercise(std::size_t index) {
  exerciseIndex = index;
  view = View::Picture;
  progress.exercise = exercises[index].exercise->id;
  pointedLine = {};
  finding.reset();
}

void Page::goToExercise(std::string_view id) {
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    if (exercises[index].exercise->id == id) goToExercise(index);
  }
}

void Page::goToStep(std::size_t index) {
  step = index;
  exerciseIndex.reset();
  progress.exercise.clear();
  finding.reset();
  const course::Step& shown = lesson->steps[step];
  progress.step = shown.id;
  source = shown.source ? lesson->sources[*shown.source].path : "";
  if (!shown.picture.empty()) picture = shown.picture;
  view = View::Picture;
  pointedLine = {};
  cues.insert(Cue::ScrollToLines);
  cues.erase(Cue::ShowRungDiff);
  if (shown.showsDiff) cues.insert(Cue::ShowRungDiff);
  if (lesson->isAssignment && !exercises.empty()) goToExercise(std::size_t{0});
}

void Page::turnToStep(std::size_t index) {
  goToStep(index);
  if (currentStep().focus) {
    settings = currentStep().opening.settings;
  } else if (const course::Rung* rung = lesson->rungIn(source)) {
    settings[course::kRungParameter] = rung->name;
  }
}

void Page::show(View chosen) {
  view = chosen;
  pointedLine = {};
  if (view == View::Steps) goToCall(static_cast<std::ptrdiff_t>(call));
}

void Page::goToCall(std::ptrdiff_t index) {
  if (report() == nullptr || report()->calls.empty()) return;
  call = std::clamp<std::ptrdiff_t>(index, 0, std::ssize(report()->calls) - 1);
  pointedLine = {};
  pointAt(report()->calls[call].where);
}

void Page::pointAt(const report::SourceLine& line) {
  if (std::ranges::count(documentsInSight(), line.file, &Document::path) == 0) return;
  if (!exerciseIndex) source = line.file;
  pointedLine = line;
  cues.insert(Cue::ScrollToLines);
}

void Page::selectFinding(std::size_t index, const std::optional<report::SourceLine>& side) {
  const report::Report* shown = reportInSight();
  if (shown == nullptr || index >= shown->findings.size()) return;
  finding = index;
  cues.erase(Cue::ScrollToFinding);
  if (!side) cues.insert(Cue::ScrollToFinding);
  pointAt(side.value_or(shown->findings[index].where));
}

void Page::selectNextFinding(int direction) {
  const std::size_t count = reportInSight() != nullptr ? reportInSight()->findings.size() : 0;
  if (count > 0) selectFinding(finding ? (*finding + count + direction) % count : 0);
}

}  // namespace warpbook::session
