// Jobs of the built-in lessons with a change made to one of their files.
#pragma once

#include "support/on_both_devices.hpp"

namespace warpbook::testing {

inline constexpr const char* kAdd = "kernels/vector/add.cu";
inline constexpr const char* kMinimum = "kernels/minimum/block_minimum.cu";

inline std::string textOf(const report::Job& job, const std::string& file) {
  return job.edits.contains(file) ? job.edits.at(file) : readText(Path(job.recipe.root) / file);
}

inline report::Job edited(report::Job job, const std::string& file, const std::string& old,
                          const std::string& replacement) {
  const std::string text = textOf(job, file);
  EXPECT_THAT(text, ::testing::HasSubstr(old));
  job.edits[file] = replaced(text, old, replacement);
  return job;
}

inline std::string lineAt(const report::Job& job, const report::SourceLine& where) {
  return where.line > 0 ? report::textOfLine(textOf(job, where.file), where.line) : "no line";
}

inline report::Error errorOf(const report::Report& report) {
  return report.error.value_or(report::Error{});
}

inline bool hasNote(const report::Report& report, const std::string& key) {
  return std::ranges::any_of(report.notes, [&](const auto& note) { return note.text.key == key; });
}

}  // namespace warpbook::testing
