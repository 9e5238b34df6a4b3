#include <algorithm>
#include <regex>

#include "base/problem.hpp"
#include "classroom/pack_making/pack_making.hpp"
#include "classroom/program_check/outputs.hpp"
#include "course/pack.hpp"
#include "devices/devices.hpp"
#include "sources/source_tree.hpp"
#include "text/source_text.hpp"
#include "text/toml_file.hpp"
#include "text/unicode.hpp"
#include "toolchain/compiler_flags.hpp"

namespace warpbook::pack_making {
namespace {

using Words = std::vector<std::string>;

constexpr double kFirstTolerance = 1e-4;
constexpr Milliseconds kFirstTimeLimit{60'000};
constexpr std::size_t kLongestLineOfTimes = 300;
constexpr std::size_t kShortestIgnoredText = 3;

std::string inToml(const std::string& text) {
  const toml::value value(text);
  std::ostringstream stream;
  stream << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string inToml(Words words) {
  std::ranges::transform(words, words.begin(), [](const auto& word) { return inToml(word); });
  return "[" + join(words, ", ") + "]";
}

bool isTaken(const std::string& id, const course::Course& course) {
  return id == course::kPlayground || id == course::kAnswers ||
         std::ranges::any_of(course.lessons, [&](const course::Lesson& lesson) {
           return lesson.id == id ||
                  std::ranges::count(lesson.exercises, id, &course::Exercise::id) > 0;
         });
}

// The program's files under their names in the assignment, where the first is the answer.
std::vector<report::SourceFile> sourcesOf(const report::ProgramJob& job,
                                          const toolchain::CompilerFlags& flags) {
  const Path here = std::filesystem::current_path();
  std::vector<report::SourceFile> sources =
      sources::SourceTree(here, job.files, flags.includeFolders).sources();
  const Path top = absolute(Path(job.files.front())).lexically_normal().parent_path();
  for (report::SourceFile& source : sources) {
    const Path within = absolute(Path(source.name)).lexically_normal().lexically_relative(top);
    if (*within.begin() == "..") throw Problem("assignment.source_outside", {source.name, top});
    source.name = within;
  }
  return sources;
}

// What tells this line from all those of the result: the words before its first number, or else
// after its last. Empty if neither does.
std::string markOfLine(const std::string& line, const std::string& other, const Words& results) {
  const std::size_t same = std::ranges::mismatch(line, other).in1 - line.begin();
  const std::size_t start = std::min(same, line.find_first_of("0123456789"));
  for (std::string mark : {line.substr(0, startOfCharacterAt(line, start)),
                           line.substr(line.find_last_of("0123456789") + 1)}) {
    mark.erase(mark.find_last_not_of(' ') + 1);
    const auto isIn = [&](const std::string& text) { return text.find(mark) != text.npos; };
    if (mark.size() >= kShortestIgnoredText && isIn(other) && std::ranges::none_of(results, isIn))
      return mark;
  }
  return "";
}

// Lines that give a time or a speed, or that differ on another card.
Words linesToIgnore(const std::string& output, const std::string& onAnotherCard,
                    std::vector<report::Phrase>& notes) {
  static const std::regex kTime(
      R"((\d ?|\()(ms|us|µs|ns|s|m?secs?|(milli|micro)?seconds|[GM]B/s|[GT]FLOP\w*)\b)",
      std::regex::icase);
  const Words lines = split(output, '\n');
  Words others = split(onAnotherCard, '\n');
  if (others.size() != lines.size()) others = lines;
  Words results;
  std::vector<std::size_t> changing;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string& line = lines[index];
    const bool changes =
        line.size() < kLongestLineOfTimes &&
        (std::regex_search(line, kTime) ||
         program_check::compareOutputs(line, others[index], kFirstTolerance, {}).wrong > 0);
    changes ? changing.push_back(index) : results.push_back(line);
  }
  Words marks;
  for (const std::size_t index : changing) {
    const std::string mark = markOfLine(lines[index], others[index], results);
    if (mark.empty()) {
      notes.push_back({"assignment.line_changes", {program_check::excerptOf(lines[index])}});
      break;
    }
    if (std::ranges::count(marks, mark) == 0) marks.push_back(mark);
  }
  if (!marks.empty()) notes.push_back({"assignment.lines_ignored", {inToml(marks)}});
  if (join(results, "").find_first_of("0123456789") == std::string::npos)
    notes.push_back({"assignment.prints_no_result"});
  return marks;
}

report::ProgramJob trialOf(const OwnProgram& program,
                           const std::vector<report::SourceFile>& sources) {
  report::ProgramJob job{.flags = program.job.flags, .arguments = program.job.arguments};
  job.trial = {.sources = sources, .outputFile = program.outputFile};
  for (std::size_t source = 0; source < program.job.files.size(); ++source) {
    job.files.push_back(sources[source].name);
  }
  if (!program.input.empty()) job.trial->input = readBytes(program.input);
  for (const Path& file : program.data) {
    job.trial->files[file.filename()] = readBytes(file);
  }
  for (std::string& argument : job.arguments) {
    std::error_code ignored;
    if (argument == program.outputFile || !is_regular_file(Path(argument), ignored)) continue;
    const std::string bytes = readBytes(argument);
    job.trial->files[argument = Path(argument).filename()] = bytes;
  }
  return job;
}

// Adds the files that the manifest names, and returns it.
std::string manifestOf(const report::ProgramJob& job, const std::string& title,
                       const Words& ignored, const Layout& layout, FolderContents& files) {
  const report::Trial& trial = *job.trial;
  Words given;
  for (std::size_t index = 1; index < trial.sources.size(); ++index) {
    files[given.emplace_back(trial.sources[index].name)] = trial.sources[index].text;
  }
  Words data;
  for (const auto& [name, bytes] : trial.files) {
    files[data.emplace_back("cases/1/" + name)] = bytes;
  }
  if (!trial.input.empty()) files["cases/1/stdin.txt"] = trial.input;
  const auto line = [](const std::string& key, const auto& value) {
    return value.empty() ? "" : key + " = " + inToml(value) + "\n";
  };
  return report::fill(
      readText(layout.assets() / "assignment/exercise.toml"),
      {inToml(title),
       line("given", given) + line("flags", job.flags) + line("output", trial.outputFile) +
           line("ignore_lines", ignored),
       line("arguments", job.arguments) + line("files", data) +
           line("input", std::string(trial.input.empty() ? "" : "cases/1/stdin.txt"))});
}

}  // namespace

NewAssignment assignmentFrom(const OwnProgram& program, const course::Course& course,
                             const program_check::Setup& setup) {
  const std::string title = decodeName(Path(program.job.files.front()).stem());
  NewAssignment made{course::stemFor(title)};
  if (isTaken(made.id, course)) made.id += "-assignment";
  const std::vector<report::SourceFile> sources =
      sourcesOf(program.job, toolchain::readCompilerFlags(program.job.flags));
  const report::ProgramJob job = trialOf(program, sources);
  const runner::ProgramOptions options{.timeLimit = setup.timeLimit.value_or(kFirstTimeLimit)};
  const report::Report run = runner::runProgram(setup.layout, job, setup.simulator, options);
  if (run.error) return {.failedRun = run};
  if (run.output.find_first_not_of(" \t\r\n") == std::string::npos)
    throw Problem("assignment.prints_nothing", {program.job.files.front()});
  const report::Report again =
      runner::runProgram(setup.layout, job, devices::simulatorDevice(setup.layout, "t4"), options);

  const std::string& solution = sources.front().text;
  FolderContents files = {{"solution.cu", solution},
                          {"starter.cu", starterOf(solution)},
                          {"cases/1/expected.txt", run.output},
                          {"en.md", readText(setup.layout.assets() / "assignment/en.md")}};
  const std::string manifest = manifestOf(
      job, title, linesToIgnore(run.output, again.output, made.notes), setup.layout, files);
  files["exercise.toml"] = manifest;
  if (files["starter.cu"] == solution) made.notes.push_back({"assignment.starter_is_solution"});
  for (auto& [name, content] : files) {
    made.files["exercises/" + made.id + "/" + name] = std::move(content);
  }
  made.files["pack.toml"] = readText(setup.layout.assets() / "assignment/pack.toml");
  return made;
}

}  // namespace warpbook::pack_making
