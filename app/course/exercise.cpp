#include "course/exercise.hpp"

#include <algorithm>
#include <array>

#include "base/layout.hpp"
#include "course/manifest_parts.hpp"
#include "course/markdown.hpp"
#include "report/events.hpp"
#include "text/source_text.hpp"
#include "text/toml_file.hpp"
#include "wording/strings.hpp"

namespace warpbook::course {
namespace {

const std::vector<std::string>& kindNames() {
  static const std::vector<std::string> names = {"fill-in", "find-the-bug", "make-it-efficient"};
  return names;
}

std::uint64_t atLeast(std::int64_t least, const toml::node& node) {
  if (asNumber(node) < least) throw problemAt(node, "exercise.too_small", {std::to_string(least)});
  return asNumber(node);
}

Path existingExerciseFile(const toml::node& blamed, const Exercise& exercise,
                          const std::string& name) {
  std::error_code error;
  if (name.find('/') != std::string::npos || !is_regular_file(exercise.folder / name, error))
    throw problemAt(blamed, "exercise.no_such_file", {name});
  return exercise.folder / name;
}

Goal readGoal(const toml::table& table) {
  allowOnly(table, {"count", "at_most", "case"});
  const std::vector<std::string> names = report::countNames();
  const toml::node* inCase = table.get("case");
  return {names[oneOf(required(table, "count"), names)], atLeast(0, required(table, "at_most")),
          inCase != nullptr ? atLeast(1, *inCase) : 1};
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

Exercise readExercise(const Path& root, const std::string& lesson, const std::string& id) {
  const std::string folder = "lessons/" + lesson + "/exercises/" + id;
  Exercise exercise{.id = id, .lesson = lesson, .root = root, .folder = root / folder};
  checkId(exercise.folder);
  const toml::table table = readToml(exercise.folder / "exercise.toml");
  allowOnly(table, {"title", "order", "kind", "starter_fails", "wrong", "goal"});
  exercise.order = asNumber(required(table, "order"));
  exercise.kind = static_cast<ExerciseKind>(oneOf(required(table, "kind"), kindNames()));
  exercise.titles = readTitles(table);
  exercise.judge =
      folder + "/" + existingExerciseFile(table, exercise, "judge.cpp").filename().string();
  exercise.starter = {existingExerciseFile(table, exercise, "starter.cu"),
                      asString(required(table, "starter_fails"))};
  exercise.solution = existingExerciseFile(table, exercise, "solution.cu");
  for (const toml::node* node : itemsOf(table, "wrong")) {
    exercise.wrongAnswers.push_back(readWrongAnswer(asTable(*node), exercise));
  }
  for (const toml::node* node : itemsOf(table, "goal")) {
    exercise.goals.push_back(readGoal(asTable(*node)));
  }
  for (const auto& entry : std::filesystem::directory_iterator(exercise.folder)) {
    if (entry.path().extension() == ".cuh" && !isDraft(entry.path()))
      exercise.headers[entry.path().filename()] = readSource(entry.path());
  }
  if (exercise.kind == ExerciseKind::MakeItEfficient && exercise.goals.empty())
    throw problemAt(required(table, "kind"), "manifest.missing_key", {"goal"});
  return exercise;
}

ExerciseText readExerciseText(const Exercise& exercise, std::string_view language) {
  const Path file = wording::filesByLanguage(exercise.folder, language, ".md").front();
  const std::vector<StepText> sections = readSections(file);
  if (sections.size() < 3)
    throw Problem("exercise.few_sections", {file, std::to_string(sections.size())});
  ExerciseText text{sections.front().blocks, {}, sections.back().blocks};
  for (std::size_t index = 1; index + 1 < sections.size(); ++index) {
    text.hints.push_back(sections[index].blocks);
  }
  return text;
}

}  // namespace warpbook::course
