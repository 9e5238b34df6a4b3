#include "classroom/pack_check/files.hpp"

#include <algorithm>

#include "course/recording.hpp"
#include "text/source_text.hpp"
#include "text/unicode.hpp"

namespace warpbook::pack_check {
namespace {

using wording::kEnglish;

constexpr std::size_t kFewestExercises = 3;
constexpr std::size_t kFewestQuestions = 2;
constexpr std::size_t kFewestHints = 2;
constexpr std::size_t kEditorColumns = 70;

void reviewText(const course::Lesson& lesson, const wording::Strings& say, Remarks& remarks) {
  const course::LessonText own = course::readLessonText(lesson, {}, kEnglish);
  const Path file = wording::filesByLanguage(lesson.folder, kEnglish, ".toml").front();
  for (const auto& [key, pattern] : own.strings.patterns()) {
    if (say.has(key)) remarks.push_back(mistake(file, 0, say("review.hides_string", key)));
  }
  std::vector<std::string> needed;
  for (const course::Parameter& parameter : lesson.parameters) {
    needed.push_back("help." + parameter.name);
  }
  if (lesson.ladder) needed.emplace_back("roofline.operation");
  for (const course::Rung& rung : lesson.ladder.value_or(course::Ladder{}).rungs) {
    needed.push_back("rung." + rung.name);
  }
  for (const std::string& key : needed) {
    if (!own.strings.has(key)) remarks.push_back(mistake(file, 0, say("review.no_string", key)));
  }

  std::size_t questions = 0;
  for (const course::StepText& step : own.steps) {
    questions += std::ranges::count_if(step.blocks, [](const course::Block& block) {
      return std::holds_alternative<course::Question>(block);
    });
  }
  if (questions < kFewestQuestions) {
    remarks.push_back(advice(wording::filesByLanguage(lesson.folder, kEnglish, ".md").front(), 0,
                             say("review.few_questions", std::to_string(kFewestQuestions))));
  }
}

bool isAsPlanned(const course::Lesson& lesson, const report::Recording& recording) {
  const auto swept = [&](const course::SweepPlan& plan, const report::Sweep& sweep) {
    return std::ranges::equal(lesson.jobs(plan, report::DeviceKind::Gpu, {}), sweep.points, {},
                              &report::Job::values, &report::Measurement::values);
  };
  course::Ladder ladder = lesson.ladder.value_or(course::Ladder{});
  std::erase_if(ladder.rungs, [](const course::Rung& rung) { return rung.broken; });
  const auto isAsPlanned = [&](const report::Values& settings, const report::LadderTimes& times) {
    report::Values planned = resolve(lesson.parameters, settings, report::DeviceKind::Gpu);
    planned.erase(course::kRungParameter);
    const report::LadderTimes::Attempt library =
        times.library.value_or(report::LadderTimes::Attempt{});
    return times.values == planned &&
           std::ranges::equal(times.rungs, ladder.rungs, {}, &report::LadderTimes::Attempt::name,
                              &course::Rung::name) &&
           (!ladder.library || (library.name == ladder.library->name && library.microseconds > 0));
  };
  return std::ranges::equal(lesson.recordings, recording.sweeps, swept) &&
         std::ranges::equal(ladder.recordedAt, recording.ladderTimes, isAsPlanned);
}

void reviewRecording(const course::Lesson& lesson, const wording::Strings& say, Remarks& remarks) {
  const Path file = course::recordingFile(lesson);
  const std::optional<report::Recording> recording = course::readRecording(lesson);
  if (!exists(file)) {
    remarks.push_back(
        advice(lesson.folder / "lesson.toml", 0, say("review.no_recording", lesson.id)));
  } else if (!recording || !isAsPlanned(lesson, *recording)) {
    remarks.push_back(mistake(file, 0, say("review.stale_recording", lesson.id)));
  }
}

void reviewExercise(const course::Exercise& exercise, const wording::Strings& say,
                    Remarks& remarks) {
  const Path manifest = exercise.folder / "exercise.toml";
  if (exercise.wrongAnswers.empty())
    remarks.push_back(advice(manifest, 0, say("review.no_wrong_answer")));
  if (course::readExerciseText(exercise, kEnglish).hints.size() < kFewestHints)
    remarks.push_back(advice(manifest, 0, say("review.few_hints", std::to_string(kFewestHints))));
  for (const auto& entry : std::filesystem::directory_iterator(exercise.folder)) {
    const Path& file = entry.path();
    if (file.extension() != ".cu" || isDraft(file)) continue;
    const bool isGiven =
        exercise.program && std::ranges::count(exercise.program->given, file.filename().string(),
                                               &report::SourceFile::name) > 0;
    if (!isGiven && file != exercise.solution && file != exercise.starter.file &&
        std::ranges::count(exercise.wrongAnswers, file, &course::FailingAnswer::file) == 0)
      remarks.push_back(advice(file, 0, say("review.untested_answer")));
    const std::vector<std::string> lines = split(readSource(file), '\n');
    const auto wide = std::ranges::find_if(
        lines, [](const std::string& line) { return characters(line).size() > kEditorColumns; });
    if (wide != lines.end()) {
      remarks.push_back(advice(file, static_cast<int>(wide - lines.begin()) + 1,
                               say("review.wide_line", std::to_string(kEditorColumns))));
    }
  }
}

}  // namespace

Remarks checkFiles(const course::Lesson& lesson, const wording::Strings& say) {
  Remarks remarks;
  reviewText(lesson, say, remarks);
  reviewRecording(lesson, say, remarks);
  if (lesson.exercises.size() < kFewestExercises) {
    remarks.push_back(advice(lesson.folder / "exercises", 0,
                             say("review.few_exercises", std::to_string(kFewestExercises))));
  }
  for (const course::Exercise& exercise : lesson.exercises) {
    reviewExercise(exercise, say, remarks);
  }
  return remarks;
}

}  // namespace warpbook::pack_check
