#include "saved/edits.hpp"

#include <algorithm>
#include <fstream>

#include "base/digest.hpp"
#include "base/problem.hpp"

namespace warpbook::saved {
namespace {

namespace fs = std::filesystem;

std::string textOrNothing(const Path& file) {
  try {
    return readText(file);
  } catch (const Problem&) {
    return "";
  }
}

}  // namespace

Path editsFolder(const Path& data, const std::string& lesson) { return data / "edits" / lesson; }

std::vector<std::string> editsIn(const Path& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (entry->path().extension() != kKeptEnding) continue;
    const Path file = Path(entry->path()).replace_extension();
    const std::string text = textOrNothing(file);
    if (!text.empty() && text != textOrNothing(entry->path() / "original"))
      paths.push_back(file.lexically_relative(folder));
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<Path> takeOrphanedEdits(const Path& data, const std::vector<std::string>& lessons) {
  std::vector<Path> folders;
  std::error_code error;
  for (fs::directory_iterator entry(data / "edits", error); !error && entry != end(entry);
       entry.increment(error)) {
    const Path mark = entry->path() / "announced";
    std::error_code ignored;
    if (std::ranges::count(lessons, entry->path().filename().string()) > 0 ||
        exists(mark, ignored) || editsIn(entry->path()).empty())
      continue;
    folders.push_back(entry->path());
    std::ofstream{mark} << '\n';
  }
  return folders;
}

std::string digestOf(const report::Edits& edits) {
  Digest digest;
  for (const auto& [path, text] : edits) {
    digest.add(join({path, text, ""}, std::string_view("\0", 1)));
  }
  return edits.empty() ? "" : std::to_string(digest.value());
}

}  // namespace warpbook::saved
