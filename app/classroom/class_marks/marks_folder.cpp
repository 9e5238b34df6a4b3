#include "classroom/class_marks/marks_folder.hpp"

#include <algorithm>
#include <set>

#include "base/problem.hpp"

namespace warpbook::class_marks {
namespace {

bool holdsAll(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::all_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

// Returns whether there were any.
bool removeOutputIn(const Path& folder, const std::set<Path>& current) {
  bool any = false;
  for (const char* name : kOutputFiles) {
    const Path file = folder / name;
    if (current.contains(file) || !isOutput(file)) continue;
    std::error_code error;
    remove(file, error);
    if (error) throw Problem("grade.not_removed", {file, error.message()});
    any = true;
  }
  return any;
}

}  // namespace

bool isOutput(const Path& file) {
  const std::string name = file.filename();
  if (std::ranges::count(kOutputFiles, name) == 0) return false;
  std::error_code ignored;
  if (!is_regular_file(symlink_status(file, ignored))) return false;
  // Its columns are the roster's own.
  if (name == kImportFile) return true;
  std::string text;
  try {
    text = readText(file);
  } catch (const Problem&) {
    return false;
  }
  const std::string heading = text.substr(0, text.find('\n'));
  // A spreadsheet may have saved the table again, with other separators.
  if (name == kMarksFile) return holdsAll(heading, {"student", "total", "out_of"});
  if (name == kResultsFile)
    return holdsAll(text, {"\"tests\"", "\"output_format\"", "\"extra_data\"", "\"format\""});
  return text.starts_with(heading + "\n\n" + kRule + "\n");
}

void removeOldOutput(const Path& out, const std::vector<Path>& current) {
  const std::set<Path> kept(current.begin(), current.end());
  removeOutputIn(out, kept);
  std::error_code error;
  std::vector<Path> folders;
  for (const auto& entry : std::filesystem::directory_iterator(out, error)) {
    if (is_directory(entry.symlink_status(error))) folders.push_back(entry.path());
  }
  for (const Path& folder : folders) {
    // With a table of its own it is the output of another run, unless this one wrote there too.
    if (isOutput(folder / kMarksFile) && !kept.contains(folder / kFeedbackFile)) continue;
    if (removeOutputIn(folder, kept) && is_empty(folder, error)) remove(folder, error);
  }
}

}  // namespace warpbook::class_marks
