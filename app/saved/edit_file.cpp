#include "saved/edit_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <utility>

#include "base/file_lock.hpp"
#include "base/problem.hpp"
#include "saved/rewriting.hpp"

namespace warpbook::saved {
namespace {

namespace fs = std::filesystem;

// Copies of the file in that folder: as last typed in Warpbook, and as last saved by another
// editor.
constexpr const char* kTypedCopy = "typed";
constexpr const char* kSeenCopy = "seen";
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

// Nothing if it cannot be read, since these files only add to the edit itself.
std::optional<SavedText> readKept(const Path& file) {
  try {
    std::error_code ignored;
    return exists(file, ignored) ? SavedText::of(readBytes(file)) : std::nullopt;
  } catch (const Problem&) {
    return std::nullopt;
  }
}

std::string readIfThere(const Path& file) { return readKept(file).value_or(SavedText{}).text; }

std::optional<std::string> bytesIn(const std::optional<SavedText>& saved) {
  return saved ? std::optional(saved->bytes) : std::nullopt;
}

bool isBlankText(const std::string& text) {
  return text.find_first_not_of(" \t\n") == std::string::npos;
}

// Nothing if there is no file.
std::optional<SavedText> readEdit(const Path& file) {
  std::error_code error;
  if (!exists(file, error)) return std::nullopt;
  const auto tooLarge = [&] {
    return Problem("editor.file_too_large", {file, std::to_string(kLargestEdit >> 10)});
  };
  // In UTF-32, a line end can take eight bytes.
  if (file_size(file, error) > 8 * kLargestEdit + 4 && !error) throw tooLarge();
  SavedText saved = readSavedText(file);
  if (saved.text.size() > kLargestEdit) throw tooLarge();
  return saved;
}

std::string timeOf(const Path& file) {
  struct stat status{};
  std::tm local{};
  std::array<char, 32> text{};
  if (stat(file.c_str(), &status) == 0 && localtime_r(&status.st_mtime, &local) != nullptr)
    std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &local);
  return text.data();
}

}  // namespace

Path EditFile::keptFolder() const { return Path(file_).concat(kKeptEnding); }

Path EditFile::keptFile(const std::string& stem) const {
  return keptFolder() / (stem + file_.extension().string());
}

std::string EditFile::bytesToKeep(const std::string& text) const {
  try {
    return rewrite(form_, text);
  } catch (const Problem&) {
    return form_.isAssumed ? rewrite(convertedToUtf8(form_), text) : text;
  }
}

// The course's own bytes stay equal to its file in whichever encoding both are read.
std::string EditFile::bytesOfOriginal(const std::string& original) const {
  return original == ofCourse_.text ? ofCourse_.bytes : original;
}

bool EditFile::isWorthKeeping(const SavedText& saved) const {
  return !isBlankText(saved.text) && saved.text != ofCourse_.text &&
         saved.text != readIfThere(keptFolder() / "original");
}

bool EditFile::wasTyped(const MaybeText& there) const {
  if (!there) return false;
  // A folder may have only a digest of the typed text, and no copy yet.
  const MaybeText copy = readKept(keptFile(kTypedCopy));
  return (knownWasTyped_ && there->bytes == known_) || (copy && copy->text == there->text) ||
         readIfThere(keptFolder() / "typed") == digestOf({{"", there->text}});
}

void EditFile::keepAndTell(const SavedText& saved, const std::string& noticeKey) {
  if (!isWorthKeeping(saved)) return;
  const std::string original = bytesIn(readKept(keptFolder() / "original")).value_or("");
  const std::string number = std::to_string(addVersion(saved.bytes, original));
  notices_.push_back({noticeKey, {file_.filename(), keptFile(number), number}});
}

// Before a copy gives way to the file as it now is, what would be lost becomes a version.
void EditFile::updateCopies(const MaybeText& there, bool typed) {
  MaybeText typedCopy = readKept(keptFile(kTypedCopy));
  MaybeText seenCopy = readKept(keptFile(kSeenCopy));
  const Path current = keptFile(typed ? kTypedCopy : kSeenCopy);
  const bool isCurrent = bytesIn(there) == bytesIn(typed ? typedCopy : seenCopy);
  // The whole folder may have been deleted.
  if (!typedCopy && !seenCopy && known_)
    (knownWasTyped_ ? typedCopy : seenCopy) = SavedText::of(*known_);

  const bool isWiped = !there || isBlankText(there->text);
  if (seenCopy && isWiped) keepAndTell(*seenCopy, "editor.wiped_kept");
  if (typedCopy && (!there || typedCopy->text != there->text))
    keepAndTell(*typedCopy, isWiped ? "editor.wiped_kept" : "editor.typed_kept");

  if (there && !isCurrent) writeAtomically(current, there->bytes);
  for (const Path& copy : {keptFile(kTypedCopy), keptFile(kSeenCopy), keptFolder() / "typed"}) {
    if (std::error_code ignored; !there || copy != current) remove(copy, ignored);
  }
}

