#include "course/manifest.hpp"

#include <algorithm>

#include "course/markdown.hpp"
#include "course/toml_file.hpp"

namespace warpbook::course {
namespace {

// Lessons get their numbers as int, and a slider cannot tell more stops apart than it has pixels.
constexpr std::int64_t kLargestValue = INT32_MAX;
constexpr std::int64_t kMostStops = 4096;

Value asValue(const toml::node& node) {
  return node.is_string() ? Value(asString(node)) : Value(asNumber(node));
}

// Calls a function that checks a name or a value, and puts the manifest's line to its complaint.
auto checkedAt(const toml::node& node, const std::string& subject, auto check) {
  try {
    return check();
  } catch (const Problem&) {
    throw problemAt(node, "manifest.bad_setting", {subject});
  }
}

Value readValue(const toml::node& node, const Parameter& parameter, DeviceKind device) {
  const std::string text = report::toString(asValue(node));
  return checkedAt(node, parameter.name + "=" + text,
                   [&] { return parameter.parse(text, device); });
}

Values readSettings(const toml::table& table, std::string_view key, const Parameters& parameters) {
  Values settings;
  if (!table.contains(key)) return settings;
  for (const auto& [name, node] : asTable(required(table, key))) {
    const std::string assignment = std::string(name.str()) + "=" + report::toString(asValue(node));
    settings.merge(checkedAt(node, assignment, [&] {
      return parseSettings(parameters, {assignment}, DeviceKind::Gpu);
    }));
  }
  return settings;
}

std::string numericParameter(const toml::node& node, const Parameters& parameters) {
  std::string name = asString(node);
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end() || !std::holds_alternative<std::int64_t>(found->initial)) {
    throw problemAt(node, "manifest.not_numeric_parameter", {name});
  }
  return name;
}

Parameter::Follows readFollows(const toml::table& table, const Parameters& earlier) {
  allowOnly(table, {"parameter", "times", "divided_by"});
  const toml::node* divisor = table.get("divided_by");
  return {numericParameter(required(table, "parameter"), earlier),
          std::clamp<std::int64_t>(numberOr(table, "times", 1), 1, kLargestValue),
          divisor != nullptr ? numericParameter(*divisor, earlier) : ""};
}

void readRange(const toml::table& table, Parameter& parameter) {
  parameter.minimum = asNumber(required(table, "min"));
  parameter.gpuMaximum = asNumber(required(table, "max"));
  parameter.simulatorMaximum = numberOr(table, "simulator_max", parameter.gpuMaximum);
  parameter.step = numberOr(table, "step", 1);
  const std::string scale = stringOr(table, "scale", "linear");
  if (scale == "warps") {
    parameter.scale = Scale::Warps;
  } else if (scale == "powers") {
    parameter.scale = Scale::Powers;
  } else if (scale != "linear") {
    throw problemAt(required(table, "scale"), "manifest.not_one_of",
                    {scale, "linear, warps, powers"});
  }
  const std::int64_t stride = parameter.scale == Scale::Warps ? 32 : parameter.step;
  if (parameter.minimum < 0 || parameter.minimum > parameter.simulatorMaximum ||
      parameter.simulatorMaximum > parameter.gpuMaximum || parameter.gpuMaximum > kLargestValue ||
      stride < 1 ||
      (parameter.scale != Scale::Powers && parameter.gpuMaximum / stride > kMostStops)) {
    throw problemAt(table, "manifest.bad_range", {parameter.name, std::to_string(kMostStops)});
  }
}

Parameter readParameter(const toml::table& table, const Parameters& earlier) {
  allowOnly(table, {"name", "default", "choices", "min", "max", "simulator_max", "scale", "step",
                    "follows", "only_when", "simulator_default"});
  Parameter parameter{.name = asString(required(table, "name"))};
  if (std::ranges::count(earlier, parameter.name, &Parameter::name) > 0) {
    throw problemAt(table, "manifest.declared_twice", {parameter.name});
  }
  for (const toml::node* choice : itemsOf(table, "choices")) {
    parameter.choices.push_back(asValue(*choice));
  }
  if (parameter.choices.empty()) readRange(table, parameter);
  parameter.onlyWhen = readSettings(table, "only_when", earlier);
  if (parameter.choices.empty() && table.contains("follows")) {
    parameter.follows = readFollows(asTable(required(table, "follows")), earlier);
    return parameter;
  }
  parameter.initial = readValue(required(table, "default"), parameter, DeviceKind::Gpu);
  if (const toml::node* smaller = table.get("simulator_default"))
    parameter.simulatorInitial = readValue(*smaller, parameter, DeviceKind::Simulator);
  return parameter;
}

// A bare name is a file of the lesson's own folder. Any other path starts at the root.
std::string pathOf(const std::string& name, const Lesson& lesson) {
  return name.find('/') == std::string::npos ? "lessons/" + lesson.id + "/" + name : name;
}

std::string existingFile(const toml::node& node, const Lesson& lesson) {
  std::string path = pathOf(asString(node), lesson);
  const bool inCourse = (path.starts_with("lessons/") || path.starts_with("kernels/")) &&
                        path.find("..") == std::string::npos;
  if (!inCourse || !is_regular_file(Path(lesson.recipe.root) / path)) {
    throw problemAt(node, "manifest.no_such_file", {path});
  }
  return path;
}

// The first line from `from` on that holds the text of `node`.
int findLine(const Source& source, const toml::node& node, int from) {
  const std::string text = asString(node);
  for (int line = from; line <= std::ssize(source.lines); ++line) {
    if (source.lines[line - 1].find(text) != std::string::npos) return line;
  }
  throw problemAt(node, "manifest.no_such_line", {text, source.path});
}

// Lines are named by what they say, so that editing the source cannot shift a step's light.
void light(const Source& source, const toml::node& mark, std::set<int>& lines) {
  if (const toml::array* range = mark.as_array(); range != nullptr && range->size() == 2) {
    const int first = findLine(source, (*range)[0], 1);
    for (int line = findLine(source, (*range)[1], first); line >= first; --line) {
      lines.insert(line);
    }
    return;
  }
  for (int line = findLine(source, mark, 1); line <= std::ssize(source.lines); ++line) {
    if (source.lines[line - 1].find(asString(mark)) != std::string::npos) lines.insert(line);
  }
}

Step readStep(const toml::table& table, const Lesson& lesson) {
  allowOnly(table, {"id", "source", "lit", "picture"});
  const toml::node& name = required(table, "source");
  const auto source =
      std::ranges::find(lesson.sources, pathOf(asString(name), lesson), &Source::path);
  if (source == lesson.sources.end())
    throw problemAt(name, "manifest.not_a_source", {asString(name)});
  Step step{.id = asString(required(table, "id")),
            .source = static_cast<std::size_t>(source - lesson.sources.begin()),
            .picture = stringOr(table, "picture", "")};
  if (std::ranges::count(lesson.steps, step.id, &Step::id) > 0)
    throw problemAt(table, "manifest.declared_twice", {step.id});
  for (const toml::node* mark : itemsOf(table, "lit")) {
    light(*source, *mark, step.litLines);
  }
  return step;
}

TestCase readTestCase(const toml::table& table, const Parameters& parameters) {
  allowOnly(table, {"set", "verdict", "error"});
  TestCase test{{readSettings(table, "set", parameters)}, stringOr(table, "error", "")};
  const std::string verdict = stringOr(table, "verdict", "PASS");
  if (!parseVerdict(verdict, test.experiment)) {
    throw problemAt(table, "manifest.not_one_of", {verdict, "PASS, FAIL, FAIL on the simulator"});
  }
  return test;
}

SweepPlan readSweepPlan(const toml::table& table, const Parameters& parameters) {
  allowOnly(table, {"over", "values", "set"});
  const toml::node& over = required(table, "over");
  const Parameter parameter =
      checkedAt(over, asString(over), [&] { return findParameter(parameters, asString(over)); });
  SweepPlan plan{parameter.name, {}, readSettings(table, "set", parameters)};
  for (const toml::node* node : itemsOf(table, "values")) {
    plan.values.push_back(readValue(*node, parameter, DeviceKind::Gpu));
  }
  return plan;
}

void readWatchdog(const toml::table& table, Lesson& lesson) {
  allowOnly(table, {"simulated_ms", "longest_launch"});
  lesson.simulatedWatchdogMs = static_cast<int>(numberOr(table, "simulated_ms", 0));
  for (const toml::node* node : itemsOf(table, "longest_launch")) {
    const toml::table& launch = asTable(*node);
    allowOnly(launch, {"when", "parameter"});
    lesson.longLaunches.push_back(
        {readSettings(launch, "when", lesson.parameters),
         numericParameter(required(launch, "parameter"), lesson.parameters)});
  }
}

void readFiles(const toml::table& table, Lesson& lesson) {
  const toml::node& host = required(table, "host");
  for (const toml::node* node : host.is_array() ? itemsOf(table, "host") : std::vector{&host}) {
    lesson.recipe.hosts.push_back(existingFile(*node, lesson));
  }
  for (const toml::node* node : itemsOf(table, "ptx")) {
    lesson.recipe.ptx.push_back(existingFile(*node, lesson));
  }
  for (const toml::node* node : itemsOf(table, "libraries")) {
    lesson.recipe.libraries.push_back(asString(*node));
  }
  for (const toml::node* node : itemsOf(table, "sources")) {
    const std::string path = existingFile(*node, lesson);
    lesson.sources.push_back({path, split(readText(Path(lesson.recipe.root) / path), '\n')});
    if (lesson.sources.back().isKernel()) lesson.recipe.kernels.push_back(path);
  }
}

}  // namespace

