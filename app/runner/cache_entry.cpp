#include "runner/cache_entry.hpp"

#include <algorithm>
#include <set>

#include "base/problem.hpp"
#include "runner/process.hpp"

namespace warpbook::runner {
namespace {

constexpr const char* kSeal = "sources.txt";  // the digest, then a source a line

std::string digest(const std::string& text) {
  return std::to_string(std::hash<std::string>{}(text));
}

Path created(const Path& folder) {
  createFolder(folder);
  return canonical(folder);
}

// The words of a makefile's rule, in which a backslash keeps a space within a word.
std::vector<std::string> wordsOf(std::string_view rule) {
  std::vector<std::string> words(1);
  for (std::size_t index = 0; index < rule.size(); ++index) {
    if (rule.substr(index).starts_with("\\ ")) {
      words.back() += rule[++index];
    } else if (rule[index] == ' ' || rule[index] == '\n') {
      words.emplace_back();
    } else {
      words.back() += rule[index];
    }
  }
  return words;
}

}  // namespace

CacheEntry::CacheEntry(const Path& cache, const std::string& description,
                       const std::function<bool()>& abandoned)
    : folder_(created(cache) / digest(description)), lock_(folder_.string() + ".lock", [&] {
        if (abandoned && abandoned()) throw Abandoned{};
      }) {}

std::string CacheEntry::digestOf(const std::vector<std::string>& sources) const {
  std::string contents;
  for (const std::string& source : sources) {
    contents += digest(readText(folder_ / source)) + " ";
  }
  return digest(contents);
}

std::optional<std::string> CacheEntry::revision() const {
  try {
    const std::vector<std::string> lines = split(readText(folder_ / kSeal), '\n');
    if (lines.size() < 2 || lines[0] != digestOf({lines.begin() + 1, lines.end()}))
      return std::nullopt;
    return lines[0];
  } catch (const Problem&) {
    return std::nullopt;  // never built, or a source is gone
  }
}

void CacheEntry::clear(const std::map<std::string, Path>& links) const {
  createFolder(folder_);
  std::error_code error;
  // The folder itself stays, since a running program may have it as its own.
  remove(folder_ / kSeal, error);
  for (const auto& old : std::filesystem::directory_iterator(folder_, error)) {
    remove_all(old.path(), error);
  }
  for (const auto& [name, target] : links) {
    create_directory_symlink(target, folder_ / name, error);
    if (error) throw Problem("file.unwritable", {folder_ / name, error.message()});
  }
}

void CacheEntry::touch() const {
  std::error_code ignored;
  last_write_time(folder_, std::filesystem::file_time_type::clock::now(), ignored);
}

std::string CacheEntry::seal(std::filesystem::file_time_type started) const {
  std::set<std::string> found;
  for (const auto& file : std::filesystem::directory_iterator(folder_)) {
    if (file.path().extension() != ".d") continue;
    for (const std::string& word : wordsOf(readText(file.path()))) {
      // The toolkit's own headers have absolute paths, and its version stands for them.
      const Path path = word;
      if (path.is_relative() && path.has_parent_path() && !word.starts_with("ptx/") &&
          is_regular_file(folder_ / path)) {
        found.insert(word);
      }
    }
  }
  const std::vector<std::string> sources(found.begin(), found.end());
  std::string revision = digestOf(sources);
  const auto now = std::filesystem::file_time_type::clock::now();
  const bool savedMeanwhile = std::ranges::any_of(sources, [&](const std::string& source) {
    const auto saved = last_write_time(folder_ / source);
    return saved > started && saved <= now;
  });
  if (savedMeanwhile) return revision + "-unsure";
  writeAtomically(folder_ / kSeal, revision + "\n" + join(sources, "\n"));
  return revision;
}

void pruneCache(const Path& cache, std::size_t most) {
  std::error_code ignored;
  std::vector<std::pair<std::filesystem::file_time_type, Path>> folders;
  for (const auto& entry : std::filesystem::directory_iterator(cache, ignored)) {
    if (entry.is_directory(ignored)) folders.emplace_back(entry.last_write_time(ignored), entry);
  }
  std::ranges::sort(folders, std::greater{});
  for (std::size_t index = most; index < folders.size(); ++index) {
    const Path& folder = folders[index].second;
    remove(folder / kSeal, ignored);
    remove_all(folder, ignored);
    remove(Path(folder.string() + ".lock"), ignored);
  }
}

}  // namespace warpbook::runner
