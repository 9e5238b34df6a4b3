// The file of one edit or answer, with its earlier versions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/phrase.hpp"
#include "saved/edits.hpp"
#include "text/source_text.hpp"

namespace warpbook::saved {

struct Edit {
  std::string text;
  std::string original;  // the course's file as it was when the edit began

  bool operator==(const Edit&) const = default;
};

// One edit's file, which other windows and other editors may write too. Whatever they wrote is
// either read or kept aside, and never overwritten unseen. Nor can they destroy what was typed
// here: it has a copy, which then becomes a version. Everything here throws Problem.
class EditFile {
 public:
  struct Change {
    std::optional<std::string> text;  // nothing if the file was deleted
    std::optional<std::string> original;
    bool typedInWarpbook = false;  // or else saved by another program
  };

  struct Version {
    int number = 0;
    std::string time;  // "2026-03-01 14:05"
  };

  // A new file takes its encoding and its line ends from the course's.
  explicit EditFile(Path file, SavedText ofCourse = {})
      : file_(std::move(file)), ofCourse_(std::move(ofCourse)), form_(ofCourse_) {}

  [[nodiscard]] const Path& path() const { return file_; }

  // Nothing if the file is as this object last read or wrote it.
  std::optional<Change> readChange();
  // Whatever is there, as after a change of the assumed encoding.
  Change readAgain();

  // Even if the file then cannot be written, the text has its copy.
  void save(const Edit& edit);

  // Of texts that were found replaced, deleted or in the way, and where each is now kept.
  std::vector<report::Phrase> takeNotices();

  // The file whose encoding, line ends and unedited bytes a save follows.
  [[nodiscard]] const SavedText& form() const { return form_; }
  void setForm(SavedText form) { form_ = std::move(form); }
  [[nodiscard]] const SavedText& ofCourse() const { return ofCourse_; }
  void setOfCourse(SavedText ofCourse) { ofCourse_ = std::move(ofCourse); }

  // Earlier versions are never deleted. The newest comes first.
  void keep(const Edit& edit);
  void keepWhatIsSaved();
  [[nodiscard]] std::vector<Version> versions() const;
  [[nodiscard]] SavedText version(int number) const;
  [[nodiscard]] std::string originalOf(int version) const;

 private:
  using MaybeText = std::optional<SavedText>;

  [[nodiscard]] Path keptFolder() const;
  [[nodiscard]] Path keptFile(const std::string& stem) const;
  [[nodiscard]] std::string bytesToKeep(const std::string& text) const;
  [[nodiscard]] std::string bytesOfOriginal(const std::string& original) const;
  [[nodiscard]] bool isWorthKeeping(const SavedText& saved) const;
  [[nodiscard]] bool wasTyped(const MaybeText& there) const;
  int addVersion(const std::string& bytes, const std::string& original);
  void keepAndTell(const SavedText& saved, const std::string& noticeKey);
  void updateCopies(const MaybeText& there, bool typed);
  void copyTyped(const std::string& bytes, const MaybeText& there);
  void moveUnreadableAside();

  Path file_;
  SavedText ofCourse_;
  SavedText form_;
  std::optional<std::string> known_;  // the file's bytes
  bool knownWasTyped_ = false;
  std::optional<std::string> ownCopy_;  // the typed copy, if the next save carries on from it
  std::vector<report::Phrase> notices_;
};

}  // namespace warpbook::saved
