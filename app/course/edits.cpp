#include "course/edits.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <fstream>

#include "base/digest.hpp"
#include "base/file_lock.hpp"
#include "base/problem.hpp"

namespace warpbook::course {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kKept = ".kept";
constexpr int kMostWaits = 50;  // of 10 ms, for another window's save

std::function<void()> patience(const Path& folder) {
  return [folder, waits = 0]() mutable {
    if (++waits > kMostWaits) throw Problem("editor.locked", {folder});
  };
}

FileLock lockIn(const Path& folder) {
  createFolder(folder);
  return {folder / "lock", patience(folder)};
}

// Empty if it cannot be read, since these files only add to the edit itself.
std::string readIfThere(const Path& file) {
  try {
    return readText(file);
  } catch (const Problem&) {
    return "";
  }
}

std::string timeOf(const Path& file) {
  struct stat status{};
  std::tm local{};
  std::array<char, 32> text{};
  if (stat(file.c_str(), &status) == 0 && localtime_r(&status.st_mtime, &local) != nullptr)
    std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &local);
  return text.data();
}

std::string digestOfText(const std::string& text) { return digestOf({{"", text}}); }

}  // namespace

Path editsFolder(const Path& data, const std::string& lesson) { return data / "edits" / lesson; }

std::vector<std::string> editsIn(const Path& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (entry->path().extension() != kKept) continue;
    const Path file = Path(entry->path()).replace_extension();
    const std::string text = readIfThere(file);
    if (!text.empty() && text != readIfThere(entry->path() / "original"))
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

Path EditFile::keptFolder() const { return Path(file_).concat(kKept); }

Path EditFile::versionFile(int number) const {
  return keptFolder() / (std::to_string(number) + file_.extension().string());
}

std::optional<std::string> EditFile::read(const Path& file) const {
  std::error_code error;
  if (!exists(file, error)) return std::nullopt;
  const auto tooLarge = [&] {
    return Problem("editor.file_too_large", {file, std::to_string(kLargestEdit >> 10)});
  };
  // UTF-16 takes up to twice the room.
  if (file_size(file, error) > 2 * kLargestEdit + 2 && !error) throw tooLarge();
  std::string text = read_(file);
  if (text.size() > kLargestEdit) throw tooLarge();
  return text;
}

std::optional<EditFile::Change> EditFile::readChange() {
  // Another window may be halfway through a save. After the wait, what is there is read anyway.
  std::optional<FileLock> lock;
  try {
    if (std::error_code error; exists(keptFolder() / "lock", error))
      lock.emplace(keptFolder() / "lock", patience(keptFolder()));
  } catch (const Problem&) {
    lock.reset();
  }
  const std::optional<std::string> text = read(file_);
  if (!text || text == known_) return std::nullopt;
  known_ = text;
  const std::string original = readIfThere(keptFolder() / "original");
  const bool typed = readIfThere(keptFolder() / "typed") == digestOfText(*text);
  // Another editor may come back to the text that was typed here, and that too is to be run.
  if (std::error_code ignored; !typed) remove(keptFolder() / "typed", ignored);
  return Change{*text, original.empty() ? std::nullopt : std::optional(original), typed};
}

std::optional<report::Phrase> EditFile::save(const Edit& edit) {
  const FileLock lock = lockIn(keptFolder());
  const std::string original = readIfThere(keptFolder() / "original");
  std::optional<report::Phrase> notice;
  std::optional<std::string> there;
  try {
    there = read(file_);
  } catch (const Problem&) {
    const Path aside = unusedName(keptFolder() / ("unreadable" + file_.extension().string()));
    std::error_code error;
    rename(file_, aside, error);
    if (error) throw Problem("file.unwritable", {aside, error.message()});
    notice = {"editor.unreadable_kept", {file_.filename(), aside}};
  }
  if (there && there != known_ && there != edit.text && there != original)
    notice = {"editor.other_kept", {file_.filename(), addVersion({*there, original})}};

  if (original != edit.original) writeAtomically(keptFolder() / "original", edit.original);
  if (there != edit.text) {
    writeAtomically(file_, edit.text);
    // So that another window does not take half-typed code for a save that asks to be run.
    std::ofstream{keptFolder() / "typed"} << digestOfText(edit.text);
  }
  known_ = edit.text;
  return notice;
}

Path EditFile::addVersion(const Edit& edit) {
  const std::vector<Version> all = versions();
  const int newest = all.empty() ? 0 : all.front().number;
  if (newest > 0 && readIfThere(versionFile(newest)) == edit.text) return versionFile(newest);
  const Path file = versionFile(newest + 1);
  writeAtomically(Path(file).replace_extension(".original"), edit.original);
  writeAtomically(file, edit.text);
  return file;
}

void EditFile::keep(const Edit& edit) {
  const FileLock lock = lockIn(keptFolder());
  addVersion(edit);
}

std::vector<EditFile::Version> EditFile::versions() const {
  std::vector<Version> all;
  std::error_code error;
  for (fs::directory_iterator entry(keptFolder(), error); !error && entry != end(entry);
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    int number = 0;
    std::from_chars(name.data(), name.data() + std::min<std::size_t>(name.size(), 9), number);
    if (number > 0 && entry->path() == versionFile(number))
      all.push_back({number, timeOf(entry->path())});
  }
  std::ranges::sort(all, std::greater{}, &Version::number);
  return all;
}

Edit EditFile::version(int number) const {
  const Path file = versionFile(number);
  const std::optional<std::string> text = read(file);
  return {text ? *text : read_(file), readIfThere(Path(file).replace_extension(".original"))};
}

}  // namespace warpbook::course
