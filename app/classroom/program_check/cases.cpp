#include "classroom/program_check/cases.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <mutex>
#include <random>

#include "base/problem.hpp"
#include "classroom/program_check/outputs.hpp"
#include "text/source_text.hpp"

namespace warpbook::program_check {
namespace {

// The standard's distributions differ from one library to the next, and marks must not.
std::string lineOfNumbers(const course::RandomNumbers& numbers, std::mt19937_64& random) {
  const double steps = numbers.areWhole ? 1 : 1000;
  const std::int64_t least = std::llround(numbers.least * steps);
  const auto choices = static_cast<std::uint64_t>(std::llround(numbers.most * steps) - least + 1);
  std::string line;
  for (std::int64_t index = 0; index < numbers.count; ++index) {
    const std::int64_t drawn = least + static_cast<std::int64_t>(random() % choices);
    if (index > 0) line += ' ';
    line += numbers.areWhole ? std::to_string(drawn)
                             : std::format("{:.3f}", static_cast<double>(drawn) / steps);
  }
  return line;
}

std::string inputOf(const course::ProgramCase& of, std::uint64_t seed) {
  if (!of.inputFile.empty()) return readBytes(of.inputFile);
  std::mt19937_64 random(seed);
  std::string input;
  for (const course::ProgramCase::InputLine& line : of.input) {
    input += line.random ? lineOfNumbers(*line.random, random) : line.text;
    input += '\n';
  }
  return input;
}

std::string outputOfReference(const course::Exercise& exercise, std::size_t number,
                              const ReadyCase& ready, const Setup& setup) {
  const course::ProgramTask& task = *exercise.program;
  const bool isSolution = task.reference.empty();
  const Path file = isSolution ? exercise.solution : task.reference;
  report::ProgramJob job =
      jobFor(exercise, {{exercise.answerName(), readSource(file)}}, number, ready);
  if (!isSolution) {
    job.files = {job.trial->sources.front().name = file.filename()};
    job.flags.emplace_back("-O1");
  }
  const bool needsGpu = isSolution && task.cases[number].isOnGpu;
  const report::Report report =
      runCase(exercise, job, needsGpu ? *setup.gpu : setup.simulator, setup);
  if (report.error && report.error->couldNotRun) throw Problem(report.error->explanation);
  if (report.error) {
    const std::string said = report.error->detail + report.output + report.program->otherOutput;
    throw Problem("trial.reference_fails",
                  {file, std::to_string(number + 1), report.error->name, excerptOf(said)});
  }
  return report.output;
}

}  // namespace

std::vector<ReadyCase> prepareCases(const course::Exercise& exercise, answer_check::Seed seed,
                                    const Setup& setup) {
  const course::ProgramTask& task = *exercise.program;
  std::vector<ReadyCase> cases;
  for (const course::ProgramCase& each : task.cases) {
    const std::size_t number = cases.size();
    ReadyCase& ready = cases.emplace_back();
    if (each.isOnGpu && !setup.gpu) continue;
    ready.input = inputOf(each, (number == 0 ? 0 : std::uint64_t{seed} << 32) + number);
    for (const Path& file : each.files) {
      ready.files[file.filename()] = readBytes(file);
    }
    ready.expected = each.expected.empty() ? outputOfReference(exercise, number, ready, setup)
                                           : readSource(each.expected);
    if (compareOutputs("", ready.expected, 0, task.ignoredLines).checked == 0) {
      throw Problem("trial.nothing_expected",
                    {exercise.folder / "exercise.toml", std::to_string(number + 1)});
    }
  }
  return cases;
}

report::ProgramJob jobFor(const course::Exercise& exercise, const Answer& answer,
                          std::size_t number, const ReadyCase& ready) {
  const course::ProgramTask& task = *exercise.program;
  const course::ProgramCase& of = task.cases[number];
  report::ProgramJob job{.flags = task.flags, .arguments = of.arguments};
  job.trial = {answer, ready.files, ready.input, of.outputFile};
  std::vector<report::SourceFile>& sources = job.trial->sources;
  // The exercise's own files take the place of a student's changed copies.
  const auto give = [&](const report::SourceFile& file) {
    std::erase_if(sources, [&](const report::SourceFile& own) { return own.name == file.name; });
    sources.push_back(file);
  };
  if (task.includedAs.empty()) job.files.push_back(exercise.answerName());
  if (!task.includedAs.empty() && task.includedAs != exercise.answerName())
    give({task.includedAs, "#include \"" + exercise.answerName() + "\"\n"});
  for (const auto& [name, text] : exercise.headers) {
    give({name, text});
  }
  for (const report::SourceFile& file : task.given) {
    give(file);
    if (isSourceName(file.name)) job.files.push_back(file.name);
  }
  return job;
}

report::Report runCase(const course::Exercise& exercise, report::ProgramJob job,
                       const report::Device& device, const Setup& setup) {
  static std::mutex gpu;
  std::unique_lock turn(gpu, std::defer_lock);
  if (device.kind == report::DeviceKind::Gpu) turn.lock();
  job.trial->isConfined = setup.confines;
  runner::ProgramOptions options{.timeLimit = setup.timeLimit.value_or(exercise.program->timeLimit),
                                 .remote = setup.remote};
  bool isWanted = true;
  options.watcher = [&](const process::Activity& activity, const report::Report& /*soFar*/) {
    return isWanted = !setup.watcher || setup.watcher(activity);
  };
  report::Report report = runner::runProgram(setup.layout, job, device, options);
  if (!isWanted) throw process::Abandoned{};
  return report;
}

}  // namespace warpbook::program_check
