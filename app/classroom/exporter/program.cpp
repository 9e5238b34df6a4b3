#include <algorithm>

#include "base/new_folder.hpp"
#include "base/words.hpp"
#include "classroom/exporter/exporter.hpp"
#include "diagnosis/run_errors.hpp"
#include "runner/runner.hpp"
#include "sources/course_files.hpp"
#include "toolchain/builder.hpp"
#include "wording/summary.hpp"

namespace warpbook::exporter {
namespace {

using report::DeviceKind;

constexpr const char* kKitSource = "warpbook/kit.cpp";

// Of the application's strings, those that the kit may ask for.
constexpr std::string_view kKitsGroups[] = {"cuda.", "nvrtc.",      "phase.",
                                            "run.",  "standalone.", "verdict."};

// A C++ string, which no text can break out of.
std::string literal(std::string_view text) {
  std::string escaped = replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"");
  return '"' + replaced(replaced(escaped, "\n", "\\n"), "\r", "\\r") + '"';
}

std::string literalOf(const report::Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? literal(*text) : report::toString(value);
}

std::string declarationOf(const course::Parameter& parameter, const Program& program,
                          const report::Values& values) {
  std::string text =
      "{.name = " + literal(parameter.name) + ", .value = " + literalOf(values.at(parameter.name));
  std::vector<std::string> choices;
  std::ranges::transform(parameter.choices, std::back_inserter(choices), literalOf);
  if (!choices.empty()) return text + ", .choices = {" + join(choices, ", ") + "}}";
  text += ", .least = " + std::to_string(parameter.minimum) +
          ", .most = " + std::to_string(parameter.gpuMaximum);
  if (const auto& follows = parameter.follows;
      follows && !program.settings.contains(parameter.name)) {
    text += ", .follows = " + literal(follows->parameter) +
            ", .times = " + std::to_string(follows->times) +
            ", .dividedBy = " + literal(follows->dividedBy);
  }
  return text + "}";
}

std::string literalOf(const report::Values& values) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : values) {
    pairs.push_back("{" + literal(name) + ", " + literalOf(value) + "}");
  }
  return "{" + join(pairs, ", ") + "}";
}

bool hasEnded(const report::Report* trial) {
  return trial != nullptr && !trial->verifications.empty() && !trial->error &&
         !diagnosis::neverEnded(*trial);
}

// The limits that Warpbook itself keeps to. Each rung of a ladder has its own.
std::string guardSource(const Program& program, report::Values values) {
  const course::Lesson& lesson = program.lesson;
  std::string text =
      "  lesson.guard.longestSafeMs = " + std::to_string(runner::kLongestSafeLaunchMs) + ";\n";
  if (!program.edits.empty() && !hasEnded(program.trial))
    text += "  lesson.guard.untriedEdits = true;\n";
  for (const course::LongLaunch& launch : lesson.longLaunches) {
    text += "  lesson.guard.longLaunches.push_back({" + literalOf(launch.when) + ", " +
            literal(launch.parameter) + "});\n";
  }
  const auto addLimits = [&](const report::Values& when) {
    for (const auto& [name, most] : lesson.watchdogMaxima(values, program.edits)) {
      text += "  lesson.guard.limits.push_back({" + literalOf(when) + ", " + literal(name) + ", " +
              literalOf(most) + "});\n";
    }
  };
  if (!lesson.ladder) {
    addLimits({});
    return text;
  }
  for (const course::Rung& rung : lesson.ladder->rungs) {
    values[course::kRungParameter] = rung.name;
    addLimits({{course::kRungParameter, rung.name}});
  }
  return text;
}

