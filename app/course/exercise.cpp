#include "course/exercise.hpp"

#include <algorithm>
#include <array>

#include "base/layout.hpp"
#include "course/exercise_parts.hpp"
#include "course/manifest_parts.hpp"
#include "course/markdown.hpp"
#include "report/events.hpp"
#include "text/source_text.hpp"
#include "text/toml_file.hpp"
#include "wording/strings.hpp"

namespace warpbook::course {
namespace {

const std::vector<std::string>& kindNames() {
  static const std::vector<std::string> names = {"fill-in", "find-the-bug", "make-it-efficient",
                                                 "write-a-program"};
  return names;
}

std::uint64_t atLeast(std::int64_t least, const toml::node& node) {
  if (asNumber(node) < least) throw problemAt(node, "exercise.too_small", {std::to_string(least)});
  return asNumber(node);
}

void checkCaseOfGoal(const toml::table& table, const Goal& goal, const ProgramTask& task) {
  if (goal.inCase > task.cases.size() || (task.cases[goal.inCase - 1].isOnGpu && !goal.needsGpu()))
    throw problemAt(table, "assignment.no_case_for_goal", {std::to_string(goal.inCase)});
}

Goal readGoal(const toml::table& table, const Exercise& exercise) {
  allowOnly(table, {"count", "at_most", "at_least", "case", "weight"});
  std::vector<std::string> names = report::countNames();
  if (exercise.program) names.insert(names.end(), kProgramCounts.begin(), kProgramCounts.end());
  Goal goal{.count = names[oneOf(required(table, "count"), names)],
            .atMost = UINT64_MAX,
            .weight = amountOr(table, "weight", 1)};
  if (const toml::node* least = table.get("at_least")) goal.atLeast = atLeast(1, *least);
  if (table.contains("at_most") || goal.atLeast == 0)
    goal.atMost = atLeast(static_cast<std::int64_t>(goal.atLeast), required(table, "at_most"));
  if (const toml::node* inCase = table.get("case")) goal.inCase = atLeast(1, *inCase);
  if (exercise.program) checkCaseOfGoal(table, goal, *exercise.program);
  return goal;
}

void readPoints(const toml::table& table, Exercise& exercise) {
  const bool hasGoals = !exercise.goals.empty();
  const toml::node* node = table.get("points");
  if (node == nullptr || !node->is_table()) {
    const double all = amountOr(table, "points", 1);
    exercise.points =
        hasGoals ? Points{0.4 * all, 0.2 * all, 0.4 * all} : Points{0.6 * all, 0.4 * all};
    // Such a starter is right in most cases before anybody has touched it.
    exercise.givesPartialCredit = exercise.kind != ExerciseKind::FindTheBug;
  } else {
    const toml::table& parts = asTable(*node);
    allowOnly(parts, {"cases", "no_findings", "goals"});
    exercise.points = {amountOr(parts, "cases", 0), amountOr(parts, "no_findings", 0),
                       amountOr(parts, "goals", 0)};
    if (exercise.points.goals > 0 && !hasGoals)
      throw problemAt(parts, "manifest.missing_key", {"goal"});
  }
  if (exercise.points.total() == 0) throw problemAt(*node, "assignment.no_points", {});
}

void readKernelTask(const toml::table& table, Exercise& exercise) {
  allowOnly(table, {"title", "order", "kind", "starter_fails", "wrong", "goal", "points", "handout",
                    "case"});
  exercise.order = asNumber(required(table, "order"));
  exercise.judge =
      existingExerciseFile(table, exercise, "judge.cpp").lexically_relative(exercise.root);
  exercise.starter.reason = asString(required(table, "starter_fails"));
}

void readTaskOfProgram(const toml::table& table, Exercise& exercise) {
  allowOnly(table, {"title",        "order",    "kind",         "starter_fails", "wrong",
                    "goal",         "points",   "handout",      "case",          "given",
                    "included_as",  "flags",    "files",        "output",        "tolerance",
                    "ignore_lines", "must_use", "must_not_use", "fails_on",      "needs_kernels",
                    "time_limit"});
  exercise.order = numberOr(table, "order", INT64_MAX);
  exercise.program = readProgramTask(table, exercise);
  exercise.starter.reason = stringOr(table, "starter_fails", "");
}

FailingAnswer readWrongAnswer(const toml::table& table, const Exercise& exercise) {
  allowOnly(table, {"file", "fails"});
  const toml::node& file = required(table, "file");
  return {existingExerciseFile(file, exercise, asString(file)), asString(required(table, "fails"))};
}

}  // namespace

std::string nameOf(ExerciseKind kind) { return kindNames()[static_cast<std::size_t>(kind)]; }

const std::string& Exercise::title(std::string_view language) const {
  return wording::titleIn(titles, language);
}

Path Exercise::savedWork() const { return dataFolder() / "exercises" / answerName(); }

std::vector<FailingAnswer> Exercise::failingAnswers() const {
  std::vector<FailingAnswer> all = wrongAnswers;
  all.push_back(starter);
  return all;
}

Exercise readExercise(const Path& root, const Path& folder, const std::string& lesson) {
  Exercise exercise{.id = folder.filename(), .lesson = lesson, .root = root, .folder = folder};
  checkId(folder);
  const toml::table table = readToml(folder / "exercise.toml");
  const bool hasCases = table.contains("case");
  exercise.kind = hasCases && !table.contains("kind")
                      ? ExerciseKind::WriteAProgram
                      : static_cast<ExerciseKind>(oneOf(required(table, "kind"), kindNames()));
  exercise.isHandout = isSet(table, "handout");
  if (hasCases || exercise.kind == ExerciseKind::WriteAProgram) {
    readTaskOfProgram(table, exercise);
  } else {
    readKernelTask(table, exercise);
  }
  exercise.titles = readTitles(table);
  exercise.starter.file = existingExerciseFile(table, exercise, "starter.cu");
  if (!exercise.isHandout) exercise.solution = existingExerciseFile(table, exercise, "solution.cu");
  for (const toml::node* node : itemsOf(table, "wrong")) {
    exercise.wrongAnswers.push_back(readWrongAnswer(asTable(*node), exercise));
  }
  for (const toml::node* node : itemsOf(table, "goal")) {
    exercise.goals.push_back(readGoal(asTable(*node), exercise));
  }
  readPoints(table, exercise);
  for (const auto& entry : std::filesystem::directory_iterator(exercise.folder)) {
    if (entry.path().extension() == ".cuh" && !isDraft(entry.path()))
      exercise.headers[entry.path().filename()] = readSource(entry.path());
  }
  if (exercise.kind == ExerciseKind::MakeItEfficient && exercise.goals.empty() &&
      !exercise.isHandout)
    throw problemAt(required(table, "kind"), "manifest.missing_key", {"goal"});
  return exercise;
}

ExerciseText readExerciseText(const Exercise& exercise, std::string_view language) {
  const Path file = wording::filesByLanguage(exercise.folder, language, ".md").front();
  const std::vector<StepText> sections = readSections(file);
  if (sections.empty()) throw Problem("exercise.no_sections", {file});
  ExerciseText text{sections.front().blocks};
  for (std::size_t index = 1; index < sections.size(); ++index) {
    const bool explains = index + 1 == sections.size() && !exercise.isHandout;
    (explains ? text.explanation : text.hints.emplace_back()) = sections[index].blocks;
  }
  return text;
}

}  // namespace warpbook::course
