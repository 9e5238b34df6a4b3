// The reader's own versions of the course's files, kept as plain files. docs/editing.md has the
// layout.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/phrase.hpp"
#include "report/request.hpp"

namespace warpbook::course {

inline constexpr std::size_t kLargestEdit = std::size_t{256} << 10;

// Where a lesson's edits are, each under its path in the course.
Path editsFolder(const Path& data, const std::string& lesson);

// The paths within that folder that were saved by Warpbook and differ from their originals.
std::vector<std::string> editsIn(const Path& folder);

// The folders of edits for lessons that are not among these. Each is given once only.
std::vector<Path> takeOrphanedEdits(const Path& data, const std::vector<std::string>& lessons);

// The same for the same texts, in every build. Empty for no edits.
std::string digestOf(const report::Edits& edits);

struct Edit {
  std::string text;
  std::string original;  // the course's file as it was when the edit began

  bool operator==(const Edit&) const = default;
};

// One edit's file, which other windows and other editors may write too. Whatever they wrote is
// either read or kept aside, and never overwritten unseen. Everything here throws Problem.
class EditFile {
 public:
  // Turns a file into UTF-8 with LF line ends, however it was saved.
  using Reader = std::string (*)(const Path&);

  struct Change {
    std::string text;
    std::optional<std::string> original;
    bool typedInWarpbook = false;  // or else saved by another program
  };

  struct Version {
    int number = 0;
    std::string time;  // "2026-03-01 14:05"
  };

  EditFile(Path file, Reader reader) : file_(std::move(file)), read_(reader) {}

  [[nodiscard]] const Path& path() const { return file_; }

  // Nothing if there is no file, or it is as this object last read or wrote it.
  std::optional<Change> readChange();

  // Returns a notice if it found another's text there, and kept that as an earlier version.
  std::optional<report::Phrase> save(const Edit& edit);

  // Earlier versions are never deleted. The newest comes first.
  void keep(const Edit& edit);
  [[nodiscard]] std::vector<Version> versions() const;
  [[nodiscard]] Edit version(int number) const;

 private:
  [[nodiscard]] Path keptFolder() const;
  [[nodiscard]] Path versionFile(int number) const;
  [[nodiscard]] std::optional<std::string> read(const Path& file) const;
  Path addVersion(const Edit& edit);

  Path file_;
  Reader read_;
  std::optional<std::string> known_;
};

}  // namespace warpbook::course