Lesson readLesson(const Path& root, const std::string& id) {
  Lesson lesson{.id = id, .folder = root / "lessons" / id, .recipe = {.root = root}};
  const toml::table table = readToml(lesson.folder / "lesson.toml");
  allowOnly(table, {"title", "order", "host", "ptx", "libraries", "sources", "parameter", "step",
                    "test", "watchdog", "recording"});
  lesson.order = asNumber(required(table, "order"));
  const toml::table& titles = asTable(required(table, "title"));
  required(titles, kEnglish);
  for (const auto& [language, title] : titles) {
    lesson.titles.emplace(language.str(), asString(title));
  }
  readFiles(table, lesson);
  for (const toml::node* node : itemsOf(table, "parameter")) {
    lesson.parameters.push_back(readParameter(asTable(*node), lesson.parameters));
  }
  for (const toml::node* node : itemsOf(table, "step")) {
    lesson.steps.push_back(readStep(asTable(*node), lesson));
  }
  if (lesson.steps.empty()) throw problemAt(table, "manifest.missing_key", {"step"});
  for (const toml::node* node : itemsOf(table, "test")) {
    lesson.testCases.push_back(readTestCase(asTable(*node), lesson.parameters));
  }
  for (const toml::node* node : itemsOf(table, "recording")) {
    lesson.recordings.push_back(readSweepPlan(asTable(*node), lesson.parameters));
  }
  if (table.contains("watchdog")) readWatchdog(asTable(required(table, "watchdog")), lesson);
  return lesson;
}

}  // namespace warpbook::course
