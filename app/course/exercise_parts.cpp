#include "course/exercise_parts.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/numbers.hpp"
#include "base/place_within.hpp"
#include "base/words.hpp"
#include "text/source_text.hpp"

namespace warpbook::course {
namespace {

constexpr double kLargestAmount = 1e9;
constexpr double kLongestCaseSeconds = 600;

// A number stands for its own digits.
std::string wordOf(const toml::node& node) {
  if (node.is_floating_point()) return (std::ostringstream() << *node.as_floating_point()).str();
  return node.is_integer() ? std::to_string(asNumber(node)) : asString(node);
}

// A list, or one string with spaces between the words.
std::vector<std::string> wordsUnder(const toml::table& table, std::string_view key) {
  if (const toml::node* node = table.get(key); node != nullptr && !node->is_array())
    return splitWords(wordOf(*node));
  std::vector<std::string> words;
  for (const toml::node* node : itemsOf(table, key)) {
    words.push_back(wordOf(*node));
  }
  return words;
}

std::vector<std::string> stringsUnder(const toml::table& table, std::string_view key) {
  std::vector<std::string> strings;
  for (const toml::node* node : itemsOf(table, key)) {
    strings.push_back(asString(*node));
    if (strings.back().empty()) throw problemAt(*node, "assignment.empty_string", {});
  }
  return strings;
}

std::string plainNameOr(const toml::table& table, std::string_view key, const std::string& other) {
  std::string name = stringOr(table, key, other);
  if (name.find('/') != name.npos || name.starts_with('.'))
    throw problemAt(required(table, key), "assignment.not_a_plain_name", {name});
  return name;
}

RandomNumbers readRandomNumbers(const toml::table& table) {
  allowOnly(table, {"count", "least", "most"});
  const toml::node& least = required(table, "least");
  const toml::node& most = required(table, "most");
  const RandomNumbers numbers{asNumber(required(table, "count")), least.value_or<double>(NAN),
                              most.value_or<double>(NAN), least.is_integer() && most.is_integer()};
  // Asked this way round, so that what is no number fails.
  if (!(numbers.count >= 0 && -kLargestAmount <= numbers.least && numbers.least <= numbers.most &&
        numbers.most <= kLargestAmount))
    throw problemAt(table, "assignment.bad_range", {grouped(std::llround(kLargestAmount))});
  return numbers;
}

void readInput(const toml::table& table, const Exercise& exercise, ProgramCase& into) {
  if (const toml::node* node = table.get("input"); node != nullptr && node->is_string()) {
    into.inputFile = existingExerciseFile(*node, exercise, asString(*node));
    return;
  }
  std::int64_t left = kMostRandomNumbers;
  for (const toml::node* node : itemsOf(table, "input")) {
    if (!node->is_table()) {
      into.input.push_back({wordOf(*node)});
      continue;
    }
    const RandomNumbers numbers = readRandomNumbers(asTable(*node));
    if (numbers.count > left)
      throw problemAt(*node, "assignment.too_many_numbers", {grouped(kMostRandomNumbers)});
    if (table.contains("expected")) throw problemAt(*node, "assignment.random_and_expected", {});
    left -= numbers.count;
    into.input.push_back({.random = numbers});
  }
}

void addFiles(const toml::table& table, const Exercise& exercise, std::vector<Path>& files) {
  for (const toml::node* node : itemsOf(table, "files")) {
    const Path file = existingExerciseFile(*node, exercise, asString(*node));
    if (std::ranges::count(files, file.filename(), &Path::filename) > 0)
      throw problemAt(*node, "manifest.declared_twice", {file.filename()});
    files.push_back(file);
  }
}

std::string usualName(const ProgramCase& of) {
  std::string name = joinWords(of.arguments);
  if (!of.inputFile.empty())
    name += (name.empty() ? "< " : " < ") + of.inputFile.filename().string();
  return name;
}

// `usual` has what the manifest says for all of its cases.
ProgramCase readCase(const toml::table& table, const Exercise& exercise, ProgramCase usual) {
  allowOnly(table, {"name", "arguments", "input", "files", "output", "expected", "tolerance",
                    "weight", "hidden", "on_gpu"});
  usual.arguments = wordsUnder(table, "arguments");
  readInput(table, exercise, usual);
  addFiles(table, exercise, usual.files);
  usual.name = stringOr(table, "name", usualName(usual));
  usual.outputFile = plainNameOr(table, "output", usual.outputFile);
  if (const toml::node* node = table.get("expected"))
    usual.expected = existingExerciseFile(*node, exercise, asString(*node));
  if (usual.expected.empty() && exercise.isHandout)
    throw problemAt(table, "manifest.missing_key", {"expected"});
  usual.tolerance = amountOr(table, "tolerance", usual.tolerance);
  usual.weight = amountOr(table, "weight", 1);
  usual.isHidden = isSet(table, "hidden");
  usual.isOnGpu = isSet(table, "on_gpu");
  return usual;
}

std::vector<ProgramCase> readCases(const toml::table& table, const Exercise& exercise) {
  ProgramCase usual{.outputFile = plainNameOr(table, "output", ""),
                    .tolerance = amountOr(table, "tolerance", 0)};
  addFiles(table, exercise, usual.files);
  std::vector<ProgramCase> cases;
  for (const toml::node* node : itemsOf(table, "case")) {
    if (cases.size() == kMostProgramCases)
      throw problemAt(*node, "assignment.too_many_cases", {std::to_string(kMostProgramCases)});
    cases.push_back(readCase(asTable(*node), exercise, usual));
    if (!cases.back().isOnGpu && std::ranges::any_of(cases, &ProgramCase::isOnGpu))
      throw problemAt(*node, "assignment.gpu_case_last", {});
  }
  if (cases.empty() || cases.front().isHidden || cases.front().isOnGpu || cases.front().weight == 0)
    throw problemAt(required(table, "case"), "assignment.first_case", {});
  return cases;
}

std::vector<report::SourceFile> readGivenFiles(const toml::table& table, const Exercise& exercise) {
  std::vector<report::SourceFile> given;
  for (const toml::node* node : itemsOf(table, "given")) {
    const Path file = existingExerciseFile(*node, exercise, asString(*node));
    const std::string name = file.lexically_relative(exercise.folder);
    if (name == exercise.answerName() || name == "solution.cu" || name == "reference.cpp")
      throw problemAt(*node, "assignment.not_to_give", {name});
    given.push_back({name, readSource(file)});
  }
  return given;
}

std::vector<std::string> readFailingWarnings(const toml::table& table) {
  std::vector<std::string> kinds;
  for (int kind = 0; kind <= static_cast<int>(report::FindingKind::Leak); ++kind) {
    kinds.push_back(nameOf(static_cast<report::FindingKind>(kind)));
  }
  std::vector<std::string> chosen;
  for (const toml::node* node : itemsOf(table, "fails_on")) {
    chosen.push_back(kinds[oneOf(*node, kinds)]);
  }
  return chosen;
}

}  // namespace

Path existingExerciseFile(const toml::node& blamed, const Exercise& exercise,
                          const std::string& name) {
  const Path within = placeWithin(name);
  std::error_code error;
  if (within.empty() || !is_regular_file(exercise.folder / within, error))
    throw problemAt(blamed, "exercise.no_such_file", {name});
  return exercise.folder / within;
}

double amountOr(const toml::table& table, std::string_view key, double fallback) {
  const toml::node* node = table.get(key);
  const double amount = node != nullptr ? node->value_or<double>(NAN) : fallback;
  if (!(amount >= 0 && amount <= kLargestAmount))
    throw problemAt(required(table, key), "assignment.not_an_amount", {std::string(key)});
  return amount;
}

ProgramTask readProgramTask(const toml::table& table, const Exercise& exercise) {
  ProgramTask task{
      .cases = readCases(table, exercise),
      .given = readGivenFiles(table, exercise),
      .includedAs = plainNameOr(table, "included_as", ""),
      .flags = wordsUnder(table, "flags"),
      .mustUse = stringsUnder(table, "must_use"),
      .mustNotUse = stringsUnder(table, "must_not_use"),
      .failingWarnings = readFailingWarnings(table),
      .ignoredLines = stringsUnder(table, "ignore_lines"),
      .needsKernels = !table.contains("needs_kernels") || isSet(table, "needs_kernels")};
  if (exists(exercise.folder / "reference.cpp")) task.reference = exercise.folder / "reference.cpp";
  if (table.contains("time_limit")) {
    const double seconds = amountOr(table, "time_limit", 0);
    if (seconds < 1 || seconds > kLongestCaseSeconds)
      throw problemAt(required(table, "time_limit"), "assignment.bad_time_limit",
                      {significant(kLongestCaseSeconds, 3)});
    task.timeLimit = Milliseconds(std::llround(1000 * seconds));
  }
  return task;
}

}  // namespace warpbook::course