std::optional<EditFile::Change> EditFile::readChange() {
  std::error_code ignored;
  if (!known_ && !exists(file_, ignored) && !exists(keptFolder(), ignored)) return std::nullopt;
  // Another window may be halfway through a save. After the wait, what is there is read anyway.
  std::optional<FileLock> lock;
  try {
    createFolder(keptFolder());
    lock.emplace(keptFolder() / "lock", patience(keptFolder()));
  } catch (const Problem&) {
    lock.reset();
  }
  const auto follow = [&](const MaybeText& there, bool typed) {
    ownCopy_.reset();
    try {
      if (lock) updateCopies(there, typed);
      if (lock && typed) ownCopy_ = there->bytes;
    } catch (const Problem&) {
      return;  // the typed copy is still there, and the next save keeps it or fails
    }
  };
  MaybeText there;
  try {
    there = readEdit(file_);
  } catch (const Problem&) {
    follow(std::nullopt, false);
    throw;
  }
  const bool typed = wasTyped(there);
  follow(there, typed);
  knownWasTyped_ = typed;
  if (bytesIn(there) == known_) return std::nullopt;
  known_ = bytesIn(there);
  form_ = there.value_or(ofCourse_);
  const std::string original = readIfThere(keptFolder() / "original");
  return Change{there ? std::optional(there->text) : std::nullopt,
                original.empty() ? std::nullopt : std::optional(original), typed};
}

EditFile::Change EditFile::readAgain() {
  known_.reset();
  const std::optional<Change> change = readChange();
  if (!change) form_ = ofCourse_;
  return change.value_or(Change{});
}

void EditFile::copyTyped(const std::string& bytes, const MaybeText& there) {
  const MaybeText earlier = readKept(keptFile(kTypedCopy));
  // Another window's text may have been overwritten, or may never have reached the file.
  if (earlier && earlier->bytes != ownCopy_ && earlier->bytes != bytesIn(there) &&
      earlier->bytes != bytes)
    keepAndTell(*earlier, "editor.other_kept");
  if (bytesIn(earlier ? earlier : there) != bytes) writeAtomically(keptFile(kTypedCopy), bytes);
  ownCopy_ = bytes;
}

void EditFile::moveUnreadableAside() {
  const Path aside = unusedName(keptFile("unreadable"));
  std::error_code error;
  // Moving would break a link, and writing would destroy the file that it leads to.
  if (is_symlink(file_, error) ||
      (is_regular_file(file_, error) && hard_link_count(file_, error) > 1))
    throw Problem("editor.link_unreadable", {file_});
  rename(file_, aside, error);
  if (error) throw Problem("file.unwritable", {aside, error.message()});
  notices_.push_back({"editor.unreadable_kept", {file_.filename(), aside}});
}

void EditFile::save(const Edit& edit) {
  const FileLock lock = lockIn(keptFolder());
  MaybeText there;
  bool isUnreadable = false;
  try {
    there = readEdit(file_);
  } catch (const Problem&) {
    isUnreadable = true;
  }
  copyTyped(bytesToKeep(edit.text), there);
  const std::string bytes = rewrite(form_, edit.text);

  if (isUnreadable) moveUnreadableAside();
  if (there && there->bytes != known_ && there->text != edit.text)
    keepAndTell(*there, "editor.other_kept");
  const Path original = keptFolder() / "original";
  if (readIfThere(original) != edit.original)
    writeAtomically(original, bytesOfOriginal(edit.original));
  if (bytesIn(there) != bytes) {
    writeAtomically(file_, bytes);
    knownWasTyped_ = true;
    std::error_code ignored;
    remove(keptFile(kSeenCopy), ignored);
  }
  known_ = bytes;
}

std::vector<report::Phrase> EditFile::takeNotices() { return std::exchange(notices_, {}); }

int EditFile::addVersion(const std::string& bytes, const std::string& original) {
  const std::vector<Version> all = versions();
  const int newest = all.empty() ? 0 : all.front().number;
  if (newest > 0 && bytesIn(readKept(keptFile(std::to_string(newest)))) == bytes) return newest;
  const Path file = keptFile(std::to_string(newest + 1));
  writeAtomically(Path(file).replace_extension(".original"), original);
  writeAtomically(file, bytes);
  return newest + 1;
}

void EditFile::keep(const Edit& edit) {
  if (isBlankText(edit.text)) return;
  const FileLock lock = lockIn(keptFolder());
  addVersion(bytesToKeep(edit.text), bytesOfOriginal(edit.original));
}

void EditFile::keepWhatIsSaved() {
  const FileLock lock = lockIn(keptFolder());
  addVersion(known_.value_or(ofCourse_.bytes),
             bytesIn(readKept(keptFolder() / "original")).value_or(""));
}

std::vector<EditFile::Version> EditFile::versions() const {
  std::vector<Version> all;
  std::error_code error;
  for (fs::directory_iterator entry(keptFolder(), error); !error && entry != end(entry);
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    int number = 0;
    std::from_chars(name.data(), name.data() + std::min<std::size_t>(name.size(), 9), number);
    if (number > 0 && entry->path() == keptFile(std::to_string(number)))
      all.push_back({number, timeOf(entry->path())});
  }
  std::ranges::sort(all, std::greater{}, &Version::number);
  return all;
}

SavedText EditFile::version(int number) const {
  const Path file = keptFile(std::to_string(number));
  std::optional<SavedText> saved = SavedText::of(readBytes(file));
  if (!saved) throw Problem("encoding.not_text", {file});
  if (saved->text.size() > kLargestEdit)
    throw Problem("editor.file_too_large", {file, std::to_string(kLargestEdit >> 10)});
  return std::move(*saved);
}

std::string EditFile::originalOf(int version) const {
  return readIfThere(keptFolder() / (std::to_string(version) + ".original"));
}

}  // namespace warpbook::saved
