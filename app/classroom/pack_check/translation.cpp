#include <algorithm>
#include <set>

#include "classroom/pack_check/files.hpp"
#include "course/markdown.hpp"
#include "wording/summary.hpp"

namespace warpbook::pack_check {
namespace {

using namespace course;

// Each key with the placeholders that it uses.
std::set<std::string> keysOf(const Path& file) {
  wording::Strings strings;
  strings.add(file);
  std::set<std::string> keys;
  for (const auto& [key, pattern] : strings.patterns()) {
    std::string entry = key;
    for (int number = 0; number < 10; ++number) {
      const std::string placeholder = "{" + std::to_string(number) + "}";
      if (pattern.find(placeholder) != std::string::npos) entry += " " + placeholder;
    }
    keys.insert(entry);
  }
  return keys;
}

// What must be the same in every language.
std::string outlineOf(const StepText& step, bool withCode) {
  std::string outline;
  std::set<std::string> code;
  for (const Block& block : step.blocks) {
    outline += " block " + std::to_string(block.index());
    for (const std::string& name : factsIn(block)) {
      outline += " " + name;
    }
    if (const auto* button = std::get_if<TryButton>(&block)) {
      const Experiment& experiment = button->experiment;
      outline += wording::describe(experiment.settings) + (experiment.passesOnGpu ? "+" : "-") +
                 (experiment.passesOnSimulator ? "+" : "-");
    } else if (const auto* question = std::get_if<Question>(&block)) {
      for (const Question::Answer& answer : question->answers) {
        outline += answer.right ? "x" : "o";
      }
    } else if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
      for (const Run& run : paragraph->text) {
        if (withCode && run.style == Style::Code) code.insert(run.text);
      }
    }
  }
  return outline + join({code.begin(), code.end()}, " | ");
}

bool hasStrayStars(const Block& block) {
  const auto hasStars = [](const Run& run) {
    return run.style != Style::Code && run.text.find("**") != std::string::npos;
  };
  return std::ranges::any_of(
      textsIn(block), [&](const RichText* text) { return std::ranges::any_of(*text, hasStars); });
}

// With no parameters, it is an exercise's.
void compareProse(const Path& folder, const Parameters* parameters, const wording::Strings& say,
                  Remarks& remarks) {
  const std::vector<Path> files = wording::filesByLanguage(folder, wording::kEnglish, ".md");
  const auto read = [&](const Path& file) {
    return parameters != nullptr ? readSteps(file, *parameters) : readSections(file);
  };
  const std::vector<StepText> first = read(files.front());
  for (const Path& file : files) {
    const std::vector<StepText> steps = read(file);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const StepText& step = steps[index];
      if (std::ranges::any_of(step.blocks, hasStrayStars))
        remarks.push_back(advice(file, step.line, say("review.stray_stars")));
      if (steps.size() == first.size() &&
          outlineOf(step, parameters == nullptr) == outlineOf(first[index], parameters == nullptr))
        continue;
      remarks.push_back(
          mistake(file, step.line, say("review.translation_differs", files.front().filename())));
      break;
    }
  }
}

}  // namespace

std::vector<std::string> unmatchedKeys(const Path& one, const Path& other) {
  std::vector<std::string> keys;
  std::ranges::set_symmetric_difference(keysOf(one), keysOf(other), std::back_inserter(keys));
  return keys;
}

Remarks checkTranslation(const Lesson& lesson, const wording::Strings& say) {
  Remarks remarks;
  compareProse(lesson.folder, &lesson.parameters, say, remarks);
  for (const Exercise& exercise : lesson.exercises) {
    compareProse(exercise.folder, nullptr, say, remarks);
  }
  const std::vector<Path> files =
      wording::filesByLanguage(lesson.folder, wording::kEnglish, ".toml");
  for (std::size_t index = 1; index < files.size(); ++index) {
    const std::vector<std::string> keys = unmatchedKeys(files.front(), files[index]);
    if (keys.empty()) continue;
    remarks.push_back(mistake(
        files[index], 0, say("review.keys_differ", files.front().filename(), join(keys, ", "))));
  }
  return remarks;
}

Remarks checkExerciseTranslation(const Exercise& exercise, const wording::Strings& say) {
  Remarks remarks;
  compareProse(exercise.folder, nullptr, say, remarks);
  return remarks;
}

}  // namespace warpbook::pack_check