// One source for the whole kit, since each of its files would take a second.
std::string kitSource(const Program& program, const report::Values& values,
                      const wording::Strings& say, const FolderContents& files) {
  const course::Lesson& lesson = program.lesson;
  std::string text = "// Warpbook's kit, with this lesson's parameters and words.\n";
  for (const auto& [name, content] : files) {
    if (name.starts_with("warpbook/") && name.ends_with(".cpp"))
      text += "#include " + literal(name.substr(name.find('/') + 1)) + "\n";
  }
  text += "\nkit::standalone::Lesson kit::standalone::describeLesson() {\n  Lesson lesson;\n";
  text += "  lesson.title = " + literal(lesson.title(program.language)) + ";\n";
  for (const course::Parameter& parameter : lesson.parameters) {
    text += "  lesson.parameters.push_back(" + declarationOf(parameter, program, values) + ");\n";
  }
  text += guardSource(program, values);
  text += "  static const char* const kStrings[][2] = {\n";
  const wording::Strings own = course::readLessonText(lesson, {}, program.language).strings;
  for (const auto& entry : say.patterns()) {
    const auto has = [&](std::string_view group) { return entry.first.starts_with(group); };
    if (own.has(entry.first) || std::ranges::any_of(kKitsGroups, has))
      text += "      {" + literal(entry.first) + ", " + literal(entry.second) + "},\n";
  }
  return text +
         "  };\n  for (const auto& [key, words] : kStrings) lesson.strings[key] = words;\n  return "
         "lesson;\n}\n";
}

std::vector<std::string> sourcesOf(const report::Recipe& recipe) {
  std::vector<std::string> words = {"-std=c++20", "-I.", "-Iwarpbook"};
  append(words, recipe.hosts);
  words.emplace_back(kKitSource);
  return words;
}

std::string buildScript(const report::Recipe& recipe) {
  std::string script =
      "#!/bin/sh\n"
      "# Builds ./lesson for this computer's GPU. Arguments take the place of -arch=native.\n"
      "set -e\n"
      "cd \"$(dirname \"$0\")\"\n"
      "[ $# -gt 0 ] || set -- -arch=native\n";
  script +=
      "# For PTX that the driver is too old to compile.\n"
      "ln -sf \"$(command -v ptxas || echo ptxas)\" warpbook/ptxas\n";
  if (!recipe.ptx.empty()) script += "mkdir -p ptx\n";
  for (const std::string& file : recipe.ptx) {
    script += "nvcc \"$@\" " +
              joinWords({"-std=c++20", "-I.", "-Iwarpbook", "-ptx", file, "-o",
                         toolchain::ptxFileOf(file)}) +
              "\n";
  }
  std::vector<std::string> words = sourcesOf(recipe);
  append(words, {"-O1", "-o", "lesson", "-lcuda", "-ldl"});
  for (const std::string& library : recipe.libraries) {
    words.push_back("-l" + library);
  }
  return script + "nvcc \"$@\" " + joinWords(words) + "\n";
}

std::string readme(const Program& program, const report::Values& values,
                   const wording::Strings& say) {
  const course::Lesson& lesson = program.lesson;
  std::string text = "# " + lesson.title(program.language) + "\n\n" + say("export.readme") + "\n\n";
  text += "```sh\nsh build.sh\n./lesson\n./lesson " + wording::describe(values) + "\n```\n\n";
  for (const course::Parameter& parameter : lesson.parameters) {
    text += "- `" + parameter.name + "`: " + say("help." + parameter.name) + "\n";
  }
  if (!program.edits.empty()) text += "\n" + say("export.readme_edited") + "\n";
  return text + "\n" + say("export.readme_watchdog") + "\n";
}

}  // namespace

void writeProgram(const Layout& layout, const Program& program, const Path& folder) {
  const wording::Strings say =
      course::readLessonText(program.lesson,
                             wording::Strings::ofApplication(layout.assets(), program.language),
                             program.language)
          .strings;
  report::Job job = program.lesson.job(program.settings, DeviceKind::Gpu);
  job.edits = program.edits;
  FolderContents files = program.edits;
  files.merge(sources::filesOf(job));
  for (const Path& kit : {layout.headers(), layout.share() / "standalone"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(kit)) {
      if (entry.is_regular_file())
        files["warpbook" / entry.path().lexically_relative(kit)] = readBytes(entry.path());
    }
  }
  const std::string kit = kitSource(program, job.values, say, files);
  files[kKitSource] = kit;
  files["build.sh"] = buildScript(job.recipe);
  files["README.md"] = readme(program, job.values, say);
  writeNewFolder(folder, files);
}

}  // namespace warpbook::exporter
